from typing import Any

from pydantic import Field

from explainer.core import stats
from explainer.core.blocks import Bar, Bars, Block, Text, note
from explainer.core.text import counted, percent, shortened
from explainer.core.turns import option
from explainer.data.filters import Filter
from explainer.engine.operation import Context, SplitArguments, operation
from explainer.engine.result import Result
from explainer.engine.selection import select
from explainer.methods.audit.grouping import column_for, grouped
from explainer.operations.shared.groups import BY, MOST_SHOWN, Group, group_records


class CountArguments(SplitArguments):
    by: str | None = Field(None, description=f"{BY} Its `value` is the share of the rows.")
    within: Filter | None = Field(None, description="The rows that the count is a share of. By default all.")


@operation("count", "Data", "rows", ["How many rows contain the word service?"])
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
    if arguments.by and number:
        column = column_for(context.rows, arguments.by)
        groups = {
            name: Group(len(own), stats.share(len(own), number), len(own))
            for name, own in grouped(context.rows, column).items()
        }
        data |= {"by": column, "groups": group_records(groups)}
        bars = [
            Bar(name=shortened(name, 60), value=size, shown=f"{size:,} ({percent(size / number)})")
            for name, (size, *_) in list(groups.items())[:MOST_SHOWN]
        ]
        blocks.append(Bars(title=f"Rows by {column}", bars=bars))
        if len(groups) > MOST_SHOWN:
            blocks.append(note(f"These are {MOST_SHOWN} of {len(groups):,} groups. “Export that table” gives all."))
    return Result(
        data=data,
        blocks=blocks,
        options=[option("Show those", "show"), option("What is the accuracy on those?", "score", metric="accuracy")]
        * bool(number),
        trust=f"It is an exact count of {counted(total, 'row')}, not an estimate.",
    )
