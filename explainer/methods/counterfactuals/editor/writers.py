"""The two kinds of language model that rewrite passages: the local editor, and the LLM in --llm."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from explainer.core.resources import prompt_file
from explainer.core.text import Span, is_word, tokens, word_spans
from explainer.methods.counterfactuals.editor import lessons
from explainer.methods.counterfactuals.editor.briefs import WHOLE_TEXT, Brief
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.counterfactuals.shared.prompting import Editor, comma_separated
from explainer.models.helpers.copying import Copier, Order, Rewrite
from explainer.models.helpers.editor import local_editor

_PASSAGES_AT_ONCE = 4
_POINTED_AT = 0.5
_PLAIN_TOKEN = 2.5
"""In nats. Without this allowance, the shortest rewrite would always read best."""


@dataclass(frozen=True)
class Attempt:
    """How a round asks for rewrites."""

    caution: float
    """The share of the lesson's price that a change costs."""
    push: float
    """What it costs to copy a word that speaks for the old label, in nats."""
    is_fresh: bool = False
    """Whether the new words of earlier misses are ruled out."""


class Writer(Protocol):
    name: str
    most_words: int
    """The longest text that it rewrites at once."""

    def rewrite(self, briefs: Sequence[Brief], attempt: Attempt) -> list[list[Rewrite]]:
        """Some rewrites of each brief's passage."""

    @property
    def notes(self) -> list[str]: ...


class LocalWriter:
    most_words = WHOLE_TEXT

    def __init__(self, request: EditRequest, name: str) -> None:
        self._request, self.name = request, name
        self._lesson = lessons.lesson_for(request)
        self._editor = local_editor(name, request.settings.trust_remote_code)
        self._copier = Copier(self._editor, self._lesson.turns)
        self.notes: list[str] = []

    def rewrite(self, briefs: Sequence[Brief], attempt: Attempt) -> list[list[Rewrite]]:
        # One sentence of many matters less than a whole text, and all of them take long.
        found, width = [], 3 if len(briefs) == 1 else 2
        for at in range(0, len(briefs), _PASSAGES_AT_ONCE):
            some = briefs[at : at + _PASSAGES_AT_ONCE]
            found += self._copier.rewrites([self._order(brief, attempt, width) for brief in some])
        is_whole = len(word_spans(self._request.source)) <= WHOLE_TEXT
        return list(map(self._reread, found)) if is_whole and self._lesson.rereading else found

    def _reread(self, rewrites: list[Rewrite]) -> list[Rewrite]:
        """Beside its source, a leftover word seems likely because it is copied. Read alone, it jars."""
        opening = prompt_file("rewriting")["alone"].format(target=self._request.task.words[self._request.target])
        return [
            Rewrite(one.text, one.nats + self._lesson.rereading * (nats - _PLAIN_TOKEN * size))
            for one, (nats, size) in zip(
                rewrites, self._editor.surprisal(opening, [one.text for one in rewrites]), strict=True
            )
        ]

    def _order(self, brief: Brief, attempt: Attempt, width: int) -> Order:
        request, passage = self._request, brief.passage
        source = passage.of(request.source)
        words = [word for word in word_spans(request.source) if word.overlaps(passage)]
        locked = [word for word in words if word not in brief.stakes]
        protected = [word for word in locked if is_word(word.of(request.source))]
        kept = comma_separated(request.source, protected) if 2 * len(protected) < len(words) else ""
        # A label's own name would convince the judges without saying anything.
        banned = {word for word in request.task.words if " " not in word}
        if attempt.is_fresh:
            banned |= {word for miss in brief.misses for word in tokens(miss) if len(word) > 3}

        def within(word: Span) -> Span:
            return Span(word.start - passage.start, word.end - passage.start)

        return Order(
            lessons.ask(request, passage, kept, has_missed=bool(brief.misses)),
            source,
            attempt.caution * self._lesson.price,
            {within(word): stake for word, stake in brief.stakes.items()},
            attempt.push,
            [within(word) for word in locked],
            frozenset(banned - set(tokens(source))),
            width,
        )


class LLMWriter:
    most_words = 600

    def __init__(self, request: EditRequest) -> None:
        self._request, self._editor = request, Editor(request)
        self.name = self._editor.llm.name
        self._samples = len(request.avoid)

    @property
    def notes(self) -> list[str]:
        return self._editor.notes

    def rewrite(self, briefs: Sequence[Brief], attempt: Attempt) -> list[list[Rewrite]]:
        return [self._rewrite(brief, self._request.count) for brief in briefs]

    def _rewrite(self, brief: Brief, count: int) -> list[Rewrite]:
        request, editor = self._request, self._editor
        editor.span = brief.passage
        words = comma_separated(request.source, [w for w, stake in brief.stakes.items() if stake >= _POINTED_AT])
        hints = {"words": words or "no single word", "hints": lessons.hints(request, has_missed=bool(brief.misses))}
        turns = []
        for example in editor.examples:
            turns += [editor.ask("rewrite", example, hints=""), editor.answer(example["edit"], example)]
        turns.append(editor.ask("rewrite", None, **hints))
        for miss in brief.misses[-2:]:
            turns += [editor.answer(miss), editor.ask("rewrite_again", None, **hints)]
        first, self._samples = self._samples, self._samples + count
        edits = editor.edits([(turns, sample) for sample in range(first, self._samples)])
        return [Rewrite(editor.own_part(edit), 0.0) for edit in edits]
