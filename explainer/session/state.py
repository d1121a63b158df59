"""What a conversation remembers of its calls and their results."""

from pydantic import BaseModel

from explainer.core.blocks import Frozen, RowId
from explainer.core.text import Input
from explainer.core.turns import PlainCall
from explainer.data.filters import Filter
from explainer.engine.call import Call
from explainer.engine.memory import Memory, Subject
from explainer.engine.operation import CONFIRM, OPERATIONS
from explainer.engine.result import Result
from explainer.engine.tools import restored
from explainer.engine.workspace import Workspace
from explainer.language.parse import Recent
from explainer.language.reading import Reading


class Pending(Frozen):
    """A question that was asked back. It ends with the next turn, whatever that is."""

    call: PlainCall | None = None
    """What was being asked for, as far as it is known."""
    awaiting: str = ""
    """"rows", or an argument's name. Empty for a choice between readings."""
    later: list[list[Reading]] = []
    """The rest of that turn."""


class State(BaseModel):
    memory: Memory
    selection: Filter | None = None
    """The rows that questions were asked to keep to."""
    selected: int = 0
    metric: str | None = None
    """Likewise."""
    focus: Subject | None = None
    """The current text."""
    last: PlainCall | None = None
    """The question that a follow-up repeats."""
    latest: dict[str, PlainCall] = {}
    """Of each operation, asides too, the most recent last."""
    next_skip: int | None = None
    rows: PlainCall | None = None
    """The last question about many rows."""
    found: Filter | None = None
    """Which of those its answer picked out."""
    examples: Filter | None = None
    listed: list[RowId | Input] | None = None
    """The rows, or the edits, that the last list showed."""
    pending: Pending | None = None

    @property
    def followed(self) -> Call | None:
        """A question that was left unanswered can be followed up too."""
        plain = (self.pending and self.pending.call) or self.last
        return restored(plain) if plain else None

    def recent(self, has_models: bool) -> Recent:
        last, aside = self.followed, next(reversed(self.latest), "")
        rows = (self.pending and last and last.filter) or (self.rows and restored(self.rows).filter)
        return Recent(
            operation=last.operation if last else "",
            args=last.args | ({"model": ""} if "other" in last.args else {}) if last else {},
            is_about_one=bool(last and (last.is_about_one or (self.pending and self.pending.awaiting == "rows"))),
            subjects=frozenset(one.subject for one in rows.conditions) if rows else frozenset(),
            aside="" if self.pending or (last and aside == last.operation) else aside,
            has_text=self.focus is not None,
            has_selection=self.selection is not None,
            has_models=has_models,
        )

    def point_at(self, call: Call, workspace: Workspace) -> None:
        """A text that was named becomes the current one, even if the operation then fails on it."""
        if OPERATIONS[call.operation].scope != "none" and call.is_about_one and not call.is_on_training_rows:
            ids = (call.filter and call.filter.named_ids) or []
            subject = Subject(source=call.text) if call.text else Subject.first_of(workspace.data.named(ids))
            if subject.source.checked().text_pair is not None or not workspace.is_paired:
                self.focus = subject

    def remember(self, call: Call, result: Result, workspace: Workspace) -> None:
        self.memory = self.memory.after(result.effects)
        arguments = {name: value for name, value in call.plain.arguments.items() if name not in (CONFIRM, "skip")}
        plain = call.plain.model_copy(update={"arguments": arguments})
        self.latest = {name: own for name, own in self.latest.items() if name != call.operation} | {
            call.operation: plain
        }
        if result.forget:
            self.selection = self.metric = self.rows = self.found = None
            if result.forget == "everything":
                self.focus = self.listed = self.last = None
        if result.lasts:
            self.selection, self.selected = call.filter, result.size
            self.metric, self.rows, self.found, self.listed = call.args.get("metric", self.metric), None, None, None
        if OPERATIONS[call.operation].is_about_nothing(call.args) or result.is_aside:
            return
        self.last, self.next_skip = plain, result.next_skip
        if result.one:
            # A training row's id would name another row of the data.
            self.focus = Subject(source=result.one.source) if call.is_on_training_rows else result.one
        if not call.is_about_one:
            self.rows, self.found, self.examples = plain, result.found, result.examples
            self.listed = self.listed if self.listed and result.ids and set(self.listed) <= set(result.ids) else None
        elif result.found:
            self.rows, self.found = PlainCall(operation="show", arguments={"model": call.model}), result.found
        self._remember_list(call, result, workspace)

    def _remember_list(self, call: Call, result: Result, workspace: Workspace) -> None:
        if result.listed is not None:
            # A training row's id would name another row of the data.
            is_training = call.is_on_training_rows and workspace.train
            rows = (workspace.train if is_training and workspace.train else workspace.data).named(result.listed)
            self.listed = list(rows.inputs if is_training else result.listed)
            if not result.one:
                # After a list, "it" would be a guess, unless the list has one row.
                self.focus = Subject.first_of(rows) if len(rows) == 1 and not is_training else None
        if result.one and len(edits := result.effects.get("latest_edits", ())) > 1:
            self.listed = [self.memory.edits[key].text for key in edits]
