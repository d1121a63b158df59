"""Progress and Stop for the request in hand, without passing them through every call."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from explainer.errors import Stopped


@dataclass(frozen=True)
class Progress:
    message: str
    done: int = 0
    total: int = 0

    def __str__(self) -> str:
        return f"{self.message} ({self.done:,} of {self.total:,})" if self.total else self.message


@dataclass
class Job:
    """One request. Any thread may read `latest` or set `stop`."""

    listener: Callable[[Progress], None] | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    latest: Progress | None = None

    def checkpoint(self) -> None:
        if self.stop.is_set():
            raise Stopped

    def report(self, message: str, done: int = 0, total: int = 0) -> None:
        self.latest = Progress(message, done, total)
        if self.listener:
            self.listener(self.latest)
        self.checkpoint()


_current: ContextVar[Job | None] = ContextVar("job", default=None)


def current() -> Job:
    return _current.get() or Job()


@contextmanager
def running(job: Job) -> Iterator[Job]:
    token = _current.set(job)
    try:
        yield job
    finally:
        _current.reset(token)


def checkpoint() -> None:
    current().checkpoint()


def report(message: str, done: int = 0, total: int = 0) -> None:
    current().report(message, done, total)


@contextmanager
def holding(lock: "threading.RLock") -> Iterator[None]:
    """Take a lock, but let Stop end the wait for it."""
    checkpoint()
    while not lock.acquire(timeout=0.1):
        checkpoint()
    try:
        yield
    finally:
        lock.release()
