from collections import Counter
from dataclasses import replace

from pydantic import Field

from explainer.answers.files import destination
from explainer.answers.patterns.many_edits import CHECKED_ROWS, invariance_trials
from explainer.answers.reviewing import shown_items, voted
from explainer.core.blocks import File, Table, Text, note
from explainer.core.errors import ExplainerError
from explainer.core.text import counted
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.audit.cases import Case, case_bytes
from explainer.store.files import write_whole
from explainer.store.reviews import Item


class SaveCasesArguments(Arguments):
    sample: int = Field(CHECKED_ROWS, ge=0, description="Rows for each invariance check.")
    out: str | None = Field(None, description="A new .jsonl file to write. By default one in your data folder.")


def gathered(context: Context, sample: int) -> list[Case]:
    """The edits whose label a person or the panel gave, and the invariance checks."""
    workspace, cases = context.workspace, []
    decisions, items = (
        workspace.reviews.decisions(),
        voted(workspace, context.memory, shown_items(workspace, context.memory)),
    )
    senseless = {edit.text for edit in context.memory.edits.values() if not edit.is_sound}
    for item in items:
        decision = decisions.get(item.key)
        text, label = (decision.text, decision.label) if decision else (item.text, item.panel_label)
        if label and (decision or text not in senseless):
            before, after = (
                workspace.classifier.labels[at] for at in workspace.classifier.labels_of([item.source, text])
            )
            flips = label != item.source_label
            cases.append(
                Case(
                    kind="counterfactual" if flips else "rewording",
                    source=item.source,
                    edit=text,
                    expected=label,
                    source_expected=_backed(context, item),
                    labelled_by="person" if decision else "judges",
                    passed=after == label and _backed(context, item) in (None, before),
                )
            )
    return cases + [Case.of(trial) for trial in invariance_trials(context, sample)]


def _backed(context: Context, item: Item) -> str | None:
    """The source's gold label. The old model's own answer is not demanded of a new one."""
    rows = context.workspace.rows
    return next(
        (gold for source, gold in zip(rows.inputs, rows.gold_names, strict=True) if source == item.source), None
    )


@operation("save_cases", "Audit", "none", ["Save the cases"], cost="changes", is_finding=False)
def save_cases(context: Context, arguments: SaveCasesArguments) -> Result:
    """Save this conversation's judged edits and the invariance checks, for `explainer check` to replay."""
    path = destination(context.workspace, arguments.out, "cases", ".jsonl")
    context = replace(context, rows=context.workspace.rows)
    if not (cases := gathered(context, arguments.sample)):
        raise ExplainerError("There is no case to save: no edit has a judged label, and no row could be checked.")
    write_whole(path, case_bytes(cases))
    counts, passing = Counter(case.kind for case in cases), Counter(case.kind for case in cases if case.passed)
    table = Table(
        columns=["kind", "cases", "passing now"],
        rows=[[kind, f"{n:,}", f"{passing[kind]:,}"] for kind, n in counts.items()],
    )
    return Result(
        data={"path": str(path), "cases": dict(counts), "passing": passing.total()},
        blocks=[
            Text(text=f"Saved {counted(len(cases), 'case')}."),
            table,
            note("Replay them with: explainer check FILE --model NEW"),
            File(path=str(path)),
        ],
        is_aside=True,
    )
