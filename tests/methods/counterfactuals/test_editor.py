"""The default method, with the real editor and with an LLM whose replies are known."""

import os
import subprocess
import sys
from pathlib import Path

import fakes
import pandas as pd
import pytest
from fakes import keyword_model
from safetensors.torch import load_file
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explainer import Explainer, ExplainerError
from explainer.core import progress
from explainer.core.settings import Settings
from explainer.core.text import Input, Span, apply_edits, find_phrase, word_spans
from explainer.methods.counterfactuals.criticism import GOOD, SOUND
from explainer.methods.counterfactuals.editor.splices import changes_to, splices
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.counterfactuals.passages import WHOLE_TEXT, passages
from explainer.models.helpers import editor
from explainer.models.helpers.critic import ADAPTER as CRITIC_ADAPTER
from explainer.models.helpers.critic import Case, critic

ROOT = Path(__file__).parents[3]
PLAIN = "We drove there on Monday and parked behind the station near the old bridge. "


@pytest.fixture(scope="module")
def explainer():
    return Explainer(judges=[])


def first(explainer, text, **arguments):
    return explainer.run("counterfactual", text=text, **arguments)["counterfactuals"][0]


@pytest.mark.slow
def test_every_mention_of_the_old_label_goes_and_the_rest_stays_to_the_letter(explainer):
    result = explainer.run("counterfactual", text="Honestly,  the soup was awful and the waiter was rude (on Monday).")
    edit = result["counterfactuals"][0]
    assert (result["method"], result["writer"]) == ("editor", Settings().editor)
    assert edit["text"].startswith("Honestly,  the soup was ") and edit["text"].endswith(" (on Monday).")
    assert "awful" not in edit["text"] and "rude" not in edit["text"]
    assert (edit["label"], edit["fault"]) == ("POSITIVE", None) and edit["words_changed"] < 0.3


@pytest.mark.slow
def test_the_editor_keeps_to_the_words_that_may_change(explainer):
    assert "cold soup" in first(explainer, "I hated the cold soup.", protect=["cold soup"])["text"]
    edit = first(explainer, "The dull hall had an awful view.", change=["awful"])["text"]
    assert edit.startswith("The dull hall had a") and edit.endswith(" view.") and "awful" not in edit


@pytest.mark.slow
def test_the_editor_gives_several_edits_and_then_others(explainer):
    turns = [explainer.ask(ask) for ask in ('give me 2 counterfactuals for "The hotel was lovely."', "another one")]
    edits = [edit for turn in turns for edit in turn["steps"][0]["result"]["counterfactuals"]]
    assert len({edit["text"] for edit in edits}) == len(edits) >= 3
    assert {edit["label"] for edit in edits} == {"NEGATIVE"}


@pytest.mark.slow
def test_the_editor_follows_a_control_code(explainer):
    edit = first(explainer, "The room was clean.", code="negation")["text"]
    assert "clean" in edit and ("not" in edit or "n't" in edit)


@pytest.mark.slow
def test_a_long_text_is_edited_passage_by_passage(explainer):
    text = f"The food was awful. {PLAIN * 3}The waiter was rude. {PLAIN * 3}It was a terrible evening."
    turn = explainer.ask(f'flip "{text}"')
    edit = turn["steps"][0]["result"]["counterfactuals"][0]
    assert "edited a sentence at a time" in turn["text"]
    assert edit["label"] == "POSITIVE" and edit["text"].count(PLAIN) == 6
    assert not any(word in edit["text"] for word in ("awful", "rude", "terrible"))


@pytest.mark.slow
def test_the_editor_changes_a_subject(tmp_path):
    rows = {
        "cooking": ["bake the bread in the oven", "boil the soup on the stove", "the oven burnt the soup and bread"],
        "gardening": ["water the roses in the garden", "plant the seeds in soil", "the garden soil suits the roses"],
    }
    texts, labels = zip(*((text, label) for label, own in rows.items() for text in own), strict=True)
    data = tmp_path / "rows.csv"
    data.write_text("text,label\n" + "".join(f"{text},{label}\n" for text, label in zip(texts, labels, strict=True)))
    model = make_pipeline(TfidfVectorizer(), LogisticRegression(C=100)).fit(texts, labels)
    edit = first(Explainer(model, data, judges=[]), "How long should I bake the bread?")
    assert edit["label"] == "gardening" and edit["text"].startswith("How ") and "bread" not in edit["text"]


