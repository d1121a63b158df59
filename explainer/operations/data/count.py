from typing import Any

from pydantic import Field

from explainer.answers.groups import MOST_PERIODS, MOST_SHOWN, Group, Grouping, group_records
from explainer.core import stats
from explainer.core.blocks import Bar, Bars, Block, Text, note
from explainer.core.text import counted, percent, shortened
from explainer.core.turns import option
from explainer.data.filters import Filter
from explainer.engine.operation import Context, operation
from explainer.engine.result import Result
from explainer.engine.selection import select
from explainer.methods.audit.grouping import grouped, is_of_dates


class CountArguments(Grouping):
    within: Filter | None = Field(None, description="The rows that the count is a share of. By default all.")


@operation("count", "Data", "rows", ["How many rows contain the word service?"], takes_no_rows=True)
def count(context: Context, arguments: CountArguments) -> Result:
    """Count rows, in all or by a column."""
    number, total = len(context.rows), len(select(context.rows.split.rows, arguments.within))
    share = (
        f"All {counted(total, 'row')}."
        if number == total
        else f"{number:,} of {counted(total, 'row')} ({percent(number / total)})."
    )
    share += f" That is among the rows where {arguments.within}." if arguments.within else ""
    data: dict[str, Any] = {"count": number, "total": total}
    blocks: list[Block] = [Text(text=share)]
    if number and (column := arguments.column(context.rows)):
        groups = {
            name: Group(len(own), stats.share(len(own), number), len(own))
            for name, own in grouped(context.rows, column, arguments.period).items()
        }
        data |= {"by": column, "groups": group_records(groups)}
        shown, is_dated = list(groups.items()), is_of_dates(context.rows, column)
        if len(shown) > (MOST_PERIODS if is_dated else MOST_SHOWN):
            shown = shown[-MOST_PERIODS:] if is_dated else [*shown[: MOST_SHOWN // 2], *shown[-MOST_SHOWN // 2 :]]
        bars = [
            Bar(name=shortened(name, 60), value=size, shown=f"{size:,} ({percent(size / number)})")
            for name, (size, *_) in shown
        ]
        blocks.append(Bars(title=f"Rows by {column}", bars=bars))
        if len(groups) > len(bars):
            which = f"the latest {len(bars)}" if is_dated else f"the first and last {len(bars) // 2}"
            blocks.append(note(f"These are {which} of {len(groups):,} groups. “Export that table” gives all."))
    return Result(
        data=data,
        blocks=blocks,
        options=[option("Show those", "show"), option("What is the accuracy on those?", "score", metric="accuracy")]
        * bool(number),
        trust=f"It is an exact count of {counted(total, 'row')}, not an estimate.",
    )
