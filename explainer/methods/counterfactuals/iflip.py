"""iFlip (arXiv 2601.01446): an LLM revises its edit on the classifier's feedback until the label flips."""

from explainer.core.text import Input, counted, percent, tokens
from explainer.methods.counterfactuals.fizle import naive_turns
from explainer.methods.counterfactuals.method import EditRequest, Proposals, generator
from explainer.methods.counterfactuals.prompting import Editor
from explainer.models.llm.client import Messages
from explainer.models.llm.prompts import escaped

ROUNDS = 5
ATTEMPTS = 3
TEMPERATURE = 0.9


@generator("iflip", "feedback", needs_llm=True)
def iflip(request: EditRequest) -> Proposals:
    editor, tried = Editor(request), list[Input]()
    for chain in range(len(request.avoid), len(request.avoid) + request.count):
        tried += _refine(editor, chain)
    return editor.proposals(tried, f"The LLM wrote {counted(len(tried), 'version')}.")


def _refine(editor: Editor, chain: int) -> list[Input]:
    request, opening = editor.request, naive_turns(editor)
    turns, versions = opening, list[Input]()
    for number in range(ROUNDS + 1):
        first = (chain * (ROUNDS + 1) + number) * ATTEMPTS
        attempts = (editor.edits([(turns, first + n)], TEMPERATURE) for n in range(ATTEMPTS))
        if not (usable := next(filter(None, attempts), None)):
            break
        versions += usable
        if request.classifier.labels_of(usable)[0] == request.target or number == ROUNDS:
            break
        # Each round sees the original and the latest version only.
        so_far = [*opening, editor.answer(editor.own_part(usable[0]))]
        turns = [*so_far, _retry(editor, so_far, usable[0])]
    return versions


def _retry(editor: Editor, so_far: Messages, edit: Input) -> tuple[str, str]:
    request = editor.request
    probabilities = request.classifier.probabilities([edit])[0]
    label = int(request.classifier.choices(probabilities))
    current = request.task.words[label]
    match request.options.feedback:
        case "confidence":
            feedback = editor.ask("iflip_confidence", confidence=percent(probabilities[label]))[1]
        case "attribution":
            count = max(10, len(tokens(request.source.joined)) // 10)
            feedback = editor.ask("iflip_attribution", words=editor.telling_words(edit, label, count))[1]
        case "critique":
            feedback = escaped(editor.remark([*so_far, editor.ask("iflip_critique", current=current)]))
    return editor.ask("iflip_retry", current=current, feedback=feedback)