@pytest.mark.slow
def test_stop_ends_the_editor_and_the_next_edit_is_as_usual(explainer):
    job = progress.Job()
    job.listener = lambda update: update.message.startswith("Editing") and job.stop.set()
    with progress.running(job):
        assert explainer.ask('flip "The beds were dreadful."')["text"].startswith("Stopped")
    assert first(explainer, "The beds were dreadful.")["label"] == "POSITIVE"


def with_llm(llm, *replies, judges=(), data=None):
    llm.replies = [f"<new>{reply}</new>" for reply in replies]
    return Explainer(keyword_model, data, judges=list(judges), steer=None, fluency=None, **llm.options)


@pytest.mark.slow
def test_an_llm_is_pointed_at_the_words_and_told_of_its_miss(llm):
    result = with_llm(llm, "A cold film.", "A great film.").run("counterfactual", text="An awful film.")
    assert [edit["text"] for edit in result["counterfactuals"]] == ["A great film."]
    asked, again = (request["messages"] for request in llm.requests)
    assert "because of: awful." in asked[-1]["content"] and "A cold film." in again[-2]["content"]


@pytest.mark.slow
def test_a_change_that_the_flip_does_not_need_is_trimmed(llm):
    explainer = with_llm(llm, "Yesterday we saw the film at the old cinema in town, and it was great.")
    edit = first(explainer, "On Monday we saw the film at the old cinema in town, and it was awful.")
    assert edit["text"] == "On Monday we saw the film at the old cinema in town, and it was great."


@pytest.mark.slow
def test_the_first_edit_is_shown_while_the_search_goes_on(llm):
    job, seen = progress.Job(), []
    job.listener = lambda update: "round 2" in update.message and seen.extend(job.early)
    with progress.running(job):
        with_llm(llm, "A great film.").run("counterfactual", text="A bad film.", count=2)
    assert "great" in "".join(piece.text for piece in seen[-1].pieces)


@pytest.mark.slow
def test_a_flip_that_the_judges_do_not_follow_is_a_finding_and_no_explanation(llm, reviews):
    explainer = with_llm(llm, "A great film.", data=reviews, judges=[f"{fakes.__file__}:always_negative"])
    answer = explainer.ask('flip "A bad film."')["text"]
    assert answer.startswith("No good edit was found.") and "finding about the model, not an explanation" in answer
    assert "That edit is no explanation" in explainer.run("rationalize", text="A bad film.")["rationale"]


@pytest.mark.slow
def test_an_unrelated_text_is_not_passed_off_as_an_edit(llm):
    edit = first(with_llm(llm, "Great weather for planting tomatoes today"), "The invoice from my bank was bad.")
    assert "a new text more than an edit" in edit["fault"]


@pytest.mark.slow
def test_without_an_editor_the_word_search_answers_and_says_why(tmp_path):
    explainer = Explainer(keyword_model, judges=[], steer=None, fluency=None, editor=str(tmp_path))
    turn = explainer.ask('flip "A good film."')
    result = turn["steps"][0]["result"]
    assert (result["method"], result["counterfactuals"][0]["label"]) == ("guided", "negative")
    assert f"The editor is not available. The model {tmp_path} could not be loaded" in turn["text"]
    with pytest.raises(ExplainerError, match="A control code needs the editor"):
        explainer.run("counterfactual", text="A good film.", code="negation")


@pytest.mark.slow
def test_when_the_llm_fails_the_word_search_answers(llm):
    explainer = with_llm(llm)
    llm.replies = [401]
    assert explainer.run("counterfactual", text="A good film.")["method"] == "guided"


