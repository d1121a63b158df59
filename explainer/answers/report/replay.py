"""The command that gives a report's figures again. It holds calls, which mean the same without the turns between."""

import json
import shlex
from collections.abc import Sequence

from explainer.answers.report.first_page import weakness
from explainer.answers.report.sections import flags
from explainer.core.blocks import Block, note
from explainer.core.text import counted
from explainer.core.turns import PlainCall, Turn
from explainer.engine.operation import CONFIRM, OPERATIONS, Context


def replay(context: Context, chosen: Sequence[Turn]) -> tuple[str, list[Block]]:
    """With a word on what it cannot repeat. It leaves out every other answer, whose text may be private."""
    needed, lines = {turn.uid for turn in chosen}, list[str]()
    needed |= {own.uid for at, turn in enumerate(context.turns) if turn in chosen for own in _leant_on(context, at)}
    needed |= {turn.uid for turn in context.turns if any(map(weakness, turn.steps))}
    for turn in context.turns:
        calls = [
            call
            for call in turn.calls
            if _lasts(call) or (turn.uid in needed and OPERATIONS[call.operation].is_finding)
        ]
        lines += [_line(turn.question if turn in chosen else "", calls)] * bool(calls)
        if turn in chosen and calls:
            words = [one.words for one in context.memory.notes if one.turn == turn.uid]
            marks = [PlainCall(operation="note", arguments={"words": own}) for own in words]
            lines.append(_line("", [PlainCall(operation="pin"), *marks]))
    ending = [*_corrections(context), PlainCall(operation="report")]
    opening = shlex.join(["explainer", "ask", *flags(context.workspace.base or context.workspace), "--calls", "--"])
    command = " \\\n  ".join([opening, *map(shlex.quote, [*lines, _line("", ending)])])
    return command, [note(gap) for gap in _gaps(context, chosen)]


def _corrections(context: Context) -> list[PlainCall]:
    """All that hold now, since some were made under Review or in another conversation."""
    calls = []
    for name, split in (("data", context.workspace.data), ("train", context.workspace.train)):
        rows = split.rows[split.rows.is_corrected] if split else context.workspace.rows[:0]
        classifier = rows.split.classifier
        for task in map(rows.of_label, range(len(classifier.labels))) if classifier.multi_label else [rows]:
            for label in dict.fromkeys(task.gold_names):
                ids = task.where([own == label for own in task.gold_names]).ids
                arguments = {"rows": ids, "target": label, "split": name, CONFIRM: True}
                calls.append(PlainCall(operation="relabel", arguments=arguments))
    return calls


def _lasts(call: PlainCall) -> bool:
    return OPERATIONS[call.operation].lasts or bool(call.arguments.get("correct"))


def _leant_on(context: Context, at: int) -> list[Turn]:
    """The answers that showed the edit which this one is about, or the draws and edits that it must differ from."""
    earlier, found = context.turns[:at], list[Turn]()
    for call in context.turns[at].calls:
        own, operation = call.arguments, OPERATIONS[call.operation]
        is_about_edits = (operation.group, operation.scope, call.is_named) == ("Judges", "text", False)
        if own.get("random"):
            found += [turn for turn in earlier if any(one.arguments.get("random") for one in turn.calls)]
        elif own.get("different") or own.get("of") == "edit" or is_about_edits:
            names = ("rows", "text", "text_pair") if operation.scope != "rows" else ()
            about = {name: own[name] for name in names if name in own}
            edits = [turn for turn in earlier if any(OPERATIONS[one.operation].group == "Edits" for one in turn.calls)]
            same = [turn for turn in edits if any(about.items() <= one.arguments.items() for one in turn.calls)]
            found += same if own.get("different") else same[-1:]
    return found


def _line(say: str, calls: Sequence[PlainCall]) -> str:
    """Files go to the reader's own data folder."""
    records = [call.model_dump(mode="json", exclude_defaults=True, exclude={"arguments": {"out"}}) for call in calls]
    return json.dumps(({"say": say} if say else {}) | {"calls": records}, ensure_ascii=False)


def _gaps(context: Context, chosen: Sequence[Turn]) -> list[str]:
    workspace, gaps = context.workspace, []
    if old := sum(not turn.calls for turn in chosen):
        gaps.append(f"The command leaves out {counted(old, 'answer')} from an earlier version of Explainer.")
    if count := sum(len(split.corrected) for split in (workspace.data, workspace.train) if split):
        gaps.append(
            f"The author corrected {counted(count, 'label')}, and this report's figures use those. The command makes "
            "the same corrections, so run it with an empty EXPLAINER_HOME."
        )
    if not workspace.settings.data and workspace.data.dataset.name == "a DataFrame":
        gaps.append("The rows came from a DataFrame. Save it as a file, and add that to the command as --data.")
    return gaps
