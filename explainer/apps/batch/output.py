"""The file that `explainer run` writes, and the record beside it by which a killed run is taken up again."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from explainer.core.errors import ExplainerError, check_format
from explainer.core.resources import home
from explainer.core.text import listed
from explainer.store.cache import key_of
from explainer.store.files import write_whole

FORMAT = 1


@dataclass
class Output:
    file: BinaryIO
    beside: Path
    record: dict[str, Any]
    rows: int = 0
    failed: int = 0
    kept: int = 0
    kept_bytes: int = 0

    def write(self, line: Mapping[str, Any]) -> None:
        if self.rows == self.kept:
            # Only now, so that a run which fails to start leaves the file alone. The record comes second,
            # or a kill between the two would leave old rows under it.
            self.file.truncate(self.kept_bytes)
            write_whole(self.beside, json.dumps(self.record).encode())
        self.file.write(json.dumps(line, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")
        self.file.flush()
        self.rows, self.failed = self.rows + 1, self.failed + ("error" in line)


@contextmanager
def opened(out: Path, made_with: Mapping[str, object], total: int, ids: Iterable[object] | None) -> Iterator[Output]:
    """Placed after the rows that the same command finished, which must have these `ids`. Without `ids`, at the start.

    `made_with` is all that decides a row, by name.
    """
    # Hashed, since an option may hold a password.
    options = {name: key_of(value)[:16] for name, value in made_with.items()}
    try:
        with _locked(out), out.open("a+b") as file:
            output = Output(
                file, out.with_name(f"{out.name}.run"), {"format": FORMAT, "rows": total, "options": options}
            )
            if ids is not None and output.beside.exists():
                _resume(output, ids)
            yield output
    except Timeout as error:
        raise ExplainerError(f"Another run is writing {out}. Wait for it, or choose another --out.") from error
    except OSError as error:
        raise ExplainerError(f"{out} could not be written: {error.strerror}.") from error


@contextmanager
def _locked(out: Path) -> Iterator[None]:
    """The system frees the lock of a killed process. Where the data folder is read-only, the run goes unlocked."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(home() / "locks" / key_of(str(out.resolve()))[:16], blocking=False))
        except Timeout:
            raise
        except OSError:
            pass
        yield


def _resume(output: Output, ids: Iterable[object]) -> None:
    """A finished run with other options is replaced, and an unfinished one is not."""
    (earlier_rows, earlier), options = _earlier(output.beside), output.record["options"]
    if differing := sorted(name for name in {*earlier, *options} if earlier.get(name) != options.get(name)):
        if 0 < (rows := sum(1 for _ in _whole_lines(output.file))) < earlier_rows:
            raise ExplainerError(
                f"{output.beside.stem} holds {rows:,} of the {earlier_rows:,} rows of a run that differs in "
                f"{listed(differing)}. Finish it with its own command, choose another --out, "
                "or start again with --overwrite."
            )
        return
    for (line, size), row_id in zip(_whole_lines(output.file), ids, strict=False):
        if line.get("id") != row_id:
            raise ExplainerError(
                f"Line {output.rows + 1:,} of {output.beside.stem} is not the row that was written there. "
                "Choose another --out, or start again with --overwrite."
            )
        output.rows = output.kept = output.rows + 1
        output.failed += "error" in line
        output.kept_bytes += size


def _earlier(beside: Path) -> tuple[int, dict[str, str]]:
    try:
        record = json.loads(beside.read_bytes())
        check_format(beside, record["format"], FORMAT)
        return int(record["rows"]), dict(record["options"])
    except (ValueError, KeyError, TypeError) as error:
        raise ExplainerError(
            f"{beside} is damaged, so it cannot tell what made {beside.stem}. Start again with --overwrite."
        ) from error


def _whole_lines(file: BinaryIO) -> Iterator[tuple[dict[str, Any], int]]:
    """Each row and its size in bytes, up to one that a kill cut short."""
    file.seek(0)
    for raw in file:
        try:
            line = json.loads(raw)
        except ValueError:
            return
        if not raw.endswith(b"\n") or not isinstance(line, dict):
            return
        yield line, len(raw)
