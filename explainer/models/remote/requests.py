"""Requests to a server: a few at once, each with a deadline, tried again after a wait, and ended by Stop."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import Any, TypeVar

import tenacity

from explainer.core import progress
from explainer.models.remote.failures import ServerFailure, failure_of
from explainer.models.runtime import hub

ATTEMPTS = 4
AT_ONCE = 4
FIRST_PAUSE = 0.25
# A reply that was too slow once may have been unlucky. Twice, it is the model.
_SLOW_ATTEMPTS = 2

T = TypeVar("T")
Item = TypeVar("Item")


def requested(send: Callable[[], T], who: str, server: str, timeout: float) -> T:
    """`who` opens the message of a failure."""
    slots = hub.shared(("slots", server), lambda: threading.BoundedSemaphore(AT_ONCE))

    def attempt() -> T:
        with progress.holding(slots):
            answer, deadline = progress.started(send), time.monotonic() + timeout
            while not wait([answer], timeout=0.1).done and time.monotonic() < deadline:
                progress.checkpoint()
        if not answer.done() or "Timeout" in type(answer.exception()).__name__:
            raise ServerFailure(f"{who} did not answer in {timeout:g} s. --llm-timeout allows more.", 0.0, is_slow=True)
        if error := answer.exception():
            raise failure_of(error, who) from None
        return answer.result()

    def pause(state: Any) -> float:
        return max(state.outcome.exception().pause, FIRST_PAUSE * 2**state.attempt_number)

    def is_last(state: Any) -> bool:
        return state.attempt_number >= (_SLOW_ATTEMPTS if state.outcome.exception().is_slow else ATTEMPTS)

    def sleep(seconds: float) -> None:
        progress.report(f"{server} is busy or down; trying again in {seconds:g} s")
        progress.current().stop.wait(seconds)

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(lambda error: isinstance(error, ServerFailure) and error.pause is not None),
        stop=is_last,
        wait=pause,
        sleep=sleep,
        reraise=True,
    )(attempt)


def side_by_side(ask: Callable[[Item], T], items: Sequence[Item]) -> list[T]:
    if len(items) < 2:
        return list(map(ask, items))
    with ThreadPoolExecutor(AT_ONCE) as pool:
        futures = [pool.submit(copy_context().run, ask, item) for item in items]
        try:
            return [future.result() for future in futures]
        finally:
            pool.shutdown(cancel_futures=True)
