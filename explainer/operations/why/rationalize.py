import json
from collections.abc import Sequence

import regex

from explainer.answers import reasons
from explainer.answers.display import diff, prediction
from explainer.answers.editing import EditArguments, edit_request, fault_of, present, search_notes
from explainer.answers.options import SIMILAR
from explainer.core.blocks import Block, Text, note
from explainer.core.errors import ExplainerError
from explainer.core.resources import prompt_file
from explainer.core.text import Input, counted, is_content_word, listed, percent, tokens
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.engine.workspace import Workspace
from explainer.methods.attribution.evidence import evidence
from explainer.methods.attribution.explain import explain
from explainer.methods.counterfactuals.method import GENERATORS
from explainer.methods.counterfactuals.verifier import generate
from explainer.operations.why.attribute import deletion_check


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
    records, edits = present(context, request, outcome.found, outcome.proposals.method, outcome.proposals.steered_by)
    if outcome.found:
        edit = outcome.found[0]
        facts.append(
            f"After {_changes(source, edit.text)}, it says {target} ({percent(edit.probabilities[edit.label])})."
        )
        if fault := fault_of(records[0], edit.review):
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


_NUMBER = regex.compile(r"\d+(?:\.\d+)?")
_QUOTATION = regex.compile(r'[“"]([^“”"]+)[”"]')


def retold(facts: list[str], source: Input, workspace: Workspace) -> tuple[str, list[Block]]:
    """By the LLM in --llm. The plain facts stand without one, and where it fails or strays."""
    plain, llm = " ".join(facts), workspace.llm
    if not llm:
        return plain, []
    try:
        prose = llm.text(
            [("system", prompt_file("llm")["rationalize"]), ("human", json.dumps(facts, ensure_ascii=False))]
        )
    except ExplainerError as error:
        return plain, [note(f"{error} These are the plain facts.")]
    if not prose:
        return plain, [note(f"{llm.name} gave no whole reply, so these are the plain facts.")]
    if prose == plain:
        return plain, []
    if strays(prose, plain, [source.joined, *workspace.classifier.labels]):
        return plain, [
            note(f"The wording from {llm.name} strayed from what was measured, so these are the plain facts.")
        ]
    return prose, [note(f"Worded by {llm.name} from these facts: {plain}")]


def strays(prose: str, plain: str, subjects: Sequence[str]) -> bool:
    """Whether it has a number or quotation of its own, or a word of the text or a label that the facts leave out."""
    numbers, quotations = set(_NUMBER.findall(prose)), {one.strip(" ,.") for one in _QUOTATION.findall(prose)}
    known = {one.strip(" ,.") for one in _QUOTATION.findall(plain)} | set(subjects[1:])
    unnamed = _words(" ".join(subjects)) - _words(plain)
    is_measured = bool(numbers) and numbers <= set(_NUMBER.findall(plain)) and quotations <= known
    return not is_measured or bool(unnamed & _words(prose))


def _words(text: str) -> set[str]:
    return set(filter(is_content_word, tokens(text.lower())))
