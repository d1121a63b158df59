"""People's decisions, and the edits made for training rows. People's and models' labels never share a column."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Literal

from explainer.core.blocks import Frozen, RowId
from explainer.core.resources import home
from explainer.core.text import Input, name_key
from explainer.store.cache import key_of
from explainer.store.database import transaction

# The format's version is the number of migrations applied. Add to this list; never change an entry.
_MIGRATIONS = (
    (
        """CREATE TABLE decisions (
            number INTEGER PRIMARY KEY AUTOINCREMENT, user TEXT NOT NULL, task TEXT NOT NULL, made TEXT NOT NULL,
            item TEXT NOT NULL, human_label TEXT, human_text TEXT NOT NULL)""",
        "CREATE INDEX decisions_by_user ON decisions (user, task)",
        """CREATE TABLE edits (
            user TEXT NOT NULL, task TEXT NOT NULL, attempt TEXT NOT NULL, item TEXT,
            PRIMARY KEY (user, task, attempt))""",
    ),
    # Items may have an `aspect`, which earlier releases cannot read.
    (),
)
SplitName = Literal["data", "train"]


class Item(Frozen):
    """Something that a person can label: an edit, or a row as it stands. Every label in it is a model's or a file's."""

    source: Input
    text: Input
    split: SplitName | None = None
    row_id: RowId | None = None
    method: str | None = None
    source_label: str | None = None
    model_label: str | None = None
    votes: dict[str, str | None] = {}
    panel_label: str | None = None
    aspect: str | None = None
    """For a multi-label model, the one label in question. The item's labels are then that one, and "not" that one."""

    @property
    def choices(self) -> tuple[str, ...]:
        return (f"not {self.aspect}", self.aspect) if self.aspect else ()

    @property
    def is_row(self) -> bool:
        return self.text == self.source

    @property
    def key(self) -> str:
        place = (self.split, str(self.row_id)) if self.is_row else ()
        return key_of(self.source, self.text, *place, *map(name_key, self.choices))[:16]


class Decision(Frozen):
    item: Item
    label: str | None
    """The person's. None when they rejected it."""
    text: Input
    """What they labelled: the item's text, or their mending of it."""


class Reviews:
    """One user's, for one set of labels."""

    def __init__(self, user: str, labels: Sequence[str]) -> None:
        self._spelling = {name_key(label): label for label in labels}
        self._scope = (user, json.dumps(sorted(self._spelling)))
        self._path = home() / "reviews.sqlite3"

    def _transaction(self, *, only_reads: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self._path, _MIGRATIONS, "review store", only_reads=only_reads)

    def _select(self, query: str) -> list[tuple[str, ...]]:
        if not self._path.exists():
            return []
        with self._transaction(only_reads=True) as database:
            return database.execute(query, self._scope).fetchall()

    def _label(self, label: str | None) -> str | None:
        """Another model may spell the same labels in another case."""
        return None if label is None else self._spelling.get(name_key(label), label)

    def _item(self, stored: str) -> Item:
        item = Item.model_validate_json(stored)
        labels = {name: self._label(getattr(item, name)) for name in ("source_label", "model_label", "panel_label")}
        return item.model_copy(update={**labels, "votes": {judge: self._label(v) for judge, v in item.votes.items()}})

    def _decision(self, item: str, label: str | None, text: str) -> Decision:
        return Decision(item=self._item(item), label=self._label(label), text=Input(**json.loads(text)))

    def decide(self, *decisions: Decision) -> str:
        """Returns the moment of this act, by which it can be taken back."""
        made = datetime.now(UTC).isoformat(timespec="microseconds")
        rows = [
            (*self._scope, made, d.item.model_dump_json(), d.label, json.dumps(d.text.as_json())) for d in decisions
        ]
        with self._transaction() as database:
            database.executemany("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?)", rows)
        return made

    def take_back(self, made: str) -> list[Decision]:
        with self._transaction() as database:
            those, values = "FROM decisions WHERE user = ? AND task = ? AND made = ?", (*self._scope, made)
            rows = database.execute(f"SELECT item, human_label, human_text {those}", values).fetchall()
            database.execute(f"DELETE {those}", values)
            return [self._decision(*row) for row in rows]

    def undo(self, is_meant: Callable[[Item], bool]) -> list[Decision]:
        """Take back the latest such decision, with any made in the same act. An earlier one then holds again."""
        with self._transaction() as database:
            query = "SELECT number, made, item, human_label, human_text FROM decisions WHERE user = ? AND task = ?"
            rows = database.execute(f"{query} ORDER BY number", self._scope).fetchall()
            meant = [(number, made, d) for number, made, *rest in rows if is_meant((d := self._decision(*rest)).item)]
            latest = {number: decision for number, made, decision in meant if made == meant[-1][1]}
            database.executemany("DELETE FROM decisions WHERE number = ?", [(number,) for number in latest])
        return list(latest.values())

    def decisions(self) -> dict[str, Decision]:
        """The latest on each item, by its key."""
        query = "SELECT item, human_label, human_text FROM decisions WHERE user = ? AND task = ? ORDER BY number"
        return {decision.item.key: decision for decision in (self._decision(*row) for row in self._select(query))}

    def offer(self, items: Sequence[Item]) -> None:
        """Edits of training rows, which wait for a person's label in every conversation."""
        with self._transaction() as database:
            rows = [(*self._scope, item.key, item.model_dump_json()) for item in items]
            database.executemany("REPLACE INTO edits VALUES (?, ?, ?, ?)", rows)

    def offered(self) -> list[Item]:
        query = "SELECT item FROM edits WHERE user = ? AND task = ? AND item IS NOT NULL ORDER BY rowid"
        return [self._item(item) for (item,) in self._select(query)]
