"""The blocks that are drawn in SVG: a causal graph, and a calibration plot."""

import graphlib
import math
from dataclasses import dataclass

from explainer.core.blocks import Calibration, Graph, plain
from explainer.core.render.markup import literal, tag

BOX_HEIGHT = 26
_SIDE, _MARGIN = 240, 48
_LETTER, _GAP, _ROW = 7.2, 44, 62


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float


def layout(graph: Graph) -> dict[str, Box]:
    """Causes stand to the left of their effects."""
    depths: dict[str, int] = {}
    for name in graphlib.TopologicalSorter(graph.parents).static_order():
        depths[name] = max((depths[parent] + 1 for parent in graph.parents[name]), default=0)
    columns = [[name for name in graph.parents if depths[name] == depth] for depth in range(max(depths.values()) + 1)]
    boxes, x, tallest = dict[str, Box](), 2.0, max(map(len, columns))
    for depth, names in enumerate(columns):
        width = _LETTER * max(map(len, names)) + 14
        # Every other column is shifted, so that an arrow which skips one passes between its boxes.
        top = (tallest - len(names)) / 2 + (0.5 - depth % 2) * (len(names) < tallest)
        boxes |= {name: Box(x, 4 + _ROW * (max(top, 0) + at), width) for at, name in enumerate(names)}
        x += width + _GAP
    return boxes


def graph(block: Graph) -> str:
    boxes, half, shapes = layout(block), BOX_HEIGHT / 2, []
    for name, parents in block.parents.items():
        for parent in parents:
            x1, y1, x2, y2 = (
                boxes[parent].x + boxes[parent].width,
                boxes[parent].y + half,
                boxes[name].x,
                boxes[name].y + half,
            )
            angle = math.atan2(y2 - y1, x2 - x1)
            barbs = (
                f"M{x2 - 9 * math.cos(angle + turn):.1f} {y2 - 9 * math.sin(angle + turn):.1f}L{x2} {y2}"
                for turn in (-0.35, 0.35)
            )
            shapes.append(tag("path", "", "arrow", d=f"M{x1} {y1}L{x2} {y2}{''.join(barbs)}"))
    for name, box in boxes.items():
        size = {"width": f"{box.width:.0f}", "height": str(BOX_HEIGHT), "rx": "5"}
        shapes.append(
            tag(
                "rect",
                "",
                "node outcome" if name == block.outcome else "node",
                x=f"{box.x:.0f}",
                y=f"{box.y:.0f}",
                **size,
            )
        )
        shapes.append(tag("text", literal(name), "name", x=f"{box.x + box.width / 2:.0f}", y=f"{box.y + half + 4:.0f}"))
    width, height = max(b.x + b.width for b in boxes.values()) + 2, max(b.y for b in boxes.values()) + 2 * half + 4
    picture = tag(
        "svg",
        "".join(shapes),
        "graph",
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        width=f"{width:.0f}",
        role="img",
        **{"aria-label": plain(block)},
    )
    return tag("div", literal(block.title), "text heading") + tag("div", picture)


def calibration(block: Calibration) -> str:
    def x(share: float) -> str:
        return f"{_MARGIN + _SIDE * share:.1f}"

    def y(share: float) -> str:
        return f"{10 + _SIDE * (1 - share):.1f}"

    shapes = [tag("path", "", "arrow", d=f"M{x(0)} {y(1)}V{y(0)}H{x(1)}M{x(0)} {y(0)}L{x(1)} {y(1)}")]
    for share in (0, 0.5, 1):
        shapes += [
            tag("text", literal(f"{share:.0%}"), "name", x=a, y=b)
            for a, b in ((x(share), y(-0.07)), (x(-0.08), y(share - 0.015)))
        ]
    shapes.append(tag("text", "confidence", "name", x=x(0.5), y=y(-0.14)))
    shapes.append(tag("text", "accuracy", "name", transform=f"translate(10 {y(0.5)}) rotate(-90)"))
    for band in block.bands:
        shapes.append(
            tag("path", "", "whisker", d=f"M{x(band.confidence)} {y(band.interval[0])}V{y(band.interval[1])}")
        )
        shapes.append(tag("circle", "", "dot", cx=x(band.confidence), cy=y(band.accuracy), r="4"))
    size = {"viewBox": "0 0 310 295", "width": "310", "role": "img", "aria-label": plain(block)}
    sizes = ", ".join(f"{band.rows:,}" for band in block.bands)
    caption = f"A point below the diagonal is overconfident. Rows in each band, from the left: {sizes}."
    parts = [tag("div", literal(block.title), "text heading"), tag("div", tag("svg", "".join(shapes), "graph", **size))]
    return "".join(parts) + tag("div", literal(caption), "text note")
