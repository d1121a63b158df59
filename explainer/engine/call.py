"""One thing to do, with nothing left to look up in a conversation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from explainer.core.text import Input, counted, shortened
from explainer.core.turns import Step, Turn
from explainer.data.filters import Filter
from explainer.engine.memory import Memory
from explainer.engine.operation import OPERATIONS, Arguments
from explainer.engine.result import Result


@dataclass(frozen=True)
class Call:
    """It is about a `text`, or the rows that a `filter` chooses, or with neither about all rows."""

    operation: str
    arguments: Arguments
    text: Input | None = None
    filter: Filter | None = None
    model: str | None = None
    """By default the current one."""
    place: int | None = None
    """In a batch, the row's place in the data, since a damaged row may hold another's id."""
    is_named: bool = False
    """Whether the user named the text or rows, rather than leaving them to be remembered."""
    skip: int = 0
    """How many items earlier pages showed."""
    most_texts: int | None = None
    """For an operation on one text that is asked of several rows. By default all of them."""
    memory: Memory | None = None
    turns: Sequence[Turn] = ()
    """The answers so far, for pins and the report."""

    @property
    def args(self) -> dict[str, Any]:
        """Those that were given."""
        return self.arguments.model_dump(exclude_unset=True) | ({"model": self.model} if self.model else {})

    @property
    def is_about_one(self) -> bool:
        names_one = self.filter is not None and len(self.filter.named_ids or []) == 1
        return names_one or self.text is not None or self.place is not None

    @property
    def is_on_training_rows(self) -> bool:
        return self.arguments.is_on_training_rows

    def described(self, size: int | None = None) -> str:
        is_about_nothing = OPERATIONS[self.operation].is_about_nothing(self.args)
        about = None if is_about_nothing else described_rows(self.text, self.filter, size)
        return spelled(self.operation, self.args, about)

    def answered(self, question: str, result: Result) -> Turn:
        return Turn(
            question=question,
            status="ok",
            ids=result.ids,
            filter=str(self.filter) if self.filter else None,
            steps=[Step(operation=self.operation, args=self.args, result=result.data)],
            understood=shortened(result.understood, 600),
            blocks=result.blocks,
            suggestions=result.suggestions,
        )


def described_rows(text: Input | None, chosen: Filter | None, size: int | None = None) -> str:
    if text:
        return f"the text “{shortened(text.joined, 40)}”"
    if chosen and len(ids := chosen.named_ids or []) == 1:
        return f"row {ids[0]}"
    rows = "rows" if size is None else counted(size, "row")
    return f"{rows} where {chosen}" if chosen else f"all {rows}"


def spelled(operation: str, args: Mapping[str, Any], about: str | None = None) -> str:
    """The line that says how a question was understood."""
    given = [f"{name}: {_written(value)}" for name, value in args.items()]
    return " · ".join([operation, *filter(None, [about]), *given])


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return str(Filter.model_validate(value))
    return ", ".join(value) if isinstance(value, list) else str(value)
