"""A measure in each group of rows, as records and as a plot."""

from collections.abc import Mapping
from typing import Any

from explainer.core.blocks import Block, note
from explainer.core.stats import Estimate
from explainer.core.text import counted, shortened
from explainer.methods.audit.grouping import SMALL
from explainer.operations.shared.display import intervals

BY = "A column, `gold`, `predicted`, `length` or `confidence`, to give the figure for each of its groups."
MOST_SHOWN = 20

Groups = Mapping[str, tuple[int, Estimate]]
"""Each group's size and its figure."""


def group_records(groups: Groups) -> list[dict[str, Any]]:
    return [
        {"group": name, "count": size, **own.as_json(), "small": size < SMALL} for name, (size, own) in groups.items()
    ]


def group_blocks(title: str, groups: Groups, style: str = ".3f") -> list[Block]:
    """Of many groups, those with the lowest figures."""
    shown, remarks = list(groups), []
    if len(groups) > MOST_SHOWN:
        shown = sorted(groups, key=lambda name: (groups[name][1].value is None, groups[name][1].value))[:MOST_SHOWN]
        remarks.append(f"These are the lowest {MOST_SHOWN} of {len(groups):,} groups. “Export that table” gives all.")
    if any(groups[name][0] < SMALL for name in shown):
        remarks.append(f"A small group has under {SMALL} rows, too few to conclude from.")
    if undefined := [name for name in shown if groups[name][1].value is None]:
        remarks.append(f"It is undefined for {shortened(', '.join(undefined), 200)}.")

    def caption(name: str) -> str:
        return f"{shortened(name, 60)} ({counted(groups[name][0], 'row')}{', small' * (groups[name][0] < SMALL)})"

    return [intervals(title, {caption(name): groups[name][1] for name in shown}, style), *map(note, remarks)]
