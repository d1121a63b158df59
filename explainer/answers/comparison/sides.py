"""Which two models a comparison is about, and the rows that the second fixed, broke or left wrong."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from explainer.core.blocks import Block, RowId, Table, Text, heading, page_line
from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.text import counted, listed, shortened
from explainer.data.filters import Filter
from explainer.engine.adjustments import adjusted
from explainer.engine.models import copies, has_model, models, name_of, with_model
from explainer.engine.operation import Context
from explainer.engine.result import Result
from explainer.engine.workspace import FIRST, Workspace
from explainer.models.rows import Rows

# Whether the first model is right on such a row, whether the second is, and how to say so.
_OUTCOMES = {
    "broken": (True, False, "{old} is right and {new} is wrong"),
    "fixed": (False, True, "{old} is wrong and {new} is right"),
    "both_wrong": (False, False, "both {old} and {new} are wrong"),
}

Record = dict[str, Any]


@dataclass(frozen=True)
class Side:
    name: str
    workspace: Workspace
    rows: Rows

    def __getitem__(self, which: slice | np.ndarray) -> "Side":
        return Side(self.name, self.workspace, self.rows[which])


def sides(context: Context, other: str | None) -> tuple[Side, Side]:
    """The model to start from, and the other. Without a second name, that is the first model and its successor."""
    old, memory = context.workspace, context.memory
    new = _named(context, other) if other else old if old.model_name != FIRST else _successor(context)
    if new.model_name == old.model_name:
        if old.model_name == FIRST:
            new = _successor(context)
        old = with_model(old, memory, FIRST)
    first, second = (
        Side(name_of(one, memory), one, Rows(one.split(context.split_name), context.rows.positions))
        for one in (old, new)
    )
    return first, second


def _successor(context: Context) -> Workspace:
    workspace, memory = context.workspace, context.memory
    given, names = [*workspace.versus, *memory.adjustments.models], list(models(workspace, memory))
    if memory.tuned_models or (not given and copies(workspace, memory)):
        return with_model(workspace, memory, names[-1])
    if not given:
        raise ExplainerError(
            "There is no second model yet. Fine-tune one with “learn”, or name one: “compare with owner/model”."
        )
    if len(given) > 1:
        raise NeedsAnswer(f"Compare with which model: {listed(given, 'or')}?", "other")
    return with_model(workspace, memory, given[0])


def _named(context: Context, other: str) -> Workspace:
    workspace, memory = context.workspace, context.memory
    is_source = "/" in other or ":" in other or Path(other).exists() or len(models(workspace, memory)) == 1
    if has_model(workspace, memory, other) or not is_source:
        return with_model(workspace, memory, other)
    workspace.storing_user()
    return adjusted(workspace, memory.adjustments.model_copy(update={"model": other, "models": {other: other}}))


def row_changes(old: Side, new: Side) -> list[Record]:
    before, after = old.rows, new.rows
    kinds = np.select([~before.has_gold, after.correct, before.correct], ["changed", "fixed", "broken"], "changed")
    columns = (before.ids, before.inputs, before.gold_names, before.label_names, after.label_names, kinds.tolist())
    return [
        {"id": row_id, **source.as_json(), "gold": gold, "before": was, "after": now, "change": kind}
        for row_id, source, gold, was, now, kind in zip(*columns, strict=True)
    ]


def first_changes(old: Side, new: Side, changes: list[Record], count: int) -> Result:
    blocks, shown = list[Block](), list[RowId]()
    for kind in ("broken", "fixed") if old.rows.has_gold.any() else ("changed",):
        if own := [record for record in changes if record["change"] == kind]:
            page = own[:count]
            blocks += [heading(f"{kind.capitalize()}: {len(page)} of {len(own):,}"), _table(old, new, page)]
            shown += [record["id"] for record in page]
    return Result(
        blocks=blocks, listed=shown, found=Filter.of_ids([record["id"] for record in changes]) if changes else None
    )


def with_outcome(old: Side, new: Side, outcome: str, skip: int, count: int) -> Result:
    was_right, is_right, said = _OUTCOMES[outcome]
    chosen = (old.rows.correct == was_right) & (new.rows.correct == is_right)
    ids, page = old.rows[chosen].ids, row_changes(old[chosen], new[chosen])[skip : skip + count]
    lead = f"On {len(ids):,} of {counted(len(chosen), 'row')}, {said.format(old=old.name, new=new.name)}."
    footer, next_skip = page_line(skip, len(page), len(ids), "row")
    return Result(
        data={outcome: ids},
        blocks=[Text(text=lead), *([_table(old, new, page), *footer] if page else [])],
        listed=[record["id"] for record in page],
        found=Filter.of_ids(ids) if ids else None,
        next_skip=next_skip,
    )


def _table(old: Side, new: Side, records: list[Record]) -> Table:
    lines = [[str(r["id"]), shortened(r["text"]), r["gold"] or "–", r["before"], r["after"]] for r in records]
    return Table(columns=["id", "text", "gold", old.name, new.name], rows=lines)
