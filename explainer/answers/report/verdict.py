"""What a report says first, for someone who was not there. Each sentence rests on a figure further down."""

from collections.abc import Sequence
from dataclasses import replace

from explainer.core.blocks import Block, Text, warning
from explainer.core.errors import ExplainerError
from explainer.core.stats import share_of
from explainer.core.text import counted, listed
from explainer.core.turns import Step, Turn
from explainer.data.filters import Filter
from explainer.engine.execute import execute
from explainer.engine.models import name_of
from explainer.engine.operation import Context
from explainer.engine.tools import to_call
from explainer.methods.audit.calibration import in_words
from explainer.methods.audit.comparison import LEVEL, gain
from explainer.models.rows import Rows


def comparisons(context: Context, rows: Rows) -> list[Turn]:
    """Each other model of this conversation against the first, on the report's rows."""
    workspace, memory, turns = context.workspace, context.memory, []
    chosen = Filter.of_ids(rows.ids) if len(rows) < len(workspace.rows) else None
    for other in [*workspace.versus, *memory.adjustments.models, *memory.tuned_models[-1:]] if len(rows) else ():
        call = replace(to_call("compare", {"other": other, "model": "original"}), filter=chosen)
        try:
            result = execute(workspace, call, memory)
            turns.append(call.answered("{1} against {0}".format(*result.data["models"]), result))
        except ExplainerError as error:
            turns.append(Turn(question=f"{other} against the original", status="error", blocks=[warning(str(error))]))
    return turns


def verdict(context: Context, rows: Rows, compared: Sequence[Turn], asked: Sequence[Turn]) -> list[Block]:
    """Weaknesses come from every answer, pinned or not, so that a report cannot leave one out."""
    lines: list[Block] = [_comparison(turn) for turn in compared]
    workspace, rows = context.workspace, rows[rows.has_gold]
    who = f"The model “{name_of(workspace, context.memory)}”" if compared else "The model"
    if not len(rows):
        lines.append(Text(text="The data has no gold labels, so this report cannot say how often a model is right."))
    else:
        right = share_of(rows.correct)
        low, high = right.interval or (0, 1)
        lines.append(
            Text(
                text=f"{who} is right on {right.value:.0%} of the {counted(len(rows), 'text')} tested. On more texts "
                f"like these, expect {low:.0%} to {high:.0%}."
            )
        )
        if not (workspace.classifier.multi_label or workspace.classifier.is_llm):
            lines.append(Text(text=in_words(rows.confidence, rows.correct, workspace.settings.seed)))
    steps = [(step, turn.filter) for turn in asked for step in turn.steps if step.result]
    found = [
        said + (f" That is among rows where {among}." if among else "")
        for step, among in steps
        if (said := weakness(step))
    ]
    lines += map(warning, dict.fromkeys(found))
    if not any({"groups", "slices"} & (step.result or {}).keys() for step, _ in steps):
        lines.append(Text(text="It was not checked whether some group of texts fares worse than the rest."))
    return lines


def _comparison(turn: Turn) -> Block:
    if not turn.steps or (data := turn.steps[0].result or {})["p"] is None:
        return turn.blocks[0]
    (old, new), fixed, broken = data["models"], len(data["fixed"]), len(data["broken"])
    counts = f"On {counted(data['rows'], 'text')}, it corrects {fixed:,} of its mistakes and makes {broken:,} new ones."
    if data["p"] >= LEVEL:
        return Text(text=f"These texts do not show that “{new}” is better or worse than “{old}”. {counts}")
    said = f"Overall, “{new}” is {'better' if fixed > broken else 'worse'} than “{old}”. {counts}"
    return Text(text=said) if fixed > broken else warning(said)


def weakness(step: Step) -> str | None:
    data = step.result or {}
    if "models" in data:
        worse = [
            one["group"]
            for one in data.get("groups", [])
            if one.get("p", 1) < LEVEL and gain(data["metric"], one["value"]) < 0
        ]
        old, new = data.get("models", ("the first", "the second"))
        return f"“{new}” is worse than “{old}” where {data['by']} is {listed(worse, 'or')}." if worse else None
    if slices := [one for one in data.get("slices", []) if one["kind"] != "confidence"][:3]:
        parts = [f"{one['description']} ({one['error_rate']:.0%} of {one['size']:,} wrong)" for one in slices]
        return f"“{data['model']}” fails most on these texts: {'; '.join(parts)}."
    return None
