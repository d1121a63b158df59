from dataclasses import replace
from typing import Literal

from pydantic import Field

from explainer.answers.display import diff, predicted_labels, prediction
from explainer.answers.editing import single_label_view
from explainer.answers.options import FLIP, WHY
from explainer.answers.verdicts import VOTES_MEAN, VOTES_SHOW, judged, read, remember_reading
from explainer.core.blocks import Block, Diff, Text
from explainer.core.errors import ExplainerError
from explainer.core.text import shortened
from explainer.core.turns import option
from explainer.engine.memory import ShownEdit, ShownReading, Subject
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


class JudgeArguments(Arguments):
    of: Literal["edit", "original"] | None = Field(
        None, description="By default the edits just shown, or else the text itself."
    )


@operation("judge", "Judges", "text", ["Do the judges agree?"])
def judge(context: Context, arguments: JudgeArguments) -> Result:
    """Ask the judges which label they read in a text, or in the edits just shown."""
    memory = context.memory
    latest = [memory.edits[key] for key in memory.latest_edits]
    edits = [edit for edit in latest if context.source in (edit.source, edit.text)]
    if arguments.of == "original" and edits and context.source != edits[0].source:
        context = replace(context, one=Subject(source=edits[0].source))
    if arguments.of == "edit" and not edits:
        raise ExplainerError(f"There is no edit of {context.subject} to judge yet. Ask what would flip it.")
    if arguments.of == "edit" or (arguments.of is None and edits and not context.is_named):
        return edits_again(context, edits)
    classifier, _ = single_label_view(context.workspace.classifier, context.source, None)
    label = classifier.labels[prediction(classifier, context.source)[0]]
    reading = ShownReading(text=context.source, labels=classifier.labels, label=label)
    data, verdict = read(context.workspace, memory, reading)
    remember_reading(memory, reading)
    return Result(
        data=data,
        blocks=[Text(text=predicted_labels(classifier, context.subject)), verdict],
        options=[WHY, FLIP],
        meaning=VOTES_MEAN,
        trust=VOTES_SHOW,
    )


def edits_again(context: Context, edits: list[ShownEdit]) -> Result:
    records, blocks = [], list[Block]()
    for edit in edits:
        data, verdict = judged(context.workspace, context.memory, edit)
        records.append(edit.text.as_json() | {"label": edit.new} | data)
        blocks += [Diff(pieces=diff(edit.source, edit.text), caption=f"The model: {edit.old} → {edit.new}"), verdict]
    first = {name: records[0][name] for name in ("votes", "panel", "verdict")}
    return Result(
        data=first | {"edits": records},
        blocks=blocks,
        is_aside=True,
        options=[option("Judge the original", "judge", of="original")],
        meaning=VOTES_MEAN,
        trust=VOTES_SHOW,
    )


def reading_again(context: Context, reading: ShownReading) -> Result:
    data, verdict = read(context.workspace, context.memory, reading)
    lead = Text(text=f"The model labels “{shortened(reading.text.joined)}” {reading.label}.")
    return Result(data={"reading": reading.text.as_json() | data}, blocks=[lead, verdict])
