"""What an operation returns: all of its data, the blocks that show it, and its effects."""

from typing import Any, Literal

from explainer.core.blocks import Block, Frozen, RowId
from explainer.core.turns import Option
from explainer.data.filters import Filter
from explainer.engine.memory import Subject


class Result(Frozen):
    data: dict[str, Any] = {}
    blocks: list[Block] = []
    options: list[Option] = []
    meaning: str = ""
    """For "what does that mean?": how to read this answer, with its own figures."""
    trust: str = ""
    """For "can I rely on that?": what it shows, and what it does not."""
    listed: list[RowId] | None = None
    """The rows shown, in order, for "the second one"."""
    found: Filter | None = None
    """Which of its rows the answer picked out, shown or not, for "those"."""
    examples: Filter | None = None
    """Rows that illustrate it. "Those" means them only where rows are listed or explained."""
    lasts: bool = False
    """Whether its rows and metric hold for later questions."""
    forget: Literal["selection", "everything"] | None = None
    is_aside: bool = False
    """Whether follow-ups should still mean the request before this one, as they do after any that is about no rows."""
    next_skip: int | None = None
    """Where the next page starts, when there is one."""

    # `execute` fills in the rest.
    effects: dict[str, Any] = {}
    """What changed in the call's memory, such as the judges that are on. `Memory.after` applies them."""
    ids: list[RowId] | None = None
    """The rows that the call's filter chose."""
    size: int = 0
    one: Subject | None = None
    """The text, if the answer is about a single one."""
