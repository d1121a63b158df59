"""Where the boxes and arrows of a graph go: causes to the left of their effects."""

import graphlib
from dataclasses import dataclass

from explainer.results import Graph

BOX_HEIGHT = 26
_LETTER, _GAP, _ROW = 7.2, 44, 62


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float


def layout(graph: Graph) -> dict[str, Box]:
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
