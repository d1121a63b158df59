"""Conversations and ratings in SQLite. Each turn is committed at once, so a kill loses none that was answered."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from explainer.core.errors import ExplainerError
from explainer.core.resources import home
from explainer.core.text import shortened
from explainer.core.turns import Turn
from explainer.store.database import transaction

EXPORT_FORMAT = 1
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
)


@dataclass(frozen=True)
class Summary:
    id: str
    title: str
    updated: str


@dataclass(frozen=True)
class Stored:
    id: str
    workspace: str
    state: dict[str, Any]
    turns: list[Turn]
    ratings: dict[str, int]
    """By turn id: 1 for thumbs up, -1 for down."""


class History:
    """One user's conversations. Without a login the user is ""."""

    def __init__(self, user: str = "") -> None:
        self._user = user
        self._path = home() / "history.sqlite3"

    def _transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self._path, _MIGRATIONS, "history")

    def _own(self, database: sqlite3.Connection, conversation: str) -> tuple[str, str]:
        query = "SELECT workspace, state FROM conversations WHERE id = ? AND user = ?"
        if (row := database.execute(query, (conversation, self._user)).fetchone()) is None:
            raise ExplainerError(f"There is no stored conversation “{conversation}”.")
        return row

    def save(self, conversation: str, workspace: str, state: Mapping[str, Any], turns: list[Turn]) -> None:
        """Add new turns, and replace those stored already. Two tabs on one conversation lose nothing."""
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        title = shortened(" ".join(turns[0].question.split()), 60)
        with self._transaction() as database:
            database.execute(
                """INSERT INTO conversations VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
                SET updated = excluded.updated, workspace = excluded.workspace, state = excluded.state""",
                (conversation, self._user, title, now, workspace, json.dumps(state)),
            )
            self._own(database, conversation)
            database.executemany(
                """INSERT INTO turns VALUES (?1, (SELECT count(*) FROM turns WHERE conversation = ?1), ?2, ?3, NULL)
                ON CONFLICT DO UPDATE SET turn = excluded.turn""",
                [(conversation, turn.uid, turn.model_dump_json()) for turn in turns],
            )

    def summaries(self) -> list[Summary]:
        with self._transaction() as database:
            query = "SELECT id, title, updated FROM conversations WHERE user = ? ORDER BY updated DESC"
            return [Summary(*row) for row in database.execute(query, (self._user,))]

    def load(self, conversation: str) -> Stored:
        with self._transaction() as database:
            workspace, state = self._own(database, conversation)
            query = "SELECT uid, turn, rating FROM turns WHERE conversation = ? ORDER BY position"
            rows = database.execute(query, (conversation,)).fetchall()
        turns = [Turn.model_validate_json(turn) for _, turn, _ in rows]
        return Stored(
            conversation, workspace, json.loads(state), turns, {uid: rating for uid, _, rating in rows if rating}
        )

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

    def export(self, conversation: str) -> str:
        stored = self.load(conversation)
        turns = [turn.as_json() | {"rating": stored.ratings.get(turn.uid)} for turn in stored.turns]
        return json.dumps({"format": EXPORT_FORMAT, "id": stored.id, "turns": turns}, ensure_ascii=False, indent=2)