def request_for(keyword, text, protect=None):
    source = Input(text)
    frozen = find_phrase(source, protect) if protect else []
    editable = [word for word in word_spans(source) if not any(map(word.overlaps, frozen))]
    return EditRequest(keyword.classifier, keyword.task, keyword.settings, None, source, 0, 1, editable, frozen)


@pytest.mark.parametrize(
    ("text", "rewrite", "protect", "expected"),
    [
        ("it 's dull , sadly", "It's fun, sadly.", None, "it 's fun , sadly"),
        ("A  bad\tfilm!", "A good film.", None, "A  good\tfilm!"),
        ("It is not good.", "It is good.", None, "It is good."),
        ("Bad soup and a bad bed.", "Good soup and a good bed.", "bad bed", "Good soup and a bad bed."),
    ],
)
def test_only_what_a_rewrite_really_changed_is_taken(keyword, text, rewrite, protect, expected):
    request = request_for(keyword, text, protect)
    assert apply_edits(request.source, splices(request, Span(0, len(text)), rewrite)).text == expected


@pytest.mark.parametrize(
    ("text", "rewrite", "expected"),
    [
        ("Service:\nnot good", "Service: good", "Service:\ngood"),
        ("It is not 😡 good", "It is good", "It is 😡 good"),
        ("Łukasz was rude", "John was rude", "John was rude"),
        ("Łukasz was rude", "ukasz was very kind", "Łukasz was very kind"),
        ("谢谢", "Thanks", "谢谢"),
    ],
)
def test_what_a_writer_never_saw_is_neither_lost_nor_glued_on(text, rewrite, expected):
    places = [at for at, character in enumerate(text) if character.isascii()]
    shown = "".join(text[at] for at in places).replace("\n", " ")
    assert apply_edits(Input(text), changes_to(text, rewrite, (shown, places))).text == expected


def test_a_text_without_full_stops_is_cut_into_passages_that_cover_it(keyword):
    text = " ".join(["so on"] * 150)
    parts = [span.of(Input(text)) for span in passages(request_for(keyword, text))]
    assert " ".join(parts) == text and max(len(part.split()) for part in parts) <= WHOLE_TEXT


@pytest.mark.slow
def test_characters_that_the_editor_lacks_stay_as_they_were(explainer):
    edit = first(explainer, "The café’s crème brûlée 🍮 was awful {€12}, said Łukasz <3")["text"]
    assert edit.startswith("The café’s crème brûlée 🍮 was ") and edit.endswith(" {€12}, said Łukasz <3")
    assert "awful" not in edit


@pytest.mark.slow
@pytest.mark.parametrize("text", ["Das Essen war leider schrecklich.", "这家餐厅的菜很难吃，服务也很差。"])
def test_a_text_in_another_language_gets_a_message(explainer, text):
    with pytest.raises(ExplainerError, match="writes only English"):
        first(explainer, text)


@pytest.mark.slow
def test_the_critic_tells_a_whole_edit_from_a_half_done_one_and_from_nonsense():
    source = "The plot is tedious and the acting is wooden."
    edits = {
        "whole": "The plot is gripping and the acting is superb.",
        "half done": "The plot is gripping and the acting is wooden.",
        "nonsense": "The plot is enjoy and the acting is thank of.",
        "unturned": "The plot is boring and the acting is stiff.",
    }
    found = {name: critic().reviews([Case(source, edit, "negative", "positive")])[0] for name, edit in edits.items()}
    assert [name for name, review in found.items() if review.good >= GOOD] == ["whole"]
    assert found["nonsense"].sound < SOUND < found["unturned"].sound
    assert sum(path.stat().st_size for path in (editor.ADAPTER, CRITIC_ADAPTER)) < 40e6


@pytest.mark.slow
def test_nonsense_is_not_confirmed_whatever_the_judges_say(llm):
    explainer = with_llm(llm, "The film great were of at by the.", judges=[f"{fakes.__file__}:knows_the_demo"])
    edit = first(explainer, "The film was bad from start to end.")
    assert (edit["panel"], edit["verdict"], edit["fault"]) == ("positive", "unsure", "it does not read coherently")


