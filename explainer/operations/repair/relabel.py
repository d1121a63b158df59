from pydantic import Field

from explainer.answers.reviewing import row_items
from explainer.core.blocks import Text, note
from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.text import counted, some_of
from explainer.core.turns import option
from explainer.engine.operation import CONFIRM, Arguments, Context, operation, split_field
from explainer.engine.result import Result
from explainer.models.classifiers.classifier import OneLabel
from explainer.store.reviews import Decision, SplitName

_WITHOUT_ASKING = 5


class RelabelArguments(Arguments):
    target: str | None = Field(
        None, description="The right label. Of several, “toxic” adds that one, and “not toxic” removes it."
    )
    split: SplitName = split_field("data")
    undo: bool = Field(False, description="Take back your latest label instead.")
    confirm: bool = Field(False, description=f"Relabel more than {_WITHOUT_ASKING} rows without asking.")


@operation("relabel", "Repair", "either", ["Relabel row 3 as negative"], cost="changes", lasts=True)
def relabel(context: Context, arguments: RelabelArguments) -> Result:
    """Correct a row's gold label in Explainer's own store. Your file is never changed."""
    workspace, rows = context.workspace, context.rows
    if not workspace.settings.corrections:
        raise ExplainerError("With --no-corrections, only the file's labels are used. Start without it to relabel.")
    if arguments.undo:
        if not (undone := workspace.reviews.undo(lambda item: item.is_row and item.source in workspace.texts)):
            raise ExplainerError("You have corrected no label in this data.")
        ids = [decision.item.row_id for decision in undone]
        what = f"row {ids[0]}" if len(ids) == 1 else counted(len(ids), "row")
        return Result(data={"undone": ids}, blocks=[Text(text=f"Your latest label for {what} is taken back.")])
    if not len(rows):
        raise ExplainerError("A typed text has no gold label to correct. Name a row.")
    if not arguments.target:
        raise NeedsAnswer(f"Which label is right: {some_of(workspace.classifier.labels, 'or')}?", "target")
    classifier, aspect = workspace.classifier, None
    if classifier.multi_label:
        if not rows.has_gold.all():
            raise ExplainerError("A row without labels needs a word on each of them, so give those in the file.")
        aspect = classifier.label_index(arguments.target.removeprefix("not "))
        classifier = OneLabel(classifier, aspect)
    label = classifier.labels[classifier.label_index(arguments.target)]
    if len(rows) > _WITHOUT_ASKING and not arguments.confirm:
        raise NeedsAnswer(f"That labels {counted(len(rows), 'row')} {label} in your name. Shall I go on?", CONFIRM)
    items = row_items(rows, arguments.split, aspect)
    workspace.reviews.decide(*(Decision(item=item, label=label, text=item.text) for item in items))
    split = "training " * (arguments.split == "train")
    lead = f"{counted(len(rows), split + 'row')} are now labelled {label}."
    if len(rows) == 1:
        lead = f"The label of {split}row {rows.ids[0]} is now {label}; it was {rows.gold_names[0] or 'missing'}."
    if aspect is not None:
        what = f"{split}row {rows.ids[0]}" if len(rows) == 1 else counted(len(rows), split + "row")
        done = "added to" if label == classifier.labels[1] else "removed from"
        lead = f"The label {classifier.labels[1]} is {done} {what}. The other labels stay."
    return Result(
        data={"gold": label, "before": rows.gold_names, "relabelled": rows.ids},
        blocks=[Text(text=lead), note("Scores and exports use this from now on. Your file is not changed.")],
        options=[option("Undo the relabelling", "relabel", undo=True)],
    )
