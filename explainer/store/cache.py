"""Results that are slow to make and safe to lose, on disk. The least recently used go first."""

import hashlib
import json
import sqlite3
import time
from contextlib import AbstractContextManager, suppress

from explainer.errors import ExplainerError
from explainer.resources import home
from explainer.store.database import transaction

MOST_BYTES = 256 * 2**20
_MIGRATIONS = (
    (
        "CREATE TABLE entries (key TEXT PRIMARY KEY, used REAL NOT NULL, size INTEGER NOT NULL, value BLOB NOT NULL)",
        "CREATE INDEX entries_by_use ON entries (used, size)",
    ),
)


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=repr).encode()).hexdigest()


def _opened() -> AbstractContextManager[sqlite3.Connection]:
    return transaction(home() / "cache" / "results.sqlite3", _MIGRATIONS, "cache")


def get(key: str) -> bytes | None:
    """A cache that cannot be read is an empty one."""
    with suppress(ExplainerError), _opened() as database:
        rows = database.execute("UPDATE entries SET used = ? WHERE key = ? RETURNING value", (time.time(), key))
        return next((bytes(value) for (value,) in rows.fetchall()), None)
    return None


def put(key: str, value: bytes) -> None:
    with suppress(ExplainerError), _opened() as database:
        database.execute("REPLACE INTO entries VALUES (?, ?, ?, ?)", (key, time.time(), len(value), value))
        database.execute(
            """DELETE FROM entries WHERE rowid IN (SELECT rowid FROM
            (SELECT rowid, sum(size) OVER (ORDER BY used DESC) AS total FROM entries) WHERE total > ?)""",
            (MOST_BYTES,),
        )
