"""Polyjuice's three sieves: fluency, diversity and surprise."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explainer.core.text import Input, Span, sentence_spans
from explainer.methods.attribution.explain import explain
from explainer.methods.counterfactuals.changes import changes
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.counterfactuals.polyjuice.codes import Tagged
from explainer.models.helpers.fluency import Fluency

MOST_NATS = 10.0
_IMPORTANT = 0.1


def fluency_costs(model: Fluency, source: Input, edits: Sequence[Input]) -> list[float | None]:
    """None where log-probability falls by 10 or more on the sentence or an edited phrase; else a cost to rank by."""
    pairs = [_sentences(source, edit) for edit in edits]
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    scored = dict(zip(texts, model.by_token(texts), strict=True)) if texts else {}

    def nats(text: str, span: Span | None = None) -> float:
        return sum(
            cost for token, cost in scored[text] if span is None or (span.start < span.end and token.overlaps(span))
        )

    costs: list[float | None] = []
    for old, new in pairs:
        falls = [nats(new, change.new) - nats(old, change.old) for change in changes(Input(old), Input(new))]
        is_fluent = max([nats(new) - nats(old), *falls]) < MOST_NATS and bool(scored[new])
        # Any deletion raises a sum of log-probabilities, so the ranking allows for length.
        costs.append(nats(new) - nats(old) * len(scored[new]) / max(len(scored[old]), 1) if is_fluent else None)
    return costs


def _sentences(source: Input, edit: Input) -> tuple[str, str]:
    """The sentences that changed, before and after."""
    found = changes(source, edit)
    (first, _), (last_old, last_new) = found[0], found[-1]
    field = first.field
    sentences = [span for span in sentence_spans(source) if span.field == field]
    start = max((span.start for span in sentences if span.start <= first.start), default=0)
    end = min((span.end for span in sentences if span.end >= last_old.end), default=len(source[field]))
    after = len(source[field]) - end
    return source[field][start:end], edit[field][start : max(len(edit[field]) - after, last_new.end)]


def similarity(a: Tagged, b: Tagged) -> float:
    same_role = bool(a.roles & b.roles)
    if a.code != b.code:
        return 0.1 * same_role
    return 1.0 if a.lemmas == b.lemmas else 0.75 if same_role else 0.5


def diverse(candidates: Sequence[Tagged], count: int) -> list[Tagged]:
    """Greedily, the one least like those chosen. Ties keep the given order."""
    chosen, rest = list[Tagged](), list(candidates)
    while rest and len(chosen) < count:
        chosen.append(rest.pop(int(np.argmin([sum(similarity(one, other) for other in chosen) for one in rest]))))
    return chosen


@dataclass(frozen=True)
class Surprise:
    edit: Tagged
    is_flip: bool
    attribution: float
    """The edited words' share of the attribution."""
    change: float
    """How far the probability of the original label moved."""


def surprising(request: EditRequest, candidates: Sequence[Tagged]) -> list[Surprise]:
    """Edits whose effect contradicts the attribution: the flips first, each kind from its most misjudged word."""
    run = explain(request.classifier, request.source, request.label, request.settings, quick=True)
    # The paper's thresholds are for scores on the scale of a probability.
    total = float(np.abs(run.scores.values).sum()) or 1.0
    weights = {span: score / total for span, score in run.scored}
    before, *rows = request.classifier.probabilities([request.source, *(edit.text for edit in candidates)])
    touched = {edit: _touched(request.source, edit.text, list(weights)) for edit in candidates}
    measured = [
        Surprise(
            edit,
            bool(request.classifier.choices(row) != request.label),
            sum(weights[word] for word in touched[edit]),
            float(abs(row[request.label] - before[request.label])),
        )
        for edit, row in zip(candidates, rows, strict=True)
    ]

    def misjudged(word: Span) -> float:
        shares = [(1 / len(touched[one.edit]), one.change) for one in measured if word in touched[one.edit]]
        actual = (weights[word] + sum(w * change for w, change in shares)) / (1 + sum(w for w, _ in shares))
        return abs(weights[word] - actual)

    def rank(one: Surprise) -> tuple[float, int, float]:
        words = touched[one.edit]
        return -max(map(misjudged, words), default=0.0), len(words), -abs(one.change - one.attribution)

    flips = [s for s in measured if s.is_flip and s.attribution <= _IMPORTANT and abs(s.attribution) < s.change]
    stays = [s for s in measured if not s.is_flip and s.attribution >= _IMPORTANT and s.attribution > s.change]
    flips, stays = sorted(flips, key=rank), sorted(stays, key=rank)
    return [*flips[:1], *stays[:1], *flips[1:], *stays[1:]]


def _touched(source: Input, edit: Input, words: list[Span]) -> list[Span]:
    """An insertion touches the word after it."""
    spans = [old._replace(end=max(old.end, old.start + 1)) for old, _ in changes(source, edit)]
    return [word for word in words if any(map(word.overlaps, spans))]
