"""Conversations and ratings in SQLite. Each turn is committed at once, so a kill loses none that was answered."""

import json
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError

from explainer.core.blocks import warning
from explainer.core.errors import ExplainerError
from explainer.core.resources import home
from explainer.core.text import shortened
from explainer.core.turns import Turn
from explainer.store import cache
from explainer.store.database import transaction

EXPORT_FORMAT = 1
UNTITLED = "No questions yet"
# The format's version is the number of migrations applied. Add to this list; never change an entry.
_MIGRATIONS = (
    (
        """CREATE TABLE conversations (
            id TEXT PRIMARY KEY, user TEXT NOT NULL, title TEXT NOT NULL, updated TEXT NOT NULL,
            workspace TEXT NOT NULL, state TEXT NOT NULL)""",
        "CREATE INDEX conversations_by_user ON conversations (user, updated)",
        """CREATE TABLE turns (
            conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE, position INTEGER NOT NULL,
            uid TEXT NOT NULL, turn TEXT NOT NULL, rating INTEGER, PRIMARY KEY (conversation, uid))""",
    ),
    (
        "ALTER TABLE conversations ADD COLUMN sources TEXT",
        "ALTER TABLE conversations ADD COLUMN place TEXT",
        "ALTER TABLE conversations ADD COLUMN unanswered TEXT",
    ),
    # Buttons became calls. The old ones were words to be read again, and a menu now ends with its question.
    (
        "UPDATE turns SET turn = json_remove(turn, '$.suggestions') WHERE json_valid(turn)",
        """UPDATE conversations SET state = json_set(state, '$.last', json_object(
            'operation', json_extract(state, '$.last.operation'),
            'arguments', json_patch(json_extract(state, '$.last.args'), json(CASE
                WHEN json_extract(state, '$.last.pointer') = 'many'
                THEN json_object('where', json_extract(state, '$.selection'))
                WHEN json_extract(state, '$.last.pointer') IS NOT 'this'
                THEN json_patch(json_object('where', json_extract(state, '$.last.filter')),
                    coalesce(json_extract(state, '$.last.text'), '{}'))
                WHEN json_extract(state, '$.focus.row_id') IS NOT NULL
                THEN json_object('rows', json_array(json_extract(state, '$.focus.row_id')))
                ELSE coalesce(json_extract(state, '$.focus.source'), '{}') END))))
        WHERE json_valid(state) AND json_type(state, '$.last') = 'object'""",
        """UPDATE conversations SET state = json_remove(
            json_set(state, '$.found', json_extract(state, '$.those')),
            '$.those', '$.sliced', '$.pending')
        WHERE json_valid(state)""",
    ),
)


@dataclass(frozen=True)
class Summary:
    id: str
    title: str
    updated: str
    sources: str | None


class NotStored(ExplainerError):
    pass


@dataclass(frozen=True)
class Stored:
    id: str
    workspace: str
    state: dict[str, Any]
    turns: list[Turn]
    ratings: dict[str, int]
    """By turn id: 1 for thumbs up, -1 for down."""
    title: str = ""
    sources: str | None = None
    """Where its model and data came from, which format 1 did not record."""
    place: str | None = None
    unanswered: str | None = None
    """The question that was being answered when it was last saved."""


