"""A question and its answer, as they are shown, stored and printed."""

import uuid
from typing import Any, Literal

from pydantic import Field

from explainer.core.blocks import Block, Frozen, RowId, plain

Status = Literal["ok", "clarify", "declined", "error"]


class Step(Frozen):
    operation: str
    args: dict[str, Any] = {}
    result: dict[str, Any] | None = None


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
    suggestions: list[str] = []

    @property
    def text(self) -> str:
        return "\n".join(plain(block) for block in self.blocks)

    def as_json(self) -> dict[str, Any]:
        """The line that `explainer ask --json` prints."""
        return self.model_dump(mode="json", exclude={"uid", "blocks", "suggestions"}) | {"text": self.text}
