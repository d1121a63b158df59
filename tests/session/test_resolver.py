"""What a reading comes to in a conversation. No reader is involved, so each case says exactly what was understood."""

import pytest
from fakes import ignores_cold, keyword_model

from explainer.core.settings import Settings
from explainer.data.filters import WRONG, Condition, Filter
from explainer.engine.tools import restored
from explainer.engine.workspace import load_workspace
from explainer.language.reading import Reading
from explainer.session import conversation
from explainer.session.conversation import Conversation

HOTEL, FILM = (Filter.of(Condition(subject="column", column="domain", values=[name])) for name in ("hotel", "film"))
NEGATIVE = Filter.of(Condition(subject="gold", values=["negative"]))


@pytest.fixture(scope="module")
def two_models():
    return load_workspace(Settings(keyword_model, versus={"v2": ignores_cold}, judges=[], editor=None))


@pytest.fixture
def say(two_models, monkeypatch):
    """Takes an operation and the rest of its reading, or the several readings of one request."""

    def say(operation, **reading):
        readings = operation if isinstance(operation, list) else [Reading(operation=operation, **reading)]
        monkeypatch.setattr(conversation, "requests_in", lambda *_: [readings])
        return say.chat.ask("…")

    say.chat = Conversation(two_models)
    return say


def test_a_filter_a_metric_and_a_model_end_with_their_question(say):
    say("score", where=HOTEL, args={"metric": "recall"}, models=["v2"])
    assert say("score").calls[0].arguments == {}


@pytest.mark.parametrize(
    ("about", "where", "expected"),
    [
        ("those", None, "domain is hotel and gold label is negative"),
        ("same", FILM, "gold label is negative and domain is film"),
        ("those", Filter.of(WRONG), "domain is hotel and gold label is negative and prediction is wrong"),
        ("rest", None, "(domain is not hotel) or (gold label is not negative)"),
        ("reverse", None, "domain is hotel and predicted label is negative"),
        ("all", None, None),
    ],
)
def test_pointing_back_at_rows(say, about, where, expected):
    say("count", where=NEGATIVE.narrowed(HOTEL))
    assert say("show", about=about, where=where).filter == expected


def test_a_follow_up_keeps_the_model_and_the_arguments_that_it_leaves_unsaid(say):
    say("score", where=HOTEL, args={"metric": "recall", "target": "negative"}, models=["v2"])
    turn = say("score", about="same", args={"metric": "f1"}, kept=["target"])
    assert turn.steps[0].args == {"metric": "f1", "target": "negative", "model": "v2"}
    assert turn.text.startswith("For the 34 rows where domain is hotel, with the model v2 (ignores_cold): ")


def test_a_selection_lasts_until_it_is_cleared_and_one_question_can_look_past_it(say):
    say("select", where=HOTEL, args={"metric": "f1"})
    scored = say("score", where=NEGATIVE)
    assert (scored.filter, scored.steps[0].args) == ("domain is hotel", {"metric": "f1", "target": "negative"})
    assert [say("count", **reading).filter for reading in ({"about": "all"}, {"where": FILM}, {})] == [
        None,
        "domain is film",
        "domain is hotel",
    ]
    say("reset", args={"what": "selection"})
    assert say("score").calls[0].arguments == {}


def test_those_stay_the_same_rows_under_another_model(say):
    wrong = say("mistakes").steps[0].result["count"]
    turn = say("score", about="those", models=["v2"])
    assert len(turn.ids) == wrong and "picked out" in turn.understood


def test_a_score_is_not_taken_on_rows_that_were_picked_for_being_wrong(say):
    say("mistakes", where=HOTEL)
    assert say("score", about="those").filter == "domain is hotel"


def test_a_count_among_those_is_a_share_of_them(say):
    say("show", where=HOTEL)
    result = say("count", about="those", where=NEGATIVE).steps[0].result
    assert (result["count"], result["total"]) == (17, 34)


def test_places_in_a_list(say):
    listed = [row["id"] for row in say("mistakes").steps[0].result["rows"]]
    assert [say("predict", about=place).ids[0] for place in ("2", "next", "last")] == [listed[1], listed[2], listed[-1]]


def test_the_first_one_is_not_taken_from_an_older_list(say):
    say("show", where=FILM)
    narrowed = say("count", where=HOTEL)
    assert say("predict", about="1").ids == narrowed.ids[:1]


def test_examples_of_a_confusion_and_the_rows_above_a_threshold(say):
    commonest = say("confusion").steps[0].result["pairs"][0]
    assert len(say("show", about="those").ids) == commonest["count"]
    kept = round(say("threshold", args={"coverage": 0.2}).steps[0].result["coverage"] * 200)
    assert say("count", about="rest").steps[0].result["count"] == 200 - kept


def test_both_models_are_two_calls_and_one_comparison(say):
    assert [step.args for step in say("score", models=["BOTH"]).steps] == [{"model": "original"}, {"model": "v2"}]
    assert [step.args for step in say("compare", models=["BOTH"]).steps] == [{}]


def test_a_quick_reading_runs_and_its_runner_up_is_a_button(say):
    turn = say([Reading(operation="confusion", chance=0.4), Reading(operation="mistakes", chance=0.35)])
    runner_up = next(one for one in turn.options if one.kind == "reading" or one.calls[0].operation == "mistakes")
    assert (turn.status, turn.steps[0].operation) == ("ok", "confusion")
    assert say.chat.press(runner_up).steps[0].operation == "mistakes"


@pytest.mark.parametrize(
    "readings",
    [
        [Reading(operation="relabel", where=Filter.of_ids([3]), args={"target": "negative"}, chance=0.6)],
        [Reading(operation="score", about="those", chance=0.55), Reading(operation="score", chance=0.45)],
        [
            Reading(
                operation="score", doubt="There is no value “angry”.", instead=[Reading(operation="score", where=FILM)]
            )
        ],
    ],
    ids=["it writes", "the rows differ", "a word went unused"],
)
def test_it_asks_first(say, readings):
    say("count", where=HOTEL)
    turn = say(readings)
    assert turn.status == "clarify" and not turn.calls and turn.options
    assert all(one.say in turn.text and "·" not in one.say for one in turn.options)


def test_a_menu_that_was_left_ends_and_picks_no_rows(say):
    say("count", where=HOTEL)
    say([Reading(operation="score", doubt="There is no value “angry”.")])
    assert say("show", about="those").status == "clarify"
    say("about_data")
    assert say.chat.state.pending is None


def test_every_button_is_about_its_own_answer_whatever_came_since(say):
    options = say("count", where=HOTEL, models=["v2"]).options
    say("show", where=FILM)
    assert {(str(call.filter), call.model) for one in options for call in map(restored, one.calls)} == {
        ("domain is hotel", "v2")
    }
    assert say.chat.press(options[0]).filter == "domain is hotel"


def test_questions_about_the_answer_use_its_figures(say):
    value, (low, high) = (
        say("score", args={"metric": "accuracy"}).steps[0].result[key] for key in ("value", "interval")
    )
    assert f"is {value:.3f}" in say("about_answer").text
    assert f"between {low:.3f} and {high:.3f}" in say("about_answer", args={"aspect": "trust"}).text
    say("attribute", where=Filter.of_ids([1]))
    assert "“rude”, at +4.00" in say("about_answer").text


def test_what_cannot_be_done_is_said_with_the_nearest_thing(say):
    turn = say("cannot", args={"what": "measure"})
    assert turn.status == "declined" and say.chat.press(turn.options[0]).steps[0].operation == "score"
    assert "training split" in say("score", split="train").text
