"""CSV and its kin, whatever the separator."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from explainer.core import limits
from explainer.core.errors import ExplainerError
from explainer.core.text import name_key
from explainer.data.encodings import opened
from explainer.data.fences import unfenced
from explainer.data.table import Table, Unreadable, from_grid, header_position
from explainer.data.writers import as_exported, is_our_csv

_SEPARATORS = {",": "commas", "\t": "tabs", ";": "semicolons", "|": "bars"}
SAMPLE_CHARACTERS = 2**20
_SAMPLE_ROWS = 200
_MOST_CLASSES = 1_000
# No text holds this, so a file of one column keeps its commas.
_NO_SEPARATOR = "\x1f"
_JOINED = (
    "Quotation marks join several lines of the file into one text, though each line could be a row. "
    "If they are meant as rows, save the file again from a spreadsheet, or as TSV."
)


def read_delimited(path: Path, encoding: str, known: set[str], part: int | None) -> Iterator[Table]:
    csv.field_size_limit(limits.FILE_BYTES)
    with opened(path, encoding) as file:
        start = "".join(unfenced(file.readlines(SAMPLE_CHARACTERS)))
    hint = re.match(r'"?sep=([,;|\t])"?[,;|\t]*\r?\n', start)
    separator = hint[1] if hint else max([*_SEPARATORS, _NO_SEPARATOR], key=lambda mark: _fit(start, mark, known))
    format = f"separated by {_SEPARATORS[separator]}" if separator in _SEPARATORS else "one column"

    is_ours = is_our_csv(path)

    def tables(quoted: bool) -> Iterator[Table]:
        with opened(path, encoding) as file:
            rows = _rows(islice(unfenced(file), bool(hint), None), separator, quoted, goes_on=part is not None)
            rows = ([*map(as_exported, row)] if type(row) is list else row for row in rows) if is_ours else rows
            yield from from_grid(rows, known, f"{format}, {encoding}", part)

    def faults(quoted: bool) -> float:
        try:
            return sum(len(table.faults) for table in tables(quoted))
        except ExplainerError:
            return math.inf

    if separator != _NO_SEPARATOR and _has_stray_marks(path, encoding, separator):
        # CSV has a standard, which no guess overrules.
        if separator == "\t" or faults(True):
            return tables(False)
        return (replace(table, warnings=[_JOINED]) for table in tables(True))
    if separator not in ("\t", _NO_SEPARATOR):
        return tables(True)
    # Many TSV files, GLUE's among them, treat quotation marks as ordinary characters.
    when_quoted = faults(True)
    return tables(when_quoted == 0 or (when_quoted < math.inf and when_quoted <= faults(False)))


def _has_stray_marks(path: Path, encoding: str, separator: str) -> bool:
    """Whether every line is a whole row by itself, though quotation marks would join some of them into one."""
    with opened(path, encoding) as file:
        width, odd_lines, columns = 0, 0, list[set[str]]()
        for line in filter(str.strip, unfenced(file)):
            cells = line.split(separator)
            if len(cells) != (width := width or len(cells)) or width < 2:
                return False
            odd_lines += line.count('"') % 2 == 1
            columns = columns or [set() for _ in cells]
            for seen, value in zip(columns, cells, strict=True):
                if len(seen) <= _MOST_CLASSES:
                    seen.add(value.strip())
    # A text of several lines may happen to have a comma on each, but then no column is free of its pieces.
    return odd_lines > 1 and any(
        len(seen) <= _MOST_CLASSES and not any('"' in value for value in seen) for seen in columns
    )


def is_table(text: str, known: set[str]) -> bool:
    """Whether a .txt file has a header, or the same tabs on each line, rather than a text a line."""
    tabs = Counter(line.strip().count("\t") for line in text.splitlines()[:_SAMPLE_ROWS] if line.strip())
    is_tabbed = any(count and 2 * lines > tabs.total() for count, lines in tabs.items())
    return is_tabbed or any(_fit(text, separator, known)[:2] == (True, True) for separator in _SEPARATORS)


def _rows(
    lines: Iterable[str], separator: str, quoted: bool, strict: bool = True, goes_on: bool = False
) -> Iterator[list[str]]:
    reader = csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )
    while True:
        line = reader.line_num + 1
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            fault = f"The row that starts on line {line} has an unmatched quotation mark ({error})."
            # A mark that stays open past its line has swallowed other rows, so there is no safe place to go on from.
            if reader.line_num > line or not goes_on:
                raise ExplainerError(fault) from error
            yield Unreadable([fault])


def _fit(text: str, separator: str, known: set[str]) -> tuple[bool, bool, float]:
    """Whether a known name is in the header, whether there are several columns, and the share of rows that fit."""
    rows: list[list[str]] = []
    with suppress(ExplainerError):
        for row in _rows(io.StringIO(text, newline=""), separator, True, strict=False):
            if any(value.strip() for value in row):
                rows.append(row)
            if len(rows) == _SAMPLE_ROWS:
                break
    if not rows:
        return False, False, 0.0
    at = header_position(rows, known) or 0
    header = rows[at]
    is_named = bool(known & set(map(name_key, header)))
    share = sum(len(row) == len(header) for row in rows[at:]) / len(rows)
    return is_named, len(header) > 1 and (is_named or share > 0.8), share
