"""Writing a table as CSV, JSON Lines or Parquet."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

Format = Literal["csv", "jsonl", "parquet"]
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")


def table_bytes(records: Sequence[Mapping[str, Any]], format: Format) -> bytes:
    if format == "jsonl":
        return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()
    if format == "parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(list(records)), buffer := io.BytesIO())
        return buffer.getvalue()
    # Every cell is quoted, or a spreadsheet that splits at semicolons would find formulas inside one.
    writer = csv.DictWriter(text := io.StringIO(), list(records[0]), quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({name: _as_text(value) for name, value in record.items()} for record in records)
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: Any) -> Any:
    """A leading apostrophe tells a spreadsheet that a cell is no formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
