"""A concept in the user's own words, changed by the editor. Each edit is checked, and set against a control edit.

The control changes about as many words and leaves the concept as it was, so what any edit would do cancels out.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from explainer.core import progress
from explainer.core.text import Edit, Input, Span, apply_edits, is_word, sentence_spans, tokens, word_spans
from explainer.methods.concepts.described import ABSENT, MENTIONED, ConceptFinder
from explainer.methods.concepts.effects import ENOUGH_ROWS, Pair
from explainer.methods.concepts.explainers.span_edit import clauses
from explainer.methods.counterfactuals.editor.splices import changes_to
from explainer.models.helpers.editor import RewriteRequest, editor

_LONGEST = 60
_AT_ONCE = 4
_BEAMS = 6
_MOST_CHANGED = 5
_CONTROL_SLACK = 2


@dataclass(frozen=True)
class _Row:
    at: int
    source: Input
    passage: Span
    value: str

    @property
    def text(self) -> str:
        return self.passage.of(self.source)

    def holding(self, rewrite: str) -> Input:
        return apply_edits(self.source, [Edit(self.passage, rewrite)])


@dataclass(frozen=True)
class _Job:
    order: RewriteRequest
    locked: Sequence[Span]


@dataclass(frozen=True)
class Rewritten:
    pairs: list[Pair]
    tried: int


class Rewriter:
    def __init__(self, finder: ConceptFinder, old: str, new: str) -> None:
        self._finder, self._old, self._new, self._editor = finder, old, new, editor()

    def pairs(self, texts: Sequence[Input], most: int) -> Rewritten:
        rows, pairs = self._rows(texts, most), list[Pair]()
        for done in range(0, len(rows), _AT_ONCE):
            progress.report(f"Changing {self._finder.concept}", done, len(rows))
            with progress.quietly():
                some = rows[done : done + _AT_ONCE]
                edited = [(row, edit) for row, edit in zip(some, self._edits(some), strict=True) if edit]
                for (row, edit), control in zip(edited, self._controls(edited), strict=True):
                    if control:
                        before, after = [row.holding(control)], [row.holding(edit)]
                        is_reversed = row.value != self._old
                        sides = (after, before) if is_reversed else (before, after)
                        pairs.append(Pair(row.at, *sides, row.source, is_reversed))
        return Rewritten(pairs, len(rows))

    def _rows(self, texts: Sequence[Input], most: int) -> list[_Row]:
        """Those that speak of the concept. A mention is only written into the others when these are too few."""
        speaking = [at for at, speaks in enumerate(self._finder.mentions(texts)) if speaks]
        passages = {at: span for at in speaking[: 4 * most] if (span := self._passage(texts[at]))}
        values = self._values([span.of(texts[at]) for at, span in passages.items()])
        rows = [_Row(at, texts[at], span, own) for (at, span), own in zip(passages.items(), values, strict=True) if own]
        rows = [row for row in rows if row.value in (self._old, self._new)]
        if ABSENT in (self._old, self._new) and len(rows) < 2 * ENOUGH_ROWS:
            silent = [(at, text, sentence_spans(text)[-1]) for at, text in enumerate(texts) if at not in speaking]
            rows += [_Row(*one, ABSENT) for one in silent if len(tokens(one[2].of(one[1]))) <= _LONGEST]
        return rows[:most]

    def _passage(self, source: Input) -> Span | None:
        """The only clause that speaks of the concept. Shown more, the editor would change other things with it."""
        spans = clauses(source)
        speaking = self._finder.mentions([Input(span.of(source)) for span in spans])
        found = [span for span, speaks in zip(spans, speaking, strict=True) if speaks]
        if len(found) != 1 or len(tokens(clause := found[0].of(source))) > _LONGEST:
            return None
        # A list such as "poor food, poor value" is one clause about several things.
        items = [item.span() for item in re.finditer(r"\w[^,;]*\s\w[^,;]*", clause) if self._finder.named(item[0])]
        return Span(*items[0], found[0].field).shifted(found[0].start) if len(items) == 1 else found[0]

    def _values(self, texts: Sequence[str]) -> Sequence[str | None]:
        return self._finder.values([Input(text) for text in texts], self._old, self._new)

    def _edits(self, rows: list[_Row]) -> list[str | None]:
        jobs = []
        for row in rows:
            goal, named = self._goal(row), self._finder.named(row.text)
            jobs.append(self._job(row, goal, named, []) if goal == ABSENT else self._job(row, goal, [], named))
        return self._checked(rows, jobs, self._goal, lambda at, size: size <= _MOST_CHANGED)

    def _goal(self, row: _Row) -> str:
        return self._new if row.value == self._old else self._old

    def _controls(self, edited: list[tuple[_Row, str]]) -> list[str | None]:
        """The same words changed otherwise: to a third thing, or the same value. A mention stays, and others change."""
        jobs, sizes = [], [_size(row.text, edit) for row, edit in edited]
        for row, edit in edited:
            changed, named = _changed(row.text, edit), self._finder.named(row.text)
            marked, locked = ([], [*changed, *named]) if self._goal(row) == ABSENT else (changed, named)
            jobs.append(self._job(row, row.value, marked, locked))
        rows = [row for row, _ in edited]
        return self._checked(
            rows, jobs, lambda row: row.value, lambda at, size: abs(size - sizes[at]) <= _CONTROL_SLACK
        )

    def _job(self, row: _Row, goal: str, marked: list[Span], locked: list[Span]) -> _Job:
        """In the words that the editor learnt for concepts."""
        concept = self._finder.concept.lower()
        said = {ABSENT: f"not about {concept}", MENTIONED: f"about {concept}"}
        old, new = (said.get(value, f"{concept}: {value.lower()}") for value in (row.value, goal))
        return _Job(RewriteRequest(row.text, old, new, marked=marked), locked)

    def _checked(
        self, rows: list[_Row], jobs: list[_Job], goal: Callable[[_Row], str], fits: Callable[[int, int], bool]
    ) -> list[str | None]:
        """For each row the first rewrite of the right size and value, whose tone moved only if its value did."""
        found: list[str | None] = []
        written = self._editor.rewrites([job.order for job in jobs], _BEAMS)
        for at, (row, job, rewrites) in enumerate(zip(rows, jobs, written, strict=True)):
            drafts = [changes_to(row.text, one.text, self._editor.script.shown(row.text)) for one in rewrites]
            allowed = [
                own for own in drafts if not any(edit.span.overlaps(span) for edit in own for span in job.locked)
            ]
            texts = [apply_edits(Input(row.text), edits).text for edits in allowed]
            texts = [text for text in texts if (size := _size(row.text, text)) and fits(at, size)]
            texts = [text for text, value in zip(texts, self._values(texts), strict=True) if value == goal(row)]
            if goal(row) in (row.value, ABSENT, MENTIONED):
                tone, *tones = self._finder.tones([row.text, *texts])
                texts = [text for text, own in zip(texts, tones, strict=True) if own == tone]
            found.append(next(iter(texts), None))
        return found


def _steps(old: str, new: str) -> list[tuple[range, range]]:
    before, after = ([word for word in tokens(text.lower()) if is_word(word)] for text in (old, new))
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [(range(i, j), range(k, m)) for tag, i, j, k, m in steps if tag != "equal"]


def _size(old: str, new: str) -> int:
    return sum(max(len(gone), len(added)) for gone, added in _steps(old, new))


def _changed(old: str, new: str) -> list[Span]:
    words = [span for span in word_spans(Input(old)) if is_word(span.of(Input(old)))]
    return [words[at] for gone, _ in _steps(old, new) for at in gone]
