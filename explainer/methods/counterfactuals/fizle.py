"""FIZLE (Bhattacharjee et al., arXiv 2405.04793): one request to an LLM, with no feedback from the classifier."""

from explainer.methods.counterfactuals.method import EditRequest, Proposals, generator
from explainer.methods.counterfactuals.prompting import Editor
from explainer.models.llm.prompts import escaped


def naive_turns(editor: Editor) -> list[tuple[str, str]]:
    shown = [
        turn
        for example in editor.examples
        for turn in (editor.ask("naive", example), editor.answer(example["edit"], example))
    ]
    return [*shown, editor.ask("naive")]


@generator("fizle_naive", needs_llm=True)
def naive(request: EditRequest) -> Proposals:
    editor = Editor(request)
    return editor.proposals(editor.samples(naive_turns(editor)))


@generator("fizle_guided", needs_llm=True)
def guided(request: EditRequest) -> Proposals:
    editor, turns = Editor(request), list[tuple[str, str]]()
    for example in editor.examples:
        turns += [editor.ask("guided_words", example), ("ai", example["words"])]
        turns += [editor.ask("guided_edit", example), editor.answer(example["edit"], example)]
    turns.append(editor.ask("guided_words"))
    words = editor.remark(turns).strip().partition("\n")[0] or "none"
    edits = editor.samples([*turns, ("ai", escaped(words)), editor.ask("guided_edit")])
    return editor.proposals(edits, f"The LLM's own choice of words behind the label: {words}")


def contrast(request: EditRequest) -> Proposals:
    """Harder texts with the same true label, which is the request's `label`."""
    editor = Editor(request)
    turns = [turn for e in editor.examples for turn in (editor.ask("contrast", e), editor.answer(e["harder"]))]
    return editor.proposals(editor.samples([*turns, editor.ask("contrast")]))
