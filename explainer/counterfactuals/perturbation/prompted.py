"""The LLM back end: the text, its blanks and what the code asks for, in words."""

from collections.abc import Sequence

from explainer.counterfactuals.method import Code
from explainer.counterfactuals.perturbation.blanks import blanked
from explainer.counterfactuals.prompting import Editor
from explainer.models.prompts import escaped
from explainer.text import Input, Span


def edits(editor: Editor, code: Code, variants: Sequence[list[Span]]) -> list[Input]:
    goal, shown = editor.prompts["goals"][code], []
    if editor.examples:
        text, with_blanks, result = editor.prompts["perturb_examples"][code]
        shown = [editor.ask("perturb", {"text": text}, blanked=with_blanks, goal=goal), editor.answer(result)]
    own = [editor.own_part(blanked(editor.request.source, spans)) for spans in variants]
    asks = [([*shown, editor.ask("perturb", blanked=escaped(text), goal=goal)], n) for n, text in enumerate(own)]
    return editor.edits(asks, temperature=0.7)
