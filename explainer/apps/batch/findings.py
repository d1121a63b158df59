"""The table and the plot that a study leaves in its folder."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from explainer.core.blocks import Intervals, Table
from explainer.core.errors import ExplainerError
from explainer.core.stats import Estimate
from explainer.store.files import write_whole

FORMAT = 1
Scores = Mapping[str, Mapping[str, Estimate]]
"""By method, then by metric."""


def files_of(folder: Path, name: str) -> dict[Path, bytes | None]:
    """Those that `save` writes, each with what tells it from someone else's."""
    return {folder / f"{name}.json": b'"scores": {', folder / f"{name}.png": b"Matplotlib"}


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise ExplainerError(f"{folder} could not be written to: {error.strerror}.") from error


def table(scores: Scores, styles: Mapping[str, str]) -> Table:
    rows = [[name, *(own[metric].shown(style) for metric, style in styles.items())] for name, own in scores.items()]
    return Table(columns=["method", *(metric.replace("_", " ") for metric in styles)], rows=rows)


def save(folder: Path, name: str, scores: Scores, about: Mapping[str, Any], panels: Sequence[Intervals]) -> None:
    records = {method: {metric: e.as_json() for metric, e in own.items()} for method, own in scores.items()}
    with writing_to(folder):
        text = json.dumps({"format": FORMAT, **about, "scores": records}, indent=2, ensure_ascii=False)
        write_whole(folder / f"{name}.json", f"{text}\n".encode())
        _plot([panel for panel in panels if panel.points], folder / f"{name}.png")


def _plot(panels: Sequence[Intervals], path: Path) -> None:
    from matplotlib.figure import Figure

    columns, tallest = min(len(panels), 2) or 1, max((len(panel.points) for panel in panels), default=1)
    rows = math.ceil(len(panels) / columns) or 1
    figure = Figure(figsize=(5.5 * columns, (1 + 0.28 * tallest) * rows), layout="constrained")
    for number, panel in enumerate(panels, 1):
        axes, places = figure.add_subplot(rows, columns, number), range(len(panel.points))
        for place, point in zip(places, panel.points, strict=True):
            axes.plot(point.interval or [], [place, place] if point.interval else [], color="#0072b2", linewidth=2)
            axes.plot(point.value, place, "o", color="#0072b2")
        axes.set_yticks(places, [point.name for point in panel.points], parse_math=False)
        axes.set_ylim(len(places) - 0.5, -0.5)
        axes.set_title(panel.title, fontsize=10, loc="left", parse_math=False)
        axes.grid(axis="x", alpha=0.3)
    figure.savefig(path, dpi=130)
