import math
from dataclasses import replace

import pytest
from fakes import keyword_model

from explainer import Explainer, ExplainerError
from explainer.answers.reasons import disagreement
from explainer.core.settings import Settings
from explainer.core.text import Input
from explainer.methods.attribution.explain import explain
from explainer.methods.attribution.method import ATTRIBUTORS
from explainer.operations.why.rationalize import strays
from explainer.session.conversation import Conversation

UNCACHED = Settings(cache=False)


@pytest.fixture(scope="module")
def black_box():
    return Explainer(keyword_model, judges=[])


@pytest.mark.parametrize("method", ["auto", "occlusion", "lime", "shap"])
def test_known_weights_are_recovered(black_box, method):
    result = black_box.run("attribute", text="A superb but cold film.", method=method)
    scores = {word["text"]: word["score"] for word in result["words"]}
    assert scores == pytest.approx({"A": 0, "superb": 4, "but": 0, "cold": -2, "film": 0, ".": 0}, abs=0.3)
    assert result["baseline"] == "deletion"


def test_greedy_deletion_finds_words_that_cover_for_each_other():
    def any_praise(texts):
        return keyword_model(["superb" if "superb" in text or "great" in text else "" for text in texts])

    explainer, text = Explainer(any_praise, judges=[]), "A superb film and a great night at the old theatre"
    assert explainer.run("attribute", text=text, method="occlusion")["check"] is None
    result = explainer.run("attribute", text=text, method="greedy_deletion")
    assert sorted(result["check"]["removed"]) == ["great", "superb"]
    assert sum(word["score"] for word in result["words"]) == pytest.approx(4)


def test_the_check_deletes_the_supporting_words(black_box):
    check = black_box.run("attribute", text="A superb film")["check"]
    assert check == {
        "removed": ["superb"],
        "before": pytest.approx(1 / (1 + math.exp(-3.5))),
        "after": pytest.approx(0.3775, abs=1e-4),
    }


def test_a_named_label_and_sentences(black_box):
    result = black_box.run("attribute", text="It was superb. But cold.", target="NEGATIVE", level="sentence")
    assert [(word["text"], round(word["score"])) for word in result["words"]] == [
        ("It was superb.", -4),
        ("But cold.", 2),
    ]
    assert (result["label"], result["target"]) == ("positive", "negative")


@pytest.mark.parametrize("method", ["both_ends", "greedy_deletion", "occlusion", "shap"])
def test_one_word_takes_the_whole_difference(black_box, method):
    assert black_box.run("attribute", text="great", method=method)["words"][0]["score"] == pytest.approx(3)
    assert len(black_box.run("attribute", text="!!!", method=method)["words"]) == 3


def test_an_empty_text_gets_a_plain_message(black_box):
    with pytest.raises(ExplainerError, match="The text is empty"):
        black_box.run("attribute", text="  ")


def test_a_gradient_method_on_a_black_box_offers_the_others(black_box):
    with pytest.raises(ExplainerError, match=r"gradients.*greedy_deletion, lime, occlusion, shap"):
        black_box.run("attribute", text="good", method="integrated_gradients")


@pytest.mark.slow
def test_auto_picks_by_length_and_by_what_the_model_offers(real, keyword):
    def chosen(workspace, words):
        return explain(workspace.classifier, Input("good " * words), 1, UNCACHED).method.name

    assert [chosen(real, 5), chosen(real, 65)] == ["both_ends", "integrated_gradients"]
    assert [chosen(keyword, 65), chosen(keyword, 400)] == ["occlusion", "shap"]


@pytest.mark.slow
@pytest.mark.parametrize("method", sorted(set(ATTRIBUTORS.all) - {"gradient_x_input"}))
def test_the_real_model_rests_on_the_telling_word(real, method):
    source = Input("The film was dreadful")
    assert explain(real.classifier, source, 0, UNCACHED, method).ranked[0][0].of(source) == "dreadful"


