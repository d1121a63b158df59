"""The file that `explainer run` writes, and the record beside it by which a killed run is taken up again."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from explainer.errors import ExplainerError
from explainer.resources import home
from explainer.settings import Settings
from explainer.store.cache import key_of
from explainer.store.files import write_whole
from explainer.text import listed

FORMAT = 1


@dataclass
class Output:
    file: BinaryIO
    rows: int = 0
    failed: int = 0
    kept: int = 0

    def write(self, line: Mapping[str, Any]) -> None:
        self.file.write(json.dumps(line, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")
        self.file.flush()
        self.rows, self.failed = self.rows + 1, self.failed + ("error" in line)


def refuse_to_overwrite(out: Path, settings: Settings, *others: Path) -> None:
    inputs = [Path(path).expanduser() for path in (settings.data, settings.train, *others) if path]
    if any(path.exists() and out.exists() and path.samefile(out) for path in inputs):
        raise ExplainerError(f"--out would overwrite the data in {out}. Choose another file.")


@contextmanager
def opened(out: Path, made_with: Mapping[str, object], total: int, *, overwrite: bool) -> Iterator[Output]:
    """Placed after the rows that the same command has finished. `made_with` is all that decides a row, by name."""
    # Hashed, since an option may hold a password.
    record = {
        "format": FORMAT,
        "rows": total,
        "options": {name: key_of(value)[:16] for name, value in made_with.items()},
    }
    beside = out.with_name(f"{out.name}.run")
    try:
        with _locked(out), out.open("a+b") as file:
            output = Output(file)
            end = 0 if overwrite else _resume(output, beside, record)
            # Emptied first: a kill between the two steps must not leave old rows under the new record.
            file.truncate(end)
            write_whole(beside, json.dumps(record).encode())
            yield output
    except Timeout as error:
        raise ExplainerError(f"Another run is writing {out}. Wait for it, or choose another --out.") from error
    except OSError as error:
        raise ExplainerError(f"{out} could not be written: {error.strerror}.") from error


def _locked(out: Path) -> FileLock:
    """The system frees the lock of a killed process."""
    return FileLock(home() / "locks" / key_of(str(out.resolve()))[:16], blocking=False)


def _resume(output: Output, beside: Path, record: dict[str, Any]) -> int:
    """Count the rows to keep, and return where they end. A finished run, or another program's file, is replaced."""
    if not beside.exists():
        return 0
    earlier_rows, earlier = _earlier(beside)
    rows, failed, end = _whole_lines(output.file, earlier_rows)
    differing = sorted(
        name for name in {*earlier, *record["options"]} if earlier.get(name) != record["options"].get(name)
    )
    if not differing:
        output.rows, output.failed, output.kept = rows, failed, rows
        return end
    if 0 < rows < earlier_rows:
        raise ExplainerError(
            f"{beside.stem} holds {rows:,} of the {earlier_rows:,} rows of a run that differs in {listed(differing)}. "
            "Finish it with its own command, choose another --out, or start again with --overwrite."
        )
    return 0


def _earlier(beside: Path) -> tuple[int, dict[str, str]]:
    try:
        record = json.loads(beside.read_bytes())
        if record["format"] > FORMAT:
            raise ExplainerError(f"{beside} has format {record['format']}, from a newer Explainer. Upgrade to go on.")
        return int(record["rows"]), dict(record["options"])
    except (ValueError, KeyError, TypeError) as error:
        raise ExplainerError(
            f"{beside} is damaged, so it cannot tell what made {beside.stem}. Start again with --overwrite."
        ) from error


def _whole_lines(file: BinaryIO, most: int) -> tuple[int, int, int]:
    """How many rows there are before one that a kill cut short, how many hold an error, and where they end."""
    file.seek(0)
    rows = failed = end = 0
    for raw in file:
        try:
            line = json.loads(raw)
        except ValueError:
            break
        if rows == most or not raw.endswith(b"\n") or not isinstance(line, dict):
            break
        rows, failed, end = rows + 1, failed + ("error" in line), end + len(raw)
    return rows, failed, end
