"""One operation on a few rows at a time, in whichever process holds the models."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from explainer.core import progress
from explainer.core.blocks import RowId
from explainer.core.errors import ExplainerError, message
from explainer.core.settings import Settings
from explainer.data.dataset import Dataset
from explainer.engine.adjustments import adjusted
from explainer.engine.call import Call
from explainer.engine.execute import execute
from explainer.engine.memory import Adjustments
from explainer.engine.operation import CONFIRM, OPERATIONS, Arguments, Operation
from explainer.engine.workspace import Workspace, load_workspace, split_of
from explainer.models.classifiers.loading import model_stamp
from explainer.models.remote.failures import watching
from explainer.models.rows import Rows

Line = dict[str, Any]

# Predictions gain from sorting many rows by length. Slower work is handed out in small pieces, to lose little.
_GLANCED_ROWS, _USUAL_ROWS = 512, 8


def row_operation(name: str) -> Operation:
    operation = OPERATIONS[name]
    # What changes labels or writes files is not for running over a whole file.
    usable = [
        one.name
        for one in OPERATIONS.all.values()
        if one.scope != "none" and not one.arguments.model_fields.keys() & {CONFIRM, "out"}
    ]
    if name not in usable:
        raise ExplainerError(
            f"{name} is not for a batch; use `explainer ask` for it. `run` takes: {', '.join(usable)}."
        )
    return operation


@dataclass(frozen=True)
class RunPlan:
    settings: Settings
    operation: str
    values: Mapping[str, Any]

    @property
    def arguments(self) -> Arguments:
        return row_operation(self.operation).parse(self.values)

    @property
    def is_streamed(self) -> bool:
        return bool(self.settings.data) and not self.arguments.reads_other_rows

    def on(self, device: str) -> "RunPlan":
        return replace(self, settings=replace(self.settings, device=device))

    @property
    def piece_rows(self) -> int:
        return _GLANCED_ROWS if OPERATIONS[self.operation].is_a_glance else _USUAL_ROWS


@dataclass(frozen=True)
class RowRange:
    start: int
    """The position of its first row in the whole."""
    data: Dataset

    def __getitem__(self, rows: slice) -> "RowRange":
        return RowRange(self.start + rows.indices(len(self.data))[0], self.data[rows])

    def failed(self, at: int, error: str) -> Line:
        return {"id": self.id_of(at), **self.data.inputs[at].as_json(), "error": error, "seconds": 0.0}

    def id_of(self, at: int) -> RowId | None:
        """The id column of a row that could not be read may hold anything."""
        return None if self.data.columns.id and at in self.data.table.faults else self.data.ids[at]


class RowRunner:
    def __init__(self, plan: RunPlan, sample: Dataset | None) -> None:
        """A streamed plan is set up on a `sample` of its rows; any other loads them all."""
        self._plan, self._arguments = plan, plan.arguments
        self.workspace = load_workspace(plan.settings, data=sample)
        self._arguments.check(self.workspace.classifier)

    def contents(self) -> dict[str, object]:
        """Hashes of what the options only name. They are the same on any machine with the same files."""
        workspace, prompts = self.workspace, self._plan.settings.prompts
        return {
            "the data": workspace.data.dataset.table.fingerprint(),
            "the model's weights or code": model_stamp(workspace.classifier),
            "the other models": {name: model_stamp(model) for name, model in workspace.versus.items()} or None,
            "the training data": workspace.train and workspace.train.dataset.table.fingerprint(),
            "the prompts": prompts and hashlib.sha256(Path(prompts).expanduser().read_bytes()).hexdigest(),
        }

    def lines(self, piece: RowRange) -> Iterator[Line]:
        workspace, positions = self.workspace, np.arange(len(piece.data))
        if self._plan.is_streamed:
            # Rows seldom recur, so what the models remember of them would only grow.
            for model in (workspace.classifier, *(r for judge in workspace.judges.values() for r in judge.models)):
                model.clear_predictions()
            # The output file is the record of the predictions, so they skip the cache.
            data = split_of(workspace.classifier, replace(workspace.settings, cache=False), piece.data)
            workspace = replace(workspace, data=data, first_rows=workspace.data)
        else:
            positions += piece.start
        made = answer_rows(
            workspace, Rows(workspace.data, positions), OPERATIONS[self._plan.operation], self._arguments
        )
        for at, line in enumerate(made):
            yield piece.failed(at, piece.data.table.faults[at]) if at in piece.data.table.faults else line


def answer_rows(workspace: Workspace, rows: Rows, operation: Operation, arguments: Arguments) -> Iterator[Line]:
    stopwatch, workspace = progress.Stopwatch(), adjusted(workspace, Adjustments())
    _predict_together(rows)
    shared_seconds = stopwatch.seconds / max(len(rows), 1)
    for at, (row_id, source) in enumerate(zip(rows.ids, rows.inputs, strict=True)):
        line: Line = {"id": row_id, **source.as_json()}
        stopwatch = progress.Stopwatch()
        try:
            with progress.quietly(), watching() as outages:
                line["label"] = workspace.classifier.labels[workspace.classifier.labels_of([source.checked()])[0]]
                call = Call(operation.name, arguments, place=int(rows.positions[at]), is_named=True)
                line |= execute(workspace, call).data
            # A judge that could not be reached only abstains, but a later run should ask it again.
            line |= {"error": outages[0]} if outages else {}
        except Exception as error:
            line["error"] = message(error)
        yield line | {"seconds": stopwatch.seconds + shared_seconds}


def _predict_together(rows: Rows) -> None:
    """Fills the classifier's cache. If one row makes the batch fail, each row is then tried, and blamed, alone."""
    usable = rows[np.isin(rows.positions, rows.split.rows.positions)]
    with suppress(Exception), progress.quietly():
        rows.split.classifier.probabilities(sorted(usable.inputs, key=lambda source: len(source.joined)))
