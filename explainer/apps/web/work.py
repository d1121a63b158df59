"""Work on a thread of its own, so that the page can show progress, a reload does not end it, and Stop does."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from explainer.core import progress
from explainer.core.errors import Stopped, message
from explainer.core.progress import Job, Progress
from explainer.models.remote import traffic

AT_ONCE = 8
_QUIET_SECONDS, _LAST_SECONDS = 0.6, 4
STOPPED = "Stopped."


@dataclass(eq=False)
class Work:
    area: str
    """The part of the page where its progress and its fault are shown."""
    question: str | None = None
    job: Job = field(default_factory=lambda: Job(latest=Progress("Working")))
    fault: "Future[str | None]" = field(default_factory=Future)
    is_drawing: bool = False
    """Whether it only draws a pane, and so gives way to whatever is asked next."""
    started: float = field(default_factory=time.monotonic)

    @property
    def is_noticeable(self) -> bool:
        """A bar for every click would make the page jump."""
        return self.question is not None or time.monotonic() - self.started > _QUIET_SECONDS

    @property
    def progress(self) -> Progress:
        return Progress("Stopping") if self.job.stop.is_set() else self.job.latest or Progress("Working")


class Workers:
    def __init__(self, count: int = AT_ONCE) -> None:
        self._pool = ThreadPoolExecutor(count, thread_name_prefix="explainer")
        self._running: set[Work] = set()

    def start(self, work: Work, task: Callable[[], object]) -> Work:
        self._running.add(work)
        work.fault = self._pool.submit(_attempt, work.job, task)
        work.fault.add_done_callback(lambda _: self._running.discard(work))
        return work

    def stop_all(self) -> bool:
        for work in (running := list(self._running)):
            work.job.stop.set()
        return not wait([work.fault for work in running], timeout=_LAST_SECONDS).not_done


def _attempt(job: Job, task: Callable[[], object]) -> str | None:
    try:
        with progress.running(job), traffic.watched(traffic.refusal):
            task()
    except Stopped:
        return STOPPED
    except SystemExit:
        return "A model's code called sys.exit, so that request failed."
    except Exception as error:
        return message(error)
    return None
