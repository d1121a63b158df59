"""Running a tab's work on a thread, so that the page can show progress and Stop can end it."""

from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from explainer.core import progress
from explainer.core.blocks import Block
from explainer.core.errors import Stopped, message
from explainer.core.progress import Job, Progress

T = TypeVar("T")
_POLL_SECONDS = 0.25
AT_ONCE = 8


class Workers:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(AT_ONCE, thread_name_prefix="explainer")
        self._jobs: dict[str, list[Job]] = defaultdict(list)

    def watch(
        self, session: str, work: Callable[[], object], shown: Callable[[Progress, Sequence[Block]], T]
    ) -> Generator[T, None, str | None]:
        """Yields progress and early blocks through `shown` until the work ends. Returns its fault's message, if any."""
        job = Job(latest=Progress("Working"))
        self._jobs[session].append(job)
        future = self._pool.submit(_attempt, job, work)
        try:
            while not wait([future], timeout=_POLL_SECONDS).done:
                yield shown(Progress("Stopping") if job.stop.is_set() else job.latest or Progress("Working"), job.early)
            return future.result()
        finally:
            # Also reached when the browser goes away in the middle.
            job.stop.set()
            self._jobs[session] = [other for other in self._jobs[session] if other is not job]
            if not self._jobs[session]:
                del self._jobs[session]

    def stop(self, session: str) -> None:
        for job in self._jobs.get(session, []):
            job.stop.set()

    def stop_all(self) -> None:
        for session in list(self._jobs):
            self.stop(session)


def _attempt(job: Job, work: Callable[[], object]) -> str | None:
    try:
        with progress.running(job):
            work()
    except Stopped:
        return "Stopped."
    except SystemExit:
        return "A model's code called sys.exit, so that request failed."
    except Exception as error:
        return message(error)
    return None
