"""The LLM back end: the text, its blanks and what the code asks for, in words."""

from collections.abc import Sequence

from explainer.core.text import Input, Span
from explainer.methods.counterfactuals.method import Code
from explainer.methods.counterfactuals.polyjuice.blanks import blanked
from explainer.methods.counterfactuals.prompting import Editor
from explainer.models.llm.prompts import escaped


def edits(editor: Editor, code: Code, variants: Sequence[list[Span]]) -> list[Input]:
    goal, shown = editor.prompts["goals"][code], []
    if editor.examples:
        text, with_blanks, result = editor.prompts["perturb_examples"][code]
        shown = [editor.ask("perturb", {"text": text}, blanked=with_blanks, goal=goal), editor.answer(result)]
    own = [editor.own_part(blanked(editor.request.source, spans)) for spans in variants]
    asks = [([*shown, editor.ask("perturb", blanked=escaped(text), goal=goal)], n) for n, text in enumerate(own)]
    return editor.edits(asks, temperature=0.7)
