from explainer.answers.training.augmenting import training_rows
from explainer.answers.training.tuning import TuningArguments, examples_of, tuned
from explainer.core.errors import ExplainerError
from explainer.core.text import counted, plain_key
from explainer.engine.operation import Context, operation, split_field
from explainer.engine.result import Result
from explainer.store.reviews import SplitName

_CAVEAT = (
    "This does not erase those rows: the copy starts from weights that have already learnt from them, and is only "
    "not shown them again. To be rid of them, as for privacy, train from the pretrained model without them."
)


class UnlearnArguments(TuningArguments):
    split: SplitName = split_field("train")


@operation("unlearn", "Repair", "rows", ["Unlearn training rows 3 and 8"], cost="changes", lasts=True)
def unlearn(context: Context, arguments: UnlearnArguments) -> Result:
    """Fine-tune a copy of the classifier on the training split without chosen rows. That does not erase them."""
    rows = training_rows(context.workspace, "Unlearning")
    if len(context.rows) == len(context.rows.split.rows):
        raise ExplainerError("Say which training rows to leave out, as in “unlearn rows 3 and 8”.")
    # By text, so that a duplicate of a chosen row goes with it.
    unwanted = set(map(plain_key, context.rows.inputs))
    rest = rows.where([plain_key(source) not in unwanted for source in rows.inputs])
    if len(rest) in (0, len(rows)):
        raise ExplainerError(
            "That leaves no training row." if not len(rest) else "None of those is a training row in use."
        )
    what = f"{counted(len(rest), 'training row')}, leaving out {len(rows) - len(rest):,}"
    result = tuned(context, arguments, what, lambda: (examples_of(rest), []), _CAVEAT)
    return result.model_copy(
        update={"data": result.data | {"left_out": sorted(set(rows.ids) - set(rest.ids), key=str)}}
    )
