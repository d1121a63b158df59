"""Progress and Stop for the request in hand, without passing them through every call."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, TypeVar

from explainer.core.errors import Stopped

T = TypeVar("T")
_GRACE_SECONDS = 2


@dataclass(frozen=True)
class Progress:
    message: str
    done: int = 0
    total: int = 0
    seconds_left: float | None = None

    def __str__(self) -> str:
        left = "" if self.seconds_left is None else f", {timedelta(seconds=round(self.seconds_left))} left"
        return f"{self.message} ({self.done:,} of {self.total:,}{left})" if self.total else self.message


@dataclass
class Job:
    """One request. Any thread may read `latest` or set `stop`."""

    listener: Callable[[Progress], None] | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    latest: Progress | None = None
    early: Sequence[Any] = ()
    """Blocks of the answer that can be shown before the rest is ready."""

    def checkpoint(self) -> None:
        if self.stop.is_set():
            raise Stopped

    def report(self, message: str, done: int = 0, total: int = 0, seconds_left: float | None = None) -> None:
        self.latest = Progress(message, done, total, seconds_left)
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


@contextmanager
def quietly() -> Iterator[None]:
    """Hide the progress of a part, so that the whole's stays in view. Loading a model is still reported."""
    outer = current()

    def listener(update: Progress) -> None:
        if _loading.depth:
            outer.report(update.message, update.done, update.total)

    with running(Job(listener, outer.stop)):
        yield


class _Loading(threading.local):
    depth = 0
    seconds = 0.0


_loading = _Loading()


@contextmanager
def loading() -> Iterator[None]:
    """Time spent here is loading models, which a Stopwatch leaves out."""
    start = time.perf_counter()
    _loading.depth += 1
    try:
        yield
    finally:
        _loading.depth -= 1
        if not _loading.depth:
            _loading.seconds += time.perf_counter() - start


def is_loading() -> bool:
    return _loading.depth > 0


class Stopwatch:
    def __init__(self) -> None:
        self._start = time.perf_counter() - _loading.seconds

    @property
    def seconds(self) -> float:
        return time.perf_counter() - _loading.seconds - self._start


def checkpoint() -> None:
    current().checkpoint()


def report(message: str, done: int = 0, total: int = 0, seconds_left: float | None = None) -> None:
    current().report(message, done, total, seconds_left)


def show_early(blocks: Sequence[Any]) -> None:
    current().early = blocks


@contextmanager
def holding(lock: "threading.RLock | threading.Semaphore") -> Iterator[None]:
    """Take a lock, but let Stop end the wait for it."""
    checkpoint()
    while not lock.acquire(timeout=0.1):
        checkpoint()
    try:
        yield
    finally:
        lock.release()


def started(work: Callable[[], T]) -> "Future[T]":
    """On a thread that nobody has to wait for."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return outcome


def abandonable(work: Callable[[], T]) -> T:
    """For code that may hang. After Stop it has a moment to finish, and is then left behind."""
    job = _current.get()
    # There, Ctrl+C ends it.
    if job is None or threading.current_thread() is threading.main_thread():
        return work()
    outcome = started(work)
    while not wait([outcome], timeout=0.1).done:
        if job.stop.is_set() and not wait([outcome], timeout=_GRACE_SECONDS).done:
            raise Stopped
    return outcome.result()
