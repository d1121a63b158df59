"""Turning a long text one passage at a time.

A passage is cheap to read, and a classifier that the whole text saturates still feels each word of one.
"""

import regex

from explainer import progress
from explainer.counterfactuals.drafts import SURE, Draft, edits_of
from explainer.counterfactuals.grammar import affirmed
from explainer.counterfactuals.method import Request
from explainer.counterfactuals.passage import passages, read, sentences, shifted, turn
from explainer.counterfactuals.search import Search
from explainer.counterfactuals.slots import Move, clash
from explainer.text import Edit, Input, Span, apply_edits, is_word, sentence_spans, tokens

LONG_TEXT = 64
WORDS_A_PASSAGE = 5
MOST_PASSAGES = 24
LEAST_STAKE = 0.7
# The steering model's probability from which a passage is edited, a sentence dropped, and the classifier overruled.
OPPOSED = 0.6
CONTRARY = 0.7
SETTLED = 0.97
# Sentences are dropped while no more than this share of the words changes; the second until the label has turned.
DROPPED_SHARE = 0.23
DROPPED_SHARE_TO_TURN = 0.33
_MARKUP = regex.compile(r"<[^<>]*>")


def is_long(request: Request) -> bool:
    return request.source.text_pair is None and len(request.editable) > LONG_TEXT


def sweep(search: Search) -> Draft | None:
    """A draft in which each passage that held the text back is turned, or else dropped. `search` keeps it."""
    moves: tuple[Move, ...] = ()
    for number, (passage, words) in enumerate(_opposed(search)[:MOST_PASSAGES], 1):
        progress.report(f"Editing sentence {number}")
        moves += tuple(move for move in turn(search, passage, words) if not clash(move.edits, edits_of(moves)))
    if not (final := _without_contradictions(search, moves)):
        return None
    draft = search.adopt(final)
    search.consult([draft], 1)
    return draft


def _opposed(search: Search) -> list[tuple[Span, list[Span]]]:
    """The passages that hold the text back, the strongest first, with the words that do it. The rest stays."""
    scores = _stakes(search)
    telling = sorted((word for word in scores if scores[word] >= LEAST_STAKE), key=lambda word: -scores[word])
    texts = {span: Input(span.of(search.request.source)) for span in passages(search.layout)}
    held = {
        span: [w for w in telling if span.overlaps(w)][:WORDS_A_PASSAGE] for span in _against(search, texts, OPPOSED)
    }
    return sorted(held.items(), key=lambda pair: -sum(scores[word] for word in pair[1]))


def _stakes(search: Search) -> dict[Span, float]:
    """How surely each word holds the text back: by itself, or in its place. Names are left alone."""
    source = search.request.source
    openings = {span.start for span in sentence_spans(source)}
    words = [w for w in search.layout.content_words if w.start in openings or not w.of(source).istitle()]
    search.polarity.learn(word.of(source) for word in words)
    pulls = search.readers.pulls((), words).clip(0)
    pulls /= max(float(pulls.max(initial=0)), 1e-6)
    return {
        word: pull + (LEAST_STAKE if affirmed(word.of(source)) else search.polarity.stake(word.of(source)))
        for word, pull in zip(words, pulls, strict=True)
    }


def _against(search: Search, texts: dict[Span, Input], least: float) -> dict[Span, float]:
    """Those that speak for the old label, with the steering model's belief. It overrules the classifier when sure."""
    texts = {span: text for span, text in texts.items() if any(map(is_word, tokens(_MARKUP.sub("", text.text))))}
    margins = search.readers.margins(list(texts.values()))
    beliefs = search.readers.steering.beliefs(list(texts.values()), search.request.label)
    return {
        span: belief
        for span, margin, belief in zip(texts, margins, beliefs, strict=True)
        if belief >= least and (margin < 0 or (belief >= SETTLED and search.readers.steering.is_on))
    }


def _without_contradictions(search: Search, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """Drop sentences that no swap could turn, such as a rating.

    The steering model is soon content with a half-turned text, so its belief only decides how much may be dropped.
    """
    length = len(read(search.layout))
    is_turned = _is_turned(search, moves)
    for drop in _drops(search, moves):
        fewer = (*(move for move in moves if not drop.slot.start <= move.slot.start < drop.slot.end), drop)
        if sum(move.size for move in fewer) <= (DROPPED_SHARE if is_turned else DROPPED_SHARE_TO_TURN) * length:
            progress.report("Dropping a sentence that contradicts the rest")
            is_still_turned = _is_turned(search, fewer)
            if is_still_turned or not is_turned:
                moves, is_turned = fewer, is_still_turned
    return moves


def _is_turned(search: Search, moves: tuple[Move, ...]) -> bool:
    """Whether the classifier has flipped and the steering model is sure of the target."""
    text = apply_edits(search.request.source, edits_of(moves))
    return search.readers.margins([text])[0] > 0 and search.readers.steering.beliefs([text])[0] >= SURE


def _drops(search: Search, moves: tuple[Move, ...]) -> list[Move]:
    """The deletions of sentences that still speak for the old label, the plainest and shortest first."""
    layout, source = search.layout, search.request.source
    fixed = [word for word in set(read(layout)) - set(search.request.editable) if is_word(word.of(source))]
    spans = [span for span in sentences(layout) if not any(map(span.overlaps, fixed))]
    contrary = _against(search, {span: _edited(source, span, moves) for span in spans}, CONTRARY)
    drops = {drop: belief for span, belief in contrary.items() if (drop := layout.move(span, "", 0.0))}
    return sorted(drops, key=lambda drop: (1.01 - drops[drop]) * drop.size)


def _edited(source: Input, sentence: Span, moves: tuple[Move, ...]) -> Input:
    inside = [(span, new) for span, new in edits_of(moves) if sentence.start <= span.start and span.end <= sentence.end]
    return apply_edits(Input(sentence.of(source)), [Edit(shifted(span, -sentence.start), new) for span, new in inside])
