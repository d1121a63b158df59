from dataclasses import replace

from pydantic import Field

from explainer.answers.editing import EditArguments, described, edit_request, present, search_notes
from explainer.answers.options import FLIP, another, why_edit
from explainer.answers.verdicts import ballot
from explainer.core.blocks import Block, Text
from explainer.core.text import counted
from explainer.engine.operation import Context, operation
from explainer.engine.result import Result
from explainer.methods.counterfactuals.method import Method
from explainer.methods.counterfactuals.rewording import attack
from explainer.methods.counterfactuals.verifier import generate

_SPARE = 2


class AdversarialArguments(EditArguments):
    target: str | None = Field(None, description="The label to fool the model into. By default the runner-up.")


@operation("adversarial", "Edits", "text", ["Find an adversarial example for row 3"], cost="slow")
def adversarial(context: Context, arguments: AdversarialArguments) -> Result:
    """Find a synonym or a typo that flips the model while the judges keep the label."""
    request = edit_request(context, arguments, arguments.target)
    outcome = generate(Method("attack", attack), replace(request, count=arguments.count + _SPARE), is_criticised=False)
    labels = request.classifier.labels
    old, kept = labels[request.label], []
    for edit in outcome.found:
        votes = ballot(context.workspace, context.memory, labels, edit.text, old, labels[edit.label])
        if not votes.cast or votes.label == old:
            kept.append(edit)
        if len(kept) == arguments.count:
            break
    records, edits = present(context, request, kept, "adversarial", outcome.proposals.steered_by)
    tries = counted(outcome.queries, "text")
    blocks: list[Block]
    if records:
        lead = f"Reworded, {context.subject} goes from {old} to {labels[request.target]} ({tries} tried)."
        blocks = [Text(text=lead), *edits]
    else:
        lead = f"No rewording that flips the model while the judges keep {old} was found in {tries}."
        rejected = (
            f" The judges did not keep the label on {counted(len(outcome.found), 'flip')}." if outcome.found else ""
        )
        blocks = [Text(text=f"{lead}{rejected} One may still exist.")]
        if outcome.nearest_miss:
            blocks += [Text(text="The nearest miss:"), described(request, outcome.nearest_miss)[1]]
    return Result(
        data={"label": old, "adversarials": records, "queries": outcome.queries},
        blocks=blocks + search_notes(request, outcome),
        options=[another("Another one", "adversarial", arguments), why_edit(kept[0].text)] if records else [FLIP],
    )
