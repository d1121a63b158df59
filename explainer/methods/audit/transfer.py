"""One edit's change, made wherever else it fits, and the control edits that it is set against."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from explainer.core.text import Field, Input, Span, apply_edits, find_phrase, is_word, word_spans
from explainer.methods.counterfactuals.changes import Change
from explainer.methods.english.grammar import fitted, is_negator
from explainer.methods.english.lexicon import leaning
from explainer.models.helpers.filler import Filler
from explainer.models.task import Task

_CONTROL_CHOICES = 20
_CONTEXT = 160


@dataclass(frozen=True)
class Rule:
    field: Field
    old: str
    new: str
    beside: str = ""
    """For an insertion, the word that it goes before; with none, it goes at the end."""

    @classmethod
    def of(cls, source: Input, edit: Input, change: Change) -> "Rule":
        field, old, new = change.old.field, change.old.of(source), change.new.of(edit)
        following = [s.of(source) for s in word_spans(source) if s.field == field and s.start >= change.old.end]
        beside = "" if old else next(filter(is_word, following), "").lower()
        return cls(field, old.lower(), new if new[1:2].isupper() else new.lower(), beside)

    def __str__(self) -> str:
        if self.old:
            return f"“{self.old}” → “{self.new}”" if self.new else f"deleting “{self.old}”"
        return f"adding “{self.new}” " + (f"before “{self.beside}”" if self.beside else "at the end")

    def place(self, source: Input) -> Span | None:
        if not self.old and not self.beside:
            return Span(size := len(source[self.field]), size, self.field)
        spans = [span for span in find_phrase(source, self.old or self.beside) if span.field == self.field]
        return None if not spans else spans[0] if self.old else spans[0]._replace(end=spans[0].start)


def put(source: Input, place: Span, words: str) -> Input:
    if place.start == len(source[place.field]):
        return source.with_field(place.field, source[place.field] + " " * is_word(words[:1]) + words)
    return apply_edits(source, fitted(source, place, words))


def elsewhere(placed: Sequence[tuple[Input, Span]], seed: int) -> list[tuple[Input, Span]]:
    """In each text, another word at random. An insertion keeps its place."""
    shuffler, moved = random.Random(seed), []
    for source, place in placed:
        others = [word for word in word_spans(source) if is_word(word.of(source)) and not word.overlaps(place)]
        moved.append((source, shuffler.choice(others) if others and place.start < place.end else place))
    return moved


def neutral(
    rule: Rule, placed: Sequence[tuple[Input, Span]], filler: Filler, task: Task, labels: tuple[int, int]
) -> list[Input]:
    """Each place filled with the fitting word that leans least to either label, or emptied if the rule deletes."""
    if not rule.new:
        return [put(source, place, "") for source, place in placed]
    lean = leaning(filler, task, *labels, placed[0][0].text_pair is not None).abs()
    blanks = [
        [s[p.field][: p.start][-_CONTEXT:], " " * (p.start == p.end) + s[p.field][p.end :][:_CONTEXT]]
        for s, p in placed
    ]
    texts = []
    for (source, place), row in zip(placed, filler.log_probabilities(blanks), strict=True):
        likely = [
            (float(lean[at]), rank, filler.words[at])
            for rank, at in enumerate(row.topk(_CONTROL_CHOICES).indices.tolist())
        ]
        usable = [
            one
            for one in likely
            if one[2].lower() not in (rule.old, rule.new, rule.beside, place.of(source).lower())
            and not is_negator(one[2].lower())
        ]
        texts.append(put(source, place, min(usable)[2]))
    return texts
