import json
import re

from explainer.attribution.explain import explain
from explainer.counterfactuals.method import GENERATORS
from explainer.counterfactuals.verifier import generate
from explainer.models.llm import LLM, LLMFailure
from explainer.operations.attribute import deletion_check
from explainer.operations.operation import Arguments, Context, operation
from explainer.operations.shared.display import diff, prediction
from explainer.operations.shared.editing import EditArguments, edit_request, fault_of, present, search_notes
from explainer.resources import prompt_file
from explainer.results import Block, Result, Text, note
from explainer.text import Input, counted, listed, percent, quoted

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


@operation("rationalize", "Why", "text")
def rationalize(context: Context, _: Arguments) -> Result:
    """Explain one prediction in plain prose, from its attribution and a counterfactual."""
    request = edit_request(context, EditArguments(), None)
    classifier, source = request.classifier, context.source
    label, probabilities = prediction(classifier, source)
    name, target = classifier.labels[label], classifier.labels[request.target]
    run = explain(classifier, source, label, context.workspace.settings)
    facts = [f"The model labels {context.subject} {name}, with a probability of {percent(probabilities[label])}."]
    if supporters := run.supporters(3):
        facts.append(f"It leans most on {quoted(span.of(source) for span in supporters)}.")
    facts.append(deletion_check(run)[1])
    if opponents := [span.of(source) for span, score in run.ranked[::-1][:2] if score < -0.2 * abs(run.ranked[0][1])]:
        facts.append(f"The strongest pull the other way comes from {quoted(opponents)}.")
    outcome = generate(GENERATORS["editor"], request)
    method = outcome.proposals.method or "editor"
    records, edits = present(context, request, outcome.found, method, outcome.proposals.steered_by)
    if outcome.found:
        edit = outcome.found[0]
        facts.append(
            f"After {_changes(source, edit.text)}, it says {target} ({percent(edit.probabilities[edit.label])})."
        )
        if fault := fault_of(records[0], edit.text in outcome.proposals.weak):
            facts.append(f"That edit is no explanation: {fault}.")
    else:
        facts.append(f"No small edit that makes it {target} was found in {counted(outcome.queries, 'text')} tried.")
    prose, remarks = _worded(facts, context.workspace.llm)
    return Result(
        data={"label": name, "rationale": prose, "facts": facts, "counterfactuals": records},
        blocks=[Text(text=prose), *remarks, *edits, *search_notes(request, outcome)],
        suggestions=["Highlight the important words", "Find similar rows"],
    )


def _changes(before: Input, after: Input) -> str:
    phrases, removed = [], None
    for piece in diff(before, after):
        if piece.mark == "removed":
            removed = piece.text.strip()
            phrases.append(f"removing “{removed}”")
        elif piece.mark == "added" and removed:
            phrases[-1] = f"changing “{removed}” to “{piece.text.strip()}”"
        elif piece.mark == "added":
            phrases.append(f"adding “{piece.text.strip()}”")
        else:
            removed = None
    return listed(phrases)


def _worded(facts: list[str], llm: LLM | None) -> tuple[str, list[Block]]:
    """The LLM's wording, unless it fails or brings in a number that was not measured."""
    plain = " ".join(facts)
    if llm is None:
        return plain, []
    try:
        prose = llm.text(prompt_file("llm")["rationalize"], json.dumps(facts, ensure_ascii=False))
    except LLMFailure as error:
        return plain, [note(f"{error} These are the plain facts.")]
    numbers = set(_NUMBER.findall(prose))
    if not numbers or not numbers <= set(_NUMBER.findall(plain)):
        return plain, [
            note(f"The wording from {llm.name} did not keep to the measured numbers, so these are the plain facts.")
        ]
    return prose, [note(f"Worded by {llm.name} from these facts: {plain}")]
