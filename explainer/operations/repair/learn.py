from typing import Literal

from pydantic import Field

from explainer.answers.training.augmenting import AugmentingArguments, augmented, training_rows
from explainer.answers.training.tuning import TuningArguments, examples_of, exported_examples, tuned
from explainer.core.blocks import Block
from explainer.core.errors import ExplainerError
from explainer.core.text import counted
from explainer.engine.operation import Context, operation, split_field
from explainer.engine.result import Result
from explainer.methods.repair.finetune import Example
from explainer.store.reviews import SplitName


class LearnArguments(TuningArguments, AugmentingArguments):
    using: Literal["rows", "augmented"] | None = Field(
        None,
        description="The chosen rows, or the augmented training set as it was last exported. "
        "By default the rows, when some are chosen.",
    )
    split: SplitName = split_field("data")


@operation("learn", "Repair", "rows", ["Fine-tune on the augmented data"], cost="changes", lasts=True)
def learn(context: Context, arguments: LearnArguments) -> Result:
    """Fine-tune a copy of the classifier on chosen rows, or on the augmented training set."""
    workspace = context.workspace
    workspace.needs_one_label("Fine-tuning")
    are_chosen = len(context.rows) < len(context.rows.split.rows) or arguments.split == "train"
    if arguments.using == "rows" or (arguments.using is None and are_chosen and not arguments.words):
        rows = context.rows.labelled("Learning")
        is_data = arguments.split == "data"
        caveat = "They are then no fair test of the copy, so “compare” leaves them out." if is_data else ""
        what = f"{counted(len(rows), 'row' if is_data else 'training row')} with their gold labels"
        return tuned(context, arguments, what, lambda: (examples_of(rows), []), caveat)
    if context.memory.exported and not arguments.model_fields_set & AugmentingArguments.model_fields.keys():
        exported = exported_examples(context)
        what = f"the {counted(len(exported), 'row')} last exported, with any labels that you gave since"
        return tuned(context, arguments, what, lambda: (exported, []))
    if workspace.train is None and arguments.using is None:
        raise ExplainerError("Say which rows to learn from, as in “learn from rows 3 to 9”, or load a training split.")
    size = len(training_rows(workspace, "Learning from augmented data"))

    def examples() -> tuple[list[Example], list[Block]]:
        made = augmented(context, arguments)
        records = [*made.originals, *made.edits]
        return [(record.text, workspace.classifier.label_index(record.label)) for record in records], made.notes

    what = f"{counted(size, 'training row')} and the edits of up to {min(arguments.count, size):,} of them"
    return tuned(context, arguments, what, examples)
