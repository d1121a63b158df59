"""Where someone is in the workbench, besides the conversation. It is stored with it."""

from typing import Literal

from pydantic import BaseModel

from explainer.core.text import Input
from explainer.engine.memory import Subject

Pane = Literal["overview", "rows", "review"]
SortColumn = Literal["id", "text", "gold", "predicted"]


class Place(BaseModel):
    pane: Pane = "overview"
    order: SortColumn = "id"
    is_descending: bool = False
    page: int = 0
    paged: str | None = None
    """The selection that `page` counts in."""
    edited: Subject | None = None
    draft: Input | None = None
    """What `edited` was changed to in its panel."""
    decided: list[str] = []
    """This conversation's acts in the review queue, the latest last."""
    skipped: list[str] = []
    restored: list[str] = []
    mended: dict[str, str] = {}
    """By item, the words typed before a decision that was taken back."""
