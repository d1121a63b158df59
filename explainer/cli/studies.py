"""The commands that run unattended and leave files."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from explainer.cli import options
from explainer.cli.terminal import printable, showing_progress, tell_report
from explainer.results import Block, plain

if TYPE_CHECKING:
    from explainer.workspace.workspace import Workspace


def load(arguments: argparse.Namespace, *, report: bool = True) -> "Workspace":
    from explainer.workspace.checks import loading_report
    from explainer.workspace.workspace import load_workspace

    with showing_progress():
        workspace = load_workspace(options.settings(arguments))
        tell_report(loading_report(workspace) if report else [])
    return workspace


def _show(blocks: list[Block], out: TextIO) -> None:
    print(printable("\n".join(map(plain, blocks))), file=out, flush=True)


def _benchmark(arguments: argparse.Namespace, out: TextIO) -> int:
    from explainer.jobs.benchmark import Plan, benchmark

    files = [Path(name).expanduser() for name in arguments.score]
    plan = Plan(arguments.methods, files, arguments.out, arguments.limit, arguments.count, arguments.perplexity_model)
    workspace = load(arguments, report=bool(plan.methods or not files))
    with showing_progress():
        blocks = benchmark(workspace, plan)
    _show(blocks, out)
    return 0


COMMANDS: dict[str, Callable[[argparse.Namespace, TextIO], int]] = {"benchmark": _benchmark}
