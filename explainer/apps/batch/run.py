"""`explainer run`: one operation on every row, read in parts and written a line at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import fields
from itertools import groupby
from pathlib import Path

from explainer.apps.batch import output
from explainer.apps.batch.cluster import on_ray
from explainer.apps.batch.destinations import claimed
from explainer.apps.batch.row_runner import RowRange, RowRunner, RunPlan
from explainer.core import progress
from explainer.core.blocks import Text, note
from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.data.dataset import Dataset
from explainer.data.loading import stream_dataset
from explainer.engine.call import Call
from explainer.engine.checks import loading_report
from explainer.engine.execute import execute
from explainer.engine.workspace import load_workspace
from explainer.methods.versions import versions
from explainer.models.classifiers.loading import model_name, model_path
from explainer.models.runtime import hub

# These leave the rows as they are, or are covered by a hash of what they name.
_FREE_TO_CHANGE = ("data", "train", "prompts", "device", "cache", "llm_timeout", "trust_remote_code", "versus")


def run_to_file(
    plan: RunPlan,
    out: Path,
    tell: Callable[[Sequence[Text]], None],
    overwrite: bool = False,
    ray: str | None = None,
    workers: int | None = None,
) -> output.Output:
    with _claimed(out, plan.settings, overwrite):
        return _run(plan, out, tell, overwrite, ray, workers)


@contextmanager
def _claimed(out: Path, settings: Settings, overwrite: bool) -> Iterator[None]:
    if not out.parent.is_dir():
        raise ExplainerError(f"{out} could not be written: there is no folder {out.parent}.")
    with claimed(out, {out: None}, settings):
        if not overwrite:
            output.check_is_ours(out)
        yield


def _run(
    plan: RunPlan,
    out: Path,
    tell: Callable[[Sequence[Text]], None],
    overwrite: bool,
    ray: str | None,
    workers: int | None,
) -> output.Output:
    settings = plan.settings
    stream = stream_dataset(settings.data, settings, settings.split) if plan.is_streamed and settings.data else None
    sample = next(stream.read()) if stream else None
    # With Ray, this copy of the model only checks the options.
    runner = RowRunner(plan.on("cpu") if ray else plan, sample)
    first = runner.workspace.data.dataset
    total = stream.total if stream else len(first)
    if not total:
        raise ExplainerError("There are no rows to run on. Give a file with --data.")
    remark = [note(f"That describes the first {len(first):,} of {total:,} rows.")] if total > len(first) else []
    tell([*loading_report(runner.workspace, predicting=stream is None), *remark])
    contents = runner.contents()
    made_with = _options(plan) | contents | ({"the data": stream.fingerprint} if stream else {})

    def parts() -> Iterable[Dataset]:
        return stream.read() if stream else [first]

    ids = (RowRange(0, part).id_of(at) for part in parts() for at in range(len(part)))
    with output.opened(out, made_with, total, ids, overwrite) as written:
        if written.rows == total:
            return written
        pieces = _pieces(parts(), plan.piece_rows, written.wants)
        if ray:
            lines = on_ray(ray, workers, plan, sample, contents, pieces)
        else:
            lines = (line for piece in pieces for line in runner.lines(piece))
        stopwatch = progress.Stopwatch()
        with closing(lines):
            for line in lines:
                written.write(line)
                left = stopwatch.seconds / written.made * (total - written.rows)
                progress.report(f"Running {plan.operation}", written.rows, total, left)
        return written


def run_once(plan: RunPlan, out: Path, tell: Callable[[Sequence[Text]], None], overwrite: bool) -> None:
    """For an operation on all rows together, whose result is one line."""
    if not plan.settings.data:
        raise ExplainerError("There are no rows to run on. Give a file with --data.")
    with _claimed(out, plan.settings, overwrite):
        workspace = load_workspace(plan.settings)
        tell(loading_report(workspace))
        about = {"the data": workspace.data.dataset.table.fingerprint(), "the model": workspace.classifier.fingerprint}
        with output.opened(out, _options(plan) | about, 1, None, overwrite) as written:
            call = Call(plan.operation, plan.arguments)
            written.write(call.answered(plan.operation, execute(workspace, call)).as_json()["steps"][0]["result"])


def _pieces(parts: Iterable[Dataset], size: int, is_wanted: Callable[[int], bool]) -> Iterator[RowRange]:
    """Cut at the same places on every start, so that a row is batched with the same others."""
    start = 0
    for part in parts:
        marks = [(at // size, is_wanted(start + at)) for at in range(len(part))]
        for (_, wanted), run in groupby(range(len(part)), key=marks.__getitem__):
            if wanted and (places := list(run)):
                yield RowRange(start, part)[places[0] : places[-1] + 1]
        start += len(part)


def _options(plan: RunPlan) -> dict[str, object]:
    settings = plan.settings
    flags = {
        field.name: getattr(settings, field.name) for field in fields(Settings) if field.name not in _FREE_TO_CHANGE
    }
    # A classifier's own folder is known by its weights, whenever it was copied.
    prompted = [settings.model] if model_name(str(settings.model)) != str(settings.model) else []
    helpers = [*prompted, *settings.judges, settings.steer, settings.filler, settings.fluency, settings.embedder]
    helpers += [settings.editor, settings.closs_mlm, settings.polyjuice]
    paths = [model_path(str(helper)) for helper in helpers if helper]
    return {f"--{name.replace('_', '-')}": value for name, value in (flags | plan.arguments.model_dump()).items()} | {
        "the operation": plan.operation,
        "Explainer's version": versions(),
        "a helper model's files": [hub.files_stamp(path) for path in paths if path.exists()],
    }
