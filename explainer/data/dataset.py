"""An immutable table of inputs with stable ids."""

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from pathlib import Path

from explainer import limits
from explainer.data.columns import Columns, detect, known_names
from explainer.data.readers import read_table
from explainer.data.table import Table, whole_number
from explainer.errors import ExplainerError
from explainer.results import RowId
from explainer.settings import Settings
from explainer.text import Input


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    table: Table
    columns: Columns
    ids: Sequence[RowId]
    inputs: Sequence[Input]
    warnings: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {str(row_id): at for at, row_id in enumerate(self.ids)}

    def __contains__(self, row_id: object) -> bool:
        return str(row_id) in self._positions

    def position(self, row_id: RowId) -> int:
        if not self.ids:
            raise ExplainerError(f"There is no row {row_id}: no data is loaded.")
        if row_id not in self:
            raise ExplainerError(
                f"There is no row {row_id}. The {len(self):,} rows start at id {self.ids[0]} and end at {self.ids[-1]}."
            )
        return self._positions[str(row_id)]

    @cached_property
    def usable(self) -> list[int]:
        """The positions of the rows whose text can be classified."""
        return [
            at
            for at, source in enumerate(self.inputs)
            if all(source[f].strip() and len(source[f]) <= limits.TEXT_CHARACTERS for f in source.fields)
        ]

    @property
    def other_columns(self) -> dict[str, list[str]]:
        used = (self.columns.text, self.columns.pair, self.columns.label, self.columns.id)
        return {name: values for name, values in self.table.columns.items() if name not in used}

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for row in zip(self.ids, self.inputs, strict=True):
            digest.update(repr(row).encode())
        return digest.hexdigest()[:16]


NO_DATA = Dataset("no data", Table({}, "none"), Columns("text", None, None, None), [], [])


def load_dataset(source: str | os.PathLike[str], settings: Settings, split: str | None = None) -> Dataset:
    name = Path(source).name if Path(source).exists() else os.fspath(source)
    table = read_table(os.fspath(source), known_names(settings), split, settings.encoding)
    if not any(table.columns.values()):
        raise ExplainerError(f"{name} holds no rows.")
    try:
        columns = detect(table, settings)
    except ExplainerError as error:
        raise ExplainerError(f"{name}: {error}") from error
    table = _without_remarks(table, columns)
    texts = [_tidy(text) for text in table.columns[columns.text]]
    pairs = [_tidy(text) for text in table.columns[columns.pair]] if columns.pair else [None] * len(texts)
    inputs = [Input(text, pair) for text, pair in zip(texts, pairs, strict=True)]
    if columns.id is None:
        return Dataset(name, table, columns, range(len(texts)), inputs)
    ids = [whole_number(value.strip()) for value in table.columns[columns.id]]
    if len(set(ids)) == len(ids) and all(ids):
        are_numbers = all(re.fullmatch(r"0|[1-9][0-9]{0,14}", value) for value in ids)
        return Dataset(name, table, columns, [int(value) for value in ids] if are_numbers else ids, inputs)
    problem = f"The column “{columns.id}” has repeated or empty values"
    if settings.id_column:
        raise ExplainerError(f"{name}: {problem}, so it cannot give the ids.")
    columns = Columns(columns.text, columns.pair, columns.label, None)
    return Dataset(name, table, columns, range(len(texts)), inputs, [f"{problem}, so rows are numbered from 0."])


def _without_remarks(table: Table, columns: Columns) -> Table:
    """A line of units or totals has no text, and no number where the other rows have their ids."""
    if columns.id is None:
        return table
    rows = [
        (bool(text.strip()), row_id.strip())
        for text, row_id in zip(table.columns[columns.text], table.columns[columns.id], strict=True)
    ]
    numbered = [whole_number(row_id).isdecimal() for _, row_id in rows]
    if not all(is_number for is_number, (has_text, _) in zip(numbered, rows, strict=True) if has_text) or all(numbered):
        return table
    return (
        replace(table, columns={name: list(compress(cells, numbered)) for name, cells in table.columns.items()})
        if any(numbered)
        else table
    )


def _tidy(text: str) -> str:
    """Line ends as on any system. JSON can hold half of an emoji, which no tokenizer accepts."""
    whole = text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return whole.replace("\r\n", "\n").strip()
