"""Work that no answer should wait for. One thread does it, and only while no question is being answered."""

import atexit
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from queue import SimpleQueue

from explainer.core import progress
from explainer.core.errors import Stopped

_is_allowed: ContextVar[bool] = ContextVar("may_defer", default=False)
_QUIET_SECONDS = 0.5
_THREAD = "explainer-background"


class _Worker:
    def __init__(self) -> None:
        self.answering = 0
        self.changed = threading.Condition()
        self._waiting: set[Hashable] = set()
        self._tasks: SimpleQueue[tuple[Hashable, Callable[[], object]] | None] = SimpleQueue()
        self._job = progress.Job()
        self._thread: threading.Thread | None = None

    def add(self, key: Hashable, task: Callable[[], object]) -> None:
        with self.changed:
            if key not in self._waiting:
                self._waiting.add(key)
                self._tasks.put((key, task))
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name=_THREAD, daemon=True)
                self._thread.start()
                # A thread that is inside PyTorch when Python ends would abort the process.
                atexit.register(self._end)

    def wait(self) -> None:
        with self.changed:
            self.changed.wait_for(lambda: not self._waiting)

    def give_way(self) -> None:
        while self.answering and not self._job.stop.wait(_QUIET_SECONDS):
            pass

    def _work(self) -> None:
        while (entry := self._tasks.get()) and not self._job.stop.wait(_QUIET_SECONDS):
            # Whatever fails here fails again, in view, when an answer needs it.
            with suppress(Exception, Stopped), progress.running(self._job):
                self.give_way()
                entry[1]()
            with self.changed:
                self._waiting.discard(entry[0])
                self.changed.notify_all()

    def _end(self) -> None:
        self._job.stop.set()
        self._tasks.put(None)
        if self._thread:
            self._thread.join()


_worker = _Worker()
wait = _worker.wait


@contextmanager
def answering() -> Iterator[None]:
    """Around a turn of a chat. A batch run defers nothing, so that its rows do not depend on timing."""
    token = _is_allowed.set(True)
    with _worker.changed:
        _worker.answering += 1
    try:
        yield
    finally:
        with _worker.changed:
            _worker.answering -= 1
        _is_allowed.reset(token)


def give_way() -> None:
    """For deferred work to call between its steps, while it holds no lock that an answer may need."""
    if threading.current_thread().name == _THREAD:
        _worker.give_way()


def can_defer() -> bool:
    return _is_allowed.get()


def deferred(key: Hashable, task: Callable[[], object]) -> bool:
    """False where the caller has to do it now."""
    if _is_allowed.get():
        _worker.add(key, task)
    return _is_allowed.get()
