"""An immutable table of inputs with stable ids."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from explainer.core import limits
from explainer.core.blocks import RowId
from explainer.core.errors import ExplainerError
from explainer.core.text import Input
from explainer.data.columns import Columns
from explainer.data.table import Table

_CODE = re.compile(r"(?=.*\d)(?=.*[a-zA-Z])[\w-]+")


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

    def __getitem__(self, rows: slice) -> "Dataset":
        start, stop, _ = rows.indices(len(self))
        faults = {at - start: fault for at, fault in self.table.faults.items() if start <= at < stop}
        table = replace(self.table, columns={name: cells[rows] for name, cells in self.table.columns.items()})
        return replace(self, table=replace(table, faults=faults), ids=self.ids[rows], inputs=self.inputs[rows])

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
    def code_columns(self) -> dict[str, list[str]]:
        """Those that give each row a code of its own, such as NW-2061, without being the ids."""
        return {
            name: cells
            for name, cells in self.other_columns.items()
            if len(cells) > 1 and all(map(_CODE.fullmatch, cells)) and len(set(cells)) == len(cells)
        }

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for row in zip(self.ids, self.inputs, strict=True):
            digest.update(repr(row).encode())
        return digest.hexdigest()[:16]


NO_DATA = Dataset("no data", Table({}, "none"), Columns("text", None, None, None), [], [])
