"""Measured facts retold by a language model, which may name nothing that they do not hold."""

import json
from collections.abc import Sequence

import regex

from explainer.core.blocks import Block, note
from explainer.core.errors import ExplainerError
from explainer.core.resources import prompt_file
from explainer.core.text import Input, is_content_word, tokens
from explainer.engine.workspace import Workspace

_NUMBER = regex.compile(r"\d+(?:\.\d+)?")
_QUOTATION = regex.compile(r'[“"]([^“”"]+)[”"]')


def retold(facts: list[str], source: Input, workspace: Workspace) -> tuple[str, list[Block]]:
    """By the LLM in --llm. The plain facts stand without one, and where it fails or strays."""
    plain, llm = " ".join(facts), workspace.llm
    if not llm:
        return plain, []
    try:
        prose = llm.text(prompt_file("llm")["rationalize"], json.dumps(facts, ensure_ascii=False))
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
