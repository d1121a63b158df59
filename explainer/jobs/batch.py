"""`explainer run`: one operation on every row, read in parts and written a line at a time."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import fields
from pathlib import Path

from explainer import progress
from explainer.data.dataset import Dataset
from explainer.data.loading import stream_dataset
from explainer.errors import ExplainerError
from explainer.jobs import output
from explainer.jobs.cluster import on_ray
from explainer.jobs.row_runner import Piece, Plan, RowRunner
from explainer.models.loading import model_stamp
from explainer.results import Text, note
from explainer.settings import Settings
from explainer.workspace.checks import loading_report
from explainer.workspace.workspace import Workspace

# These leave the rows as they are, or are covered by a hash of what they name.
_FREE_TO_CHANGE = ("data", "train", "prompts", "device", "cache", "llm_timeout", "trust_remote_code")


def run_to_file(
    plan: Plan,
    out: Path,
    tell: Callable[[Sequence[Text]], None],
    overwrite: bool = False,
    ray: str | None = None,
    workers: int | None = None,
) -> output.Output:
    settings = plan.settings
    output.refuse_to_overwrite(out, settings)
    stream = stream_dataset(settings.data, settings, settings.split) if plan.is_streamed and settings.data else None
    sample = next(stream.read()) if stream else None
    runner = RowRunner(plan, sample)
    first = runner.workspace.data.dataset
    total, fingerprint = (stream.total, stream.fingerprint) if stream else (len(first), first.fingerprint)
    if not total:
        raise ExplainerError("There are no rows to run on. Give a file with --data.")
    remark = [note(f"That describes the first {len(first):,} of {total:,} rows.")] if total > len(first) else []
    tell([*loading_report(runner.workspace, predicting=False), *remark])
    with output.opened(out, _made_with(plan, runner.workspace, fingerprint), total, overwrite=overwrite) as written:
        if written.rows == total:
            return written
        pieces = _pieces(stream.read() if stream else [first], plan.piece_rows, written.rows)
        if ray:
            lines = on_ray(ray, workers, plan, sample, model_stamp(runner.workspace.classifier), pieces)
        else:
            lines = (line for piece in pieces for line in runner.lines(piece))
        stopwatch = progress.Stopwatch()
        with closing(lines):
            for line in lines:
                written.write(line)
                left = stopwatch.seconds / (written.rows - written.kept) * (total - written.rows)
                progress.report(f"Running {plan.operation}", written.rows, total, left)
        return written


def _pieces(parts: Iterable[Dataset], size: int, finished: int) -> Iterator[Piece]:
    """Cut at the same places on every start, so that a row is batched with the same others."""
    start = 0
    for part in parts:
        for at in range(0, len(part), size):
            if start + min(at + size, len(part)) > finished:
                yield Piece(start, part)[max(at, finished - start) : at + size]
        start += len(part)


def _made_with(plan: Plan, workspace: Workspace, data: str) -> dict[str, object]:
    settings = plan.settings
    flags = {
        field.name: getattr(settings, field.name) for field in fields(Settings) if field.name not in _FREE_TO_CHANGE
    }
    return {f"--{name.replace('_', '-')}": value for name, value in (flags | plan.arguments.model_dump()).items()} | {
        "the operation": plan.operation,
        "the data": data,
        "the model's weights or code": model_stamp(workspace.classifier),
        "the training data": workspace.train and workspace.train.dataset.fingerprint,
        "the prompts": settings.prompts
        and hashlib.sha256(Path(settings.prompts).expanduser().read_bytes()).hexdigest(),
    }
