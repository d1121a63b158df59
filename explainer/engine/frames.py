"""Rows and tables for taking away, with the user's own ids and columns."""

from typing import Any

import numpy as np
import pandas as pd

from explainer.core.tables import Records
from explainer.core.turns import Step
from explainer.data.dataset import Dataset
from explainer.engine.workspace import Workspace
from explainer.models.rows import Rows


def row_records(rows: Rows) -> Records:
    """A row whose text cannot be classified has no label."""
    labels, usable = rows.split.classifier.labels, rows[np.isin(rows.positions, rows.split.rows.positions)]
    said = dict(
        zip(usable.positions.tolist(), zip(usable.label_names, usable.probabilities.tolist(), strict=True), strict=True)
    )
    records = []
    for at, row_id, source, gold in zip(rows.positions.tolist(), rows.ids, rows.inputs, rows.gold_names, strict=True):
        label, chances = said.get(at, (None, []))
        record = {
            "id": row_id,
            **source.as_json(),
            "gold": gold,
            "label": label,
            "confidence": chances[rows.split.classifier.choices(np.array(chances))] if chances else None,
        }
        records.append(record | {f"p_{name}": chances[n] if chances else None for n, name in enumerate(labels)})
    return with_own_columns(records, rows.split.dataset)


def dataset_of(step: Step, workspace: Workspace) -> Dataset:
    """The one whose ids the step's result names."""
    return (workspace.train if is_of_training_rows(step) and workspace.train else workspace.data).dataset


def is_of_training_rows(step: Step) -> bool:
    return "train" in ((step.result or {}).get("split"), step.args.get("split"))


def with_own_columns(records: Records, dataset: Dataset) -> Records:
    """For records that name rows. A column whose name is taken gets "data_" before it."""
    if not all("id" in record and record["id"] in dataset for record in records):
        return records
    own = {name: dataset.table.column(name) for name in filter(None, [dataset.columns.id]) if name != "id"}
    taken = {name for record in records for name in record}
    columns = {own_name(name, taken): cells for name, cells in (own | dataset.other_columns).items()}
    return [r | {name: cells[dataset.position(r["id"])] for name, cells in columns.items()} for r in records]


def own_name(column: str, taken: set[str]) -> str:
    return f"data_{column}" if column in taken else column


def typed(cells: pd.Series) -> Any:
    """A file's column as numbers, unless that would change a code such as 007."""
    numbers = pd.to_numeric(cells.where(cells != ""), errors="coerce")
    is_numeric = (numbers.notna() | (cells == "")).all() and numbers.notna().any()
    return numbers if is_numeric and not cells.str.match(r"0\d|\+|\d{16}").any() else cells