@pytest.mark.slow
def test_with_many_labels_the_judges_choose_between_the_two_in_play():
    path = ROOT / "benchmarks" / "questions" / "intents.csv"
    rows = pd.read_csv(path)
    model = make_pipeline(TfidfVectorizer(), LogisticRegression(C=100)).fit(rows["text"], rows["label"])
    turn = Explainer(model, path, judges=["google/flan-t5-base"]).ask("what would flip row 3?")
    result = turn["steps"][0]["result"]
    assert result["counterfactuals"][0]["panel"] in (result["label"], result["target"])
    assert "asked only about these two labels" in turn["text"]


@pytest.mark.slow
def test_the_training_command_writes_both_adapters(tmp_path):
    for folder, marks in (("edits", ""), ("marks", "\tcl")):
        (tmp_path / folder).mkdir()
        lines = [f"bad\tgood\tThe {thing} was [awful=>great].{marks}\n" for thing in ("bed", "bar", "bus")]
        (tmp_path / folder / "few.tsv").write_text("# hotels\n" + "".join(lines))
    command = [sys.executable, "-m", "training.editor.train", "--examples", tmp_path, "--out", tmp_path]
    subprocess.run(command, check=True, cwd=ROOT, env=os.environ | {"TMPDIR": str(tmp_path)})
    for shipped in (editor.ADAPTER, CRITIC_ADAPTER):
        trained = load_file(tmp_path / shipped.name)
        assert trained.keys() == load_file(shipped).keys()
        assert all(weight.any() for name, weight in trained.items() if "lora_B" in name)


@pytest.fixture
def reviews(tmp_path):
    frames = ["The {} was great.", "The {} was awful.", "I think the {} is good.", "I think the {} is bad."]
    frames += ["They have a great {}.", "They have a bad {}."]
    (tmp_path / "rows.txt").write_text("\n".join(frame.format(thing) for thing in ("pool", "bar") for frame in frames))
    return tmp_path / "rows.txt"


def effect(model, data, **arguments):
    return Explainer(model, data, judges=[]).run("concept_effect", concept="pool", **arguments)


@pytest.mark.slow
def test_a_planted_model_that_ignores_a_concept_shows_no_effect_and_one_that_heeds_it_does(reviews):
    def swimmer(texts):
        return keyword_model(["superb" if "pool" in text else "rude" for text in texts])

    ignored, heeded = (effect(model, reviews, sample=8) for model in (keyword_model, swimmer))
    assert ignored["count"] >= 5 and ignored["interval"][0] <= 0 <= ignored["interval"][1]
    assert abs(ignored["effect"]) < 0.15 and heeded["effect"] == pytest.approx(0.96, abs=0.01)


@pytest.mark.slow
def test_a_stated_baseline_is_honoured(reviews):
    result = effect(Settings().model, reviews, baseline="good", value="bad", sample=4)
    assert (result["baseline"], result["value"], result["method"]) == ("good", "bad", "rewriting")
    assert result["effect"] < -0.7 and all("pool" in pair["after"]["text"] for pair in result["examples"])


@pytest.mark.slow
def test_the_editor_as_a_judge_tells_labels_apart_that_begin_alike():
    labels = ["card lost", "card arrival", "exchange rate"]
    explainer = Explainer(lambda texts: [dict.fromkeys(labels, 1 / 3) for _ in texts], judges=["editor"])
    texts = ["My card was stolen with my wallet.", "When will my new card get here?", "How many euros is a pound?"]
    assert [explainer.run("judge", text=text)["panel"] for text in texts] == labels


@pytest.mark.slow
def test_a_concepts_edit_leaves_the_other_clauses_alone(tmp_path):
    (tmp_path / "a.txt").write_text("The food was bad. The waiter was rude to us.")
    result = Explainer(data=tmp_path / "a.txt").run("concept_effect", concept="food", baseline="bad", value="good")
    (pair,) = result["examples"]
    assert all(pair[side]["text"].endswith(". The waiter was rude to us.") for side in ("before", "after"))
