"""Results that are slow to make and safe to lose, on disk. The least recently used go first."""

import hashlib
import json
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

from diskcache import Cache, Timeout

from explainer.core.errors import ExplainerError
from explainer.core.resources import home
from explainer.store.salvage import is_damage

RESULTS = "results-2"
# What local models work out is kept apart, so that a long run never pushes out a reply that was paid for.
MEASURED = "measured-2"
MOST_BYTES = 256 * 2**20
_UNUSABLE = (sqlite3.Error, OSError, Timeout)

_owner: ContextVar[str | None] = ContextVar("owner", default=None)


@contextmanager
def owned_by(conversation: str) -> Iterator[None]:
    """What is stored meanwhile goes when that conversation is deleted."""
    token = _owner.set(conversation)
    try:
        yield
    finally:
        _owner.reset(token)


def forget(conversation: str) -> None:
    for folder in (home() / "cache" / name for name in (RESULTS, MEASURED)):
        with suppress(*_UNUSABLE):
            if _at(folder).evict(conversation):
                # SQLite's log still holds the old pages.
                with closing(sqlite3.connect(folder / "cache.db")) as database:
                    database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=repr).encode()).hexdigest()


@lru_cache(maxsize=8)
def _at(folder: Path) -> Cache:
    # It holds users' texts, so only they may read it.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Cache(folder, size_limit=MOST_BYTES, eviction_policy="least-recently-used", sqlite_secure_delete=1)


@contextmanager
def _opened(name: str) -> Iterator[Cache]:
    folder = home() / "cache" / name
    try:
        with (cache := _at(folder)).transact():
            yield cache
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            _at.cache_clear()
            shutil.rmtree(folder, ignore_errors=True)
        raise


def get(key: str, name: str = RESULTS) -> bytes | None:
    return get_many([key], name).get(key)


def put(key: str, value: bytes, name: str = RESULTS) -> None:
    put_many({key: value}, name)


def get_many(keys: Iterable[str], name: str = RESULTS) -> dict[str, bytes]:
    """A cache that cannot be read is an empty one."""
    with suppress(*_UNUSABLE), _opened(name) as cache:
        return {key: value for key in keys if (value := cache.get(key)) is not None}
    return {}


def put_many(values: Mapping[str, bytes], name: str = RESULTS) -> None:
    """A second try, since the first may be what finds the cache damaged and clears it."""
    for _ in range(2):
        with suppress(*_UNUSABLE):
            with _opened(name) as cache:
                for key, value in values.items():
                    cache.set(key, value, tag=_owner.get())
            return


def clear() -> None:
    for name in (RESULTS, MEASURED):
        with suppress(*_UNUSABLE):
            _at(home() / "cache" / name).close()
    _at.cache_clear()
    try:
        for path in (home() / "cache").glob("*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    except OSError as error:
        raise ExplainerError(f"{error.filename} could not be deleted: {error.strerror}.") from error
