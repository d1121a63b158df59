"""A measure in each group of rows, as records and as a plot."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import Field

from explainer.answers.display import intervals
from explainer.core.blocks import Block, note
from explainer.core.errors import ExplainerError
from explainer.core.stats import Estimate
from explainer.core.text import counted, quoted, shortened
from explainer.engine.operation import Arguments
from explainer.methods.audit.grouping import SMALL, Period, column_for, is_of_dates
from explainer.models.rows import Rows

BY = "A column, `gold`, `predicted`, `length` or `confidence`, to give the figure for each of its groups."
MOST_SHOWN, MOST_PERIODS = 20, 62


class Grouping(Arguments):
    by: str | None = Field(None, description=BY)
    period: Period | None = Field(
        None, description="For a column of dates. By default whichever gives a readable chart."
    )

    def column(self, rows: Rows) -> str | None:
        """A period alone means the data's column of dates."""
        if self.by or not self.period:
            return self.by and column_for(rows, self.by)
        dated = [name for name in rows.split.dataset.other_columns if is_of_dates(rows, name)]
        if len(dated) != 1:
            raise ExplainerError(
                f"Say which dates to go by: {quoted(dated, 'or')}." if dated else "No column of the data holds dates."
            )
        return dated[0]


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


def group_blocks(
    title: str, groups: Groups, style: str = ".3f", *, is_timeline: bool = False, is_worst_high: bool = False
) -> list[Block]:
    """Of many groups, the worst, or of many periods the latest."""
    shown, remarks, values = list(groups), [], {name: own.figure.value for name, own in groups.items()}
    if len(groups) > (MOST_PERIODS if is_timeline else MOST_SHOWN):
        sign, which = (
            (-1, "highest") if is_worst_high and not is_timeline else (1, "latest" if is_timeline else "lowest")
        )
        worst = sorted(groups, key=lambda name: (values[name] is None, sign * (values[name] or 0)))
        shown = shown[-MOST_PERIODS:] if is_timeline else worst[:MOST_SHOWN]
        remarks.append(f"These are the {which} {len(shown)} of {len(groups):,} groups. “Export that table” gives all.")
    if any(groups[name].is_small for name in shown):
        remarks.append(f"In a small group the figure rests on under {SMALL} rows, too few to conclude from.")
    if undefined := [name for name in shown if values[name] is None]:
        remarks.append(f"It is undefined for {shortened(', '.join(undefined), 200)}.")

    def caption(name: str, own: Group) -> str:
        rows = f"{own.support:,} of " * (own.support < own.size) + counted(own.size, "row")
        return f"{shortened(name, 60)} ({rows}{', small' * own.is_small})"

    return [intervals(title, {caption(n, groups[n]): groups[n].figure for n in shown}, style), *map(note, remarks)]
