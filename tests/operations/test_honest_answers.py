"""An answer names only what was measured, and says what its figure rests on."""

import random

import fakes
import pandas as pd
import pytest
from fakes import keyword_model
from scipy.special import expit
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explainer import Explainer, ExplainerError
from explainer.core.text import Input, percent, sentence_spans
from explainer.methods.judges.track_record import track_record


def opened(model=keyword_model, rows=None, judges=()):
    return Explainer(model, rows and pd.DataFrame(rows), judges=list(judges), editor=None)


def by_odds(odds):
    return lambda texts: [{"negative": expit(-odds(text)), "positive": expit(odds(text))} for text in texts]


def reasons(model, text):
    return [one["text"] for one in opened(model).run("attribute", text=text)["phrases"] if one["score"] > 0]


def test_an_emoji_can_be_the_reason():
    model = by_odds(lambda text: 4 * text.count("🌞") + 0.3 * text.count("today"))
    assert reasons(model, "It came today 🌞") == ["🌞"]
    assert opened(model, {"text": ["It came today 🌞"]}).run("important")["words"]["positive"][0]["text"] == "🌞"


def test_a_word_without_a_score_is_not_named_beside_one_that_has():
    model = by_odds(lambda text: 5 if "kind" in text else -2 * ("Sikh" in text))
    assert reasons(model, "I met a kind Sikh man") == ["kind"]


def test_a_very_sure_model_still_has_reasons():
    words = opened(by_odds(lambda text: 20 * text.count("goal"))).run("attribute", text="goal and goal and goal")
    assert [one["score"] for one in words["words"]] == pytest.approx([20, 0, 20, 0, 20])


def test_a_model_that_fails_on_an_empty_text_is_explained_all_the_same():
    assert reasons(by_odds(lambda text: 12 * ("great" in text) / len(text.split())), "a great rug") == ["great"]


def test_the_text_that_a_model_fails_on_is_named():
    rows = {"text": ["a", "b", "odd one", "c"], "label": ["positive"] * 4}
    with pytest.raises(ExplainerError, match=r"ZeroDivisionError.*“odd one”"):
        opened(by_odds(lambda text: 1 / ("odd" not in text)), rows).run("score")


def test_an_unsteady_model_is_called_that_and_a_steady_one_is_not():
    chance = random.Random(0)
    assert "differently each time" in opened(by_odds(lambda _: chance.gauss(0, 1))).describe()
    assert "differently each time" not in opened().describe()


def test_a_probability_a_hair_over_one_is_one():
    explainer = opened(lambda texts: [{"a": 1.00001, "b": 0.00001} for _ in texts])
    assert explainer.run("predict", text="x")["probabilities"]["a"] == 1


def test_other_scripts_end_their_sentences_too():
    assert [len(sentence_spans(Input(text))) for text in ("हम आए। कमरा ठीक था। हम गए।", "كيف حالك؟ بخير")] == [3, 2]


def test_one_in_two_hundred_is_not_nothing():
    assert percent(1 / 200) == "0.5%"


@pytest.mark.parametrize("operation", ["score", "threshold", "confusion", "calibration"])
def test_each_figure_says_that_rows_of_an_unknown_class_are_left_out(operation):
    rows = {"text": ["good", "bad", "great", "superb"], "label": ["positive", "negative", "spam", "spam"]}
    assert "leaves out 2 rows whose label the model lacks" in answer(rows, operation)


def answer(rows, operation):
    return next(tool for tool in opened(rows=rows).tools() if tool.name == operation).invoke({})


def test_a_doubt_about_numbered_labels_stands_in_each_score():
    texts = [f"{word} {n}" for n in range(15) for word in ("good", "bad")]
    assert "may have been misread" in answer({"text": texts, "label": [0, 1] * 15}, "score")
    assert "misread" not in answer({"text": texts, "label": [1, 0] * 15}, "score")


def test_a_group_is_small_by_the_rows_that_its_figure_rests_on():
    rows = {"text": ["good"] * 50, "label": ["positive"] * 45 + ["negative"] * 5, "shop": ["a"] * 50}
    (group,) = opened(rows=rows).run("score", metric="specificity", target="positive", by="shop")["groups"]
    assert (group["count"], group["support"], group["small"]) == (50, 5, True)


