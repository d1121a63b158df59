"""What an operation returns: all of its data, the blocks that show it, and its effects."""

from typing import Any, Literal

from explainer.core.blocks import Block, Frozen, RowId
from explainer.engine.memory import Subject


class Result(Frozen):
    data: dict[str, Any] = {}
    blocks: list[Block] = []
    suggestions: list[str] = []
    listed: list[RowId] | None = None
    """The rows shown, in order, for "the second one"."""
    found: list[RowId] | None = None
    """Every row that the answer picked out, shown or not, for "those"."""
    forget: Literal["selection", "everything"] | None = None
    is_aside: bool = False
    """Whether follow-ups such as "another one" should still mean the request before this one."""
    next_skip: int | None = None
    """Where the next page starts, when there is one."""

    # `execute` fills in the rest.
    effects: dict[str, Any] = {}
    """What changed in the call's memory, such as the judges that are on. `Memory.after` applies them."""
    understood: str = ""
    ids: list[RowId] | None = None
    """The rows that the call's filter chose."""
    size: int = 0
    one: Subject | None = None
    """The text, if the answer is about a single one."""
