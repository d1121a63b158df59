"""Counterfactual methods, ours and other people's, over the same rows and by the same measures."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from explainer.answers.display import intervals
from explainer.apps.batch import findings
from explainer.apps.batch.destinations import check_file
from explainer.apps.batch.output import ROW_SIGN
from explainer.apps.batch.row_runner import answer_rows
from explainer.core import progress
from explainer.core.blocks import Block, note, warning
from explainer.core.errors import ExplainerError
from explainer.core.text import counted, listed
from explainer.data.edit_files import Attempt, read_attempts
from explainer.engine.operation import OPERATIONS, Arguments
from explainer.engine.workspace import Workspace
from explainer.methods.counterfactuals.method import STEERED
from explainer.methods.counterfactuals.scoring import METRICS, score
from explainer.models.rows import Rows
from explainer.operations.edits.compare_methods import usual_methods

_STYLES = dict.fromkeys(METRICS, ".2f") | {"queries": ".0f", "seconds": ".1f"}


@dataclass(frozen=True)
class Plan:
    methods: Sequence[str]
    """Each a method's name, with any options after colons: closs:ablation=sv."""
    files: Sequence[Path]
    out: Path
    limit: int | None
    count: int
    language_model: str


def benchmark(workspace: Workspace, plan: Plan) -> list[Block]:
    classifier, settings = workspace.classifier, workspace.settings
    workspace.needs_one_label("The benchmark")
    names = plan.methods or ([] if plan.files else usual_methods(workspace))
    methods = {name: _arguments(name, plan.count, workspace) for name in names}
    if methods and not len(workspace.rows):
        raise ExplainerError("There are no rows to run on. Give a file with --data.")
    paths = {name: plan.out / f"{re.sub(r'[^a-zA-Z0-9_.=]', '-', name)}.jsonl" for name in methods}
    for path in paths.values():
        check_file(path, ROW_SIGN, settings, *plan.files)
    stems = [*methods, *(path.stem for path in plan.files)]
    theirs = {p.stem if stems.count(p.stem) == 1 else str(p): read_attempts(p)[: plan.limit] for p in plan.files}
    for name, own in theirs.items():
        if workspace.is_paired and any(
            one.text_pair is None for attempt in own for one in (attempt, *attempt.counterfactuals)
        ):
            raise ExplainerError(
                f"The model reads pairs, so each text and edit in {name} needs a text_pair, in JSON Lines."
            )
    rows = workspace.rows[: plan.limit]
    runs = {name: _run(workspace, rows, arguments, paths[name]) for name, arguments in methods.items()} | theirs
    panel = workspace.panel(workspace.default_judges, of_edits=True)
    scores = {name: score(own, classifier, panel, settings, plan.language_model) for name, own in runs.items()}
    panels = [
        intervals(title, {name: own[metric] for name, own in scores.items()}) for metric, title in METRICS.items()
    ]
    about = {"model": classifier.name, "seed": settings.seed, "judges": workspace.default_judges, "count": plan.count}
    findings.save(plan.out, "benchmark", scores, about | {"rows": {n: len(own) for n, own in runs.items()}}, panels)
    return [findings.table(scores, _STYLES), *_remarks(runs, workspace, plan)]


def _arguments(name: str, count: int, workspace: Workspace) -> Arguments:
    method, *options = name.split(":")
    if not all("=" in option for option in options):
        raise ExplainerError(f"Write a method's options as in closs:ablation=sv, not “{name}”.")
    values = {"count": count, "method": method} | dict(option.split("=", 1) for option in options)
    arguments = OPERATIONS["counterfactual"].parse(values)
    arguments.check(workspace.classifier)
    return arguments


def _run(workspace: Workspace, rows: Rows, arguments: Arguments, path: Path) -> list[Attempt]:
    """Timed without judges, and with nothing cached from the method before."""
    for model in (workspace.classifier, *(workspace.steer.models if workspace.steer else ())):
        model.stop_caching()
    attempts: list[Attempt] = []
    with findings.writing_to(path.parent), path.open("w", encoding="utf-8") as file:
        for line in answer_rows(replace(workspace, default_judges=[]), rows, OPERATIONS["counterfactual"], arguments):
            progress.report(f"Running {path.stem}", len(attempts), len(rows))
            print(json.dumps(line, ensure_ascii=False), file=file, flush=True)
            attempts.append(Attempt.model_validate(line))
    return attempts


def _remarks(runs: dict[str, list[Attempt]], workspace: Workspace, plan: Plan) -> list[Block]:
    sizes = listed([f"{name} {len(own):,}" for name, own in runs.items()])
    remarks: list[Block] = [
        note(f"Rows: {sizes}. Intervals are 95%. Judges: {listed(workspace.default_judges) or 'none'}."),
        note(f"Perplexity is by {plan.language_model}. The edits, figures and plot are in {plan.out}."),
    ]
    is_base = workspace.steer and workspace.steer.name == workspace.settings.editor
    steered = [name for name in runs if name.partition(":")[0] in STEERED or (is_base and name.startswith("editor"))]
    if steered and workspace.steer and workspace.steer.name in workspace.default_judges:
        remarks.append(
            note(f"{workspace.steer.name} also had a hand in {listed(steered)}, which flatters the confirmed share.")
        )
    if recorded := [name for name, own in runs.items() if any(a.recorded_flip is not None for a in own)]:
        remarks.append(note(f"For {listed(recorded)}, flips are taken from the file's recorded_flip."))
    if len({frozenset(attempt.input for attempt in own) for own in runs.values()}) > 1:
        remarks.append(warning("The methods were not all run on the same texts."))
    for name, own in runs.items():
        if errors := [attempt.error for attempt in own if attempt.error]:
            remarks.append(warning(f"{name} failed on {counted(len(errors), 'row')}, counted as misses: {errors[0]}"))
    return remarks
