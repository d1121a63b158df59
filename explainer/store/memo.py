"""Answers that were worked out before. A key also covers Explainer's own code, so an upgrade starts afresh."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache as once
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache
from pydantic import TypeAdapter, ValidationError

from explainer.core.resources import ASSETS, PROMPTS
from explainer.core.text import Input
from explainer.store import cache

T = TypeVar("T")

_in_memory: LRUCache[str, bytes] = LRUCache(256)
_lock = threading.Lock()
_is_afresh = ContextVar("afresh", default=False)


@dataclass(frozen=True)
class Key:
    parts: tuple[object, ...]
    is_lasting: bool = True
    """Whether the answer goes to the disk, or stays in this process."""

    @cached_property
    def digest(self) -> str:
        return cache.key_of(code_version(), *self.parts)


@once
def code_version() -> str:
    digest = hashlib.sha256(f"{version('torch').partition('+')[0]} {version('transformers')}".encode())
    weights = [ASSETS / f"{name}.safetensors" for name in ("editor", "critic")]
    for file in [*sorted(Path(__file__).parents[1].rglob("*.py")), *sorted(PROMPTS.glob("*.yaml")), *weights]:
        digest.update(file.read_bytes())
    return digest.hexdigest()


_adapter: Callable[[Any], TypeAdapter[Any]] = once(TypeAdapter)


@contextmanager
def afresh() -> Iterator[None]:
    """Recall nothing, for work that is being timed."""
    token = _is_afresh.set(True)
    try:
        yield
    finally:
        _is_afresh.reset(token)


def recall(key: Key, kind: type[T]) -> T | None:
    if _is_afresh.get():
        return None
    with _lock:
        stored = _in_memory.get(key.digest)
    if stored := cache.get(key.digest, cache.MEASURED) if key.is_lasting else stored:
        with suppress(ValidationError):
            return _adapter(kind).validate_json(stored)
    return None


def keep(key: Key, value: object) -> None:
    stored = _adapter(type(value)).dump_json(value)
    if key.is_lasting:
        cache.put(key.digest, stored, cache.MEASURED)
        return
    with _lock:
        _in_memory[key.digest] = stored


def stored_rows(
    parts: tuple[object, ...] | None, inputs: Sequence[Input], compute: Callable[[list[Input]], np.ndarray]
) -> np.ndarray:
    """A row of numbers for each input, computing those that are not on disk. Without `parts`, nothing is stored."""
    if parts is None:
        return compute(list(inputs))
    prefix = Key(parts).digest
    keys = [cache.key_of(prefix, source) for source in inputs]
    stored = cache.get_many(keys, cache.MEASURED)
    if missing := {key: source for key, source in zip(keys, inputs, strict=True) if key not in stored}:
        rows = compute(list(missing.values()))
        fresh = {key: row.dtype.char.encode() + row.tobytes() for key, row in zip(missing, rows, strict=True)}
        cache.put_many(fresh, cache.MEASURED)
        stored |= fresh
    return np.array([np.frombuffer(stored[key][1:], dtype=chr(stored[key][0])) for key in keys])
