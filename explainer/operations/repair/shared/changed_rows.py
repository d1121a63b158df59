"""Listing the rows that a second model fixed, broke or left wrong."""

from typing import Any

import numpy as np

from explainer.core.blocks import Block, RowId, Table, Text, heading, page_line
from explainer.core.text import counted, shortened
from explainer.data.filters import Filter
from explainer.engine.result import Result
from explainer.operations.repair.shared.pairing import Side

# Whether the first model is right on such a row, whether the second is, and how to say so.
_OUTCOMES = {
    "broken": (True, False, "{old} is right and {new} is wrong"),
    "fixed": (False, True, "{old} is wrong and {new} is right"),
    "both_wrong": (False, False, "both {old} and {new} are wrong"),
}

Record = dict[str, Any]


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