def test_a_judge_is_silenced_only_on_evidence():
    def record(others):
        return track_record(["a"] * 40, [(Input("x"), label) for label in ["a"] * (40 - others) + ["b"] * others])

    assert not record(2).is_near_chance and record(20).is_near_chance


@pytest.mark.slow
def test_judges_who_read_another_label_in_an_edit_that_did_not_flip_disagree():
    explainer = opened(rows={"text": ["good"]}, judges=[f"{fakes.__file__}:always_negative"])
    assert explainer.run("what_if", rows=[0], new="great")["edit"]["verdict"] == "disagrees"


@pytest.mark.slow
def test_a_difference_between_groups_is_not_called_a_change():
    chance = random.Random(0)
    texts = [f"The {chance.choice(['good', 'bad'])} lamp number {n}" for n in range(60)]
    explainer = opened(rows={"text": texts, "till": [chance.choice("xy") for _ in texts]})
    turn = next(tool for tool in explainer.tools() if tool.name == "concept_effect").invoke({"concept": "till"})
    assert "Between rows where till is" in turn and "changed from" not in turn and "[-" not in turn


def shown(explainer, operation, **arguments):
    explainer.run(operation, **arguments)
    return explainer._conversation.turns[-1]


def assert_agrees_with_itself(turn):
    named = {one["text"]: one["score"] for one in turn.steps[0].result["phrases"]}
    coloured = {piece.text: piece.score for piece in next(iter(turn.blocks[1].panes.values())) if piece.score}
    charted = {bar.name: bar.value for block in turn.blocks if block.kind == "bars" for bar in block.bars}
    assert named and named.items() <= coloured.items() and charted.items() <= coloured.items()
    assert all(f"“{text}”" in turn.blocks[0].text for text in named)
    assert next(iter(charted)) in named and "." not in charted
    return " ".join(coloured)


@pytest.mark.parametrize(
    ("rows", "text", "heeded", "ignored"),
    [
        ({"card": "my card broke", "loan": "my loan rate", "fee": "my fee rose"}, "Zelda says card.", "card", "Zelda"),
        ({"toxic": "you idiot", "fine": "you friend"}, "That Muslim idiot.", "idiot", "Muslim"),
        ({"sport": "the late goal", "trade": "the late deal"}, "Oslo goal, again.", "goal", "Oslo"),
    ],
)
def test_the_sentence_the_colours_and_the_chart_agree(rows, text, heeded, ignored):
    model = make_pipeline(CountVectorizer(), LogisticRegression(C=50)).fit(list(rows.values()), list(rows))
    coloured = assert_agrees_with_itself(shown(opened(model), "attribute", text=text))
    assert heeded in coloured and ignored not in coloured


@pytest.mark.slow
def test_they_agree_on_a_real_model():
    explainer = Explainer(judges=[])
    for about in ({"rows": [2]}, {"text": "The soup was cold and the waiter ignored us."}, {"text": "Not bad at all."}):
        assert_agrees_with_itself(shown(explainer, "attribute", **about))


def test_the_row_that_a_model_fails_on_is_named():
    model = by_odds(lambda text: 1 / ("zero" not in text))
    with pytest.raises(ExplainerError, match=r"Row b: .*ZeroDivisionError"):
        opened(model, {"id": ["a", "b"], "text": ["one", "zero"], "label": ["positive"] * 2}).run("score")


def test_a_score_and_a_comparison_say_which_rows_they_count():
    rows = pd.DataFrame({"text": ["good", "bad", "great", "rude"], "label": ["positive"] * 3 + ["negative"]})
    explainer = Explainer(keyword_model, rows, train=rows[:2], versus={"v2": fakes.leaning}, judges=[])
    assert "On the other 2, as a comparison counts them, accuracy is 1.000" in shown(explainer, "score").text
    compared = shown(explainer, "compare")
    assert compared.steps[0].result["accuracy"]["before"] == 1 and "were trained on: 2 rows" in compared.text


@pytest.mark.slow
def test_a_slice_that_is_one_label_is_called_that():
    rows = {"text": [f"case {n}" for n in range(60)], "label": ["positive", "negative"] * 30, "desk": ["a", "b"] * 30}
    assert "exactly the rows whose gold label is positive" in shown(opened(rows=rows), "slices").text
