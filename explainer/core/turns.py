"""A question and its answer, as they are shown, stored and printed."""

import uuid
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from explainer.core.blocks import Block, Frozen, RowId, Text, plain

Status = Literal["ok", "clarify", "declined", "error"]


class Step(Frozen):
    operation: str
    args: dict[str, Any] = {}
    result: dict[str, Any] | None = None


class PlainCall(Frozen):
    """A call as plain values, which can be stored. `Explainer.run(operation, **arguments)` runs it."""

    operation: str
    arguments: dict[str, Any] = {}
    is_named: bool = True
    """False where its text or rows were filled in from the conversation."""


class Option(Frozen):
    """A button. Pressing it runs its calls, and its words are never read again."""

    say: str
    calls: list[PlainCall]
    kind: Literal["next", "reading"] = "next"
    """A question to go on with, or another reading of the one just asked."""


def option(say: str, operation: str, **arguments: Any) -> Option:
    """For an answer to offer. Unless it says otherwise, the call is about that answer's text or rows, and its model."""
    return Option(say=say, calls=[PlainCall(operation=operation, arguments=arguments)])


def menu(options: Sequence[Option]) -> Text:
    """For those who have no buttons, and answer with a number."""
    return Text(text="\n".join(f"{number}. {one.say}" for number, one in enumerate(options, 1)))


class Turn(Frozen):
    """One question and its answer."""

    uid: str = Field(default_factory=lambda: uuid.uuid4().hex)
    question: str
    status: Status
    ids: list[RowId] | None = None
    filter: str | None = None
    steps: list[Step] = []
    understood: str = ""
    blocks: list[Block] = []
    calls: list[PlainCall] = []
    """Those that were answered."""
    options: list[Option] = []
    meaning: str = ""
    trust: str = ""

    @property
    def text(self) -> str:
        return "\n".join(plain(block) for block in self.blocks)

    def as_record(self) -> dict[str, Any]:
        """What an exported conversation holds."""
        fields = {"question", "status", "ids", "filter", "steps", "understood"}
        return self.model_dump(mode="json", include=fields) | {"text": self.text}

    def as_json(self) -> dict[str, Any]:
        """The line that `explainer ask --json` prints."""
        options = [one.model_dump(mode="json", exclude={"calls": {"__all__": {"is_named"}}}) for one in self.options]
        return self.as_record() | {"options": options}
