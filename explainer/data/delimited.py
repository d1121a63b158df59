"""CSV and its kin, whatever the separator."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from explainer import limits
from explainer.data.encodings import opened
from explainer.data.table import Table, from_grid, header_position
from explainer.errors import ExplainerError
from explainer.text import name_key

_SEPARATORS = {",": "commas", "\t": "tabs", ";": "semicolons", "|": "bars"}
SAMPLE_CHARACTERS = 2**20
_SAMPLE_ROWS = 200
# No text holds this, so a file of one column keeps its commas.
_NO_SEPARATOR = "\x1f"


def read_delimited(path: Path, encoding: str, known: set[str], part: int | None) -> Iterator[Table]:
    csv.field_size_limit(limits.FILE_BYTES)
    with opened(path, encoding) as file:
        start = file.read(SAMPLE_CHARACTERS)
    hint = re.match(r'"?sep=([,;|\t])"?[,;|\t]*\r?\n', start)
    separator = hint[1] if hint else max([*_SEPARATORS, _NO_SEPARATOR], key=lambda mark: _fit(start, mark, known))
    format = f"separated by {_SEPARATORS[separator]}" if separator in _SEPARATORS else "one column"

    def tables(quoted: bool) -> Iterator[Table]:
        with opened(path, encoding) as file:
            rows = _rows(islice(file, bool(hint), None), separator, quoted)
            yield from from_grid(rows, known, f"{format}, {encoding}", part)

    # Many TSV files, GLUE's among them, treat quotation marks as ordinary characters.
    quoted = separator not in ("\t", _NO_SEPARATOR)
    if not quoted:
        with suppress(ExplainerError):
            quoted = not any(table.faults for table in tables(True))
    return tables(quoted)


def has_header(text: str, known: set[str]) -> bool:
    """Whether a .txt file is a table, as spreadsheets save one, rather than a text a line."""
    return any(_fit(text, separator, known)[:2] == (True, True) for separator in _SEPARATORS)


def _rows(lines: Iterable[str], separator: str, quoted: bool, strict: bool = True) -> Iterator[list[str]]:
    reader = csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )
    line = 1
    try:
        for row in reader:
            line = reader.line_num + 1
            yield row
    except csv.Error as error:
        raise ExplainerError(
            f"The row that starts on line {line} has an unmatched quotation mark ({error})."
        ) from error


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
