"""Turning a long text one passage at a time.

A passage is cheap to read, and a classifier that the whole text saturates still feels each word of one.
"""

from dataclasses import replace

from explainer import progress
from explainer.counterfactuals.grammar import affirmed
from explainer.counterfactuals.method import Request
from explainer.counterfactuals.search import Search
from explainer.counterfactuals.slots import SHORT_TEXT, Layout, Move, clash
from explainer.text import Edit, Input, Span, sentence_spans

LONG_TEXT = 64
WORDS_A_PASSAGE = 5
# A word left unturned contradicts the rest of a long text, and changing it adds little to the edit.
THRIFT = 0.4
MOST_PASSAGES = 24
LEAST_STAKE = 0.7
NEGATOR_STAKE = 0.7
# Once the label has flipped, passages are turned only until this share of the words has changed.
THOROUGH_SHARE = 0.11


def is_long(request: Request) -> bool:
    return request.source.text_pair is None and len(request.editable) > LONG_TEXT


def sweep(search: Search) -> None:
    """Leave `search` with drafts that turn more and more passages, the most telling first."""
    passages = _by_weight(search)
    moves: tuple[Move, ...] = ()
    for number, (passage, words) in enumerate(passages[:MOST_PASSAGES]):
        is_thorough = sum(move.size for move in moves) >= THOROUGH_SHARE * len(search.layout.tokens)
        if is_thorough and _settle(search, moves):
            return
        progress.report(f"Editing sentence {number + 1}")
        turned = _turn(search, passage, words)
        moves += tuple(move for move in turned if not any(clash(move.edits, other.edits) for other in moves))
    if moves:
        _settle(search, moves)


def _settle(search: Search, moves: tuple[Move, ...]) -> bool:
    draft = search.adopt(moves)
    search.consult([draft], 1)
    return draft.is_turned


def _by_weight(search: Search) -> list[tuple[Span, list[Span]]]:
    """The passages that hold the text back, each with the words that do it. The rest states facts, and stays."""
    source, words = search.request.source, search.layout.content_words
    written = {word: word.of(source) for word in words}
    search.polarity.learn(written.values())
    pulls = search.readers.pulls((), words).clip(0)
    pulls /= max(float(pulls.max(initial=0)), 1e-6)
    scores = {
        word: pull + (NEGATOR_STAKE if affirmed(written[word]) else search.polarity.stake(written[word]))
        for word, pull in zip(words, pulls, strict=True)
    }
    telling = sorted((word for word in words if scores[word] >= LEAST_STAKE), key=lambda word: -scores[word])
    held = {span: [word for word in telling if span.overlaps(word)][:WORDS_A_PASSAGE] for span in _passages(search.layout)}
    passages = [span for span in held if held[span]]
    margins = search.readers.margins([Input(span.of(source)) for span in passages])
    against = [(span, held[span]) for span, margin in zip(passages, margins, strict=True) if margin < 0]
    return sorted(against, key=lambda pair: -sum(map(scores.__getitem__, pair[1])))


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


def _turn(whole: Search, passage: Span, words: list[Span]) -> list[Move]:
    """The best turn of the passage alone, placed back in the whole text."""

    def inside(spans: list[Span]) -> list[Span]:
        return [_shifted(span, -passage.start) for span in spans if span.overlaps(passage)]

    request = whole.request
    alone = Input(passage.of(request.source))
    part = replace(request, source=alone, editable=inside(request.editable), frozen=inside(request.frozen), steer=None)
    best = Search(part, whole.polarity, THRIFT).turn_passage(inside(words))
    return [
        replace(
            move,
            slot=_shifted(move.slot, passage.start),
            edits=tuple(Edit(_shifted(span, passage.start), new) for span, new in move.edits),
        )
        for move in best.moves
    ]


def _shifted(span: Span, by: int) -> Span:
    return span._replace(start=span.start + by, end=span.end + by)
