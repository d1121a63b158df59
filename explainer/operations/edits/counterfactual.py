from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from explainer.answers.editing import (
    EditArguments,
    described,
    edit_request,
    fault_of,
    present,
    search_notes,
    show_early,
)
from explainer.answers.llm_use import llm_report
from explainer.answers.options import WHY, another, why_edit
from explainer.answers.verdicts import VOTES_MEAN, VOTES_SHOW
from explainer.core.blocks import Bar, Bars, Block, Text
from explainer.core.errors import ExplainerError
from explainer.core.text import Input, counted
from explainer.core.turns import option
from explainer.engine.operation import Context, operation
from explainer.engine.result import Result
from explainer.methods.counterfactuals.method import GENERATORS, Options, Substitution
from explainer.methods.counterfactuals.verifier import generate, measure
from explainer.models.classifiers.classifier import Classifier
from explainer.models.llm.client import metering


class CounterfactualArguments(Options, EditArguments):
    target: str | None = Field(None, description="The label to reach. By default the runner-up.")
    method: str = Field(
        "editor", description="editor, guided, closs, polyjuice, fizle_naive, fizle_guided, fitcf or iflip."
    )

    @property
    def reads_other_rows(self) -> bool:
        return GENERATORS[self.method].reads_corpus

    def check(self, classifier: Classifier) -> None:
        super().check(classifier)
        GENERATORS[self.method].check(classifier, self)


@operation("counterfactual", "Edits", "text", ["What would flip row 3?"], cost="slow")
def counterfactual(context: Context, arguments: CounterfactualArguments) -> Result:
    """Find a small edit that changes the model's label, and ask the judges whether the meaning changed too."""
    arguments.check(context.workspace.classifier)
    request = edit_request(context, arguments, arguments.target)

    def on_found(text: Input) -> None:
        show_early(request, [measure(request, text)], "The best so far; still searching.")

    with metering() as usage:
        outcome = generate(GENERATORS[arguments.method], replace(request, on_found=on_found))
    old, new = (request.classifier.labels[i] for i in (request.label, request.target))
    proposals, method = outcome.proposals, outcome.proposals.method
    extras = [_substitutions(edit.substitutions, new) for edit in outcome.found]
    records, edits = present(context, request, outcome.found, method, proposals.steered_by, extras)
    faults = [fault_of(record, edit.review) for record, edit in zip(records, outcome.found, strict=True)]
    spent, llm_notes = llm_report(usage)
    tries = f"{counted(outcome.queries, 'text')} tried"
    data: dict[str, Any] = {
        "label": old,
        "target": new,
        "method": method,
        "writer": proposals.writer,
        "counterfactuals": [record | {"fault": fault} for record, fault in zip(records, faults, strict=True)],
        "queries": outcome.queries,
    }
    blocks: list[Block]
    if records:
        amount = "This edit turns" if len(records) == 1 else f"These {len(records)} edits turn"
        shortfall = f"; {arguments.count} were asked for" if len(records) < arguments.count else ""
        lead = f"{amount} {context.subject} from {old} to {new} ({tries}{shortfall})."
        blocks = [Text(text=_qualified(lead, faults)), *edits]
    elif proposals.is_makeshift and not outcome.queries:
        raise ExplainerError(" ".join(proposals.notes))
    else:
        other = "other " if request.avoid else ""
        blocks = [
            Text(text=f"No {other}edit that turns {context.subject} {new} was found in {tries}. One may still exist.")
        ]
        if outcome.nearest_miss:
            data["nearest_miss"], difference = described(request, outcome.nearest_miss)
            blocks += [Text(text="The nearest miss:"), difference]
    return Result(
        data=data | {"steered_by": proposals.steered_by} | spent,
        blocks=blocks + search_notes(request, outcome) + llm_notes,
        options=[
            another("Another one", "counterfactual", arguments),
            why_edit(outcome.found[0].text),
            option("Find an adversarial example", "adversarial"),
        ]
        if records
        else [WHY],
        meaning=f"The model labels {context.subject} {old}. With the marked words changed it says {new}, so its label "
        f"hangs on them. {VOTES_MEAN}" * bool(records),
        trust="The model was run on the new text, so the change of label is certain. Whether the meaning "
        f"changed is not. {VOTES_SHOW} A smaller edit may exist." * bool(records),
    )


def _qualified(lead: str, faults: list[str | None]) -> str:
    if len(faults) == 1:
        return f"No good edit was found. {lead[:-1]}, but {faults[0]}." if faults[0] else lead
    remarks = [f"Edit {number} is no explanation: {fault}." for number, fault in enumerate(faults, 1) if fault]
    return " ".join(["No good edit was found."] * all(faults) + [lead, *remarks])


def _substitutions(parts: Sequence[Substitution], target: str) -> tuple[dict[str, Any], list[Block]]:
    bars = [
        Bar(name=f"{part.old} → {part.new}", value=part.shapley, shown=f"{part.shapley:+.3f}")
        for part in parts
        if part.shapley is not None
    ]
    title = f"Estimated Shapley value of each substitution, in probability of {target}"
    data = {"substitutions": [part.model_dump() for part in parts]} if parts else {}
    return data, [Bars(title=title, bars=bars)] if bars else []
