"""A table of strings, and finding one in a grid of cells as people save it."""

import hashlib
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import numpy as np

from explainer.core import limits
from explainer.core.errors import ExplainerError
from explainer.core.text import name_key

HEADER_SEARCH = 30
LIST_SEPARATOR = ";"
_TOP_ROWS = 200


@dataclass(frozen=True)
class Table:
    columns: dict[str, list[str]]
    format: str
    class_names: dict[str, list[str]] = field(default_factory=dict)
    """For columns of class numbers whose file also names the classes."""
    faults: dict[int, str] = field(default_factory=dict)
    """By position, why a row could not be read. Only a file read in parts gets past such a row."""
    guessed_encoding: str | None = None
    """Set where it is no kind of Unicode, and so may be wrong."""
    warnings: Sequence[str] = ()
    """Of what the file holds besides these rows."""

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def column(self, name: str) -> list[str]:
        """Blank, where this part of a file never fills it."""
        return self.columns.get(name) or [""] * len(self)

    def fingerprint(self) -> str:
        digest = hashlib.sha256(ascii(self.faults).encode())
        for name, cells in self.columns.items():
            for value in chain([name], cells):
                digest.update(value.encode(errors="surrogatepass") + b"\xff")
        return digest.hexdigest()


class Unreadable(list[str]):
    """In a grid, a row that could not be split into cells. Its one cell says why."""


def cell(value: Any) -> str:
    """Any file's value as a CSV would hold it."""
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, list | tuple | np.ndarray):
        return LIST_SEPARATOR.join(map(cell, value))
    return str(value)


def whole_number(value: str) -> str:
    """Spreadsheets turn 1 into 1.0."""
    return re.sub(r"^(-?[0-9]+)[.,]0+$", r"\1", value)


def filled(row: Sequence[str]) -> int:
    return sum(bool(value.strip()) for value in row)


def _is_wordy(row: Sequence[str]) -> bool:
    return any(len(value.split()) > 4 for value in row)


def _names_a_column(row: Sequence[str], rows: Sequence[Sequence[str]], known: set[str]) -> bool:
    """A class may be called "review" too, but then its row holds a text, or it recurs in its column."""
    if row is not rows[0] and _is_wordy(row):
        return False
    others = [other for other in rows if other != row]
    places = [(at, key) for at, key in enumerate(map(name_key, row)) if key in known]
    return any(row is rows[0] or all(name_key(o[at]) != key for o in others if at < len(o)) for at, key in places)


def header_position(rows: Sequence[Sequence[str]], known: set[str]) -> int | None:
    """Where the header is among the first rows, past any title. None when the data starts without one."""
    top = rows[:HEADER_SEARCH]
    usual = Counter(map(filled, rows[:_TOP_ROWS])).most_common(1)[0][0]
    named = [at for at, row in enumerate(top) if _names_a_column(row, rows, known)]
    if named:
        # One cell may be blank, as over the index that pandas writes.
        return next((at for at in named if filled(top[at]) >= min(usual, max(2, usual - 1))), named[0])
    at = next((at for at, row in enumerate(top) if filled(row) >= usual), 0)
    return None if _is_data(top[at], rows) else at


