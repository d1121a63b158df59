"""Turning a long text one passage at a time.

A passage is cheap to read, and a classifier that the whole text saturates still feels each word of one.
"""

from dataclasses import replace

import numpy as np

from explainer import progress
from explainer.counterfactuals.method import Request
from explainer.counterfactuals.search import Search
from explainer.counterfactuals.slots import SHORT_TEXT, Layout, Move, clash
from explainer.text import Edit, Input, Span, sentence_spans

LONG_TEXT = 64
WORDS_A_PASSAGE = 5
# A word left unturned contradicts the rest of a long text, and changing it adds little to the edit.
THRIFT = 0.4
MOST_PASSAGES = 24
# Once the label has flipped, passages are turned only while they speak this strongly against it and words are left.
STRONG_SHARE = 0.2
THOROUGH_SHARE = 0.11


def is_long(request: Request) -> bool:
    return request.source.text_pair is None and len(request.editable) > LONG_TEXT


def sweep(search: Search) -> None:
    """Leave `search` with drafts that turn more and more passages, the most telling first."""
    passages = _by_weight(search)
    moves: tuple[Move, ...] = ()
    for number, (passage, weight) in enumerate(passages[:MOST_PASSAGES]):
        is_needed = weight >= STRONG_SHARE * passages[0][1]
        is_needed &= sum(move.size for move in moves) < THOROUGH_SHARE * len(search.layout.tokens)
        if moves and not is_needed and _settle(search, moves):
            return
        progress.report(f"Editing sentence {number + 1}")
        moves += tuple(move for move in _turn(search, passage) if not any(clash(move.edits, m.edits) for m in moves))
    if moves:
        _settle(search, moves)


def _settle(search: Search, moves: tuple[Move, ...]) -> bool:
    draft = search.adopt(moves)
    search.consult([draft], 1)
    return draft.is_turned


def _by_weight(search: Search) -> list[tuple[Span, float]]:
    """The passages that hold the text back, by the classifier's view of each alone and of its words in the whole."""
    source, words = search.request.source, search.layout.content_words
    passages = [span for span in _passages(search.layout) if any(map(span.overlaps, words))]
    margins = search.readers.margins([Input(span.of(source)) for span in passages])
    pulls = search.readers.pulls((), words)
    search.polarity.learn(word.of(source) for word in words)
    leans = np.array([-search.polarity(word.of(source)) for word in words])
    scores = 3 * pulls.clip(0) / max(float(pulls.max(initial=0)), 1e-6) + (leans - 1).clip(0)
    weights = [float(np.sort(scores[[span.overlaps(w) for w in words]])[-WORDS_A_PASSAGE:].sum()) for span in passages]
    held = [(span, weight) for span, weight, margin in zip(passages, weights, margins, strict=True) if margin < 0]
    return sorted(held, key=lambda pair: -pair[1])


def _passages(layout: Layout) -> list[Span]:
    """Sentences, the long ones cut at the mark nearest their middle."""

    def parts(tokens: list[Span]) -> list[Span]:
        if len(tokens) <= SHORT_TEXT:
            return [Span(tokens[0].start, tokens[-1].end)] if tokens else []
        marks = [at for at in range(5, len(tokens) - 5) if tokens[at - 1].of(layout.source) in ",;:.)，；、"]
        cut = min(marks or [len(tokens) // 2], key=lambda at: abs(2 * at - len(tokens)))
        return parts(tokens[:cut]) + parts(tokens[cut:])

    sentences = sentence_spans(layout.source)
    return [part for span in sentences for part in parts([token for token in layout.tokens if token.overlaps(span)])]


def _turn(whole: Search, passage: Span) -> list[Move]:
    """The best turn of the passage alone, placed back in the whole text."""

    def inside(spans: list[Span]) -> list[Span]:
        return [_shifted(span, -passage.start) for span in spans if span.overlaps(passage)]

    request = whole.request
    alone = Input(passage.of(request.source))
    part = replace(request, source=alone, editable=inside(request.editable), frozen=inside(request.frozen), steer=None)
    best = Search(part, whole.polarity, THRIFT).turn_passage(WORDS_A_PASSAGE)
    return [
        replace(
            move,
            slot=_shifted(move.slot, passage.start),
            edits=tuple(Edit(_shifted(span, passage.start), new) for span, new in move.edits),
        )
        for move in (best.moves if best else ())
    ]


def _shifted(span: Span, by: int) -> Span:
    return span._replace(start=span.start + by, end=span.end + by)
