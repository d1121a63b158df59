from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from explainer.answers.files import destination
from explainer.core import limits, progress
from explainer.core.blocks import File, Text
from explainer.core.errors import ExplainerError
from explainer.core.tables import Records, tables
from explainer.core.text import counted, nearest, shortened
from explainer.core.turns import Step, Turn
from explainer.data.filters import Filter
from explainer.data.writers import Format, format_of, write_table
from explainer.engine.execute import execute
from explainer.engine.frames import dataset_of, row_records, with_own_columns
from explainer.engine.models import title_of
from explainer.engine.operation import OPERATIONS, Arguments, Context, operation
from explainer.engine.result import Result
from explainer.engine.tools import to_call
from explainer.models.rows import Rows
from explainer.store.files import writing_whole

_PART_ROWS = 2_000


class ExportTableArguments(Arguments):
    of: Literal["answer", "rows"] | None = Field(
        None,
        description="The last answer's table, or rows with their predictions. By default the rows, if some are chosen.",
    )
    table: str | None = Field(None, description="Where the answer has several, the field of its result.")
    format: Format | None = Field(None, description="By default that of the file's name, else csv.")
    out: str | None = Field(None, description="A new file to write. By default one in your data folder.")


@operation("export_table", "Data", "rows", ["Export that table"], cost="changes", is_finding=False)
def export_table(context: Context, arguments: ExportTableArguments) -> Result:
    """Write the last answer's whole table, or rows with their predictions, with your own ids and columns."""
    format = format_of(arguments.out, arguments.format)
    path = destination(context.workspace, arguments.out, "table", f".{format}")
    is_chosen = context.is_named or arguments.is_on_training_rows or len(context.rows) < len(context.workspace.rows)
    if arguments.of == "rows" or (arguments.of is None and is_chosen and not arguments.table):
        parts, count = _in_parts(context.rows), len(context.rows)
        what = f"with the predictions of {title_of(context.workspace, context.memory)}"
    else:
        turn, step = _last(context, arguments.table)
        records = _whole(context, turn, step, arguments.table)
        parts, count, what = iter([records]), len(records), f"from the answer to “{shortened(turn.question, 80)}”"
    if not count:
        raise ExplainerError("That table has no rows.")
    with writing_whole(path) as file:
        write_table(parts, format, file)
    return Result(
        data={"path": str(path), "count": count},
        blocks=[Text(text=f"Exported {counted(count, 'row')} {what}."), File(path=str(path))],
        is_aside=True,
    )


def _in_parts(rows: Rows) -> Iterator[Records]:
    for at in range(0, len(rows), _PART_ROWS):
        progress.report("Writing rows", at, len(rows))
        with progress.quietly():
            part = row_records(rows[at : at + _PART_ROWS])
        yield part


def _last(context: Context, table: str | None) -> tuple[Turn, Step]:
    answers = [
        (turn, step, tables(step.result))
        for turn in context.turns
        for step in turn.steps
        if step.result and "path" not in step.result and OPERATIONS[step.operation].scope != "none"
    ]
    if not answers:
        raise ExplainerError("There is no table to export yet. Ask for one, or say “export the predictions”.")
    if not (holding := [(turn, step) for turn, step, own in answers if table is None or table in own]):
        raise ExplainerError(f"No answer has a table “{table}”. {nearest(table or '', answers[-1][2])}")
    return holding[-1]


def _whole(context: Context, turn: Turn, step: Step, table: str | None) -> Records:
    """An answer holds only the first page of a long list, so that is asked for again without a limit."""
    data = step.result or {}
    listed = data.get("suspects", data.get("rows"))
    if isinstance(listed, list) and len(listed) < data.get("total", data.get("count", 0)):
        call = to_call(step.operation, step.args)
        sample = {"sample": data["read"]} if "disagreements" in data else {}
        arguments = call.arguments.model_copy(update={"count": limits.ROWS, **sample})
        chosen = Filter.of_ids(turn.ids) if turn.ids else None
        data = execute(context.workspace, replace(call, arguments=arguments, filter=chosen), context.memory).data
    found = tables(data)
    return with_own_columns(found[table or next(iter(found))], dataset_of(step, context.workspace))
