"""A measure in each group of rows, as records and as a plot."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from explainer.core.blocks import Block, note
from explainer.core.stats import Estimate
from explainer.core.text import counted, shortened
from explainer.methods.audit.grouping import SMALL
from explainer.operations.shared.display import intervals

BY = "A column, `gold`, `predicted`, `length` or `confidence`, to give the figure for each of its groups."
MOST_SHOWN = 20


class Group(NamedTuple):
    size: int
    figure: Estimate
    support: int
    """The rows that the figure rests on."""

    @property
    def is_small(self) -> bool:
        return self.support < SMALL


Groups = Mapping[str, Group]


def group_records(groups: Groups) -> list[dict[str, Any]]:
    return [
        {"group": name, "count": own.size, **own.figure.as_json(), "support": own.support, "small": own.is_small}
        for name, own in groups.items()
    ]


def group_blocks(title: str, groups: Groups, style: str = ".3f") -> list[Block]:
    """Of many groups, those with the lowest figures."""
    shown, remarks, values = list(groups), [], {name: own.figure.value for name, own in groups.items()}
    if len(groups) > MOST_SHOWN:
        shown = sorted(groups, key=lambda name: (values[name] is None, values[name]))[:MOST_SHOWN]
        remarks.append(f"These are the lowest {MOST_SHOWN} of {len(groups):,} groups. “Export that table” gives all.")
    if any(groups[name].is_small for name in shown):
        remarks.append(f"In a small group the figure rests on under {SMALL} rows, too few to conclude from.")
    if undefined := [name for name in shown if values[name] is None]:
        remarks.append(f"It is undefined for {shortened(', '.join(undefined), 200)}.")

    def caption(name: str, own: Group) -> str:
        rows = f"{own.support:,} of " * (own.support < own.size) + counted(own.size, "row")
        return f"{shortened(name, 60)} ({rows}{', small' * own.is_small})"

    return [intervals(title, {caption(n, groups[n]): groups[n].figure for n in shown}, style), *map(note, remarks)]
