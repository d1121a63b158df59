"""From a source's tables to a dataset, whole or in parts. Both ways give each row the same id."""

import hashlib
import os
import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd

from explainer.core import limits, progress
from explainer.core.blocks import RowId
from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input, counted, name_key
from explainer.data.columns import Columns, detect, known_names
from explainer.data.dataset import Dataset
from explainer.data.formats import read_tables
from explainer.data.table import Table, cell, whole_number

PART_ROWS = 1_024
_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,14}")


def load_dataset(source: str | os.PathLike[str], settings: Settings, split: str | None = None) -> Dataset:
    tables = list(read_tables(os.fspath(source), known_names(settings), split, settings.encoding, None))
    return next(Parts(_name(source), lambda: tables, settings).read())


def stream_dataset(source: str | os.PathLike[str], settings: Settings, split: str | None = None) -> "Parts":
    def tables() -> Iterator[Table]:
        return read_tables(os.fspath(source), known_names(settings), split, settings.encoding, PART_ROWS)

    return Parts(_name(source), tables, settings)


def _name(source: str | os.PathLike[str]) -> str:
    return Path(source).name if Path(source).exists() else os.fspath(source)


@dataclass
class _Ids:
    """What an id column holds, in eight bytes a row."""

    numbered: array = field(default_factory=lambda: array("q"))
    others: array = field(default_factory=lambda: array("q"))
    are_plain: bool = True
    has_blank: bool = False
    names_a_text: bool = False
    """Whether a row with a text has no number for its id."""

    def add(self, row_id: str, text: str) -> None:
        if row_id.isdecimal():
            self.numbered.append(hash(row_id))
            self.are_plain &= bool(_PLAIN_NUMBER.fullmatch(row_id))
        else:
            self.others.append(hash(row_id))
            self.has_blank |= not row_id
            self.names_a_text |= bool(text.strip())

    @property
    def mark_remarks(self) -> bool:
        """A line of units or totals has no text, and no number where the other rows have their ids."""
        return bool(self.numbered and self.others) and not self.names_a_text

    @property
    def are_usable(self) -> bool:
        hashes = np.sort(self.numbered if self.mark_remarks else self.numbered + self.others)
        return (self.mark_remarks or not self.has_blank) and not (hashes[1:] == hashes[:-1]).any()


class Parts:
    """Reads its source once to count the rows and check their ids, and again for each `read`."""

    def __init__(self, name: str, tables: Callable[[], Iterable[Table]], settings: Settings) -> None:
        self._name, self._tables = name, tables
        self._warnings: list[str] = []
        self.total, ids, digest = 0, _Ids(), hashlib.sha256()
        for table in tables():
            progress.report("Reading the data")
            if not self.total:
                self._columns = self._detected(table, settings)
                self._warnings += table.warnings
            self.total += len(table)
            digest.update(table.fingerprint().encode())
            if self._columns.id:
                for at, row in enumerate(zip(self._id_cells(table), table.column(self._columns.text), strict=True)):
                    if at not in table.faults:
                        ids.add(*row)
        if not self.total:
            raise ExplainerError(f"{name} holds no rows.")
        self.fingerprint = digest.hexdigest()[:16]
        self._has_remarks, self._id_column = ids.mark_remarks, self._columns.id
        self.total -= len(ids.others) * self._has_remarks
        if self._has_remarks:
            left = counted(len(ids.others), "line")
            self._warnings.append(f"Not read as rows: {left} with no text and no number for an id, as a total has.")
        self._are_numbers = ids.are_plain and (self._has_remarks or not ids.others)
        if not ids.are_usable:
            problem = f"The column “{self._columns.id}” has repeated or empty values"
            if settings.id_column:
                raise ExplainerError(f"{name}: {problem}, so it cannot give the ids.")
            self._columns = replace(self._columns, id=None)
            self._warnings.append(f"{problem}, so rows are numbered from 0.")

    def _detected(self, table: Table, settings: Settings) -> Columns:
        try:
            return detect(table, settings)
        except ExplainerError as error:
            raise ExplainerError(f"{self._name}: {error}") from error

    def _id_cells(self, table: Table, column: str | None = None) -> list[str]:
        return [whole_number(value.strip()) for value in table.column(column or self._columns.id or "")]

    def read(self) -> Iterator[Dataset]:
        columns, start = self._columns, 0
        for table in self._tables():
            table = self._without_remarks(table) if self._has_remarks else table
            named = filter(None, (columns.text, columns.pair, columns.label, columns.id))
            table = replace(table, columns=table.columns | {name: table.column(name) for name in named})
            texts = map(_tidy, table.columns[columns.text])
            pairs = map(_tidy, table.columns[columns.pair]) if columns.pair else [None] * len(table)
            inputs = [Input(text, pair) for text, pair in zip(texts, pairs, strict=True)]
            ids = list(map(self._typed, self._id_cells(table))) if columns.id else range(start, start + len(table))
            start += len(table)
            yield Dataset(self._name, table, columns, ids, inputs, self._warnings)

    def _typed(self, row_id: str) -> RowId:
        return int(row_id) if self._are_numbers and _PLAIN_NUMBER.fullmatch(row_id) else row_id

    def _without_remarks(self, table: Table) -> Table:
        kept = [
            cell.isdecimal() or at in table.faults for at, cell in enumerate(self._id_cells(table, self._id_column))
        ]
        faults = {sum(kept[:at]): fault for at, fault in table.faults.items()}
        return replace(
            table, columns={n: list(compress(cells, kept)) for n, cells in table.columns.items()}, faults=faults
        )


def _tidy(text: str) -> str:
    """Line ends as on any system. JSON can hold half of an emoji, which no tokenizer accepts."""
    whole = text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return whole.replace("\r\n", "\n").strip()


def frame_dataset(frame: pd.DataFrame, settings: Settings) -> Dataset:
    """From a pandas DataFrame. Its index gives the ids, unless a column does."""
    limits.check("The DataFrame", len(frame), limits.ROWS, "rows")
    if frame.columns.duplicated().any():
        raise ExplainerError(f"The DataFrame has two columns called “{frame.columns[frame.columns.duplicated()][0]}”.")
    cells = frame.astype(object).where(frame.notna(), None)
    columns = {str(name): [cell(value) for value in cells[name].tolist()] for name in frame.columns}
    has_ids = settings.id_column in columns or "id" in map(name_key, columns)
    if not has_ids and (frame.index.name or frame.index.tolist() != list(range(len(frame)))):
        name = str(frame.index.name) if frame.index.name and frame.index.name not in columns else "id"
        columns = {name: [cell(value) for value in frame.index.tolist()]} | columns
        settings = replace(settings, id_column=settings.id_column or (name if frame.index.is_unique else None))
    return next(Parts("a DataFrame", lambda: [Table(columns, "pandas")], settings).read())
