"""From a request to a call, and from its result to what the conversation remembers."""

from collections.abc import Sequence
from dataclasses import replace

from explainer.core.blocks import Text, note
from explainer.core.errors import ExplainerError
from explainer.core.text import counted
from explainer.core.turns import Turn
from explainer.data.filters import Filter
from explainer.engine.call import Call
from explainer.engine.execute import execute
from explainer.engine.memory import Subject
from explainer.engine.models import has_model, model_key
from explainer.engine.operation import CONFIRM, OPERATIONS
from explainer.engine.result import Result
from explainer.engine.selection import kept_selection
from explainer.engine.workspace import Workspace
from explainer.language.request import Request
from explainer.session.state import State, Target, resolve

_TEXTS_A_PAGE = 5


def to_call(request: Request, state: State, workspace: Workspace) -> tuple[Call, Target]:
    call = Call(request.operation, request.arguments, model=request.args.get("model"), most_texts=_TEXTS_A_PAGE)
    if not call.is_on_training_rows:
        if _is_of_another_model(call, state, workspace):
            # "These" were picked out by the current model's answers, and stay the same rows.
            picked = {name: _as_ids(getattr(state, name), workspace) for name in ("selection", "those")}
            state = state.model_copy(update=picked)
        target = resolve(request, state, workspace)
        whole = state.those or state.selection
        if (
            request.operation == "count"
            and request.pointer == "those"
            and request.filter
            and "within" not in request.args
        ):
            call = replace(call, arguments=call.arguments.model_copy(update={"within": whole} if whole else {}))
    elif (request.filter is None and request.pointer in ("it", "this", "those")) or request.ordinal is not None:
        raise ExplainerError("Name training rows by their ids or by a filter, as in “training rows 3 and 8”.")
    else:
        target = Target(filter=request.filter, is_named=True)
    return replace(call, text=target.text, filter=target.filter, is_named=target.is_named, memory=state.memory), target


def _is_of_another_model(call: Call, state: State, workspace: Workspace) -> bool:
    memory = state.memory
    is_known = call.model is not None and has_model(workspace, memory, call.model)
    return is_known and model_key(workspace, memory, call.model or "") != memory.adjustments.model


def _as_ids(rows: Filter | None, workspace: Workspace) -> Filter | None:
    ids = kept_selection(workspace, rows).ids if rows and rows.needs_predictions else None
    return Filter.of_ids(ids) if ids else rows


def perform(request: Request, state: State, workspace: Workspace, turns: Sequence[Turn]) -> tuple[Call, Result]:
    call, target = to_call(request, state, workspace)
    # "More" gives the next page, unless the operation draws new things each time.
    is_paging = request.next_page and bool(state.next_skip or not request.args.keys() & {"different", "random"})
    if is_paging and state.next_skip is None:
        return call, Result(blocks=[Text(text="That was all of it.")], understood=call.described())
    call = replace(call, skip=state.next_skip or 0 if is_paging else 0, turns=turns)
    _focus(state, call, workspace)
    result = execute(workspace, call)
    remember(state, request, target, call, result, workspace)
    if request.operation == "compare" and "only" not in request.args and _picks_rows(request, result):
        said = note(f"“Those” now means the {counted(len(result.found or []), 'row')} on which the two differ.")
        result = result.model_copy(update={"blocks": [*result.blocks, said]})
    return call, result


def _focus(state: State, call: Call, workspace: Workspace) -> None:
    """A text that was named becomes the current one, even if the operation then fails on it."""
    if OPERATIONS[call.operation].scope in ("text", "either") and call.is_about_one and not call.is_on_training_rows:
        ids = (call.filter and call.filter.named_ids) or []
        subject = Subject(source=call.text) if call.text else Subject.first_of(workspace.data.named(ids))
        if subject.source.checked().text_pair is not None or not workspace.is_paired:
            state.focus = subject


def remember(state: State, request: Request, target: Target, call: Call, result: Result, workspace: Workspace) -> None:
    state.memory = state.memory.after(result.effects)
    if call.is_on_training_rows:
        # Their ids would name other rows of the data.
        return
    if result.forget:
        state.selection = state.those = state.last = None
        if result.forget == "everything":
            state.focus = state.listed = None
    elif result.ids == [] and not result.data:
        state.those, state.listed, state.next_skip = target.filter, [], None
    else:
        is_its_own = target.filter and target.filter.needs_predictions and _is_of_another_model(call, state, workspace)
        kept = replace(target, filter=Filter.of_ids(result.ids)) if is_its_own and result.ids else target
        _remember_rows(state, request, kept, result, workspace)
        if not result.is_aside:
            state.last, state.next_skip = _repeatable(request, target, result), result.next_skip


def _remember_rows(state: State, request: Request, target: Target, result: Result, workspace: Workspace) -> None:
    state.focus = result.one or state.focus
    if target.becomes_selection and result.size:
        state.selection, state.selected = target.filter, result.size
    if target.is_one and result.ids:
        state.focus = Subject.first_of(workspace.data.named(result.ids))
    elif OPERATIONS[request.operation].scope != "none" and not result.one:
        state.those = target.filter
    if result.listed is not None:
        state.listed = list(result.listed)
        if result.one or request.args.keys() & {"random", "sort"}:
            state.those = Filter.of_ids(result.listed) if result.listed else None
        if not result.one:
            # After a list, "it" would be a guess, unless the list has one row.
            state.focus = Subject.first_of(workspace.data.named(result.listed)) if len(result.listed) == 1 else None
    if request.operation == "slices":
        state.sliced = Request(operation="slices", filter=target.filter)
    if result.found and _picks_rows(request, result):
        state.those = Filter.of_ids(result.found)
    if result.one and len(edits := result.effects.get("latest_edits", ())) > 1:
        state.listed = [state.memory.edits[key].text for key in edits]


def _picks_rows(request: Request, result: Result) -> bool:
    """After "is v2 better on these?", "these" are still the same rows."""
    keeps_them = request.operation == "compare" and request.pointer == "those" and "only" not in request.args
    return bool(result.found) and not (keeps_them and request.filter is None)


def _repeatable(request: Request, target: Target, result: Result) -> Request:
    about: dict[str, object] = {
        "filter": target.filter,
        "text": target.text,
        "pointer": "all" if request.pointer == "all" and not target.filter else None,
        "ordinal": None,
        "next_page": False,
        "args": {name: value for name, value in request.args.items() if name != CONFIRM},
    }
    is_about_something = OPERATIONS[request.operation].scope != "none"
    if is_about_something and not target.is_named and request.pointer not in ("those", "all"):
        # Repeating it must not make a remembered text look named, nor bring back a cleared selection.
        about |= {"filter": None, "text": None, "pointer": "this" if result.one else "many"}
    return request.model_copy(update=about)
