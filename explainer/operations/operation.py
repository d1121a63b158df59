"""What an operation is. Routing, the LangChain tools, the command line and help are all derived from this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar, get_type_hints

from pydantic import BaseModel, ValidationError

from explainer.errors import ExplainerError
from explainer.models.classifier import Classifier
from explainer.registry import Registry
from explainer.results import Frozen, Result, RowId, Turn
from explainer.text import Input
from explainer.workspace.adjustments import Adjuster, Adjustments
from explainer.workspace.checks import tuned_on_warning
from explainer.workspace.rows import Rows
from explainer.workspace.workspace import Workspace

Scope = Literal["none", "text", "rows", "either"]
"""What an operation is about: nothing, one text, a set of rows, or whichever of the two it is given."""
Group = Literal["Why", "Edits", "Judges", "Concepts", "Audit", "Repair", "Predictions", "Data", "About"]
CONFIRM = "confirm"
"""The argument by which an operation that asks before starting is told yes."""


class Subject(Frozen):
    """One text: a row, or something typed."""

    source: Input
    row_id: RowId | None = None

    def __str__(self) -> str:
        return "your text" if self.row_id is None else f"row {self.row_id}"


class ShownEdit(Frozen):
    """An edit on screen, with what it takes to judge it again."""

    source: Input
    text: Input
    labels: tuple[str, ...]
    old: str
    new: str
    steered_by: str | None = None
    method: str | None = None


class ShownReading(Frozen):
    """A text on screen that the judges were asked about, and the model's label for it."""

    text: Input
    labels: tuple[str, ...]
    label: str


class Memory(BaseModel):
    """What operations keep for the rest of a conversation."""

    judges_on: list[str]
    edits: dict[str, ShownEdit] = {}
    latest_edits: list[str] = []
    readings: dict[str, ShownReading] = {}
    latest_reading: str | None = None
    """Set while no edit has been shown since."""
    draws: int = 0
    adjustments: Adjustments = Adjustments()
    tuned_models: list[str] = []
    """The folders of the copies fine-tuned here, the latest last."""
    pinned: list[str] = []
    """The ids of the turns that the report is to hold."""
    suspects: list[RowId] = []
    """Rows sent to the review tab."""

    def adjust(self, **changes: Any) -> None:
        self.adjustments = self.adjustments.model_copy(update=changes)

    def draw(self, workspace: Workspace) -> int:
        """A new seed for each random draw, so that draws differ and a conversation still repeats."""
        self.draws += 1
        return workspace.settings.seed * 1_000_003 + self.draws


@dataclass(frozen=True)
class Context:
    workspace: Workspace
    memory: Memory
    rows: Rows
    one: Subject | None = None
    is_named: bool = False
    """Whether the question named the text itself, rather than leaving it to be remembered."""
    skip: int = 0
    """How many items earlier pages showed."""
    adjuster: Adjuster | None = None
    turns: Sequence[Turn] = ()
    """The conversation so far."""

    def readjusted(self) -> "Context":
        """With the workspace that the memory's adjustments now make."""
        return replace(self, workspace=(self.adjuster or Adjuster(self.workspace)).adjusted(self.memory.adjustments))

    @property
    def subject(self) -> Subject:
        assert self.one is not None, "only operations on one text have a subject"
        return self.one

    @property
    def source(self) -> Input:
        return self.subject.source


class Arguments(Frozen):
    """The base of each operation's arguments."""

    @property
    def reads_other_rows(self) -> bool:
        """Whether one row's answer depends on the others. If not, `explainer run` holds only a few at a time."""
        return False

    def check(self, classifier: Classifier) -> None:
        """Raise for what no row could satisfy, so that a batch or a routed question fails before anything runs."""
        if target := getattr(self, "target", None):
            classifier.label_index(target.removeprefix("not ") if classifier.multi_label else target)


@dataclass(frozen=True)
class Operation:
    name: str
    group: Group
    scope: Scope
    description: str
    arguments: type[Arguments]
    function: Callable[[Context, Any], Result]

    def parse(self, values: Mapping[str, Any]) -> Arguments:
        try:
            return self.arguments.model_validate(values)
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0]) if problem["loc"] else "its arguments"
            if problem["type"] == "extra_forbidden":
                takes = ", ".join(self.arguments.model_fields) or "no arguments"
                raise ExplainerError(f"{self.name} has no argument “{name}”. It takes {takes}.") from error
            raise ExplainerError(
                f"{self.name} cannot take “{problem['input']}” as {name}. {problem['msg']}."
            ) from error

    def run(self, context: Context, arguments: Arguments) -> Result:
        if context.one:
            context.source.checked()
        elif self.scope != "none" and not len(context.rows.split.rows) and not getattr(arguments, "file", None):
            raise ExplainerError("No data is loaded. Load a file, or type a text in quotation marks.")
        result = self.function(context, arguments)
        if self.scope == "none":
            return result
        made_by = {"model": context.workspace.classifier.name, "seed": context.workspace.settings.seed}
        is_scoring = self.scope == "rows" and self.group in ("Predictions", "Audit")
        blocks = [*result.blocks, *(tuned_on_warning(context.workspace, context.rows) if is_scoring else ())]
        return result.model_copy(update={"data": result.data | made_by, "blocks": blocks})


OPERATIONS: Registry[Operation] = Registry("operation", "explainer.operations")
Function = TypeVar("Function", bound=Callable[[Context, Any], Result])


def operation(name: str, group: Group, scope: Scope) -> Callable[[Function], Function]:
    """Register a function. Its docstring describes it, and its second parameter's type holds its arguments."""

    def register(function: Function) -> Function:
        arguments = list(get_type_hints(function).values())[1]
        OPERATIONS.add(
            name, Operation(name, group, scope, " ".join((function.__doc__ or "").split()), arguments, function)
        )
        return function

    return register
