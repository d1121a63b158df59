"""What an operation is. The chat, the LangChain tools, the command line and help are all derived from this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from pydantic import Field, ValidationError

from explainer.core.blocks import Frozen
from explainer.core.errors import ExplainerError
from explainer.core.registry import Registry
from explainer.core.text import Input
from explainer.core.turns import Turn
from explainer.engine.adjustments import adjusted
from explainer.engine.memory import Memory, Subject
from explainer.engine.result import Result
from explainer.engine.workspace import Workspace
from explainer.models.classifiers.classifier import Classifier
from explainer.models.rows import Rows

Scope = Literal["none", "text", "rows", "either"]
"""What an operation is about: nothing, one text, a set of rows, or whichever of the two it is given."""
Group = Literal["Why", "Edits", "Judges", "Concepts", "Audit", "Repair", "Predictions", "Data", "About"]
Cost = Literal["quick", "slow", "switches", "changes"]
"""What running it by mistake would cost: a glance, a wait, a switch back, or something written or trained."""
CONFIRM = "confirm"
"""The argument by which an operation that asks before starting is told yes."""


@dataclass(frozen=True)
class Context:
    """A call as its operation sees it."""

    workspace: Workspace
    memory: Memory
    """Its own copy. What it changes here becomes the result's effects."""
    rows: Rows
    one: Subject | None = None
    is_named: bool = False
    """Whether the question named the text itself, rather than leaving it to be remembered."""
    skip: int = 0
    """How many items earlier pages showed."""
    turns: Sequence[Turn] = ()
    """The conversation so far."""
    model: str | None = None
    """The model that the call named. The workspace is already that model's."""

    def readjusted(self) -> "Context":
        """With the workspace that the memory's adjustments now make."""
        return replace(self, workspace=adjusted(self.workspace, self.memory.adjustments))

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
    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)

    @property
    def reads_other_rows(self) -> bool:
        """Whether one row's answer depends on the others. If not, `explainer run` holds only a few at a time."""
        return False

    @property
    def is_on_training_rows(self) -> bool:
        return getattr(self, "among", None) == "train"

    @property
    def continues(self) -> bool:
        """Whether they name a place in this operation's last answer, and so are about the same rows."""
        return False

    def check(self, classifier: Classifier) -> None:
        """Raise for what no row could satisfy, so that a batch or a routed question fails before anything runs."""
        if target := getattr(self, "target", None):
            classifier.label_index(target.removeprefix("not ") if classifier.multi_label else target)


class SplitArguments(Arguments):
    """For an operation that can be about the training split as well as the data."""

    split: Literal["data", "train"] = Field("data", description="Look in the data, or in the training split.")

    @property
    def is_on_training_rows(self) -> bool:
        return self.split == "train"


def choices(annotation: Any) -> list[str]:
    """The values that an argument's type lists."""
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for part in get_args(annotation) for choice in choices(part)]


@dataclass(frozen=True)
class Operation:
    name: str
    group: Group
    scope: Scope
    description: str
    arguments: type[Arguments]
    function: Callable[[Context, Any], Result]
    examples: Sequence[str]
    """Questions that ask for it. Help shows the first, and the chat goes by them until its reader is retrained."""
    cost: Cost = "quick"
    measures_errors: bool = False
    """Whether its answer is foregone on rows that were picked for being right or wrong."""

    def is_about_nothing(self, args: Mapping[str, Any]) -> bool:
        """Undoing is about the last decision, and exporting an answer about that answer, whatever rows are in hand."""
        return self.scope == "none" or bool(args.get("undo")) or args.get("of") == "answer"

    def parse(self, values: Mapping[str, Any]) -> Arguments:
        try:
            return self.arguments.model_validate(values)
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0]) if problem["loc"] else "its arguments"
            if problem["type"] == "extra_forbidden":
                takes = ", ".join([*self.arguments.model_fields, "model"])
                raise ExplainerError(f"{self.name} has no argument “{name}”. It takes {takes}.") from error
            raise ExplainerError(
                f"{self.name} cannot take “{problem['input']}” as {name}. {problem['msg']}."
            ) from error


OPERATIONS: Registry[Operation] = Registry("operation", "explainer.operations")
Function = TypeVar("Function", bound=Callable[[Context, Any], Result])


def operation(
    name: str,
    group: Group,
    scope: Scope,
    examples: Sequence[str] = (),
    *,
    cost: Cost = "quick",
    measures_errors: bool = False,
) -> Callable[[Function], Function]:
    """Register a function. Its docstring describes it, and its second parameter's type holds its arguments."""

    def register(function: Function) -> Function:
        arguments = list(get_type_hints(function).values())[1]
        description = " ".join((function.__doc__ or "").split())
        declared = (description, arguments, function, examples or [name], cost, measures_errors)
        OPERATIONS.add(name, Operation(name, group, scope, *declared))
        return function

    return register
