"""What the editor is pointed at: the passages of a text, and how much each word speaks for the old label."""

from dataclasses import dataclass, replace

import numpy as np

from explainer.core.text import Input, Span, is_word, read_parts, sentence_spans, word_spans
from explainer.methods.attribution.method import ATTRIBUTORS, AttributionRequest
from explainer.methods.counterfactuals.method import EditRequest

WHOLE_TEXT = 72
"""Up to this many words and marks are rewritten at once."""
_FULL_STAKE = 0.6


@dataclass(frozen=True)
class Brief:
    passage: Span
    stakes: dict[Span, float]
    """From 0 to 1 for each word that may change."""
    misses: tuple[str, ...] = ()
    """Rewrites of the passage that were not good enough."""


def passages(request: EditRequest, most_words: int = WHOLE_TEXT) -> list[Span]:
    """Of a pair the second text, unless only the first may change. A long text comes sentence by sentence."""
    source, field = request.source, request.editable[-1].field
    read = read_parts([Span(0, len(source[field]), field)], request.classifier.unread(source))[0]
    words = [word for word in word_spans(source) if word.overlaps(read)]
    if len(words) <= most_words:
        groups = [words]
    else:
        groups = [part for span in sentence_spans(source) for part in _cut(source, [*filter(span.overlaps, words)])]
    editable = {word for word in request.editable if is_word(word.of(source))}
    return [Span(group[0].start, group[-1].end, field) for group in groups if editable.intersection(group)]


def _cut(source: Input, words: list[Span]) -> list[list[Span]]:
    """A sentence that is too long is halved at the mark nearest its middle."""
    if len(words) <= WHOLE_TEXT:
        return [words]
    middle = range(len(words) // 4, 3 * len(words) // 4)
    marks = [at for at in middle if words[at - 1].of(source) in ",;:.)，；、"]
    at = min(marks or middle, key=lambda at: abs(2 * at - len(words)))
    return _cut(source, words[:at]) + _cut(source, words[at:])


def alone(request: EditRequest, passage: Span, text: str | None = None) -> Input:
    """A passage, or its rewrite, as an input of its own. The other text of a pair stays with it."""
    return request.source.with_field(passage.field, passage.of(request.source) if text is None else text)


def brief(request: EditRequest, passage: Span) -> Brief:
    words = [word for word in request.editable if word.overlaps(passage)]
    units = [word.shifted(-passage.start) for word in words]
    return Brief(passage, dict(zip(words, _stakes(request, alone(request, passage), units), strict=True)))


def with_miss(request: EditRequest, before: Brief, miss: str) -> Brief:
    """Feedback: the words that were copied, and that still hold the rewrite back, are pointed at too."""
    text = alone(request, before.passage, miss)
    units = [word for word in word_spans(text) if word.field == before.passage.field]
    held = _stakes(request, text, units)
    left = {unit.of(text).lower(): stake for stake, unit in sorted(zip(held, units, strict=True))}
    stakes = {word: max(stake, left.get(word.of(request.source).lower(), 0)) for word, stake in before.stakes.items()}
    return replace(before, stakes=stakes, misses=(*before.misses, miss))


def _stakes(request: EditRequest, text: Input, units: list[Span]) -> list[float]:
    classifier = request.classifier
    probe = AttributionRequest(
        classifier, text, units, [], request.label, request.settings.seed, against=request.target
    )
    # An LLM may give a word alone no label at all.
    scores = ATTRIBUTORS["occlusion" if classifier.is_llm else "both_ends"].score(probe).values
    return np.clip(scores / (_FULL_STAKE * max(float(scores.max()), 1e-9)), 0, 1).tolist()
