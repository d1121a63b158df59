from dataclasses import replace

import fakes
import pytest

from explainer import Explainer, ExplainerError
from explainer.core import progress
from explainer.core.text import Input, apply_edits, find_phrase, word_spans
from explainer.methods.counterfactuals import guided
from explainer.methods.counterfactuals.guided.moves import Proposer, negating
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.counterfactuals.word_search.slots import Layout
from explainer.methods.english.grammar import could_stand_for
from explainer.session.conversation import Conversation


@pytest.fixture(scope="module")
def explainer():
    return Explainer(judges=[], editor=None)


def quick(model, **options):
    return Explainer(model, judges=[], steer=None, fluency=None, editor=None, **options)


@pytest.mark.slow
def test_the_real_search_makes_a_small_edit_that_flips(explainer):
    result = explainer.run("counterfactual", text="Honestly, an awful film (I checked).")
    edit = result["counterfactuals"][0]
    assert edit["text"].startswith("Honestly, a") and edit["text"].endswith(" film (I checked).")
    assert edit["probabilities"] == pytest.approx(explainer.run("predict", text=edit["text"])["probabilities"])
    assert (edit["label"], edit["verdict"]) == ("POSITIVE", "unjudged")
    assert 0 < edit["words_changed"] <= 0.25 and 0.5 < edit["similarity"] < 1 and result["queries"] > 5


@pytest.mark.slow
def test_protected_words_stay_and_chosen_words_change(explainer):
    text = "The food was awful and the room was dull."
    kept = explainer.run("counterfactual", text="I hated the cold soup.", protect=["cold"])
    assert "cold" in kept["counterfactuals"][0]["text"]
    result = explainer.run("counterfactual", text=text, change=["awful", "dull"])
    edit = result["counterfactuals"][0]["text"]
    assert edit.startswith("The food was ") and " and the room was " in edit
    with pytest.raises(ExplainerError, match="“soup” is not in this text"):
        explainer.run("counterfactual", text=text, protect=["soup"])


@pytest.mark.slow
def test_another_one_is_different(explainer):
    turns = [explainer.ask(question) for question in ('flip "A lovely hotel."', "another one")]
    first, second = (turn["steps"][0]["result"]["counterfactuals"][0] for turn in turns)
    assert first["text"] != second["text"] and first["label"] == second["label"] == "NEGATIVE"


@pytest.mark.slow
def test_the_target_must_be_another_known_label(explainer):
    with pytest.raises(ExplainerError, match="already labels your text POSITIVE"):
        explainer.run("counterfactual", text="A lovely hotel.", target="positive")
    with pytest.raises(ExplainerError, match="no label “neutral”"):
        explainer.run("counterfactual", text="A lovely hotel.", target="neutral")


@pytest.mark.slow
def test_none_found_says_how_much_was_tried_and_shows_the_nearest_miss(monkeypatch):
    def stubborn(texts):
        return [
            {"negative": 1 - row["positive"] / 4, "positive": row["positive"] / 4} for row in fakes.keyword_model(texts)
        ]

    monkeypatch.setattr(guided, "ROUNDS", 2)
    turn = quick(stubborn).ask('flip "The otorhinolaryngologist was rude"')
    result = turn["steps"][0]["result"]
    assert turn["status"] == "ok" and result["counterfactuals"] == []
    assert f"in {result['queries']} texts tried. One may still exist." in turn["text"]
    assert "rude" not in result["nearest_miss"]["text"]


@pytest.mark.slow
def test_a_long_text_is_edited_only_where_it_matters():
    padding = "We drove there on Monday and parked behind the station near the old bridge. " * 4
    edit = quick(fakes.keyword_model).run("counterfactual", text=f"{padding}The meal was good.")["counterfactuals"][0]
    assert edit["text"].startswith(padding) and edit["label"] == "negative"


@pytest.mark.slow
def test_every_sentence_that_holds_a_long_text_back_is_turned(explainer):
    plain = "We drove there on Monday and parked behind the station near the old bridge. "
    text = f"The food was awful. {plain * 2}The waiter was rude. {plain * 2}It was a terrible evening."
    edit = explainer.run("counterfactual", text=text)["counterfactuals"][0]
    assert edit["label"] == "POSITIVE" and edit["text"].count(plain) == 4
    assert not any(word in edit["text"] for word in ("awful", "rude", "terrible"))


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("It isn't very good.", "good", ["It is very good."]),
        ("It won’t work.", "work", ["It will work."]),
        ("we ca n't enjoy it", "enjoy", ["we can enjoy it"]),
        ("it 's dull", "dull", ["it 's not dull"]),
        ("It’s dull.", "dull", ["It’s not dull."]),
        ("Not bad.", "bad", ["Bad."]),
        ("It was a good one.", "good", ["It was not a good one."]),
        ("It was, we think, good.", "good", []),
    ],
)
def test_a_negation_is_added_or_taken_away_where_it_governs_the_word(text, word, expected):
    source = Input(text)
    layout = Layout(EditRequest(None, None, None, None, source, 0, 1, word_spans(source), []))
    moves = negating(layout, next(span for span in layout.words if span.of(source) == word))
    assert [apply_edits(source, move.edits).text for move in moves] == expected


