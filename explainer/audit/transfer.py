"""One edit's change, made wherever else it fits, beside a control edit of the same place."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from explainer.counterfactuals.changes import Change
from explainer.counterfactuals.grammar import fitted
from explainer.counterfactuals.lexicon import leaning
from explainer.counterfactuals.perturbation.syntax import is_negator
from explainer.models.filler import Filler
from explainer.models.task import Task
from explainer.text import Input, Span, apply_edits, find_phrase, is_word, word_spans

_CONTROL_CHOICES = 20
_CONTEXT = 160


@dataclass(frozen=True)
class Rule:
    old: str
    new: str
    beside: str = ""
    """For an insertion, the word that it goes before; with none, it goes at the end."""

    @classmethod
    def of(cls, source: Input, edit: Input, change: Change) -> "Rule":
        old, new = change.old.of(source), change.new.of(edit)
        following = [
            s.of(source) for s in word_spans(source) if s.field == change.old.field and s.start >= change.old.end
        ]
        return cls(
            old.lower(),
            new if new[1:2].isupper() else new.lower(),
            "" if old else next(filter(is_word, following), "").lower(),
        )

    def __str__(self) -> str:
        if self.old:
            return f"“{self.old}” → “{self.new}”" if self.new else f"deleting “{self.old}”"
        return f"adding “{self.new}” " + (f"before “{self.beside}”" if self.beside else "at the end")

    def place(self, source: Input) -> Span | None:
        if not self.old and not self.beside:
            return Span(size := len(source[source.fields[-1]]), size, source.fields[-1])
        spans = find_phrase(source, self.old or self.beside)
        return None if not spans else spans[0] if self.old else spans[0]._replace(end=spans[0].start)


def put(source: Input, place: Span, words: str) -> Input:
    if place.start == len(source[place.field]):
        return source.with_field(place.field, source[place.field] + " " * is_word(words[:1]) + words)
    return apply_edits(source, fitted(source, place, words))


def controls(
    rule: Rule, placed: Sequence[tuple[Input, Span]], filler: Filler, task: Task, labels: tuple[int, int], seed: int
) -> list[Input]:
    """In the same place, the fitting word that leans least to either label. For a deletion, another word deleted."""
    if not rule.new:
        shuffler = random.Random(seed)
        others = [
            [w for w in word_spans(source) if is_word(w.of(source)) and not w.overlaps(place)]
            for source, place in placed
        ]
        return [
            put(source, shuffler.choice(own), "") if own else source
            for (source, _), own in zip(placed, others, strict=True)
        ]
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
            if one[2].lower() not in (rule.old, rule.new, rule.beside) and not is_negator(one[2].lower())
        ]
        texts.append(put(source, place, min(usable)[2]))
    return texts
