"""What operations return: JSON-ready data, and a few generic blocks that show it."""

import uuid
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

RowId = int | str
Status = Literal["ok", "clarify", "declined", "error"]
SAY_MORE = "Say “more” for the next ones."


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Text(Frozen):
    kind: Literal["text"] = "text"
    text: str
    tone: Literal["plain", "heading", "quote", "note", "warning"] = "plain"


class Table(Frozen):
    kind: Literal["table"] = "table"
    columns: list[str]
    rows: list[list[str]]


class Piece(Frozen):
    """A stretch of the user's text. The pieces of a block join to the whole text."""

    text: str
    score: float = 0.0
    mark: Literal["same", "removed", "added", "unread"] = "same"


class Highlights(Frozen):
    """Text coloured by score; several panes stand side by side."""

    kind: Literal["highlights"] = "highlights"
    label: str
    panes: dict[str, list[Piece]]


class Diff(Frozen):
    kind: Literal["diff"] = "diff"
    pieces: list[Piece]
    caption: str


class Verdict(Frozen):
    """The panel's view of one edit. `key` names the edit, so that the block can be redrawn when judges change."""

    kind: Literal["verdict"] = "verdict"
    key: str
    verdict: str
    summary: str
    votes: list[str]


class Bar(Frozen):
    name: str
    value: float
    shown: str


class Bars(Frozen):
    kind: Literal["bars"] = "bars"
    title: str
    bars: list[Bar]


class Point(Frozen):
    name: str
    value: float
    interval: tuple[float, float] | None
    shown: str


class Intervals(Frozen):
    """Estimates on one axis, each with its interval."""

    kind: Literal["intervals"] = "intervals"
    title: str
    points: list[Point]


class Matrix(Frozen):
    kind: Literal["matrix"] = "matrix"
    corner: str
    labels: list[str]
    counts: list[list[int]]


class Band(Frozen):
    confidence: float
    accuracy: float
    interval: tuple[float, float]
    rows: int


class Calibration(Frozen):
    """Accuracy against confidence, in bands of confidence."""

    kind: Literal["calibration"] = "calibration"
    title: str
    bands: list[Band]


class Graph(Frozen):
    """Variables and their causes."""

    kind: Literal["graph"] = "graph"
    title: str
    parents: dict[str, list[str]]
    outcome: str


class File(Frozen):
    """A file that the answer wrote. The page offers it for download."""

    kind: Literal["file"] = "file"
    path: str


Block = Annotated[
    Text | Table | Highlights | Diff | Verdict | Bars | Intervals | Matrix | Calibration | Graph | File,
    Field(discriminator="kind"),
]


def note(text: str) -> Text:
    return Text(text=text, tone="note")


def warning(text: str) -> Text:
    return Text(text=text, tone="warning")


def heading(text: str) -> Text:
    return Text(text=text, tone="heading")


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


_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}", "unread": "[unread: {}]"}


def plain(block: Block) -> str:
    match block:
        case Text():
            return block.text
        case Table():
            return _aligned([block.columns, *block.rows])
        case Highlights():
            return "".join(_MARKS[piece.mark].format(piece.text) for piece in next(iter(block.panes.values())))
        case Diff():
            return "".join(_MARKS[piece.mark].format(piece.text) for piece in block.pieces) + f"\n{block.caption}"
        case Verdict():
            return "\n  ".join([f"Verdict: {block.verdict.replace('_', ' ')}. {block.summary}", *block.votes])
        case Bars():
            return f"{block.title}\n" + _aligned([[f"  {bar.name}", bar.shown] for bar in block.bars])
        case Intervals():
            return f"{block.title}\n" + _aligned([[f"  {point.name}", point.shown] for point in block.points])
        case Calibration():
            lines = [f"{one.confidence:.0%} sure: {one.accuracy:.0%} right, of {one.rows:,}" for one in block.bands]
            return "\n  ".join([block.title, *lines])
        case Graph():
            return "\n  ".join(
                [block.title, *(f"{', '.join(own)} → {name}" for name, own in block.parents.items() if own)]
            )
        case File():
            return f"Written to {block.path}"
        case Matrix():
            rows = [[label, *map(str, row)] for label, row in zip(block.labels, block.counts, strict=True)]
            return _aligned([[block.corner, *block.labels], *rows])


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
