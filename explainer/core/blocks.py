"""The few generic blocks that show any answer, and each as plain text."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field
from tabulate import tabulate

from explainer.core.text import counted

RowId = int | str
CONFUSED_COLUMNS = ["gold", "predicted", "rows"]
"""Of a table that stands for a confusion matrix with too many labels to draw."""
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


def page_line(skip: int, shown: int, total: int, noun: str) -> tuple[list[Block], int | None]:
    """A line that says which part of a list this is, and where the next page starts."""
    end = skip + shown
    if total <= shown:
        return [], None
    line = f"{skip + 1:,} to {end:,} of {counted(total, noun)}."
    return [note(f"{line} {SAY_MORE}" if end < total else line)], end if end < total else None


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
    return tabulate(rows, tablefmt="plain", disable_numparse=True, preserve_whitespace=True)
