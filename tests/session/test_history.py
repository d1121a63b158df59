import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from explainer import ExplainerError
from explainer.session.conversation import Conversation
from explainer.store.history import History


@pytest.fixture
def stored(keyword, chat, request):
    chat.ask("help")  # The router is ready before the folder changes.
    request.getfixturevalue("own_home")
    conversation = Conversation(keyword, History("ann"))
    for question in ("show rows containing soup", 'what if good was bad in "A good day"', "explain row 8"):
        conversation.ask(question)
    return conversation


@pytest.mark.slow
def test_a_conversation_reopens_whole_and_goes_on(keyword, stored):
    reopened = Conversation(keyword, History("ann"))
    assert reopened.resume(History("ann").load(stored.id))
    assert (reopened.turns, reopened.state) == (stored.turns, stored.state)
    assert reopened.ask("same with lime").ids == [8]
    assert len(History("ann").load(stored.id).turns) == 4


@pytest.mark.slow
def test_under_another_model_the_turns_stay_but_the_rows_are_forgotten(real, stored):
    reopened = Conversation(real)
    assert not reopened.resume(History("ann").load(stored.id))
    assert reopened.id != stored.id
    assert len(reopened.turns) == 3 and reopened.state.focus is None


def test_two_tabs_on_one_conversation_lose_no_turn(keyword, stored):
    other = Conversation(keyword, History("ann"))
    other.resume(History("ann").load(stored.id))
    other.ask("show 1")
    stored.ask("show 2")
    assert [turn.question for turn in History("ann").load(stored.id).turns[3:]] == ["show 1", "show 2"]


def test_ratings_export_and_deletion(stored):
    history = History("ann")
    history.rate(stored.id, stored.turns[1].uid, -1)
    exported = json.loads(history.export(stored.id))
    assert (exported["format"], [turn["rating"] for turn in exported["turns"]]) == (1, [None, -1, None])
    history.delete(stored.id)
    assert history.summaries() == []


def test_a_conversation_belongs_to_its_user(stored):
    other = History("bob' OR '1'='1")
    assert other.summaries() == []
    for action in (other.load, other.delete, other.export):
        with pytest.raises(ExplainerError, match="no stored conversation"):
            action(stored.id)
    assert [summary.title for summary in History("ann").summaries()] == ["show rows containing soup"]


@pytest.mark.slow
def test_a_newer_or_damaged_history_is_left_alone_and_the_answer_still_comes(stored, own_home):
    path = own_home / "history.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer Explainer" in stored.ask("show 1").text
    path.write_bytes(b"not a database" * 100)
    turn = stored.ask("show 1")
    assert turn.status == "ok" and "is set aside" in turn.text
    assert next(own_home.glob("*.damaged-*")).read_bytes() == b"not a database" * 100


def test_a_history_in_format_1_opens(keyword, own_home):
    own_home.mkdir()
    with closing(sqlite3.connect(own_home / "history.sqlite3")) as database:
        database.executescript((Path(__file__).parent / "history-format-1.sql").read_text(encoding="utf-8"))
    stored = History().load(History().summaries()[0].id)
    kinds = {block.kind for turn in stored.turns for block in turn.blocks}
    assert kinds == {"text", "table", "highlights", "diff", "verdict", "bars", "matrix"}
    conversation = Conversation(keyword)
    assert conversation.resume(stored)
    assert (conversation.state.focus.row_id, str(conversation.state.selection)) == (1, "text contains “soup”")


def test_a_history_in_format_2_opens_and_its_last_question_can_be_followed_up(keyword, own_home):
    own_home.mkdir()
    with closing(sqlite3.connect(own_home / "history.sqlite3")) as database:
        database.executescript((Path(__file__).parent / "history-format-2.sql").read_text(encoding="utf-8"))
    conversation = Conversation(keyword)
    assert conversation.resume(History().load("formattwo"))
    state, turns = conversation.state, conversation.turns
    assert [turn.status for turn in turns] == ["ok"] * 4 + ["clarify"] and state.memory.pinned == [turns[0].uid]
    assert (str(state.selection), str(state.found)) == ("domain is hotel", "domain is hotel")
    assert state.followed.plain.arguments == {"top": 2, "method": "occlusion", "rows": [1]}
