"""The file that `explainer run` writes, and the record beside it by which a killed run is taken up again."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from explainer.core.errors import ExplainerError, check_format
from explainer.core.text import listed
from explainer.store.cache import key_of
from explainer.store.files import write_whole, writing_whole

FORMAT = 1
_WHAT_IT_IS = {"the operation", "the data", "--model"}
ROW_SIGN = b'"seconds": '
# Stands in a mended file for a row that is still to be made.
_MISSING = b'{"id": null, "error": "This row was damaged, and has not been made again.", "seconds": 0.0}\n'


class Output:
    """Rows come in order: first those that failed or were damaged among the good ones, then the rest."""

    def __init__(self, out: Path, record: dict[str, Any]) -> None:
        self.path, self.beside, self.record = out, out.with_name(f"{out.name}.run"), record
        self.kept = self.made = self.failed = 0
        self.gaps: dict[int, bytes] = {}
        """By position, the lines to be made again, as they stand."""
        self.reached = self.reached_bytes = 0
        """How many rows, and bytes, there are up to the last good row."""
        self._unmended: list[int] = []
        self._file: BinaryIO | None = None

    @property
    def rows(self) -> int:
        return self.kept + self.made

    def wants(self, position: int) -> bool:
        return position >= self.reached or position in self.gaps

    def write(self, line: Mapping[str, Any]) -> None:
        raw = json.dumps(line, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"
        if not self.made:
            self._unmended = sorted(self.gaps, reverse=True)
        self.made, self.failed = self.made + 1, self.failed + ("error" in line)
        if self._unmended:
            self.gaps[self._unmended.pop()] = raw
            return
        if self._file is None:
            # Only now, so that a run which fails to start leaves the file alone. The record comes second,
            # or a kill between the two would leave old rows under it.
            self._mend()
            self._file = self.path.open("ab")
            self._file.truncate(self.reached_bytes)
            write_whole(self.beside, json.dumps(self.record).encode())
        self._file.write(raw)
        self._file.flush()

    def close(self) -> None:
        if self._file:
            self._file.close()
        elif self.made:
            self._mend()

    def _mend(self) -> None:
        if not self.gaps:
            return
        good = (raw for raw, line in _lines(self.path) if _is_good(line))
        with writing_whole(self.path) as file:
            file.writelines(self.gaps.get(position) or next(good) for position in range(self.reached))
            self.reached_bytes = file.tell()
            # Windows does not replace a file that is open.
            good.close()


@contextmanager
def opened(
    out: Path, made_with: Mapping[str, object], total: int, ids: Iterable[object] | None, overwrite: bool
) -> Iterator[Output]:
    """Keeps the rows that the same command finished, which must have these `ids`. Without `ids`, none.

    `made_with` is all that decides a row, by name.
    """
    # Hashed, since an option may hold a password.
    options = {name: key_of(value)[:16] for name, value in made_with.items()}
    output = Output(out, {"format": FORMAT, "rows": total, "options": options})
    try:
        if not overwrite and output.beside.exists() and out.exists():
            _resume(output, None if ids is None else iter(ids))
        try:
            yield output
        finally:
            output.close()
    except OSError as error:
        raise ExplainerError(f"{out} could not be written: {error.strerror}.") from error


def check_is_ours(out: Path) -> None:
    """Before any work. Only a file with our record beside it, and our fields in it, is replaced unasked."""
    if out.is_file() and out.stat().st_size:
        fields = next((line.keys() for _, line in _lines(out) if line), None)
        if not out.with_name(f"{out.name}.run").exists() or (fields and not fields & {"seconds", "seed"}):
            raise ExplainerError(
                f"{out} was not written by `explainer run`, and is left as it is. "
                "Choose another --out, or replace it with --overwrite."
            )


def _resume(output: Output, ids: Iterator[object] | None) -> None:
    (earlier_rows, earlier), options = _earlier(output.beside), output.record["options"]
    if differing := sorted(name for name in {*earlier, *options} if earlier.get(name) != options.get(name)):
        if not (rows := sum(raw.endswith(b"\n") for raw, _ in _lines(output.path))):
            return
        # After an upgrade the defaults differ too, and the same command makes its own rows again.
        if rows >= earlier_rows and "Explainer's version" in differing and not _WHAT_IT_IS & set(differing):
            return
        cause = "the operation" if "the operation" in differing else listed(differing)
        advice = "Finish it with its own command, choose" if rows < earlier_rows else "Choose"
        raise ExplainerError(
            f"{output.path.name} holds {rows:,} of the {earlier_rows:,} rows of a run that differs in {cause}. "
            f"{advice} another --out, or start again with --overwrite."
        )
    if ids is None:
        return
    passed, size = list[bytes](), 0
    for number, (raw, line) in enumerate(_lines(output.path), 1):
        size += len(raw)
        if not _is_good(line):
            passed.append(raw if line else _MISSING)
            continue
        # Damage can join or split lines, so the next good row is placed by its id.
        may_skip = bool(passed)
        while (row_id := next(ids, ids)) != line["id"]:
            if not may_skip or row_id is ids:
                raise ExplainerError(
                    f"Line {number:,} of {output.path.name} is not the row that was written there. "
                    "Choose another --out, or start again with --overwrite."
                )
            output.gaps[output.reached] = passed.pop(0) if passed else _MISSING
            output.reached += 1
        output.reached, output.kept, output.reached_bytes = output.reached + 1, output.kept + 1, size
        passed.clear()


def _earlier(beside: Path) -> tuple[int, dict[str, str]]:
    try:
        record = json.loads(beside.read_bytes())
        check_format(beside, record["format"], FORMAT)
        return int(record["rows"]), dict(record["options"])
    except (ValueError, KeyError, TypeError) as error:
        raise ExplainerError(
            f"{beside} is damaged, so it cannot tell what made {beside.stem}. Start again with --overwrite."
        ) from error


def _is_good(line: Mapping[str, Any]) -> bool:
    return "id" in line and "error" not in line


def _lines(path: Path) -> Iterator[tuple[bytes, dict[str, Any]]]:
    """Each line and its row, which is empty where the line is damaged or a kill cut it short."""
    with path.open("rb") as file:
        for raw in file:
            try:
                line = json.loads(raw)
            except ValueError:
                line = None
            yield raw, line if isinstance(line, dict) and raw.endswith(b"\n") else {}
