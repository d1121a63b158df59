"""From a file, a folder or a hub name to a Table."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from explainer.core import limits
from explainer.core.errors import ExplainerError, first_line
from explainer.core.text import name_key, quoted
from explainer.data.class_folders import PREFERRED_SPLITS, holds_classes, read_classes
from explainer.data.delimited import read_delimited
from explainer.data.encodings import encoding_of, opened
from explainer.data.fences import fence_warnings
from explainer.data.json_files import read_json
from explainer.data.line_files import read_lines
from explainer.data.table import HEADER_SEARCH, Table, cell, filled, from_grid, from_records

_LINE_SUFFIXES = (".txt", ".train", ".valid", ".test", ".ft")
SUFFIXES = (".csv", ".tsv", ".tab", ".md", *_LINE_SUFFIXES, ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx")


def read_table(source: str, known: set[str], split: str | None = None, encoding: str | None = None) -> Table:
    return next(read_tables(source, known, split, encoding, None), Table({}, "empty"))


def read_tables(
    source: str, known: set[str], split: str | None, encoding: str | None, part: int | None
) -> Iterator[Table]:
    """Tables of `part` rows, each read when it is asked for. The limits on size are for a table held whole."""
    path = Path(source).expanduser()
    try:
        if path.is_file():
            yield from _read_file(path, known, split, encoding, part)
            return
        is_hub_name = re.fullmatch(r"\w[\w.-]*(/[\w.-]+)?(:[\w.-]+)?", source)
        if not path.is_dir() and (path.suffix.lower() in SUFFIXES or not is_hub_name):
            raise ExplainerError("There is no such file.")
        if path.is_dir() and holds_classes(path):
            yield from read_classes(path, split, encoding, part)
        else:
            yield from _read_hugging_face(path, source, split, part)
    except ExplainerError as error:
        raise ExplainerError(f"{path.name or source} could not be loaded. {error}") from error
    except Exception as error:
        # Each format's library has its own errors for a damaged file.
        cause = first_line(error).replace(str(path), path.name)
        raise ExplainerError(f"{path.name or source} could not be loaded: {cause}") from error


def _read_file(
    path: Path, known: set[str], split: str | None, encoding: str | None, part: int | None
) -> Iterator[Table]:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise ExplainerError(f"Save it as one of: {', '.join(SUFFIXES)}.")
    if part is None:
        limits.check("The file", path.stat().st_size, limits.FILE_BYTES, "bytes")
    if suffix == ".parquet":
        return _read_parquet(path, part)
    if suffix == ".xlsx":
        return _read_workbook(path, known, split, part)
    used = encoding.lower() if encoding else encoding_of(path)
    if suffix in (".json", ".jsonl", ".ndjson"):
        tables = read_json(path, used, known, split, part)
    else:
        tables = (read_lines if suffix in _LINE_SUFFIXES else read_delimited)(path, used, known, part)
    guess = None if encoding or used.startswith(("utf", "ascii")) else used
    with opened(path, used) as file:
        outside = fence_warnings(file)
    return (replace(table, guessed_encoding=guess, warnings=[*table.warnings, *outside]) for table in tables)


def _read_parquet(path: Path, part: int | None) -> Iterator[Table]:
    import pyarrow.parquet

    with pyarrow.parquet.ParquetFile(path, buffer_size=2**20, pre_buffer=False) as file:
        if part is None:
            metadata = file.metadata
            limits.check("The table", metadata.num_rows, limits.ROWS, "rows")
            unpacked = sum(metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups))
            limits.check("The unpacked file", unpacked, limits.UNPACKED_BYTES, "bytes")
        names = {}
        if b"huggingface" in (file.schema_arrow.metadata or {}):
            import datasets

            names = _class_names(datasets.Features.from_arrow_schema(file.schema_arrow))
        records = (row for batch in file.iter_batches(512) for row in batch.to_pylist())
        yield from (replace(table, class_names=names) for table in from_records(records, "Parquet", part))


def _class_names(features: Any) -> dict[str, list[str]]:
    import datasets

    inner = {name: getattr(feature, "feature", feature) for name, feature in features.items()}
    return {name: feature.names for name, feature in inner.items() if isinstance(feature, datasets.ClassLabel)}


def _read_workbook(path: Path, known: set[str], sheet_name: str | None, part: int | None) -> Iterator[Table]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    with zipfile.ZipFile(path) as archive:
        unpacked = sum(entry.file_size for entry in archive.infolist())
    limits.check("The unpacked workbook", unpacked, limits.UNPACKED_BYTES, "bytes")
    workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
    try:
        if sheet_name and sheet_name not in workbook.sheetnames:
            raise ExplainerError(f"It has no sheet “{sheet_name}”, only: {', '.join(workbook.sheetnames)}.")

        def promise(sheet: Any) -> tuple[bool, bool, int]:
            sheet.reset_dimensions()
            top = [cell(value) for row in sheet.iter_rows(max_row=HEADER_SEARCH, values_only=True) for value in row]
            is_named = bool(known & set(map(name_key, top)))
            # Without a telling header, a cover has fewer cells than the data.
            return sheet.sheet_state == "visible" and any(top), is_named, 0 if is_named else filled(top)

        sheet = max([workbook[sheet_name]] if sheet_name else workbook.worksheets, key=promise)
        sheets = [] if sheet_name else workbook.worksheets
        others = quoted(own.title for own in sheets if own is not sheet and promise(own)[0])
        unread = [f"Only the sheet “{sheet.title}” was read, and not {others}. --split names another."] * bool(others)
        grid = ([unescape(cell(value)) for value in row] for row in sheet.iter_rows(values_only=True))
        yield from (replace(table, warnings=unread) for table in from_grid(grid, known, f"sheet “{sheet.title}”", part))
    finally:
        workbook.close()


def _read_hugging_face(path: Path, source: str, split: str | None, part: int | None) -> Iterator[Table]:
    import datasets

    if (path / "state.json").exists() or (path / "dataset_dict.json").exists():
        loaded = datasets.load_from_disk(str(path))
    elif path.is_dir():
        loaded = datasets.load_dataset(str(path))
    else:
        name, _, configuration = source.partition(":")
        loaded = datasets.load_dataset(name, configuration or None)
    format = "Hugging Face dataset"
    if isinstance(loaded, dict):
        split = split or next((name for name in PREFERRED_SPLITS if name in loaded), next(iter(loaded)))
        if split not in loaded:
            raise ExplainerError(f"It has no split “{split}”, only: {', '.join(loaded)}.")
        loaded, format = loaded[split], f"{format}, split “{split}”"
    if part is None:
        limits.check("The table", len(loaded), limits.ROWS, "rows")
    names = _class_names(loaded.features)
    records = (row for batch in loaded.with_format("arrow").iter(512) for row in batch.to_pylist())
    return (replace(table, class_names=names) for table in from_records(records, format, part))
