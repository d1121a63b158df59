"""What an operation is. The chat, the LangChain tools, the command line and help are all derived from this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar, cast, get_args, get_origin, get_type_hints

from pydantic import AliasChoices, Field, ValidationError, create_model

from explainer.core.blocks import Frozen
from explainer.core.errors import ExplainerError
from explainer.core.registry import Registry
from explainer.core.text import Input
from explainer.core.turns import Turn
from explainer.data.filters import Filter
from explainer.engine.adjustments import adjusted
from explainer.engine.memory import Memory, Subject
from explainer.engine.result import Result
from explainer.engine.workspace import Workspace
from explainer.models.classifiers.classifier import Classifier
from explainer.models.rows import Rows
from explainer.store.reviews import SplitName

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
    filter: Filter | None = None
    """What chose the rows."""
    executor: Callable[..., Result] | None = None

    def execute(self, operation: str, **values: Any) -> Result:
        """Another operation's answer, by this context's model unless `values` names one. Its effects are dropped."""
        assert self.executor is not None, "only `execute` makes a context that can"
        memory = self.memory.model_copy(deep=True)
        return self.executor(operation, {"model": self.workspace.model_name} | values, memory)

    @property
    def split_name(self) -> SplitName:
        return "train" if self.rows.split is self.workspace.train else "data"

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
        return getattr(self, "split", None) == "train"

    @property
    def continues(self) -> bool:
        """Whether they name a place in this operation's last answer, and so are about the same rows."""
        return False

    def check(self, classifier: Classifier) -> None:
        """Raise for what no row could satisfy, so that a batch or a routed question fails before anything runs."""
        if target := getattr(self, "target", None):
            classifier.label_index(target.removeprefix("not ") if classifier.multi_label else target)


SPLIT = "Whose rows: the data's, or the training split's."


def split_field(default: SplitName) -> Any:
    """For the operations that have always taken it as `among` too."""
    return Field(default, description=SPLIT, validation_alias=AliasChoices("split", "among"))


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
    uses_gold: bool = False
    """Whether its figures rest on the gold labels, so that it must say which were used."""
    takes_no_rows: bool = False
    """Whether it has an answer of its own where a filter matches nothing."""
    is_finding: bool = True
    """Whether its answer can be pinned, and belongs in a report."""
    lasts: bool = False
    """Whether it changes later answers, so that a replay must repeat it."""
    sums_up_rows: bool = False
    """Whether an operation on one text has an answer of its own for many rows, in place of one for each."""
    is_a_glance: bool = False
    """Whether it is what a bare id or text asks for. Many rows of it are best worked out together."""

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
    name: str, group: Group, scope: Scope, examples: Sequence[str] = (), **traits: Any
) -> Callable[[Function], Function]:
    """Register a function. Its docstring describes it, and its second parameter's type holds its arguments.

    `traits` are the fields of Operation from `cost` on.
    """

    def register(function: Function) -> Function:
        arguments: Any = list(get_type_hints(function).values())[1]
        if scope != "none" and "split" not in arguments.model_fields:
            split: dict[str, Any] = {"split": (SplitName, Field("data", description=SPLIT))}
            arguments = cast(Any, create_model(arguments.__name__, __base__=arguments, **split))
        description = " ".join((function.__doc__ or "").split())
        own = {"uses_gold": traits.get("measures_errors", False)} | traits
        OPERATIONS.add(name, Operation(name, group, scope, description, arguments, function, examples or [name], **own))
        return function

    return register