def test_no_single_word_stands_for_a_contraction():
    assert could_stand_for("bread", "soup")
    assert not any(could_stand_for("bread", old) for old in ("nothing's", "they’re", "soup's"))


@pytest.mark.slow
def test_a_long_text_without_words_has_no_edit():
    assert quick(fakes.keyword_model).run("counterfactual", text="🙂 " * 70)["counterfactuals"] == []


@pytest.mark.slow
def test_the_edit_is_shown_before_the_judges_are_asked():
    job, seen = progress.Job(), {}
    job.listener = lambda update: seen.setdefault(update.message.split()[0], list(job.early))
    with progress.running(job):
        judge = f"{fakes.__file__}:always_negative"
        Explainer(fakes.keyword_model, judges=[judge], steer=None, fluency=None, editor=None).run(
            "counterfactual", text="A good film."
        )
    assert seen["Searching"] == [] and "words changed" in seen["Asking"][-1].caption and not job.early


@pytest.mark.slow
def test_only_the_named_field_of_a_pair_is_edited():
    result = quick(fakes.keyword_model).run(
        "counterfactual", text="It was good.", text_pair="A good day.", field="text_pair"
    )
    assert result["counterfactuals"][0]["text"] == "It was good."
    assert "good" not in result["counterfactuals"][0]["text_pair"]


@pytest.mark.slow
def test_a_multi_label_flip_is_one_label_crossing_its_threshold():
    explainer = quick(fakes.tags)
    edit = explainer.run("counterfactual", text="The waiter brought soup.", target="staff")["counterfactuals"][0]
    assert edit["label"] == "not staff"
    assert explainer.run("predict", text=edit["text"])["labels"] == ["food"]


@pytest.mark.slow
def test_words_are_replaced_and_deleted_by_offset(keyword):
    source = Input("This is his very good list [MASK].")
    settings = replace(keyword.settings, filler="FacebookAI/roberta-base")
    layout = Layout(EditRequest(keyword.classifier, keyword.task, settings, None, source, 1, 0, word_spans(source), []))
    words = [find_phrase(source, word)[0] for word in ("is", "very", "good")]
    moves = Proposer(layout).moves((), words)
    kinds = {(len(move.slot.of(source).split()), len(move.words.split())) for move in moves}
    assert kinds >= {(1, 1), (1, 0)}
    for move in moves:
        text = apply_edits(source, move.edits).text
        assert text.endswith(" list [MASK].") and " his " in text and "Ġ" not in text and "  " not in text


@pytest.mark.slow
def test_edits_do_not_depend_on_the_judges(real):
    on, off = Conversation(real), Conversation(real)
    off.ask("turn off all judges")
    edits = [chat.ask("flip row 12").steps[0].result["counterfactuals"] for chat in (on, off)]
    assert [edit["text"] for edit in edits[0]] == [edit["text"] for edit in edits[1]] != []


@pytest.mark.parametrize("option", [{"steer": "facebook/bart-large-mnli"}, {"fluency": "openai-community/gpt2"}])
def test_the_benchmarks_models_may_not_choose_edits(option):
    with pytest.raises(ExplainerError, match="scores the benchmarks"):
        Explainer(fakes.keyword_model, **option)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"old": "is", "new": "was"}, "This was his good list"),
        ({"old": "this", "new": "that"}, "That is his good list"),
        ({"remove": ["good"]}, "This is his list"),
        ({"add": "not", "before": "his"}, "This is not his good list"),
        ({"add": ", sadly"}, "This is his good list, sadly"),
        ({"new": "A bad list"}, "A bad list"),
    ],
)
def test_what_if(arguments, expected):
    assert (
        quick(fakes.keyword_model).run("what_if", text="This is his good list", **arguments)["edit"]["text"] == expected
    )


@pytest.mark.slow
def test_an_adversarial_edit_flips_the_model_but_not_the_judges(real):
    result = (
        Conversation(real).ask('attack "The photography is gorgeous, but the story is painfully slow."').steps[0].result
    )
    assert [(edit["label"], edit["verdict"]) for edit in result["adversarials"]] == [("POSITIVE", "model_error")]


@pytest.mark.slow
def test_variants_keep_the_label(explainer):
    text = "A wonderful film with a clever story."
    variants = explainer.run("augment", text=text, count=2)["variants"]
    assert len({text, *(variant["text"] for variant in variants)}) == 3
    assert {variant["label"] for variant in variants} == {"POSITIVE"}


@pytest.mark.slow
def test_a_rationale_states_the_measured_facts():
    prose = quick(fakes.keyword_model).run("rationalize", text="A good film.")["rationale"]
    assert "(82%, fairly sure), mainly because of “good”" in prose
    assert "Without “good”, positive falls from 82% to 38%" in prose
    assert "it says negative" in prose