@pytest.mark.slow
def test_gradient_x_input_is_the_gradient_times_the_embedding(real):
    source = Input("dull film")
    embedded = real.classifier.embed(source)
    embeddings = embedded.embeddings.clone().requires_grad_()
    embedded.log_odds(embeddings)[0, 0].backward()
    expected = (embeddings.grad * embeddings).sum(dim=2)[0, 1:-1].tolist()
    assert explain(real.classifier, source, 0, UNCACHED, "gradient_x_input").scores.values == pytest.approx(
        expected, abs=1e-4
    )


@pytest.mark.slow
def test_integrated_gradients_reports_its_true_gap(real):
    source = Input("An utterly wonderful, moving film.")
    scores = explain(real.classifier, source, 1, UNCACHED, "integrated_gradients").scores
    embedded = real.classifier.embed(source)
    change = float(embedded.log_odds(embedded.embeddings)[0, 1] - embedded.log_odds(embedded.baseline)[0, 1])
    assert scores.gap == pytest.approx(abs(scores.values.sum() - change) / abs(change), abs=1e-3)
    assert ("unreliable" in scores.caveat) == (scores.gap > 0.05)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("The soup was not bad.", "not bad"),
        ("The soup was not good.", "not good"),
        ("The ending fell short.", "fell short"),
    ],
)
def test_words_that_act_together_are_named_together(real, text, phrase):
    turn = Conversation(real).ask(f'why "{text}"')
    assert turn.steps[0].result["phrases"][0]["text"] == phrase and f"“{phrase}”" in turn.blocks[0].text


@pytest.mark.slow
def test_the_opening_names_the_reasons_what_speaks_against_and_the_sureness(black_box):
    assert black_box.ask('why "A superb but cold film."')["text"].startswith(
        "The model labels your text positive (82%, fairly sure), mainly because of “superb”; “cold” speaks against it."
    )


@pytest.mark.slow
def test_evidence_that_is_spread_thin_is_not_passed_off_as_a_reason(black_box):
    turn = black_box.ask(f'why "{"good and " * 15}so on"')
    assert turn["steps"][0]["result"]["evidence"] == "spread" and "no few words decide it" in turn["text"]


@pytest.mark.slow
def test_why_one_label_and_not_another_leaves_out_what_they_share():
    def topics(texts):
        scores = [{"golf": 3 * ("ball" in t) + ("putt" in t), "tennis": 3 * ("ball" in t), "law": 0} for t in texts]
        return [{name: math.exp(own) / sum(map(math.exp, row.values())) for name, own in row.items()} for row in scores]

    explainer = Explainer(topics, judges=[])
    results = [
        explainer.ask(f'why is "a ball to putt" golf {words}')["steps"][0]["result"]
        for words in ("and not tennis", "rather than law")
    ]
    assert [result["phrases"][0]["text"] for result in results] == ["putt", "ball"]
    with pytest.raises(ExplainerError, match="against itself"):
        explainer.run("attribute", text="a ball to putt", against="golf")


@pytest.mark.slow
def test_a_gradient_method_weighs_a_label_against_the_named_one(real):
    source = Input("An utterly wonderful film.")
    usual, named = (
        explain(real.classifier, source, 1, UNCACHED, "gradient_x_input", against=against) for against in (None, 0)
    )
    assert named.scores.values == pytest.approx(usual.scores.values, abs=1e-3)


def test_methods_that_disagree_are_said_to():
    def any_praise(texts):
        return keyword_model(["superb" if "superb" in text or "great" in text else "" for text in texts])

    source, classifier = Input("superb great old hall"), Explainer(any_praise)._conversation.workspace.classifier
    run = explain(classifier, source, 1, UNCACHED)
    backwards = replace(run, scores=replace(run.scores, values=run.scores.values[::-1]))
    assert disagreement(run, run) is None and "share none" in disagreement(run, backwards)


@pytest.mark.parametrize(
    ("prose", "does_stray"),
    [
        ("It is 82% sure, thanks to “good”.", False),
        ("It is 97% sure, thanks to “good”.", True),
        ("It is 82% sure, thanks to “lovely”.", True),
        ("It is 82% sure, thanks to the acting.", True),
    ],
)
def test_a_retelling_may_name_nothing_that_was_not_measured(prose, does_stray):
    assert strays(prose, "It is positive (82%) because of “good”.", ["good acting", "positive"]) == does_stray
