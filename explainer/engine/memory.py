"""What one call can leave for the next."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from explainer.core.blocks import Frozen, RowId
from explainer.core.text import Input
from explainer.engine.workspace import Workspace
from explainer.models.rows import Rows


class Subject(Frozen):
    """One text: a row, or something typed."""

    source: Input
    row_id: RowId | None = None

    @classmethod
    def first_of(cls, rows: Rows) -> "Subject":
        return cls(source=rows.inputs[0], row_id=rows.ids[0])

    def as_arguments(self) -> dict[str, Any]:
        return dict(self.source.as_json()) if self.row_id is None else {"rows": [self.row_id]}

    def __str__(self) -> str:
        return "your text" if self.row_id is None else f"row {self.row_id}"


class ShownEdit(Frozen):
    """An edit on screen, with what it takes to judge it again."""

    source: Input
    text: Input
    labels: tuple[str, ...]
    old: str
    new: str
    steered_by: str | None = None
    method: str | None = None
    is_sound: bool = True
    """False where the critic finds that it makes no sense."""


class ShownReading(Frozen):
    """A text on screen that the judges were asked about, and the model's label for it."""

    text: Input
    labels: tuple[str, ...]
    label: str


class Note(Frozen):
    """The user's own words for the report."""

    words: str
    turn: str | None = None
    """The id of the answer that it follows."""


class Adjustments(Frozen):
    judges: list[str] = []
    offsets: dict[str, list[float]] = {}
    """By judge, the correction of its label bias."""
    relationships: dict[str, str] = {}
    model: str | None = None
    """The name of another model, or the folder of a fine-tuned copy, that stands in for the first."""
    models: dict[str, str] = {}
    """Those added since loading: each name, and where the model is."""


class Memory(BaseModel):
    """What earlier results left for later calls. A conversation stores it, and a batch run has none."""

    judges_on: list[str]
    edits: dict[str, ShownEdit] = {}
    latest_edits: list[str] = []
    readings: dict[str, ShownReading] = {}
    latest_reading: str | None = None
    """Set while no edit has been shown since."""
    draws: int = 0
    adjustments: Adjustments = Adjustments()
    tuned_models: list[str] = []
    """The folders of the copies fine-tuned here, the latest last."""
    pinned: list[str] = []
    """The ids of the turns that the report is to hold."""
    notes: list[Note] = []
    exported: str | None = None
    """A private copy of the augmented data that was exported last, which is what fine-tuning then learns from."""
    suspects: list[RowId] = []
    training_suspects: list[RowId] = []
    """Rows sent to the review tab."""

    def after(self, effects: Mapping[str, Any]) -> "Memory":
        return self.model_copy(update=effects)

    def adjust(self, **changes: Any) -> None:
        self.adjustments = self.adjustments.model_copy(update=changes)

    def draw(self, workspace: Workspace) -> int:
        """A new seed for each random draw, so that draws differ and a conversation still repeats."""
        self.draws += 1
        return workspace.settings.seed * 1_000_003 + self.draws
