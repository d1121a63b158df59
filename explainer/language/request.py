"""One thing that was asked for, before the conversation's memory fills in what it points at."""

from typing import Any, Literal

from explainer.core.blocks import Frozen
from explainer.core.text import Input
from explainer.data.filters import Filter
from explainer.engine.call import Call
from explainer.engine.operation import OPERATIONS, Arguments

Pointer = Literal["it", "this", "those", "many", "all", "edit", "random"]
""""it" may be the model, while "this" is surely the current text; "many" is the selection, and "all" clears it."""


class Request(Frozen):
    operation: str
    args: dict[str, Any] = {}
    filter: Filter | None = None
    text: Input | None = None
    pointer: Pointer | None = None
    ordinal: int | None = None
    """A place in the last list, from 0; -1 is the last."""
    next_page: bool = False

    @classmethod
    def of(cls, call: Call, pointer: Pointer | None = None) -> "Request":
        """`pointer` says what it is about if the call names nothing."""
        about: dict[str, Any] = {"filter": call.filter, "text": call.text}
        return cls(operation=call.operation, args=call.args, pointer=None if any(about.values()) else pointer, **about)

    @property
    def arguments(self) -> Arguments:
        return OPERATIONS[self.operation].parse({name: value for name, value in self.args.items() if name != "model"})

    @property
    def names_rows(self) -> bool:
        return self.filter is not None or self.text is not None or self.ordinal is not None

    @property
    def is_about_one_text(self) -> bool:
        return bool(self.text or self.pointer == "this" or (self.filter and len(self.filter.named_ids or []) == 1))

    def about_same_as(self, other: "Request") -> "Request":
        return self.model_copy(update={name: getattr(other, name) for name in ("filter", "text", "pointer", "ordinal")})


class Pending(Frozen):
    """A question that was asked back, and what to do with its answer."""

    awaiting: str
    """"rows", "operation", or an argument's name."""
    requests: list[Request] = []
    question: str = ""
    options: list[str] = []
    readings: list[list[Request]] = []
    """What each option stands for, when it is more than an operation's name."""
    words: list[str] = []
    """Those that were not understood, and that may be meant as words of the rows."""


class Reading(Frozen):
    """How a turn was understood. With `reply` set, nothing runs."""

    requests: list[Request] = []
    status: Literal["ok", "clarify", "declined"] = "ok"
    reply: str | None = None
    pending: Pending | None = None
    notes: list[str] = []
    suggestions: list[str] = []
    certainty: float = 1.0
    """How sure the rules are of its operations."""