def _is_data(row: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """A column's name is short, is no number, and does not come again in its column."""
    if list(row) == [str(at) for at in range(len(row))]:
        return False
    others = [other for other in rows if other != row]
    cells = [(at, value.strip()) for at, value in enumerate(row) if value.strip()]
    recurs = any(at < len(other) and other[at].strip() == value for at, value in cells for other in others)
    is_sentence = len(cells) == 1 and " " in cells[0][1] and len(rows[0]) == 1
    return _is_wordy(row) or recurs or is_sentence or any(re.fullmatch(r"-?[0-9]{1,3}", value) for _, value in cells)


def from_grid(grid: Iterable[Sequence[str]], known: set[str], format: str, part: int | None) -> Iterator[Table]:
    """One table, or several of `part` rows each. `known` holds the keys of names that the text column may have."""
    numbered = _filled_rows(grid, is_held=part is None)
    top = list(islice(numbered, _TOP_ROWS))
    if not top:
        raise ExplainerError("It holds no rows.")
    at = header_position([row for _, row in top], known)
    header = top[at][1] if at is not None else [""] * max(len(row) for _, row in top)
    limits.check("The table", len(header), limits.COLUMNS, "columns")
    format += ", no header" if at is None else f", header on row {top[at][0]}" if at else ""
    rest = ((number, row) for number, row in chain(top[0 if at is None else at + 1 :], numbered) if row != header)
    while body := list(islice(rest, part)):
        faults = {at: fault for at, (number, row) in enumerate(body) if (fault := _fault(number, row, len(header)))}
        if faults and part is None:
            raise ExplainerError(faults[min(faults)])
        yield Table(
            _columns(header, [[] if isinstance(row, Unreadable) else row for _, row in body]), format, faults=faults
        )


def _fault(number: int, row: Sequence[str], width: int) -> str | None:
    if isinstance(row, Unreadable):
        return row[0]
    if len(row) <= width or not filled(row[width:]):
        return None
    advice = "Put quotation marks around a text that holds the separator."
    return f"Row {number} of the file has {len(row)} cells, but the header has {width}. {advice}"


def _filled_rows(grid: Iterable[Sequence[str]], is_held: bool) -> Iterator[tuple[int, Sequence[str]]]:
    size = count = 0
    for number, row in enumerate(grid, 1):
        is_filled = any(value.strip() for value in row)
        if is_held:
            size, count = size + len(row) + sum(map(len, row)), count + is_filled
            limits.check("The table", size, limits.UNPACKED_BYTES, "characters")
            limits.check("The table", count - 1, limits.ROWS, "rows or more")
        if is_filled:
            yield number, row


def _columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> dict[str, list[str]]:
    limits.check("The table", len(header) * len(rows), limits.UNPACKED_BYTES // 8, "cells")
    columns: dict[str, list[str]] = {}
    for i, title in enumerate(header):
        values = [row[i] if i < len(row) else "" for row in rows]
        name = " ".join(title.replace("\ufeff", "").split())
        if name or any(values):
            name = name or f"column {i + 1}"
            columns[f"{name} ({i + 1})" if name in columns else name] = values
    return columns


def from_records(records: Iterable[Any], format: str, part: int | None) -> Iterator[Table]:
    """From objects or bare texts, with an error in place of one that could not be read. Nested keys join with dots."""
    names: dict[str, str] = {}
    keys: dict[str, str] = {}
    rows: list[dict[str, str]] = []
    faults: dict[int, str] = {}
    size = 0

    def table() -> Table:
        limits.check("The table", len(names) * len(rows), limits.UNPACKED_BYTES // 8, "cells")
        return Table({name: [row.get(key, "") for row in rows] for key, name in names.items()}, format, faults=faults)

    for number, record in enumerate(records, 1):
        if not isinstance(record, str | Mapping | None):
            is_error = isinstance(record, ExplainerError)
            faults[len(rows)] = str(record) if is_error else f"Record {number} is neither a text nor an object."
            if part is None:
                raise ExplainerError(faults[len(rows)])
            record = None
        row = {}
        for name, value in _flat({"text": record} if isinstance(record, str) else record or {}):
            key = keys.get(name) or keys.setdefault(name, name_key(name))
            names.setdefault(key, name.strip())
            row[key] = cell(value)
        size += sum(map(len, row.values()))
        if filled(list(row.values())) or len(rows) in faults:
            rows.append(row)
        limits.check("The table", size, limits.UNPACKED_BYTES, "characters")
        limits.check("The table", len(rows), limits.ROWS, "rows or more")
        limits.check("The table", len(names), limits.COLUMNS, "columns")
        if len(rows) == part:
            yield table()
            rows, faults, size = [], {}, 0
    if rows:
        yield table()


def _flat(record: Mapping[str, Any], prefix: str = "") -> Iterable[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
