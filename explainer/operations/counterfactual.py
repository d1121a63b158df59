from pydantic import Field

from explainer.counterfactuals.method import GENERATORS
from explainer.counterfactuals.verifier import generate
from explainer.models.classifier import Classifier
from explainer.operations.operation import Context, operation
from explainer.operations.shared.editing import EditArguments, described, edit_request, present, search_notes
from explainer.results import Block, Result, Text
from explainer.text import counted


class CounterfactualArguments(EditArguments):
    target: str | None = Field(None, description="The label to reach. By default the runner-up.")
    method: str = Field("guided", description="The search method: guided.")

    def check(self, classifier: Classifier) -> None:
        super().check(classifier)
        GENERATORS[self.method]


@operation("counterfactual", "Edits", "text")
def counterfactual(context: Context, arguments: CounterfactualArguments) -> Result:
    """Find a small edit that changes the model's label, and ask the judges whether the meaning changed too."""
    generator = GENERATORS[arguments.method]
    request = edit_request(context, arguments, arguments.target)
    outcome = generate(generator, request)
    old, new = (request.classifier.labels[i] for i in (request.label, request.target))
    records, edits = present(context, request, outcome.found, outcome.proposals.steered_by)
    tries = f"{counted(outcome.queries, 'text')} tried"
    data = {
        "label": old,
        "target": new,
        "method": arguments.method,
        "counterfactuals": records,
        "queries": outcome.queries,
    }
    blocks: list[Block]
    if records:
        amount = "This edit turns" if len(records) == 1 else f"These {len(records)} edits turn"
        shortfall = f"; {arguments.count} were asked for" if len(records) < arguments.count else ""
        blocks = [Text(text=f"{amount} {context.subject} from {old} to {new} ({tries}{shortfall})."), *edits]
    else:
        other = "other " if request.avoid else ""
        blocks = [
            Text(text=f"No {other}edit that turns {context.subject} {new} was found in {tries}. One may still exist.")
        ]
        if outcome.nearest_miss:
            data["nearest_miss"], difference = described(request, outcome.nearest_miss)
            blocks += [Text(text="The nearest miss:"), difference]
    return Result(
        data=data | {"steered_by": outcome.proposals.steered_by},
        blocks=blocks + search_notes(request, outcome),
        suggestions=["Another one", "Explain the edit", "Find an adversarial example"]
        if records
        else ["Why this label?"],
    )
