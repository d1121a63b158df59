"""The second reader, and what the chat does with two opinions."""

import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier

from explainer.core.settings import Settings
from explainer.core.text import Input
from explainer.data.filters import Condition, Filter
from explainer.engine.workspace import load_workspace
from explainer.language import replies, second_opinion
from explainer.language.models_meant import ModelsMeant
from explainer.language.reader.notation import END, written
from explainer.language.reader.parsing import Unreadable, parsed
from explainer.language.reader.reader import Reader
from explainer.language.reader.situation import Situation
from explainer.language.reader.spans import Spans
from explainer.language.request import Reading, Request
from explainer.session.conversation import Conversation
from explainer.session.state import State

pytestmark = pytest.mark.slow
TICKETS = Path(__file__).parents[2] / "benchmarks" / "questions" / "tickets.csv"
PHONE = Condition(subject="column", column="channel", values=["phone"])
LOST = Condition(subject="gold", values=["lost_baggage"])
ON_PHONE = Situation().after(Request(operation="count", filter=Filter.of(PHONE)))


@pytest.fixture(scope="module")
def tickets():
    rows = pd.read_csv(TICKETS)
    model = DummyClassifier().fit(rows["text"], rows["label"])
    return load_workspace(Settings(model, data=TICKETS, judges=[], editor=None))


@pytest.fixture
def chat(tickets):
    return Conversation(tickets)


@pytest.mark.parametrize(
    ("say", "wanted", "situation"),
    [
        (
            "recall of lost baggage on phone tickets",
            Request(operation="score", args={"metric": "recall", "target": "lost_baggage"}, filter=Filter.of(PHONE)),
            Situation(),
        ),
        ("why T-1003?", Request(operation="attribute", filter=Filter.of_ids(["T-1003"])), Situation()),
        ("label this: my bag is gone", Request(operation="predict", text=Input("my bag is gone")), ON_PHONE),
        ("how many of those are lost baggage?", Request(operation="count", filter=Filter.of(PHONE, LOST)), ON_PHONE),
        ("accuracy overall", Request(operation="score", args={"metric": "accuracy"}, pointer="all"), ON_PHONE),
    ],
)
def test_a_reading_survives_being_written_as_moves(chat, say, wanted, situation):
    spans = chat.router.spans(say)
    again = parsed(written([wanted], spans, situation), spans, situation).requests
    assert situation.identity(again) == situation.identity([wanted])


def test_the_search_and_the_weighing_give_a_reading_the_same_chance(chat):
    reader = Reader(spans := chat.router.spans("how many phone tickets are there?"), Situation())
    moves, chance = reader.likeliest()[0]
    requests = parsed(moves, spans, Situation()).requests
    assert Situation().described(requests) == "count · rows where channel is phone"
    assert reader.weigh(requests) == (moves, pytest.approx(chance, abs=1e-3))


def test_no_reading_gives_a_row_two_channels(chat):
    moves = ["do count", 0, "where value is", 2, "where value is", END]
    with pytest.raises(Unreadable):
        parsed(moves, chat.router.spans("phone and email"), Situation())


def test_the_network_puts_back_a_filter_that_the_rules_lost(chat):
    first = Reading(requests=[Request(operation="count")])
    reading = second_opinion.checked(first, chat.router.spans("how many phone tickets are there?"), Situation())
    assert reading.reply is None and reading.requests[0].filter == Filter.of(PHONE)


def test_the_network_alone_changes_no_label(chat):
    first = Reading(requests=[Request(operation="help")])
    reading = second_opinion.checked(first, chat.router.spans("relabel T-1003 as lost_baggage"), Situation())
    assert reading.status == "clarify" and reading.pending.readings[0][0].operation == "relabel"


def test_the_rules_stand_alone_under_another_embedder(chat, tickets):
    spans, first = chat.router.spans("how many phone tickets?"), Reading(requests=[Request(operation="count")])
    other = replace(tickets, settings=replace(tickets.settings, embedder="another"))
    assert second_opinion.checked(first, Spans(spans.question, spans.tokens, other, []), Situation()) is first


@pytest.mark.parametrize("answer", ["2: count · rows where gold label is lost_baggage", "2", "the second"])
def test_a_button_runs_the_whole_reading_that_it_shows_even_after_a_restart(chat, answer):
    readings = [[Request(operation="count", filter=Filter.of(one))] for one in (PHONE, LOST)]
    asked = replies.ask_between("how many?", "Unsure.", readings, Situation())
    assert asked.suggestions[1] == "2: count · rows where gold label is lost_baggage"
    stored = chat.state.model_copy(update={"pending": asked.pending}).model_dump_json()
    chat.state = State.model_validate(json.loads(stored))
    assert chat.ask(answer).filter == "gold label is lost_baggage"


def test_a_label_that_the_task_lacks_is_asked_about_and_not_dropped(chat):
    chat.ask("show phone tickets")
    turn = chat.ask("how many of those are predicted as fraud?")
    assert turn.status == "clarify" and "fraud" in turn.text and not turn.steps


def test_a_button_shows_the_rows_and_the_model_that_it_runs_on():
    picked = Filter.of_ids(["T-1003", "T-1004"])
    situation = Situation(Request(operation="suspects", args={"model": "v2"}), picked=picked)
    asked = replies.ask_between("count them", "Unsure.", [[Request(operation="count", pointer="those")]], situation)
    assert asked.suggestions == ["1: count · rows where id is T-1003 or T-1004 · model: v2"]


def test_readings_with_the_same_answer_are_one():
    situation, named = Situation(), Request(operation="confusion", args={"model": "original"})
    assert situation.identity([named]) == situation.identity([Request(operation="confusion")])
    switched = Situation(models=ModelsMeant(["original", "v2"], "v2"))
    assert switched.identity([named]) != switched.identity([Request(operation="confusion")])
