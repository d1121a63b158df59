"""What went wrong with a request to a server, and whether asking again may help."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from email.utils import parsedate_to_datetime
from time import time
from typing import Any

import httpx
from langchain_core.exceptions import ContextOverflowError

from explainer.core.errors import ExplainerError

LONGEST_PAUSE = 120.0
_CAUSES = {401: "its key was refused", 403: "its key may not use it", 404: "no such model", 429: "its rate limit"}
_failures: ContextVar[list[str] | None] = ContextVar("failures", default=None)


class ServerFailure(ExplainerError):
    """The server is down, slow or refused the request."""

    def __init__(
        self,
        message: str,
        pause: float | None = None,
        *,
        is_invalid: bool = False,
        is_slow: bool = False,
        status: int = 0,
    ) -> None:
        super().__init__(message)
        self.pause = pause
        """Seconds that the server asked for, or 0, when trying again may help."""
        self.is_invalid, self.is_slow, self.status = is_invalid, is_slow, status


@contextmanager
def watching() -> Iterator[list[str]]:
    """Collects the requests that failed for good, even where an answer went on without them."""
    token = _failures.set(seen := list[str]())
    try:
        yield seen
    finally:
        _failures.reset(token)


def record_failure(failure: ServerFailure) -> None:
    if (seen := _failures.get()) is not None:
        seen.append(str(failure))


def failure_of(error: BaseException, who: str) -> ServerFailure:
    """A server's own message may quote the key, so only its kind is passed on."""
    answered = error.response if isinstance(error, httpx.HTTPStatusError) else error
    status, said = max(getattr(answered, "status_code", None) or 0, 0), f"{error} {getattr(error, 'code', '')}".lower()
    if isinstance(error, ContextOverflowError) or "context_length_exceeded" in said:
        return ServerFailure(f"{who} failed: the text and its prompt are too long for it.")
    if "insufficient_quota" in said or "credit balance" in said:
        return ServerFailure(f"{who} failed: the account's quota or credit is used up.")
    named = "an error in the middle of its reply" if hasattr(error, "status_code") else type(error).__name__
    cause = ", ".join(filter(None, [f"HTTP {status}", _CAUSES.get(status)])) if status else named
    headers = getattr(getattr(error, "response", None), "headers", {})
    is_passing = status in (408, 409, 429) or status >= 500 or getattr(error, "is_retryable", False)
    is_passing |= not status and (
        "Connect" in cause or isinstance(error, httpx.TransportError) or hasattr(error, "status_code")
    )
    if (pause := _asked_pause(headers)) > LONGEST_PAUSE:
        return ServerFailure(f"{who} failed ({cause}), and asks to be left for {pause:,.0f} s.")
    return ServerFailure(
        f"{who} failed ({cause}).",
        pause if is_passing and headers.get("x-should-retry") != "false" else None,
        is_invalid=status in (400, 422) or (isinstance(error, ValueError) and "temperature" in said),
        status=status,
    )


def _asked_pause(headers: Any) -> float:
    for name, scale in (("retry-after-ms", 1_000), ("retry-after", 1)):
        with suppress(TypeError, ValueError):
            return max(0.0, float(headers.get(name)) / scale)
    with suppress(TypeError, ValueError):
        return max(0.0, parsedate_to_datetime(headers.get("retry-after")).timestamp() - time())
    return 0.0
