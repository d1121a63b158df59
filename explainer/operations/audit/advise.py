from typing import Any

import numpy as np
from pydantic import Field

from explainer.answers.causes import NO_TRAINING, Action, action_for, studied
from explainer.answers.display import most_confused
from explainer.core import progress
from explainer.core.blocks import Block, Text, heading, note
from explainer.core.text import counted, percent
from explainer.core.turns import option
from explainer.data.filters import Filter
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.audit import thresholds
from explainer.models.rows import Rows

_HANDED_OVER = 0.1


class AdviseArguments(Arguments):
    count: int = Field(6, ge=1, le=50, description="How many actions.")


@operation("advise", "Audit", "rows", ["What should I fix first?"], measures_errors=True)
def advise(context: Context, arguments: AdviseArguments) -> Result:
    """Say what to fix first: a few actions, each with its cause, its evidence and the errors at stake."""
    workspace, rows = context.workspace, context.rows.labelled("Advice on what to fix")
    wrong = int((~rows.correct).sum())
    lead = f"The model gets {wrong:,} of {counted(len(rows), 'labelled row')} wrong ({percent(wrong / len(rows))})."
    progress.show_early([Text(text=lead), *most_confused(rows)[:1], note("Looking for the causes.")])
    labels = range(len(workspace.classifier.labels)) if workspace.classifier.multi_label else [None]
    studies = [studied(context, rows, label) for label in labels]
    found = [(study, one) for study, own in studies for one in own]
    found.sort(key=lambda pair: (not pair[1].is_clear, -len(pair[1].errors)))
    causes, hand_over = [action_for(*pair) for pair in found], _hand_over(rows)
    # Handing rows over mends nothing, so it comes last, and gives way only to a clear cause.
    room = max(
        arguments.count - len(hand_over), min(arguments.count, sum(one.is_clear for _, one in found)), bool(found)
    )
    actions = [*causes[:room], *hand_over][: arguments.count]
    explained = len({row_id for action in causes[:room] for row_id in action.record["error_ids"]})
    if causes:
        lead = f"First, {causes[0].title[0].lower()}{causes[0].title[1:]}. {lead}"
        lead += f" The causes below account for {explained:,} of those."
    elif wrong:
        lead += " No one cause stands out: no labels that overlap and no shortcut"
        lead += ", no wrong training labels and no label with too few examples." if len(studies[0][0].train) else "."
    blocks: list[Block] = [Text(text=lead)]
    for number, action in enumerate(actions, 1):
        at_stake = counted(action.record["errors"], "error")
        blocks += [heading(f"{number}. {action.title} ({at_stake})"), Text(text=action.cause), note(action.evidence)]
    blocks += [note(NO_TRAINING)] * (not workspace.train)
    return Result(
        data={"actions": [action.record for action in actions], "errors": wrong, "count": len(rows)},
        blocks=blocks,
        options=[
            *(action.start for action in actions),
            *[option("Why are the top two labels confused?", "diagnose")] * bool(wrong),
        ],
        examples=Filter.of_ids(ids) if actions and (ids := actions[0].record["error_ids"]) else None,
        meaning="Each action names a cause of errors and what to do about it. The number beside it is how many of the "
        "present errors that cause accounts for, which is the most that mending it would gain.",
        trust="A shortcut is tested on the model itself. The other causes are tested on a small stand-in model, so "
        "retrain and compare to be sure. All of it takes the data's own labels to be right.",
    )


def _hand_over(rows: Rows) -> list[Action]:
    classifier = rows.split.classifier
    if classifier.multi_label or not classifier.has_probabilities or rows.correct.all():
        return []
    cut = thresholds.for_coverage(1 - _HANDED_OVER)(rows.confidence, rows.correct) or 0.0
    unsure = rows[rows.confidence < cut]
    if not len(errors := unsure[~unsure.correct]):
        return []
    labels = [classifier.labels[at] for at in np.flatnonzero(errors.gold.any(axis=0))]
    title = f"Have a person check the {counted(len(unsure), 'row')} that it is least sure of"
    cause = f"They are {percent(len(unsure) / len(rows))} of the rows, "
    cause += f"and hold {percent(len(errors) / (~rows.correct).sum())} of the errors."
    evidence = f"Where its confidence is at least {thresholds.written(cut, rows.confidence)}, it is right on "
    evidence += f"{rows.correct[rows.confidence >= cut].mean():.1%}. This catches errors, and does not mend the model."
    record: dict[str, Any] = {
        "kind": "hand_over",
        "labels": labels,
        "words": [],
        "errors": len(errors),
        "ids": unsure.ids,
    }
    record |= {
        "error_ids": errors.ids,
        "cause": None,
        "clear": False,
        "title": title,
        "why": cause,
        "evidence": evidence,
    }
    return [
        Action(
            title,
            cause,
            evidence,
            option("Set a threshold for handing over", "threshold", coverage=1 - _HANDED_OVER),
            record,
        )
    ]
