"""Counts the texts that a piece of work sends to servers, and holds it up before it sends thousands."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

from explainer.core.errors import ExplainerError
from explainer.core.text import counted

WITHOUT_ASKING = 2_000


class Server(NamedTuple):
    address: str
    is_remote: bool

    def __str__(self) -> str:
        return f"{self.address}, {'outside' if self.is_remote else 'on'} this machine"


@dataclass
class Traffic:
    is_limited: bool
    sent: Counter[Server] = field(default_factory=Counter)

    def __str__(self) -> str:
        parts = [f"{counted(count, 'text')} to {server}" for server, count in self.sent.items()]
        return f"This sent {', and '.join(parts)}."


class _TooMany(BaseException):
    """Like Stopped, it passes through the code that goes on after one text's fault."""


_traffic: ContextVar[Traffic | None] = ContextVar("traffic", default=None)


@contextmanager
def watched(objection: Callable[[str], ExplainerError] | None) -> Iterator[Traffic]:
    """`objection` makes what is raised from a sentence on what would be sent. Without one, any number may be."""
    token = _traffic.set(traffic := Traffic(is_limited=objection is not None))
    try:
        yield traffic
    except _TooMany as many:
        assert objection is not None
        raise objection(str(many)) from None
    finally:
        _traffic.reset(token)


def refusal(said: str) -> ExplainerError:
    """For where nobody can be asked."""
    return ExplainerError(f"{said} Ask the chat to “predict all rows” first, where you can agree to that.")


def announce(server: Server | None, count: int) -> None:
    traffic = _traffic.get()
    if server and count and traffic and traffic.is_limited and traffic.sent[server] + count >= WITHOUT_ASKING:
        so_far = f"has sent {counted(traffic.sent[server], 'text')} and would send at least {count:,} more"
        raise _TooMany(f"This {so_far if traffic.sent[server] else f'would send {count:,} texts'} to {server}.")


def record(server: Server | None, count: int) -> None:
    if server and count and (traffic := _traffic.get()):
        traffic.sent[server] += count
