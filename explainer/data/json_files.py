"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from explainer.core import limits
from explainer.core.errors import ExplainerError
from explainer.data.encodings import opened
from explainer.data.fences import unfenced
from explainer.data.labelling_tools import plain_record, plain_records
from explainer.data.table import Table, cell, from_grid, from_records

_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', re.DOTALL)
_SPACE = re.compile(r"[\s\ufeff]*")
_SAMPLE_LINES = 20


def read_json(path: Path, encoding: str, known: set[str], split: str | None, part: int | None) -> Iterator[Table]:
    """Only a file with a record on each line is read a line at a time."""
    with opened(path, encoding) as file:
        if part and _has_a_record_a_line(file):
            file.seek(0)
            records = (record for number, line in enumerate(unfenced(file), 1) for record in _on_line(line, number))
            yield from from_records(plain_records(records), "JSON Lines", part)
            return
    limits.check("The file", path.stat().st_size, limits.FILE_BYTES, "bytes")
    with opened(path, encoding) as file:
        values = list(_values("".join(unfenced(file))))
    whole = values[0] if len(values) == 1 else None
    if len(values) != 1:
        yield from from_records(plain_records(values), "JSON Lines", part)
    elif isinstance(whole, dict) and "columns" in whole and "data" in whole:
        grid = ([cell(value) for value in row] for row in [whole["columns"], *whole["data"]])
        yield from from_grid(grid, known, "JSON", part)
    else:
        yield from from_records(plain_records(_records(whole, split)), "JSON", part)


def _has_a_record_a_line(file: TextIO) -> bool:
    lines = list(islice(filter(str.strip, file), _SAMPLE_LINES))
    whole = [line for line in lines if line[0] in '{"' and not isinstance(_on_line(line, 0)[0], ExplainerError)]
    return len(lines) > 1 and 2 * len(whole) >= len(lines)


def _on_line(line: str, number: int) -> list[Any]:
    try:
        return list(_values(line.rstrip(), number))
    except ExplainerError as error:
        return [error]


def _values(text: str, first_line: int = 1) -> Iterator[Any]:
    if text.count("[") + text.count("{") > limits.JSON_DEPTH:
        brackets = np.frombuffer(_NOT_BRACKETS.sub("", text).encode(), dtype=np.uint8)
        depth = np.where(np.isin(brackets, list(b"[{")), 1, -1).cumsum().max(initial=0)
        limits.check("The JSON nesting", int(depth), limits.JSON_DEPTH, "levels")
    decoder, at = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise ExplainerError(f"Line {first_line + error.lineno - 1} is not valid JSON: {error.msg}.") from error
        yield value


def _records(whole: Any, split: str | None) -> list[Any]:
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    if plain_record(whole) != whole:
        return [whole]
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
