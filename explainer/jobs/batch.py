"""One operation on every row, written a line at a time."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from explainer import progress
from explainer.errors import ExplainerError, message
from explainer.operations.operation import OPERATIONS, Context, Memory, Operation, Subject
from explainer.settings import Settings
from explainer.workspace.rows import Rows
from explainer.workspace.workspace import Workspace

_PREDICTED_TOGETHER = 64


def row_operation(name: str) -> Operation:
    operation = OPERATIONS[name]
    # What changes the user's labels is not for running over a whole file.
    usable = [one.name for one in OPERATIONS.all.values() if one.scope in ("text", "either") and one.group != "Repair"]
    if name not in usable:
        raise ExplainerError(
            f"{name} is not about one row; use `explainer ask` for it. `run` takes: {', '.join(usable)}."
        )
    return operation


def run_to_file(workspace: Workspace, name: str, values: Mapping[str, Any], out: Path) -> tuple[int, int]:
    """Returns how many rows were written, and how many of them hold an error."""
    operation = row_operation(name)
    arguments = operation.parse(values)
    if not len(workspace.data.dataset):
        raise ExplainerError("There are no rows to run on. Give a file with --data.")
    arguments.check(workspace.classifier)
    refuse_to_overwrite(out, workspace.settings)
    everything = Rows(workspace.data, np.arange(len(workspace.data.dataset)))
    written = failed = 0
    try:
        with out.open("w", encoding="utf-8") as file:
            for line in lines(workspace, everything, operation, arguments):
                print(json.dumps(line, ensure_ascii=False), file=file, flush=True)
                written, failed = written + 1, failed + ("error" in line)
    except OSError as error:
        raise ExplainerError(f"{out} could not be written: {error.strerror}.") from error
    return written, failed


def refuse_to_overwrite(out: Path, settings: Settings, *others: Path) -> None:
    inputs = [Path(path).expanduser() for path in (settings.data, settings.train, *others) if path]
    if any(path.exists() and out.exists() and path.samefile(out) for path in inputs):
        raise ExplainerError(f"--out would overwrite the data in {out}. Choose another file.")


def lines(workspace: Workspace, everything: Rows, operation: Operation, arguments: Any) -> Iterator[dict[str, Any]]:
    for start in range(0, len(everything), _PREDICTED_TOGETHER):
        chunk = everything[start : start + _PREDICTED_TOGETHER]
        stopwatch = progress.Stopwatch()
        _predict_together(chunk)
        shared_seconds = stopwatch.seconds / len(chunk)
        for at, (row_id, source) in enumerate(zip(chunk.ids, chunk.inputs, strict=True)):
            progress.report(f"Running {operation.name}", start + at, len(everything))
            line: dict[str, Any] = {"id": row_id, **source.as_json()}
            stopwatch = progress.Stopwatch()
            try:
                with progress.quietly():
                    probabilities = workspace.classifier.probabilities([source.checked()])[0]
                    line["label"] = workspace.classifier.labels[int(probabilities.argmax())]
                    memory = Memory(judges_on=workspace.default_judges)
                    context = Context(
                        workspace, memory, chunk[at : at + 1], Subject(source=source, row_id=row_id), True
                    )
                    line |= operation.run(context, arguments).data
            except Exception as error:
                line["error"] = message(error)
            yield line | {"seconds": stopwatch.seconds + shared_seconds}


def _predict_together(rows: Rows) -> None:
    """Fills the classifier's cache. If one row makes the batch fail, each row is then tried, and blamed, alone."""
    with suppress(Exception), progress.quietly():
        rows.split.probabilities(rows.positions)
