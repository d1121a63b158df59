"""One thing that a turn asks for, with its names looked up, before the conversation fills in what it points back at."""

from typing import Any

from explainer.core.blocks import Frozen
from explainer.core.text import Input
from explainer.data.filters import Filter


class Reading(Frozen):
    operation: str
    """Or one of the acts, such as thanks."""
    args: dict[str, Any] = {}
    kept: list[str] = []
    """The arguments, or "model", that stay as the last question had them."""
    about: str = ""
    """A mark such as "those" or "2", as training/reader/writing.md lists them."""
    where: Filter | None = None
    text: Input | None = None
    models: list[str] = []
    """Their names, or NEW, OLD, OTHER or BOTH."""
    split: str = ""
    chance: float = 1.0
    doubt: str = ""
    """What to say of words that name nothing here. The rest of the reading does without them."""
    instead: list["Reading"] = []
    """What those words may have meant."""
