"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from explainer import limits
from explainer.data.table import Table, cell, from_grid, from_records
from explainer.errors import ExplainerError

_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', re.DOTALL)
_SPACE = re.compile(r"[\s\ufeff]*")


def read_json(text: str, known: set[str], split: str | None) -> Table:
    brackets = np.frombuffer(_NOT_BRACKETS.sub("", text).encode(), dtype=np.uint8)
    depth = np.where(np.isin(brackets, list(b"[{")), 1, -1).cumsum().max(initial=0)
    limits.check("The JSON nesting", int(depth), limits.JSON_DEPTH, "levels")
    values = list(_values(text))
    if len(values) != 1:
        return from_records(values, "JSON Lines")
    whole = values[0]
    if isinstance(whole, dict) and "columns" in whole and "data" in whole:
        return from_grid(([cell(value) for value in row] for row in [whole["columns"], *whole["data"]]), known, "JSON")
    return from_records(_records(whole, split), "JSON")


def _values(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise ExplainerError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from error
        yield value


def _records(whole: Any, split: str | None) -> list[Any]:
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    parts = {name: value for name, value in whole.items() if _holds_objects(value)}
    if split in parts or len(parts) == 1:
        return parts.get(split) or next(iter(parts.values()))
    if parts:
        raise ExplainerError(f"It holds several lists of rows: {', '.join(parts)}. Choose one with --split.")
    values = list(whole.values())
    if values and all(isinstance(value, list) for value in values):
        if len(set(map(len, values))) > 1:
            raise ExplainerError("Its columns have different lengths.")
        return [dict(zip(whole, row, strict=True)) for row in zip(*values, strict=True)]
    if values and all(isinstance(value, dict) for value in values):
        if all(key.isdecimal() for key in values[0]):
            # Columns that map row numbers to values, as pandas writes by default.
            return [{name: column.get(key) for name, column in whole.items()} for key in values[0]]
        return [{"id": key} | record for key, record in whole.items()]
    return [whole]


def _holds_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