class History:
    """One user's conversations. Without a login the user is ""."""

    def __init__(self, user: str = "") -> None:
        self._user = user
        self._path = home() / "history.sqlite3"

    def _transaction(self, *, only_reads: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self._path, _MIGRATIONS, "history", only_reads=only_reads)

    def _own(self, database: sqlite3.Connection, conversation: str) -> tuple[Any, ...]:
        query = (
            "SELECT workspace, state, title, sources, place, unanswered FROM conversations WHERE id = ? AND user = ?"
        )
        if (row := database.execute(query, (conversation, self._user)).fetchone()) is None:
            raise NotStored(f"There is no stored conversation “{conversation}”.")
        return row

    def save(
        self,
        conversation: str,
        workspace: str,
        state: Mapping[str, Any],
        turns: list[Turn],
        sources: str | None = None,
        unanswered: str | None = None,
        merged_with: Callable[[Mapping[str, Any]], Mapping[str, Any]] | None = None,
    ) -> None:
        """Add new turns, and replace those stored already. `merged_with` makes the state from a stored one."""
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        title = _title(turns[0].question if turns else unanswered or "")
        with self._transaction() as database:
            stored = database.execute("SELECT state FROM conversations WHERE id = ?", (conversation,)).fetchone()
            merged = json.dumps(merged_with(json.loads(stored[0])) if stored and merged_with else state)
            database.execute(
                """INSERT INTO conversations VALUES (?, ?, ?, ?, ?, ?, ?, NULL, ?) ON CONFLICT (id) DO UPDATE
                SET updated = excluded.updated, workspace = excluded.workspace, state = excluded.state,
                sources = excluded.sources, unanswered = excluded.unanswered,
                title = coalesce(nullif(title, ''), excluded.title)""",
                (conversation, self._user, title, now, workspace, merged, sources, unanswered),
            )
            self._own(database, conversation)
            database.executemany(
                """INSERT INTO turns VALUES (?1,
                (SELECT coalesce(max(position) + 1, 0) FROM turns WHERE conversation = ?1), ?2, ?3, NULL)
                ON CONFLICT (conversation, uid) DO UPDATE SET turn = excluded.turn""",
                [(conversation, turn.uid, turn.model_dump_json()) for turn in turns],
            )

    def rename(self, conversation: str, title: str) -> None:
        with self._transaction() as database:
            self._own(database, conversation)
            database.execute("UPDATE conversations SET title = ? WHERE id = ?", (_title(title), conversation))

    def keep_place(self, conversation: str, place: str) -> None:
        """Only for a conversation that is stored: looking around does not make one."""
        with self._transaction() as database:
            query = "UPDATE conversations SET place = ? WHERE id = ? AND user = ?"
            database.execute(query, (place, conversation, self._user))

    def summaries(self) -> list[Summary]:
        with self._transaction(only_reads=True) as database:
            query = "SELECT id, title, updated, sources FROM conversations WHERE user = ? ORDER BY updated DESC"
            rows = database.execute(query, (self._user,)).fetchall()
        return [Summary(own, title or UNTITLED, *rest) for own, title, *rest in rows]

    def load(self, conversation: str) -> Stored:
        with self._transaction(only_reads=True) as database:
            workspace, state, *rest = self._own(database, conversation)
            query = "SELECT uid, turn, rating FROM turns WHERE conversation = ? ORDER BY position"
            rows = database.execute(query, (conversation,)).fetchall()
        turns, ratings = [_turn(turn) for _, turn, _ in rows], {uid: rating for uid, _, rating in rows if rating}
        return Stored(conversation, workspace, json.loads(state), turns, ratings, *rest)

    def rate(self, conversation: str, turn: str, rating: int | None) -> None:
        with self._transaction() as database:
            self._own(database, conversation)
            database.execute(
                "UPDATE turns SET rating = ? WHERE conversation = ? AND uid = ?", (rating, conversation, turn)
            )

    def delete(self, conversation: str) -> None:
        with self._transaction() as database:
            self._own(database, conversation)
            database.execute("DELETE FROM conversations WHERE id = ?", (conversation,))
        cache.forget(conversation)

    def export(self, conversation: str) -> str:
        stored = self.load(conversation)
        turns = [turn.as_record() | {"rating": stored.ratings.get(turn.uid)} for turn in stored.turns]
        return json.dumps({"format": EXPORT_FORMAT, "id": stored.id, "turns": turns}, ensure_ascii=False, indent=2)


def _title(words: str) -> str:
    return shortened(" ".join(words.split()), 60)


def _turn(stored: str) -> Turn:
    try:
        return Turn.model_validate_json(stored)
    except ValidationError:
        return Turn(question="…", status="error", blocks=[warning("This turn is damaged, and cannot be shown.")])
