"""Which rows a question is about, as data that can be shown, stored and given to an LLM."""

import itertools
from typing import Literal

from pydantic import Field

from explainer.core import limits
from explainer.core.blocks import Frozen
from explainer.core.text import listed, quoted

Subject = Literal[
    "id", "text", "gold", "predicted", "correct", "confidence", "words", "characters", "column", "corrected"
]
Test = Literal["is", "contains", "between", ">", ">=", "<", "<="]
_OPPOSITES = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}


class Condition(Frozen):
    """One test of a row. With several values, "is" and "contains" ask for any of them."""

    subject: Subject
    test: Test = "is"
    values: list[int | float | str] = Field(
        default=[], description="Confidence is from 0 to 1. Dates are as 2024-03-31. None for correct and corrected."
    )
    column: str | None = Field(default=None, description="The column's name, when the subject is column.")
    negated: bool = False

    @property
    def ids(self) -> list[int | str]:
        """The values as row ids. An LLM may write 7 as 7.0."""
        return [(int(v) if v.is_integer() else str(v)) if isinstance(v, float) else v for v in self.values]

    @property
    def needs_predictions(self) -> bool:
        return self.subject in ("predicted", "correct", "confidence")

    def opposite(self) -> "Condition":
        if self.test in _OPPOSITES and not self.negated:
            return self.model_copy(update={"test": _OPPOSITES[self.test]})
        return self.model_copy(update={"negated": not self.negated})

    def __str__(self) -> str:
        if self.subject == "correct":
            return "prediction is wrong" if self.negated else "prediction is right"
        if self.subject == "corrected":
            return f"the label is {'not ' * self.negated}your own"
        names = {"gold": "gold label", "predicted": "predicted label", "column": self.column}
        subject = names.get(self.subject, self.subject)
        values = [f"{value:.15g}" if isinstance(value, float) else str(value) for value in self.values]
        if self.test == "contains":
            return f"{subject} {'does not contain' if self.negated else 'contains'} {quoted(values, 'or')}"
        if self.test == "is":
            shown = listed(values, "or") if len(values) <= 12 else f"one of the {len(values):,} picked out"
            return f"{subject} is {'not ' * self.negated}{shown}"
        return f"{subject} {'not ' * self.negated}{self.test} {listed(values)}"


WRONG = Condition(subject="correct", negated=True)


class Filter(Frozen):
    """A row is selected when it meets every condition of any one group."""

    groups: list[list[Condition]] = Field(min_length=1)

    @classmethod
    def of(cls, *conditions: Condition) -> "Filter":
        return cls(groups=[list(conditions)])

    @classmethod
    def of_ids(cls, ids: list[int | str]) -> "Filter":
        return cls.of(Condition(subject="id", values=list(ids)))

    def narrowed(self, other: "Filter | None") -> "Filter":
        if other is None:
            return self
        return Filter(groups=[[*a, *(c for c in b if c not in a)] for a in other.groups for b in self.groups])

    def swapped(self, fresh: list[Condition]) -> "Filter":
        """With these in place of its conditions on the same things."""
        kinds = {(one.subject, one.column) for one in fresh}
        kept = [[one for one in group if (one.subject, one.column) not in kinds] for group in self.groups]
        return Filter(groups=[[*group, *fresh] for group in kept])

    def without(self, subject: Subject) -> "Filter | None":
        groups = [[one for one in group if one.subject != subject] for group in self.groups]
        return Filter(groups=groups) if all(groups) else None

    def opposite(self) -> "Filter":
        """A row that fails at least one condition of every group."""
        failed = [[one.opposite() for one in group] for group in self.groups]
        return Filter(groups=[list(group) for group in itertools.product(*failed)])

    @property
    def conditions(self) -> list[Condition]:
        return [condition for group in self.groups for condition in group]

    @property
    def needs_predictions(self) -> bool:
        return any(condition.needs_predictions for condition in self.conditions)

    @property
    def named_ids(self) -> list[int | str] | None:
        """The ids, when the filter does nothing but list them."""
        ids: list[int | str] = []
        for group in self.groups:
            if len(group) != 1 or group[0].subject != "id" or group[0].negated:
                return None
            values = group[0].ids
            numbers = [value for value in values if isinstance(value, int)]
            if group[0].test == "between" and len(numbers) == 2 and max(numbers) - min(numbers) < limits.ROWS:
                ids += range(min(numbers), max(numbers) + 1)
            elif group[0].test == "is":
                ids += values
            else:
                return None
        return ids

    def __str__(self) -> str:
        groups = [" and ".join(map(str, group)) for group in self.groups]
        return groups[0] if len(groups) == 1 else " or ".join(f"({group})" for group in groups)
