"""Everything that finds faults, unattended and within a budget, ending in a report and saved cases."""

import shlex
import threading
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from explainer.answers.report import sections
from explainer.core import progress
from explainer.core.blocks import Block, Text, note, warning
from explainer.core.errors import ExplainerError, Stopped, message
from explainer.core.text import counted, tokens
from explainer.core.turns import Turn
from explainer.data.filters import Filter
from explainer.engine.adjustments import adjusted
from explainer.engine.call import Call
from explainer.engine.execute import execute
from explainer.engine.memory import Memory
from explainer.engine.operation import OPERATIONS, Context
from explainer.engine.tools import to_call
from explainer.engine.workspace import Workspace
from explainer.language.saying import sentence
from explainer.methods.audit.cases import case_bytes
from explainer.models.rows import Rows
from explainer.operations.audit.save_cases import gathered
from explainer.store.files import write_whole

_USUAL_MINUTES = 8.0
# The sizes below suit texts of about this many words, in the usual budget, on two cores.
_USUAL_WORDS = 25
_MOST_SEARCHED = 20_000


@dataclass(frozen=True)
class Step:
    question: str
    call: Call
    share: float
    """Of the budget. A step may take twice its share, so that one slow step cannot starve the rest."""


class _Deadline(threading.Event):
    """Stop, pressed by the clock. Loading and downloading models is not counted."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._stopwatch, self._seconds = progress.Stopwatch(), seconds

    def is_set(self) -> bool:
        return not progress.is_loading() and self._stopwatch.seconds > self._seconds


def files_of(out: Path) -> dict[Path, bytes | None]:
    return {out / "report.html": b"explainer-report-format"}


def audit(workspace: Workspace, minutes: float, out: Path) -> list[Block]:
    if not len(workspace.rows):
        raise ExplainerError("There are no rows to audit. Give a file with --data.")
    paths = [out / "report.html", out / "cases.jsonl"]
    # Sizes follow from the budget and the texts' length, never from the clock, so a rerun repeats them.
    words = sum(len(tokens(source.joined)) for source in workspace.rows[:500].inputs) / len(workspace.rows[:500])
    scale = minutes / _USUAL_MINUTES * min(1.0, _USUAL_WORDS / max(words, 1))
    rows = workspace.rows.sample(max(50, round(1_500 * scale)), workspace.settings.seed)
    steps, stopwatch = _steps(workspace, rows, scale), progress.Stopwatch()
    memory, done = Memory(judges_on=workspace.default_judges), list[Turn]()
    outer, left_out = progress.current(), list[Block]()
    for number, step in enumerate(steps):
        outer.report(stage := f"Step {number + 1} of {len(steps)}: {step.question}")
        deadline = _Deadline(min(2 * step.share * 60 * minutes, 60 * minutes - stopwatch.seconds))
        try:
            with progress.running(progress.Job(partial(_relay, outer, stage), deadline)):
                result = execute(workspace, step.call, memory)
        except Stopped:
            left_out.append(warning(f"Not answered: {step.question} It did not finish within its part of the budget."))
        except Exception as error:
            left_out.append(warning(f"Not answered: {step.question} {message(error)}"))
        else:
            memory = memory.after(result.effects)
            done.append(step.call.answered(step.question, result, sentence(step.call, result.size)))
    outer.report("Writing the report")
    view = adjusted(workspace, memory.adjustments)
    context = Context(view, memory, view.data.named(rows.ids), turns=done)
    results = [step.result or {} for turn in done for step in turn.steps]
    checked = len(rows) if any("invariance" in result for result in results) else 0
    cases = gathered(context, min(checked, _sized(100, scale)))
    command = shlex.join(["explainer", "audit", *sections.flags(workspace), "--budget", f"{minutes:g}"])
    summary: list[Block] = [*(Text(text=_gist(turn)) for turn in done if _gist(turn)), *left_out]
    summary.append(
        note(
            f"An audit of {counted(len(rows), 'row')} of {len(workspace.rows):,}, with a budget of {minutes:g} minutes."
        )
    )
    was_scored = any("scores" in result for result in results) or not rows.has_gold.any()
    scored = context.rows if was_scored else context.rows[:10]
    write_whole(paths[0], sections.document(context, done, command, scored, summary).encode())
    # Earlier cases are the baseline that the next model is checked against, so they are never replaced.
    content, names = case_bytes(cases), (paths[1], *(out / f"cases-{n}.jsonl" for n in range(2, 10_000)))
    paths[1] = next(path for path in names if not path.exists() or path.read_bytes() == content)
    write_whole(paths[1], content)
    return [
        *summary,
        Text(text=f"The report is {paths[0]}. {paths[1]} holds {counted(len(cases), 'case')} for `explainer check`."),
    ]


def _relay(outer: progress.Job, stage: str, update: progress.Progress) -> None:
    outer.report(f"{stage} {update.message}", update.done, update.total)


def _sized(usual: int, scale: float, least: int = 3) -> int:
    return max(least, round(usual * scale))


def _steps(workspace: Workspace, rows: Rows, scale: float) -> list[Step]:
    selection = Filter.of_ids(rows.ids) if len(rows) < len(workspace.rows) else None

    def step(question: str, operation: str, share: float, **args: Any) -> Step:
        return Step(question, Call(operation, OPERATIONS[operation].parse(args), filter=selection), share)

    # A cause shows in a few errors of one label, which a sample can miss.
    searched = None if workspace.classifier.is_quick and len(workspace.rows) <= _MOST_SEARCHED else selection
    edited = to_call("counterfactual", {"rows": rows.ids[: min(5, _sized(5, scale, 1))]})
    return [
        Step("What should be fixed first?", to_call("advise", {"where": searched}), 0.25),
        step("How accurate is it?", "score", 0.2),
        step("Which labels does it confuse?", "confusion", 0.05),
        step("Where does it fail?", "slices", 0.1),
        step("Is it the model or the label?", "suspects", 0.2, sample=_sized(80, scale)),
        step("How reliable are the judges?", "rank_judges", 0.1, sample=_sized(50, scale, 10), using="data"),
        step(
            "Do typos, letter case, punctuation or names change its answer?",
            "patterns",
            0.1,
            of="invariance",
            sample=_sized(100, scale),
        ),
        Step("What would flip it?", edited, 0.15),
        step("Which kinds of edit does it get wrong?", "patterns", 0.3, of="templates", sample=_sized(20, scale)),
        step("Which words drive it?", "important", 0.1, sample=_sized(30, scale), top=8),
        step("Which concepts matter?", "concept_effect", 0.1, sample=_sized(60, scale, 10)),
    ]


def _gist(turn: Turn) -> str:
    """A finding in one line, for the top of the report."""
    result = turn.steps[0].result or {}
    if slices := result.get("slices"):
        return (
            "It fails most on these rows: "
            + "; ".join(f"{s['description']} ({s['error_rate']:.0%} of {s['size']:,} wrong)" for s in slices[:3])
            + "."
        )
    if checks := result.get("invariance"):
        rates = [f"{name} {own['flip_rate']:.0%} of {own['rows']}" for name, own in checks.items() if own["rows"]]
        return f"Harmless changes that alter its label: {', '.join(rates)}."
    first = turn.blocks[0]
    return first.text if isinstance(first, Text) and {"slices", "suspects", "actions"} & result.keys() else ""
