"""Results that are slow to make and safe to lose, on disk. The least recently used go first."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from explainer.errors import ExplainerError
from explainer.resources import home
from explainer.store.database import transaction

RESULTS = "results.sqlite3"
# What local models work out has a file of its own, so that a long run never pushes out a reply that was paid for.
MEASURED = "measured.sqlite3"
MOST_BYTES = 256 * 2**20
_ENTRY_BYTES = 200
_KEPT_SHARE = 0.9
_SIZE_PRAGMAS = ("page_count", "freelist_count", "page_size")
_MIGRATIONS = (
    (
        "CREATE TABLE entries (key TEXT PRIMARY KEY, used REAL NOT NULL, size INTEGER NOT NULL, value BLOB NOT NULL)",
        "CREATE INDEX entries_by_use ON entries (used, size)",
    ),
)


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=repr).encode()).hexdigest()


def _opened(file: str) -> AbstractContextManager[sqlite3.Connection]:
    return transaction(home() / "cache" / file, _MIGRATIONS, "cache")


def get(key: str, file: str = RESULTS) -> bytes | None:
    return get_many([key], file).get(key)


def put(key: str, value: bytes, file: str = RESULTS) -> None:
    put_many({key: value}, file)


def get_many(keys: Iterable[str], file: str = RESULTS) -> dict[str, bytes]:
    """A cache that cannot be read is an empty one."""
    with suppress(ExplainerError), _opened(file) as database:
        query, now = "UPDATE entries SET used = ? WHERE key = ? RETURNING value", time.time()
        return {key: bytes(value) for key in keys for (value,) in database.execute(query, (now, key)).fetchall()}
    return {}


def put_many(values: Mapping[str, bytes], file: str = RESULTS) -> None:
    with suppress(ExplainerError), _opened(file) as database:
        rows = [(key, time.time(), len(value) + _ENTRY_BYTES, value) for key, value in values.items()]
        database.executemany("REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)
        pages, free, size = (database.execute(f"PRAGMA {name}").fetchone()[0] for name in _SIZE_PRAGMAS)
        # Adding up the entries takes a while, so it waits until the file is full, and then makes room to spare.
        if (pages - free) * size > MOST_BYTES:
            total = database.execute("SELECT sum(size) FROM entries").fetchone()[0]
            database.execute(
                """DELETE FROM entries WHERE rowid IN (SELECT rowid FROM
                (SELECT rowid, sum(size) OVER (ORDER BY used DESC, rowid DESC) AS total FROM entries)
                WHERE total > ?)""",
                (min(total, MOST_BYTES) * _KEPT_SHARE,),
            )


def clear() -> None:
    """Everything in the cache folder, readable or not."""
    try:
        for file in filter(Path.is_file, (home() / "cache").glob("*")):
            file.unlink(missing_ok=True)
    except OSError as error:
        raise ExplainerError(f"{error.filename} could not be deleted: {error.strerror}.") from error
