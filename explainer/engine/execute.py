"""The one way to run an operation, for the chat, the Python API and batch runs alike."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from explainer.core import progress
from explainer.core.blocks import Block, Text, heading, note, page_line, warning
from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.turns import Turn
from explainer.engine.adjustments import adjusted
from explainer.engine.call import Call
from explainer.engine.checks import doubts_about_labels, overlap_warning, tuned_on_warning
from explainer.engine.memory import Memory, Subject
from explainer.engine.models import reported_name, title_of, with_model
from explainer.engine.operation import CONFIRM, OPERATIONS, Context
from explainer.engine.result import Result
from explainer.engine.selection import select
from explainer.engine.tools import to_call
from explainer.engine.workspace import FIRST, Workspace
from explainer.models.remote import traffic
from explainer.models.rows import Rows

_TRAINED_ON = "A model does better on the rows that it was trained on than on new ones."


def execute(workspace: Workspace, call: Call, memory: Memory | None = None, turns: Sequence[Turn] = ()) -> Result:
    """`memory` and `turns` are a conversation's. They stay as they are, and the caller applies the result's effects."""
    before = memory or Memory(judges_on=workspace.default_judges)
    # A batch adjusts its workspace once, where a conversation's may have changed since its last call.
    workspace = workspace if workspace.base and not memory else adjusted(workspace, before.adjustments)
    workspace = with_model(workspace, before, call.model) if call.model else workspace
    call.arguments.check(workspace.classifier)
    rows, memory = _rows(workspace, call), before.model_copy(deep=True)
    one = _one(workspace, call, rows)
    context = Context(
        workspace,
        memory,
        rows,
        one,
        call.is_named,
        call.skip,
        turns,
        call.model,
        call.filter,
        partial(_nested, workspace),
    )
    if call.filter and not len(rows) and not OPERATIONS[call.operation].takes_no_rows:
        result = Result(
            blocks=[Text(text=f"No {'training ' * call.is_on_training_rows}row matches: {call.filter}.")], listed=[]
        )
    elif OPERATIONS[call.operation].scope == "text" and not (context.one or OPERATIONS[call.operation].sums_up_rows):
        result = _on_each_row(call, context)
    else:
        result = _run(call, context)
    result = result.model_copy(update={"blocks": _introduced(result.blocks, _setting(call, context, result))})
    effects = {name: value for name, value in memory if value != getattr(before, name)}
    if "adjustments" in effects:
        # A model that cannot be loaded fails here, before anyone has switched to it.
        adjusted(workspace, memory.adjustments)
    about = {"ids": rows.ids if call.filter else None, "size": len(rows), "one": context.one}
    return result.model_copy(update={"effects": effects, **about})


def execute_for_user(workspace: Workspace, call: Call, memory: Memory, turns: Sequence[Turn]) -> Result:
    """For someone who can be asked before thousands of texts go to a server. The answer says how many did."""
    with traffic.watched(
        None if call.is_agreed else lambda said: NeedsAnswer(f"{said} Shall I go on?", CONFIRM)
    ) as own:
        result = execute(workspace, call, memory, turns)
    if not own.sent:
        return result
    sent = {"sent": {server.address: count for server, count in own.sent.items()}}
    return result.model_copy(update={"data": result.data | sent, "blocks": [*result.blocks, note(str(own))]})


def _nested(workspace: Workspace, operation: str, values: dict[str, Any], memory: Memory) -> Result:
    return execute(workspace, to_call(operation, values), memory)


def _setting(call: Call, context: Context, result: Result) -> str:
    """The rows and the model that an answer is about, where they are not the default and it does not open with them."""
    if OPERATIONS[call.operation].is_about_nothing(call.args):
        return ""
    opening = next((block.text for block in result.blocks[:1] if isinstance(block, Text)), "").partition(". ")[0]
    rows, parts = call.about(len(context.rows)), []
    if (call.filter or call.is_on_training_rows) and rows not in opening and len(context.rows):
        parts.append(f"for {rows}")
    # An operation that sets two models side by side names them itself.
    if (call.model or context.workspace.model_name != FIRST) and "models" not in result.data:
        parts.append(f"with the model {title_of(context.workspace, context.memory)}")
    return ", ".join(parts)


def _introduced(blocks: list[Block], setting: str) -> list[Block]:
    if not setting:
        return blocks
    setting, first = setting[0].upper() + setting[1:], blocks[0] if blocks else None
    if isinstance(first, Text) and first.tone == "plain":
        return [Text(text=f"{setting}: {first.text}"), *blocks[1:]]
    return [Text(text=f"{setting}:"), *blocks]


def _rows(workspace: Workspace, call: Call) -> Rows:
    split = workspace.split("train" if call.is_on_training_rows else "data")
    if call.place is not None:
        return Rows(split, np.array([call.place]))
    return split.rows[:0] if call.text else select(split.rows, call.filter)


def _one(workspace: Workspace, call: Call, rows: Rows) -> Subject | None:
    scope = OPERATIONS[call.operation].scope
    if call.text and workspace.is_paired and call.text.text_pair is None:
        raise ExplainerError("This model reads pairs. Give two texts, each in quotation marks.")
    if call.text:
        return Subject(source=call.text)
    is_single = scope == "text" or (scope == "either" and call.is_about_one)
    return Subject.first_of(rows) if is_single and len(rows) == 1 else None


def _run(call: Call, context: Context) -> Result:
    operation, workspace = OPERATIONS[call.operation], context.workspace
    if operation.scope == "none":
        return operation.function(context, call.arguments)
    if context.one:
        context.source.checked()
    elif not len(context.rows.split.rows) and not call.args.get("file"):
        raise ExplainerError("No data is loaded. Load a file, or type a text in quotation marks.")
    result = operation.function(context, call.arguments)
    made_by: dict[str, Any] = {"model": reported_name(workspace), "seed": workspace.settings.seed}
    made_by |= {"split": "train"} if call.is_on_training_rows else {}
    is_scoring = operation.scope == "rows" and operation.group in ("Predictions", "Audit")
    blocks = [*result.blocks, *(tuned_on_warning(workspace, context.rows) if is_scoring else ())]
    if (is_scoring or operation.uses_gold) and (count := int(context.rows.is_corrected.sum())):
        said = f"For {count:,} of these rows, this uses the label that you gave. --no-corrections uses the file's."
        blocks.append(note(said))
        made_by["corrections"] = {"rows": count, "note": said}
    if operation.measures_errors:
        blocks[1:1] = [note(_TRAINED_ON)] if call.is_on_training_rows else overlap_warning(workspace, context.rows)
    if operation.uses_gold:
        blocks[1:1] = doubts_about_labels(workspace, context.rows) if not context.one else []
    return result.model_copy(update={"data": result.data | made_by, "blocks": blocks})


def _on_each_row(call: Call, context: Context) -> Result:
    """One row's fault does not hide the others' answers."""
    page = context.rows[call.skip :][: call.most_texts]
    if not len(context.rows):
        raise ExplainerError("No data is loaded. Load a file, or type a text in quotation marks.")
    records, blocks = [], list[Block]()
    for at, row_id in enumerate(page.ids):
        progress.report(f"Row {row_id}", at, len(page))
        row = page[at : at + 1]
        try:
            result = _run(call, replace(context, rows=row, one=Subject.first_of(row), is_named=True, skip=0))
        except ExplainerError as error:
            result = Result(data={"error": str(error)}, blocks=[warning(str(error))])
        records.append({"id": row_id, **result.data})
        blocks += [heading(f"Row {row_id}"), *result.blocks]
    if len(page) == len(context.rows) and all("error" in record for record in records):
        raise ExplainerError(records[0]["error"])
    footer, next_skip = page_line(call.skip, len(page), len(context.rows), "row")
    data = {"rows": records, "of": len(context.rows)}
    return Result(data=data, blocks=blocks + footer, listed=page.ids, next_skip=next_skip)
