"""Blocks as HTML. Every string passes through `literal`, since any of them may hold a user's text."""

from collections.abc import Iterable
from itertools import zip_longest
from pathlib import PurePath

from explainer.core.blocks import (
    CONFUSED_COLUMNS,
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


class Links:
    """What can be clicked in an answer. Here nothing can; the page makes each a button."""

    def row(self, row_id: str, shown: str) -> str:
        return shown

    def word(self, word: str, shown: str) -> str:
        return shown

    def heading(self, title: str, shown: str) -> str:
        return shown

    def cell(self, gold: str, predicted: str, shown: str) -> str:
        return shown

    def folded(self, table: str, rows: int) -> str:
        return table


_NO_LINKS = Links()
_STRONG = 0.15


def question(text: str) -> str:
    return tag("div", literal(text), "text question", dir="auto")


def answer(turn: Turn, links: Links = _NO_LINKS, understood: str | None = None) -> str:
    """`understood` is that line as HTML, where the page has put controls in it."""
    line = (
        tag("div", f"Understood as: {understood or literal(turn.understood)}", "understood") if turn.understood else ""
    )
    return tag("div", line + blocks(turn.blocks, links), f"answer {turn.status}")


def blocks(some: Iterable[Block], links: Links = _NO_LINKS) -> str:
    return "".join(_block(block, links) for block in some)


def _block(block: Block, links: Links) -> str:
    match block:
        case Text():
            shown = literal(block.text)
            return tag(
                "div", links.heading(block.text, shown) if block.tone == "heading" else shown, f"text {block.tone}"
            )
        case Table():
            return links.folded(_table(block, links), len(block.rows))
        case Highlights():
            return _highlights(block, links)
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
            return _matrix(block, links)


def _table(block: Table, links: Links) -> str:
    """Each cell carries its column's name, which a narrow window shows in place of the header."""
    names_rows, lines = block.columns[:1] == ["id"], [_row("th", block.columns)] * any(block.columns)
    for row in block.rows:
        cells = [
            tag(
                "td",
                links.row(row[0], literal(value))
                if names_rows and name == "id"
                else links.cell(row[0], row[1], literal(value))
                if block.columns == CONFUSED_COLUMNS and name == block.columns[-1]
                else literal(value),
                "prose" if name == "text" else "short" if len(value) < 22 else "",
                **{"data-name": name},
            )
            for name, value in zip_longest(block.columns, row, fillvalue="")
        ]
        lines.append(tag("tr", "".join(cells)))
    return tag("div", tag("table", "".join(lines)), "table texts" if "text" in block.columns else "table", tabindex="0")


def _row(cell: str, values: Iterable[str]) -> str:
    return tag("tr", "".join(tag(cell, literal(value), "short" if len(value) < 22 else "") for value in values))


def _shade(score: float, strongest: float) -> str:
    return f"background:rgba({_SUPPORTS if score > 0 else _OPPOSES},{0.5 * abs(score) / strongest:.2f})"


def _piece(piece: Piece, strongest: float, links: Links = _NO_LINKS) -> str:
    text = literal(piece.text)
    if piece.mark != "same":
        name = {"removed": "del", "added": "ins", "unread": "span"}[piece.mark]
        return tag(name, text, piece.mark, title="not read by the model" if piece.mark == "unread" else piece.mark)
    if not piece.score:
        return text
    css = "word against" if piece.score < -0.1 * strongest else "word"
    shown = tag("span", text, css, style=_shade(piece.score, strongest), title=f"{piece.score:+.3f}")
    return links.word(piece.text, shown) if abs(piece.score) >= _STRONG * strongest else shown


def _highlights(block: Highlights, links: Links) -> str:
    panes = []
    for title, pieces in block.panes.items():
        strongest = max((abs(piece.score) for piece in pieces), default=0) or 1
        text = tag(
            "div",
            "".join(_piece(piece, strongest, links) for piece in pieces),
            "text passage",
            dir="auto",
            tabindex="0",
        )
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


def _matrix(block: Matrix, links: Links) -> str:
    rows = [_row("th", [block.corner, *block.labels])]
    for i, (label, counts) in enumerate(zip(block.labels, block.counts, strict=True)):
        cells = [
            tag(
                "td",
                links.cell(label, said, f"{n:,}") if n else "0",
                style=_shade(n if i == j else -n, sum(counts) or 1),
            )
            for j, (said, n) in enumerate(zip(block.labels, counts, strict=True))
        ]
        rows.append(tag("tr", tag("th", literal(label)) + "".join(cells)))
    return tag("div", tag("table", "".join(rows)), "table matrix", tabindex="0")
