"""Blocks as HTML. Every string passes through `literal`, since any of them may hold a user's text."""

from collections.abc import Iterable
from pathlib import PurePath

from explainer.core.blocks import (
    Bars,
    Block,
    Calibration,
    Diff,
    File,
    Graph,
    Highlights,
    Intervals,
    Matrix,
    Piece,
    Table,
    Text,
    Verdict,
)
from explainer.core.render import drawing
from explainer.core.render.markup import literal, tag
from explainer.core.turns import Turn

# Blue and orange stay apart in every common kind of colour blindness; signs and lines repeat what they say.
_SUPPORTS, _OPPOSES = "0,114,178", "230,159,0"
_VERDICTS = {"confirmed": "✓ Confirmed", "model_error": "✗ Model error", "unsure": "? Unsure", "unjudged": "– Unjudged"}
_VERDICTS |= {"agrees": "✓ Agreed", "disagrees": "✗ Disputed"}


def question(text: str) -> str:
    return tag("div", literal(text), "text question", dir="auto")


def answer(turn: Turn) -> str:
    understood = tag("div", literal(f"Understood as: {turn.understood}"), "understood") if turn.understood else ""
    return tag("div", understood + blocks(turn.blocks), f"answer {turn.status}")


def blocks(some: Iterable[Block]) -> str:
    return "".join(map(_block, some))


def _block(block: Block) -> str:
    match block:
        case Text():
            return tag("div", literal(block.text), f"text {block.tone}")
        case Table():
            head = _row("th", block.columns) if any(block.columns) else ""
            return tag("div", tag("table", head + "".join(_row("td", row) for row in block.rows)), "table")
        case Highlights():
            return _highlights(block)
        case Diff():
            text = tag("div", "".join(_piece(piece, 1) for piece in block.pieces), "text passage diff", dir="auto")
            return text + tag("div", literal(block.caption), "text note")
        case Verdict():
            badge = tag("span", _VERDICTS[block.verdict], f"badge {block.verdict}")
            votes = "".join(tag("div", literal(vote), "text note vote") for vote in block.votes)
            return tag("div", f"{badge} {literal(block.summary)}{votes}", "verdict")
        case Bars():
            return _bars(block)
        case Intervals():
            return _intervals(block)
        case Graph():
            return drawing.graph(block)
        case Calibration():
            return drawing.calibration(block)
        case File():
            return tag(
                "div", literal(f"File: {PurePath(block.path).name}. The Download button saves the latest."), "text note"
            )
        case Matrix():
            return _matrix(block)


def _row(cell: str, values: Iterable[str]) -> str:
    return tag("tr", "".join(tag(cell, literal(value), "short" if len(value) < 22 else "") for value in values))


def _shade(score: float, strongest: float) -> str:
    return f"background:rgba({_SUPPORTS if score > 0 else _OPPOSES},{0.6 * abs(score) / strongest:.2f})"


def _piece(piece: Piece, strongest: float) -> str:
    text = literal(piece.text)
    if piece.mark != "same":
        name = {"removed": "del", "added": "ins", "unread": "span"}[piece.mark]
        return tag(name, text, piece.mark, title="not read by the model" if piece.mark == "unread" else piece.mark)
    if not piece.score:
        return text
    css = "word against" if piece.score < -0.1 * strongest else "word"
    return tag("span", text, css, style=_shade(piece.score, strongest), title=f"{piece.score:+.3f}")


def _highlights(block: Highlights) -> str:
    panes = []
    for title, pieces in block.panes.items():
        strongest = max((abs(piece.score) for piece in pieces), default=0) or 1
        text = tag("div", "".join(_piece(piece, strongest) for piece in pieces), "text passage", dir="auto")
        panes.append(tag("div", (tag("div", literal(title), "text heading") if len(block.panes) > 1 else "") + text))
    keys = tag("span", literal(f"supports {block.label}"), "word", style=_shade(0.6, 1))
    keys += " " + tag("span", "opposes it", "word against", style=_shade(-0.6, 1))
    return tag("div", "".join(panes), "panes") + (tag("div", keys, "note") if block.label else "")


def _bars(block: Bars) -> str:
    longest = max((abs(bar.value) for bar in block.bars), default=0) or 1
    rows = []
    for bar in block.bars:
        style = (
            f"width:{100 * abs(bar.value) / longest:.1f}%;background:rgb({_SUPPORTS if bar.value >= 0 else _OPPOSES})"
        )
        rows += [
            tag("span", literal(bar.name)),
            tag("span", tag("span", "", "bar", style=style)),
            tag("span", literal(bar.shown)),
        ]
    return tag("div", literal(block.title), "text heading") + tag("div", "".join(rows), "bars")


def _intervals(block: Intervals) -> str:
    ends = [0.0, *(end for point in block.points for end in (point.value, *(point.interval or ())))]
    least, width = min(ends), max(ends) - min(ends) or 1

    def at(value: float) -> float:
        return round(3 + 94 * (value - least) / width, 1)

    rows = []
    for point in block.points:
        low, high = point.interval or (point.value, point.value)
        marks = [
            tag("span", "", "zero", style=f"left:{at(0)}%"),
            tag("span", "", "range", style=f"left:{at(low)}%;width:{at(high) - at(low):.1f}%"),
            tag("span", "", "point", style=f"left:{at(point.value)}%"),
        ]
        rows += [
            tag("span", literal(point.name)),
            tag("span", "".join(marks), "axis"),
            tag("span", literal(point.shown)),
        ]
    return tag("div", literal(block.title), "text heading") + tag("div", "".join(rows), "bars")


def _matrix(block: Matrix) -> str:
    rows = [_row("th", [block.corner, *block.labels])]
    for i, (label, counts) in enumerate(zip(block.labels, block.counts, strict=True)):
        cells = [tag("td", f"{n:,}", style=_shade(n if i == j else -n, sum(counts) or 1)) for j, n in enumerate(counts)]
        rows.append(tag("tr", tag("th", literal(label)) + "".join(cells)))
    return tag("div", tag("table", "".join(rows)), "table matrix")
