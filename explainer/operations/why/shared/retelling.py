"""Measured facts retold by a language model, which may name nothing that they do not hold."""

import json
from collections.abc import Sequence

import regex

from explainer.core import progress
from explainer.core.blocks import Block, note
from explainer.core.errors import ExplainerError
from explainer.core.resources import prompt_file
from explainer.core.text import Input, is_content_word, tokens
from explainer.engine.workspace import Workspace
from explainer.models.helpers.editor import local_editor

_NUMBER = regex.compile(r"\d+(?:\.\d+)?")
_QUOTATION = regex.compile(r'[“"]([^“”"]+)[”"]')
_MOST_TOKENS = 100


def retold(facts: list[str], source: Input, workspace: Workspace) -> tuple[str, list[Block]]:
    """By the LLM, else by the editor. The plain facts stand where that fails or strays."""
    plain, llm = " ".join(facts), workspace.llm
    if not (name := llm.name if llm else workspace.settings.editor):
        return plain, []
    try:
        if llm:
            prose = llm.text(prompt_file("llm")["rationalize"], json.dumps(facts, ensure_ascii=False))
        else:
            prose = " ".join(_by_editor(facts, name, workspace))
    except ExplainerError as error:
        return plain, [note(f"{error} These are the plain facts.")]
    if not prose:
        return plain, [note(f"{name} gave no whole reply, so these are the plain facts.")]
    if prose == plain:
        return plain, []
    if strays(prose, plain, [source.joined, *workspace.classifier.labels]):
        return plain, [note(f"The wording from {name} strayed from what was measured, so these are the plain facts.")]
    return prose, [note(f"Worded by {name} from these facts: {plain}")]


def _by_editor(facts: list[str], name: str, workspace: Workspace) -> list[str]:
    """A fact at a time, and only if its figures, quotations and labels come in the same order."""
    prompts = prompt_file("rewriting")["retelling"]
    lesson = [("system", prompts["instruction"])]
    for fact, plainer in prompts["examples"]:
        lesson += [("human", fact), ("ai", f"{prompts['reply']} {plainer}")]
    held = regex.compile(r'(?i)[“"][^”"]*[”"]|\d[\d.,]*%|\b\L<labels>\b', labels=workspace.classifier.labels)

    def kept(text: str) -> list[str]:
        return [part.strip('“”".,').lower() for part in held.findall(text)]

    editor = local_editor(name, workspace.settings.trust_remote_code)
    progress.report(f"Wording it with {name}")
    replies = editor.replies(lesson, [[("human", fact), ("ai", prompts["reply"])] for fact in facts], _MOST_TOKENS)
    return [
        reply if kept(reply) == kept(fact) and reply.endswith(".") else fact
        for fact, reply in zip(facts, replies, strict=True)
    ]


def strays(prose: str, plain: str, subjects: Sequence[str]) -> bool:
    """Whether it has a number or quotation of its own, or a word of the text or a label that the facts leave out."""
    numbers, quotations = set(_NUMBER.findall(prose)), {one.strip(" ,.") for one in _QUOTATION.findall(prose)}
    known = {one.strip(" ,.") for one in _QUOTATION.findall(plain)} | set(subjects[1:])
    unnamed = _words(" ".join(subjects)) - _words(plain)
    is_measured = bool(numbers) and numbers <= set(_NUMBER.findall(plain)) and quotations <= known
    return not is_measured or bool(unnamed & _words(prose))


def _words(text: str) -> set[str]:
    return set(filter(is_content_word, tokens(text.lower())))
