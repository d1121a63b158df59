"""A table of strings, and finding one in a grid of cells as people save it."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from explainer import limits
from explainer.errors import ExplainerError
from explainer.text import name_key

HEADER_SEARCH = 30
LIST_SEPARATOR = ";"


@dataclass(frozen=True)
class Table:
    columns: dict[str, list[str]]
    format: str
    class_names: dict[str, list[str]] = field(default_factory=dict)
    """For columns of class numbers whose file also names the classes."""


def cell(value: Any) -> str:
    """Any file's value as a CSV would hold it."""
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list | tuple):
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
    usual = Counter(map(filled, rows[:200])).most_common(1)[0][0]
    named = [at for at, row in enumerate(top) if _names_a_column(row, rows, known)]
    if named:
        # One cell may be blank, as over the index that pandas writes.
        return next((at for at in named if filled(top[at]) >= min(usual, max(2, usual - 1))), named[0])
    at = next((at for at, row in enumerate(top) if filled(row) >= usual), 0)
    return None if _is_wordy(top[at]) else at


def from_grid(grid: Iterable[Sequence[str]], known: set[str], format: str) -> Table:
    """`known` holds the keys of names that the text column may have."""
    numbered = []
    size = 0
    for number, row in enumerate(grid, 1):
        size += len(row) + sum(map(len, row))
        limits.check("The table", size, limits.UNPACKED_BYTES, "characters")
        if any(value.strip() for value in row):
            numbered.append((number, row))
            limits.check("The table", len(numbered) - 1, limits.ROWS, "rows or more")
    if not numbered:
        raise ExplainerError("It holds no rows.")
    at = header_position([row for _, row in numbered[:200]], known)
    header = numbered[at][1] if at is not None else [""] * max(len(row) for _, row in numbered[:200])
    limits.check("The table", len(header), limits.COLUMNS, "columns")
    body = [(number, row) for number, row in numbered[0 if at is None else at + 1 :] if row != header]
    for number, row in body:
        if len(row) > len(header) and filled(row[len(header) :]):
            raise ExplainerError(
                f"Row {number} of the file has {len(row)} cells, but the header has {len(header)}. "
                "Put quotation marks around a text that holds the separator."
            )
    limits.check("The table", len(header) * len(body), limits.UNPACKED_BYTES // 8, "cells")
    columns: dict[str, list[str]] = {}
    for i, title in enumerate(header):
        values = [row[i] if i < len(row) else "" for _, row in body]
        name = " ".join(title.replace("\ufeff", "").split())
        if name or any(values):
            name = name or f"column {i + 1}"
            columns[f"{name} ({i + 1})" if name in columns else name] = values
    remark = ", no header" if at is None else f", header on row {numbered[at][0]}" if at else ""
    return Table(columns, format + remark)


def from_records(records: Iterable[Any], format: str) -> Table:
    """From objects, or from bare texts. Nested keys are joined with dots."""
    names: dict[str, str] = {}
    keys: dict[str, str] = {}
    rows: list[dict[str, str]] = []
    size = 0
    for number, record in enumerate(records, 1):
        if not isinstance(record, str | Mapping | None):
            raise ExplainerError(f"Record {number} is neither a text nor an object.")
        row = {}
        for name, value in _flat({"text": record} if isinstance(record, str) else record or {}):
            key = keys.get(name) or keys.setdefault(name, name_key(name))
            names.setdefault(key, name.strip())
            row[key] = cell(value)
        size += sum(map(len, row.values()))
        if filled(list(row.values())):
            rows.append(row)
        limits.check("The table", size, limits.UNPACKED_BYTES, "characters")
        limits.check("The table", len(rows), limits.ROWS, "rows or more")
        limits.check("The table", len(names), limits.COLUMNS, "columns")
    limits.check("The table", len(names) * len(rows), limits.UNPACKED_BYTES // 8, "cells")
    return Table({name: [row.get(key, "") for row in rows] for key, name in names.items()}, format)


def _flat(record: Mapping[str, Any], prefix: str = "") -> Iterable[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
