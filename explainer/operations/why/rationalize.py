from explainer.core.blocks import Text
from explainer.core.text import Input, counted, listed, percent
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.attribution.evidence import evidence
from explainer.methods.attribution.explain import explain
from explainer.methods.counterfactuals.method import GENERATORS
from explainer.methods.counterfactuals.verifier import generate
from explainer.operations.shared.display import diff, prediction
from explainer.operations.shared.editing import EditArguments, edit_request, fault_of, present, search_notes
from explainer.operations.shared.options import SIMILAR
from explainer.operations.why.attribute import deletion_check
from explainer.operations.why.shared import reasons
from explainer.operations.why.shared.retelling import retold


@operation("rationalize", "Why", "text", ["Explain row 3 in plain words"], cost="slow")
def rationalize(context: Context, _: Arguments) -> Result:
    """Explain one prediction in plain prose, from its attribution and a counterfactual."""
    request = edit_request(context, EditArguments(), None)
    classifier, source = request.classifier, context.source
    label = prediction(classifier, source)[0]
    name, target = classifier.labels[label], classifier.labels[request.target]
    run = explain(classifier, source, label, context.workspace.settings)
    facts = [reasons.opening(run, evidence(run), context.subject), deletion_check(run)[1]]
    outcome = generate(GENERATORS["editor"], request)
    method = outcome.proposals.method or "editor"
    records, edits = present(
        context, request, outcome.found, method, outcome.proposals.steered_by, reviews=outcome.proposals.reviews
    )
    if outcome.found:
        edit = outcome.found[0]
        facts.append(
            f"After {_changes(source, edit.text)}, it says {target} ({percent(edit.probabilities[edit.label])})."
        )
        if fault := fault_of(records[0], outcome.proposals.reviews.get(edit.text)):
            facts.append(f"That edit is no explanation: {fault}.")
    else:
        facts.append(f"No small edit that makes it {target} was found in {counted(outcome.queries, 'text')} tried.")
    prose, remarks = retold(facts, source, context.workspace)
    return Result(
        data={"label": name, "rationale": prose, "facts": facts, "counterfactuals": records},
        blocks=[Text(text=prose), *remarks, *edits, *search_notes(request, outcome)],
        options=[option("Highlight the important words", "attribute"), SIMILAR],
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
