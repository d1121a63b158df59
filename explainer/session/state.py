"""What a conversation remembers, and how "it", "those" and "the second one" resolve against it."""

from dataclasses import dataclass

from pydantic import BaseModel

from explainer.core.blocks import RowId
from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.resources import routing
from explainer.core.text import Input, counted
from explainer.data.filters import Filter
from explainer.engine.memory import Memory, Subject
from explainer.engine.operation import OPERATIONS
from explainer.engine.selection import select
from explainer.engine.workspace import Workspace
from explainer.language.reader.situation import Situation
from explainer.language.request import Pending, Request


class State(BaseModel):
    memory: Memory
    selection: Filter | None = None
    """The filter that questions about many rows keep using."""
    selected: int = 0
    focus: Subject | None = None
    """The current text."""
    those: Filter | None = None
    listed: list[RowId | Input] | None = None
    """The rows, or the edits, that the last list showed."""
    last: Request | None = None
    next_skip: int | None = None
    pending: Pending | None = None
    sliced: Request | None = None
    """The last search for slices, with the filter that it ran under."""

    @property
    def situation(self) -> Situation:
        row_id = self.focus.row_id if self.focus else None
        focus = Filter.of_ids([row_id]) if row_id is not None else self.focus.source if self.focus else None
        return Situation(self.last, self.selection, focus, self.those)


@dataclass(frozen=True)
class Target:
    """What a request is about: a text of the user's, or the rows that a filter selects (all, without one)."""

    text: Input | None = None
    filter: Filter | None = None
    is_named: bool = False
    becomes_selection: bool = False

    @classmethod
    def of(cls, thing: RowId | Input, is_named: bool) -> "Target":
        if isinstance(thing, Input):
            return cls(text=thing, is_named=is_named)
        return cls(filter=Filter.of_ids([thing]), is_named=is_named)

    @property
    def is_one(self) -> bool:
        return self.text is not None or (self.filter is not None and len(self.filter.named_ids or []) == 1)


def resolve(request: Request, state: State, workspace: Workspace) -> Target:
    """A named row always beats a remembered one."""
    scope, pointer = OPERATIONS[request.operation].scope, request.pointer
    if OPERATIONS[request.operation].is_about_nothing(request.args):
        return Target()
    if (
        request.operation == "slices"
        and "number" in request.args
        and state.sliced
        and not request.filter
        and pointer != "all"
    ):
        # A slice's number is its place among the rows that were searched, whatever has been selected since.
        return Target(filter=state.sliced.filter)
    situation = state.situation
    those = situation.searched if situation.searches_again(request) else state.those or state.selection
    if request.text:
        return Target(text=request.text, is_named=True)
    if request.ordinal == -1 and state.listed is None and state.focus and not request.filter:
        return _current(state, "")
    if request.ordinal is not None:
        return Target.of(_nth(request, state, workspace), True)
    if request.filter:
        is_narrowing = pointer == "those" and request.filter.named_ids is None
        chosen = request.filter.narrowed(those) if is_narrowing else request.filter
        return Target(
            filter=chosen, is_named=True, becomes_selection=scope != "text" and len(chosen.named_ids or []) != 1
        )
    if pointer == "random" and len(workspace.rows):
        return Target.of(select(workspace.rows, state.selection).sample(1, state.memory.draw(workspace)).ids[0], True)
    if pointer == "those" and those:
        is_slice = state.last is not None and state.last.operation == "slices" and request.operation == "show"
        return Target(filter=those, becomes_selection=is_slice)
    if pointer == "edit" and scope != "rows" and state.memory.latest_edits:
        return Target(text=state.memory.edits[state.memory.latest_edits[0]].text, is_named=True)
    if "blanks" in request.args and state.focus is None:
        return Target(text=Input(request.args["blanks"]))
    if routing(request.operation).get("usually") == "many" and not (pointer == "this" or _is_what_if(request, state)):
        pointer = pointer if pointer in ("all", "those") else "many"
    wants_many = pointer in ("many", "all", "those") or request.args.keys() & {"random", "sort", "count"}
    if (scope == "text" and pointer != "all") or (scope == "either" and not wants_many and (state.focus or pointer)):
        return _current(state, "Which row or text do you mean? Give a row's id, or a text in quotation marks.")
    if pointer == "this" and state.focus and state.focus.row_id is not None:
        return Target.of(state.focus.row_id, False)
    if pointer == "all":
        return Target(becomes_selection=scope != "text")
    return Target(filter=situation.selection_for(request))


def _is_what_if(request: Request, state: State) -> bool:
    """As in "what if the service had been good?" or "find an edit", which are about the text in hand."""
    return (
        state.focus is not None
        and ("value" in request.args or "edit" in request.args)
        and "baseline" not in request.args
        and request.pointer in (None, "it")
    )


def _current(state: State, question: str) -> Target:
    if state.focus is None:
        raise NeedsAnswer(question, "rows")
    return Target.of(state.focus.source if state.focus.row_id is None else state.focus.row_id, False)


def _nth(request: Request, state: State, workspace: Workspace) -> RowId | Input:
    assert request.ordinal is not None
    items = state.listed
    if request.filter or items is None:
        items = list(select(workspace.rows, request.filter or state.selection).ids)
    if not -len(items) <= request.ordinal < len(items):
        raise ExplainerError(f"There is no such place in the list: it has {counted(len(items), 'item')}.")
    return items[request.ordinal]
