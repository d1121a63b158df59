"""The two kinds of model that rewrite passages: our editor, and an instruction model from --editor or --llm."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from explainer.core.resources import prompt_file
from explainer.core.settings import DEFAULT_EDITOR
from explainer.core.text import Edit, Span, is_word, word_spans
from explainer.methods.counterfactuals.editor.splices import splices
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.counterfactuals.passages import WHOLE_TEXT, other_text
from explainer.methods.counterfactuals.prompting import Editor, comma_separated
from explainer.models.helpers.editor import RewriteRequest, editor

_BEAMS, _BEAMS_FOR_A_PART = 4, 3
_MENDED = 2

Drafts = dict[tuple[Edit, ...], float]
"""Rewrites as splices, each with how unlikely its writer found it. No splice at all leaves the passage as it is."""


@dataclass(frozen=True)
class Brief:
    passage: Span
    pointed: Sequence[Span] = ()
    """The words that speak most for the old label, the strongest first."""
    misses: Sequence[str] = ()
    """The best rewrites so far, which were not good enough."""
    is_part: bool = False
    """Whether it is one sentence of many, and may need no change."""


class Writer(Protocol):
    name: str
    most_words: int
    """The longest text that it rewrites at once."""
    needs_pointing: bool
    """Whether it wants the words in its first round too."""

    def rewrite(self, briefs: Sequence[Brief], round_: int) -> list[Drafts]: ...

    @property
    def notes(self) -> list[str]: ...


class LocalWriter:
    name, most_words = DEFAULT_EDITOR, WHOLE_TEXT

    def __init__(self, request: EditRequest) -> None:
        self._request, self._editor = request, editor()
        self._chance = random.Random(request.settings.seed)
        free = set(request.editable)
        fields = {word.field for word in free}
        self.needs_pointing = any(word not in free for word in word_spans(request.source) if word.field in fields)
        self.notes: list[str] = []

    def rewrite(self, briefs: Sequence[Brief], round_: int) -> list[Drafts]:
        orders = [(at, order) for at, brief in enumerate(briefs) for order in self._orders(brief, round_, len(briefs))]
        beams = _BEAMS_FOR_A_PART if len(briefs) > 1 else _BEAMS + 2 * min(round_, 2) * bool(self._request.options.code)
        found: list[Drafts] = [{} for _ in briefs]
        for (at, _), rewrites in zip(orders, self._editor.rewrites([order for _, order in orders], beams), strict=True):
            passage = briefs[at].passage
            shown = self._editor.script.shown(passage.of(self._request.source))
            for rewrite in rewrites:
                edits = splices(self._request, passage, rewrite.text, shown)
                found[at][edits] = min(rewrite.nats, found[at].get(edits, rewrite.nats))
        return found

    def _orders(self, brief: Brief, round_: int, passages: int) -> list[RewriteRequest]:
        """Beams differ little from each other, so variety comes from asking in several ways."""
        request, passage = self._request, brief.passage
        text = passage.of(request.source)
        side = ["first"] if request.source.text_pair is not None and passage.field == "text" else []
        labels = (request.label_name(at) for at in (request.label, request.target))
        plain = RewriteRequest(
            text,
            next(labels),
            next(labels),
            request.typical(request.target),
            context=other_text(request.source, passage),
        )
        marked = [Span(word.start - passage.start, word.end - passage.start) for word in brief.pointed]
        if brief.is_part:
            return [replace(plain, style=["part"], marked=marked[:3])]
        code = request.options.code
        sizes: list[list[str]] = [[code]] if code else [[], ["small"], ["medium"], ["large"]]
        examples = [*request.shown(request.target, text)[3 * round_ :][:3], ""] if plain.typical else [""]
        if passages > 1:
            sizes = sizes[:1]
        elif round_ and not code:
            sizes = sizes[1:]
        orders = []
        for at, size in enumerate(sizes):
            words = (
                marked[: at + 1 + self.needs_pointing]
                if round_ < 2
                else self._chance.sample(marked, min(len(marked), 2))
            )
            orders.append(replace(plain, style=[*size, *side], marked=words, example=examples[at % len(examples)]))
        return orders + [
            replace(plain, text=miss, style=["mend"]) for miss in brief.misses[: _MENDED if passages == 1 else 0]
        ]


class LLMWriter:
    most_words, needs_pointing = 600, True

    def __init__(self, request: EditRequest) -> None:
        self._request, self._editor = request, Editor(request)
        self.name = request.settings.llm or ""
        self._samples = len(request.avoid)

    @property
    def notes(self) -> list[str]:
        return self._editor.notes

    def rewrite(self, briefs: Sequence[Brief], round_: int) -> list[Drafts]:
        return [self._rewrite(brief) for brief in briefs]

    def _rewrite(self, brief: Brief) -> Drafts:
        request, editor = self._request, self._editor
        editor.span = brief.passage
        words = comma_separated(
            request.source, sorted(word for word in brief.pointed if is_word(word.of(request.source)))
        )
        hints = {"words": words or "no single word", "hints": self._hints()}
        turns = []
        for example in editor.examples:
            turns += [editor.ask("rewrite", example, hints=""), editor.answer(example["edit"], example)]
        turns.append(editor.ask("rewrite", None, **hints))
        for miss in reversed(brief.misses[:2]):
            turns += [editor.answer(miss), editor.ask("rewrite_again", None, **hints)]
        first, self._samples = self._samples, self._samples + request.count
        edits = editor.edits([(turns, sample) for sample in range(first, self._samples)])
        return {splices(request, brief.passage, editor.own_part(edit)): 0.0 for edit in edits}

    def _hints(self) -> str:
        request, prompts = self._request, prompt_file("editing")
        words, code = ", ".join(request.typical(request.target)), request.options.code
        typical = f"Words typical of {request.task.words[request.target]}: {words}\n" if words else ""
        return typical + (f"How: {prompts['goals'][code]}\n" if code else "")
