"""The commands that run unattended and leave files."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import TextIO

from explainer.apps.cli import options
from explainer.apps.cli.starting import load, serve
from explainer.apps.cli.terminal import printable, showing_progress
from explainer.core.blocks import Block, Text, plain
from explainer.core.errors import ExplainerError
from explainer.core.text import counted

REGRESSION = 1


def _show(blocks: list[Block], out: TextIO) -> None:
    print(printable("\n".join(map(plain, blocks))), file=out, flush=True)


def _benchmark(arguments: argparse.Namespace, out: TextIO) -> int:
    from explainer.apps.batch import findings
    from explainer.apps.batch.benchmark import Plan, benchmark
    from explainer.apps.batch.destinations import claimed

    files = [Path(name).expanduser() for name in arguments.score]
    plan = Plan(arguments.methods, files, arguments.out, arguments.limit, arguments.count, arguments.perplexity_model)
    with claimed(plan.out, findings.files_of(plan.out, "benchmark"), options.settings(arguments), *files):
        workspace = load(arguments, report=bool(plan.methods or not files))
        with showing_progress():
            blocks = benchmark(workspace, plan)
    _show(blocks, out)
    return 0


def _concepts(arguments: argparse.Namespace, out: TextIO) -> int:
    from explainer.apps.batch import findings
    from explainer.apps.batch.concept_benchmark import benchmark, prepared
    from explainer.apps.batch.destinations import claimed
    from explainer.methods.concepts.causal_model import load_causal_model
    from explainer.methods.concepts.method import EXPLAINERS
    from explainer.models.runtime import devices

    for name in arguments.methods:
        EXPLAINERS[name]
    if bool(arguments.causal_model) == ("data" in arguments):
        raise ExplainerError("Name a causal model (disease, cv, violence or a YAML file), or give paired --data.")
    folder = arguments.out or Path(
        "concepts" + (f"-{Path(arguments.causal_model).stem}" if arguments.causal_model else "")
    )
    settings, model = options.settings(arguments), arguments.causal_model and load_causal_model(arguments.causal_model)
    with (
        claimed(folder, findings.files_of(folder, "concepts"), settings)
        if model or not arguments.chat
        else nullcontext()
    ):
        if model:
            devices.use(settings.device)
            with showing_progress():
                vars(arguments).update(prepared(model, folder, arguments.size, arguments.writer == "llm", settings))
        if not arguments.chat:
            workspace = load(arguments, report=False)
            with showing_progress():
                blocks = benchmark(workspace, arguments.methods, arguments.limit, folder)
            _show(blocks, out)
            return 0
    with redirect_stdout(out):
        return serve(arguments)


def _audit(arguments: argparse.Namespace, out: TextIO) -> int:
    from explainer.apps.batch.audit import audit, files_of
    from explainer.apps.batch.destinations import claimed

    with claimed(arguments.out, files_of(arguments.out), options.settings(arguments)):
        workspace = load(arguments)
        with showing_progress():
            blocks = audit(workspace, arguments.budget, arguments.out)
    _show(blocks, out)
    return 0


def _check(arguments: argparse.Namespace, out: TextIO) -> int:
    from explainer.apps.batch.destinations import claimed
    from explainer.methods.audit.cases import junit, read_cases, replay
    from explainer.models.classifiers.loading import load_classifier
    from explainer.models.runtime import devices
    from explainer.store.files import write_whole

    cases = read_cases(arguments.cases)
    settings, report = options.settings(arguments), arguments.junit
    with (
        claimed(report, {report: b'<testsuite name="explainer check"'}, settings, arguments.cases)
        if report
        else nullcontext()
    ):
        devices.use(settings.device)
        with showing_progress():
            replays = replay(cases, load_classifier(settings, cases[0].source.text_pair is not None))
        if report:
            write_whole(report, junit(replays))
    lines = [f"Regressed, {r.case.kind}: “{r.case.edit.joined}”: {r.found}" for r in replays if r.status == "regressed"]
    counts = ", ".join(f"{n:,} {status}" for status, n in Counter(one.status for one in replays).items())
    _show([Text(text=line) for line in (*lines, f"{counted(len(cases), 'case')}: {counts}.")], out)
    return REGRESSION if lines else 0


def _compare(arguments: argparse.Namespace, out: TextIO) -> int:
    from explainer.apps.batch.regressions import comparisons, regressions

    workspace, failures = load(arguments), []
    with showing_progress():
        for result in comparisons(workspace, arguments.by, arguments.metric, arguments.target):
            failures += (found := regressions(result.data, arguments.max_drop))
            if arguments.json:
                print(json.dumps(result.data | {"regressions": found}), file=out, flush=True)
            else:
                _show(result.blocks, out)
    lines = list(dict.fromkeys(failures)) or ["No regression was found."]
    _show([Text(text=line) for line in lines], sys.stderr if arguments.json else out)
    return REGRESSION if failures else 0


COMMANDS: dict[str, Callable[[argparse.Namespace, TextIO], int]] = {
    "benchmark": _benchmark,
    "concepts": _concepts,
    "audit": _audit,
    "check": _check,
    "compare": _compare,
}
