"""Reversing an English statement by its negation, which needs no opposite and keeps the grammar."""

from dataclasses import replace

from explainer.counterfactuals.grammar import affirmed, is_negator, takes_not
from explainer.counterfactuals.slots import Layout, Move
from explainer.text import Span

REACH = 3
PER_REMOVAL = 1.5


def negating(layout: Layout, word: Span) -> list[Move]:
    """Take away the negator that governs a word, or else put "not" behind its auxiliary."""
    run = [word]
    while len(run) <= REACH and (before := layout.neighbour(run[-1], -1)):
        run.append(before)
    written = {span: _as_written(layout, span) for span in run}
    if negator := next((span for span in run if is_negator(written[span])), None):
        return [replace(move, fit=PER_REMOVAL) for move in _removals(layout, negator) if move]
    at = next((at for at, span in enumerate(run) if at and takes_not(written[span])), None)
    if at is None or not (move := layout.move(run[at - 1]._replace(end=run[at - 1].start), "not", 0.0)):
        return []
    # The word is reversed with it, so no other move may turn that word too.
    return [replace(move, slot=move.slot._replace(end=word.end), words="")]


def _as_written(layout: Layout, word: Span) -> str:
    """With its apostrophe, where a tokenised corpus wrote "it 's"."""
    is_clitic = layout.source[word.field][: word.start].endswith((" '", " ’"))
    return word._replace(start=word.start - is_clitic).of(layout.source).lower()


def _removals(layout: Layout, negator: Span) -> list[Move | None]:
    # Tokenised corpora write "ca n't".
    if negator.of(layout.source).lower() == "n't" and (stem := layout.neighbour(negator, -1)):
        negator = negator._replace(start=stem.start)
    moves = [layout.move(negator, new, 0.0) for new in affirmed(negator.of(layout.source).replace(" ", ""))]
    return [move and replace(move, size=1, words="") for move in moves]
