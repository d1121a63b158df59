"""Writing a table as CSV, JSON Lines or Parquet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Literal, get_args

from explainer.core.errors import ExplainerError

Records = Sequence[Mapping[str, Any]]
Format = Literal["csv", "jsonl", "parquet"]
_FORMULA = re.compile(r"(?![+-]\d*\.?\d+(?:[eE][+-]?\d+)?\Z)'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
"""A plain number is none. Apostrophes before one count too, so that ours can be told from the text's own."""


def format_of(out: str | None, wanted: Format | None) -> Format:
    """By default that of the file's name, else CSV."""
    named = Path(out).suffix.lower().lstrip(".") if out else None
    format: Any = wanted or named or "csv"
    if format not in get_args(Format) or named not in (None, format):
        raise ExplainerError(f"The file's name must end in .{wanted or 'csv, .jsonl or .parquet'}.")
    return format


def table_bytes(records: Records, format: Format) -> bytes:
    write_table([records], format, file := io.BytesIO())
    return file.getvalue()


def write_table(parts: Iterable[Records], format: Format, file: BinaryIO) -> None:
    """One part is held at a time. The first has every column."""
    if format == "parquet":
        import pyarrow.parquet

        # A column that is empty in one part takes its type from the others.
        tables = [pyarrow.Table.from_pylist(list(part)) for part in parts]
        pyarrow.parquet.write_table(pyarrow.concat_tables(tables, promote_options="permissive"), file)
        return
    text, writer = io.TextIOWrapper(file, "utf-8-sig" if format == "csv" else "utf-8", newline=""), None
    for part in parts:
        if format == "jsonl":
            text.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in part)
            continue
        if writer is None:
            # Every cell is quoted, or a spreadsheet that splits at semicolons would find formulas inside one.
            writer = csv.DictWriter(text, list({name: 0 for record in part for name in record}), quoting=csv.QUOTE_ALL)
            writer.writerow({name: _as_text(name) for name in writer.fieldnames})
        writer.writerows({name: _as_text(value) for name, value in record.items()} for record in part)
    text.detach()


def _as_text(value: Any) -> Any:
    """A leading apostrophe tells a spreadsheet that a cell is no formula."""
    value = json.dumps(value, ensure_ascii=False) if isinstance(value, list | tuple) else value
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def is_our_csv(path: Path) -> bool:
    """Spreadsheets do not quote a plain header."""
    with path.open("rb") as file:
        return file.read(4) == '"'.encode("utf-8-sig")


def as_exported(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
