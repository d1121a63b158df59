"""One thing to do, with nothing left to look up in a conversation."""

from dataclasses import dataclass
from typing import Any

from explainer.core.text import Input, counted, listed, shortened
from explainer.core.turns import PlainCall, Step, Turn
from explainer.data.filters import Filter
from explainer.engine.operation import Arguments
from explainer.engine.result import Result

_NAMED_IDS = 6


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
    is_agreed: bool = False
    """Whether the user said yes to it, and so to however many texts it sends to a server."""

    @property
    def args(self) -> dict[str, Any]:
        """Those that were given."""
        return self.arguments.given | ({"model": self.model} if self.model else {})

    @property
    def is_about_one(self) -> bool:
        names_one = self.filter is not None and len(self.filter.named_ids or []) == 1
        return names_one or self.text is not None or self.place is not None

    @property
    def is_on_training_rows(self) -> bool:
        return self.arguments.is_on_training_rows

    @property
    def plain(self) -> PlainCall:
        about: dict[str, Any] = dict(self.text.as_json()) if self.text else {}
        if self.filter:
            is_a_list = self.filter == Filter.of_ids(ids := self.filter.named_ids or [])
            about = {"rows": ids} if is_a_list else {"where": self.filter.model_dump(exclude_defaults=True)}
        arguments = self.args | about | ({"skip": self.skip} if self.skip else {})
        return PlainCall(operation=self.operation, arguments=arguments, is_named=self.is_named)

    def about(self, size: int | None = None) -> str:
        """Its text or rows, as in "the 34 rows where domain is hotel"."""
        noun = "training row" if self.is_on_training_rows else "row"
        if self.text:
            return f"“{shortened(self.text.joined, 40)}”"
        rows = f"{noun}s" if size is None else counted(size, noun)
        if not self.filter:
            return f"all {rows}"
        if not (ids := self.filter.named_ids):
            return f"the {rows} where {self.filter}"
        if len(ids) > _NAMED_IDS:
            is_a_range = self.filter.conditions[0].test == "between" and len(self.filter.conditions) == 1
            return f"{noun}s {ids[0]} to {ids[-1]}" if is_a_range else f"the {counted(len(ids), noun)} picked out"
        return f"{noun}{'s' * (len(ids) > 1)} {listed(list(map(str, ids)))}"

    def answered(self, question: str, result: Result, understood: str = "") -> Turn:
        return Turn(
            question=question,
            status="ok",
            ids=result.ids,
            filter=str(self.filter) if self.filter else None,
            steps=[Step(operation=self.operation, args=self.args, result=result.data)],
            understood=understood,
            blocks=result.blocks,
            calls=[self.plain],
            meaning=result.meaning,
            trust=result.trust,
        )
