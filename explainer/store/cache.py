"""Results that are slow to make and safe to lose. The least recently used go first."""

import hashlib
import json
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache
from diskcache import Cache, Timeout
from pydantic import TypeAdapter, ValidationError

from explainer.core.errors import ExplainerError
from explainer.core.resources import home
from explainer.core.text import Input
from explainer.store.salvage import is_damage

T = TypeVar("T")
# What was paid for is kept apart, so that a long run never pushes it out.
COSTLY, USUAL = "costly-3", "usual-3"
MOST_BYTES = 256 * 2**20
_UNUSABLE = (sqlite3.Error, OSError, Timeout)

_in_memory: LRUCache[str, bytes] = LRUCache(2_048)
_lock = threading.Lock()
_owner: ContextVar[str | None] = ContextVar("owner", default=None)
_is_afresh = ContextVar("afresh", default=False)
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Key:
    method: str
    version: int
    """Declared beside the method, and raised when a change to it changes its results."""
    inputs: tuple[object, ...]
    is_lasting: bool = True
    """Whether the result goes to the disk, or stays in this process."""
    folder: str = USUAL

    @cached_property
    def digest(self) -> str:
        return key_of(library_versions(), self.method, self.version, *self.inputs)


@cache
def library_versions() -> str:
    return f"{version('torch').partition('+')[0]} {version('transformers')}"


def recall(key: Key, kind: type[T]) -> T | None:
    if _is_afresh.get() and key.folder == USUAL:
        return None
    with _lock:
        stored = _in_memory.get(key.digest)
    if stored := _read([key.digest], key.folder).get(key.digest) if key.is_lasting else stored:
        with suppress(ValidationError):
            return cast(T, stored) if kind is bytes else _adapter(kind).validate_json(stored)
    return None


def keep(key: Key, value: object) -> None:
    stored = value if isinstance(value, bytes) else _adapter(type(value)).dump_json(value)
    if key.is_lasting:
        _write({key.digest: stored}, key.folder)
        return
    with _lock:
        _in_memory[key.digest] = stored


def stored_rows(key: Key | None, inputs: Sequence[Input], compute: Callable[[list[Input]], np.ndarray]) -> np.ndarray:
    """A row of numbers for each input, computing those that are not on disk. Without a key, nothing is stored."""
    if key is None:
        return compute(list(inputs))
    keys = [key_of(key.digest, source) for source in inputs]
    stored = _read(keys, key.folder)
    if missing := {own: source for own, source in zip(keys, inputs, strict=True) if own not in stored}:
        rows = compute(list(missing.values()))
        fresh = {own: row.dtype.char.encode() + row.tobytes() for own, row in zip(missing, rows, strict=True)}
        _write(fresh, key.folder)
        stored |= fresh
    return np.array([np.frombuffer(stored[own][1:], dtype=chr(stored[own][0])) for own in keys])


@contextmanager
def afresh() -> Iterator[None]:
    """Recall only what is costly, for work that is being timed."""
    token = _is_afresh.set(True)
    try:
        yield
    finally:
        _is_afresh.reset(token)


@contextmanager
def owned_by(conversation: str) -> Iterator[None]:
    """What is stored meanwhile goes when that conversation is deleted."""
    token = _owner.set(conversation)
    try:
        yield
    finally:
        _owner.reset(token)


def forget(conversation: str) -> None:
    for folder in (home() / "cache" / name for name in (COSTLY, USUAL)):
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
        with (disk := _at(folder)).transact():
            yield disk
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            _at.cache_clear()
            shutil.rmtree(folder, ignore_errors=True)
        raise


def _read(keys: Iterable[str], name: str) -> dict[str, bytes]:
    """A cache that cannot be read is an empty one."""
    with suppress(*_UNUSABLE), _opened(name) as disk:
        return {key: value for key in keys if (value := disk.get(key)) is not None}
    return {}


def _write(values: Mapping[str, bytes], name: str) -> None:
    """A second try, since the first may be what finds the cache damaged and clears it."""
    for _ in range(2):
        with suppress(*_UNUSABLE):
            with _opened(name) as disk:
                for key, value in values.items():
                    disk.set(key, value, tag=_owner.get())
            return


def clear() -> None:
    for name in (COSTLY, USUAL):
        with suppress(*_UNUSABLE):
            _at(home() / "cache" / name).close()
    _at.cache_clear()
    try:
        for path in (home() / "cache").glob("*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    except OSError as error:
        raise ExplainerError(f"{error.filename} could not be deleted: {error.strerror}.") from error
