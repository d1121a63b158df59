"""Running one request, and updating what the conversation remembers."""

from collections.abc import Sequence
from dataclasses import dataclass

from explainer import progress
from explainer.chat.request import Request
from explainer.chat.state import State, Target, resolve
from explainer.data.filters import Filter
from explainer.errors import ExplainerError
from explainer.operations.operation import CONFIRM, OPERATIONS, Arguments, Context, Operation, Subject
from explainer.operations.shared.display import paging
from explainer.results import Block, Result, RowId, Text, Turn, heading
from explainer.text import counted, shortened
from explainer.workspace.adjustments import Adjuster
from explainer.workspace.rows import Rows
from explainer.workspace.selection import select
from explainer.workspace.workspace import Workspace

_TEXTS_A_PAGE = 5


@dataclass(frozen=True)
class Done:
    result: Result
    ids: list[RowId] | None
    filter: Filter | None
    understood: str


def perform(request: Request, state: State, adjuster: Adjuster, turns: Sequence[Turn]) -> Done:
    operation, workspace = OPERATIONS[request.operation], adjuster.adjusted(state.memory.adjustments)
    arguments = operation.parse(request.args)
    if getattr(arguments, "among", None) == "train":
        return _on_training_rows(request, arguments, state, workspace)
    target = resolve(request, state, workspace)
    rows = workspace.rows[:0] if target.text else target.rows(workspace)
    ids = rows.ids if target.filter else None
    understood = describe(request, target, len(rows))
    # "More" gives the next page, unless the operation draws new things each time.
    is_paging = request.next_page and bool(state.next_skip or not request.args.keys() & {"different", "random"})
    if is_paging and state.next_skip is None:
        return Done(Result(blocks=[Text(text="That was all of it.")]), ids, target.filter, understood)
    skip = state.next_skip or 0 if is_paging else 0
    if target.filter and not len(rows) and operation.name != "count":
        state.those, state.listed, state.next_skip = target.filter, [], None
        return Done(Result(blocks=[Text(text=f"No row matches: {target.filter}.")]), ids, target.filter, understood)
    is_one = operation.scope in ("text", "either") and (target.is_one or (operation.scope == "text" and len(rows) == 1))
    subject = (Subject(source=target.text) if target.text else _subject(rows)) if is_one else None
    if target.text and workspace.is_paired and target.text.text_pair is None:
        raise ExplainerError("This model reads pairs. Give two texts, each in quotation marks.")
    if subject:
        subject.source.checked()
        state.focus = subject
    context = Context(workspace, state.memory, rows, subject, target.is_named, skip, adjuster, turns)
    edits_before = state.memory.latest_edits
    result = (
        _each(operation, context, arguments)
        if operation.scope == "text" and not is_one
        else operation.run(context, arguments)
    )
    _remember(state, request, target, context, result)
    if state.memory.latest_edits != edits_before and len(state.memory.latest_edits) > 1 and is_one:
        state.listed = [state.memory.edits[key].text for key in state.memory.latest_edits]
    return Done(result, ids, target.filter, understood)


def _on_training_rows(request: Request, arguments: Arguments, state: State, workspace: Workspace) -> Done:
    """Their ids would name other rows of the data, so nothing of them is remembered."""
    if workspace.train is None:
        raise ExplainerError("No training split is loaded. Give one with --train, or upload it in the page.")
    if (request.filter is None and request.pointer in ("it", "this", "those")) or request.ordinal is not None:
        raise ExplainerError("Name training rows by their ids or by a filter, as in “training rows 3 and 8”.")
    rows = select(workspace.train.rows, request.filter)
    if not len(rows):
        raise ExplainerError(f"No training row matches: {request.filter}.")
    result = OPERATIONS[request.operation].run(Context(workspace, state.memory, rows, is_named=True), arguments)
    return Done(
        result,
        rows.ids if request.filter else None,
        request.filter,
        describe(request, Target(filter=request.filter), len(rows)),
    )


def _subject(rows: Rows) -> Subject:
    return Subject(source=rows.inputs[0], row_id=rows.ids[0])


def _each(operation: Operation, context: Context, arguments: Arguments) -> Result:
    """An operation on one text, for a page of rows. One row's fault does not hide the others' answers."""
    page = context.rows[context.skip : context.skip + _TEXTS_A_PAGE]
    records, blocks = [], list[Block]()
    for at, row_id in enumerate(page.ids):
        progress.report(f"Row {row_id}", at, len(page))
        row = page[at : at + 1]
        try:
            result = operation.run(Context(context.workspace, context.memory, row, _subject(row), True), arguments)
        except ExplainerError as error:
            result = Result(data={"error": str(error)}, blocks=[Text(text=str(error), tone="warning")])
        records.append({"id": row_id, **result.data})
        blocks += [heading(f"Row {row_id}"), *result.blocks]
    if len(page) == len(context.rows) and all("error" in record for record in records):
        raise ExplainerError(records[0]["error"])
    footer, next_skip = paging(context, len(page), len(context.rows), "row")
    return Result(
        data={"rows": records, "of": len(context.rows)}, blocks=blocks + footer, listed=page.ids, next_skip=next_skip
    )


def _remember(state: State, request: Request, target: Target, context: Context, result: Result) -> None:
    scope = OPERATIONS[request.operation].scope
    if result.forget:
        state.selection = state.those = state.last = None
        if result.forget == "everything":
            state.focus = state.listed = None
        return
    if target.becomes_selection and len(context.rows):
        state.selection, state.selected = target.filter, len(context.rows)
    if target.filter and target.is_one and len(context.rows):
        state.focus = _subject(context.rows)
    elif scope != "none" and not context.one:
        state.those = target.filter
    if result.listed is not None:
        state.listed = list(result.listed)
        if context.one or request.args.keys() & {"random", "sort"}:
            state.those = Filter.of_ids(result.listed) if result.listed else None
        if not context.one:
            # After a list, "it" would be a guess, unless the list has one row.
            state.focus = _subject(context.workspace.data.named(result.listed)) if len(result.listed) == 1 else None
    if request.operation == "slices":
        state.sliced = Request(operation="slices", filter=target.filter)
    if result.found:
        state.those = Filter.of_ids(result.found)
    if not result.is_aside:
        about: dict[str, object] = {
            "filter": target.filter,
            "text": target.text,
            "pointer": "all" if request.pointer == "all" and not target.filter else None,
            "ordinal": None,
            "next_page": False,
            "args": {name: value for name, value in request.args.items() if name != CONFIRM},
        }
        if not target.is_named and scope != "none" and request.pointer not in ("those", "all"):
            # Repeating it must not make a remembered text look named, nor bring back a cleared selection.
            about |= {
                "filter": None,
                "text": None,
                "pointer": "this" if context.one else "many",
            }
        state.last, state.next_skip = request.model_copy(update=about), result.next_skip


def describe(request: Request, target: Target | None, size: int | None = None) -> str:
    """The line that says how a request was understood."""
    parts = [request.operation]
    if target and OPERATIONS[request.operation].scope != "none":
        if target.text:
            parts.append(f"the text “{shortened(target.text.joined, 40)}”")
        elif target.filter and target.is_one:
            parts.append(f"row {(target.filter.named_ids or [''])[0]}")
        else:
            rows = "rows" if size is None else counted(size, "row")
            parts.append(f"{rows} where {target.filter}" if target.filter else f"all {rows}")
    parts += [
        f"{name}: {', '.join(value) if isinstance(value, list) else value}" for name, value in request.args.items()
    ]
    return " · ".join(parts)
