from pydantic import Field

from explainer.answers.editing import EditArguments, edit_request, present, search_notes
from explainer.answers.options import FLIP, another
from explainer.core.blocks import Text
from explainer.core.text import counted
from explainer.engine.operation import Context, operation
from explainer.engine.result import Result
from explainer.methods.counterfactuals.method import Method
from explainer.methods.counterfactuals.rewording import vary
from explainer.methods.counterfactuals.verifier import generate


class AugmentArguments(EditArguments):
    count: int = Field(3, ge=1, le=10, description="How many variants.")


@operation("augment", "Edits", "text", ["Give me three variants of row 3"], cost="slow")
def augment(context: Context, arguments: AugmentArguments) -> Result:
    """Write variants of a text that keep its label."""
    request = edit_request(context, arguments, None, flip=False)
    outcome = generate(Method("vary", vary), request, is_criticised=False)
    label = request.classifier.labels[request.label]
    records, edits = present(context, request, outcome.found, "augment", outcome.proposals.steered_by)
    lead = f"{counted(len(records), 'variant')} of {context.subject} that the model still labels {label}."
    if len(records) < arguments.count:
        lead += f" {arguments.count} were asked for, but no other synonym that was tried fitted."
    return Result(
        data={"label": label, "variants": records, "queries": outcome.queries},
        blocks=[Text(text=lead), *edits, *search_notes(request, outcome)],
        options=[another("More variants", "augment", arguments), FLIP],
    )
