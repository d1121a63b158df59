"""What the word search may do to a word: replace it, delete it, or reverse it by its negation."""

from dataclasses import replace

import torch

from explainer.core.resources import prompt_file
from explainer.core.text import Span, tokens
from explainer.methods.counterfactuals.word_search.slots import Edits, Layout, Move, clash
from explainer.methods.english.grammar import (
    affirmed,
    could_go,
    could_stand_for,
    is_negator,
    opposites,
    takes_not,
)
from explainer.methods.english.lexicon import leaning
from explainer.models.helpers.embedder import embedder
from explainer.models.helpers.filler import filler

# The filler's words are ranked by log-probability, plus these times their leaning and their likeness to the old word.
_PER_LEAN = 1.8
_PER_LIKENESS = 6.0
_STRONGEST_LEAN = 3.0
_LEAST_LOG_PROBABILITY = -11.0
# Lets deletions, and words that the filler cannot spell, compete with those that have a log-probability.
_UNRATED = -5.0
_COMPARED = 14
_FILLS_A_WORD = 5
# Merits are in units of the classifier's margin.
_PER_RELATEDNESS = 4.0
_PER_BROKEN_GRAMMAR = 4.0
_NEGATOR_REACH = 3


class Proposer:
    def __init__(self, layout: Layout) -> None:
        request, settings = layout.request, layout.request.settings
        self._layout, self._filler = layout, filler(settings, request.source)
        is_paired = request.source.text_pair is not None
        leans = leaning(self._filler, request.task, request.target, request.label, is_paired)
        self._leans = leans.clamp(-_STRONGEST_LEAN, _STRONGEST_LEAN)
        # Putting the label's own name in the text would flip the judges without saying anything.
        self._banned = {word for label in request.task.words for word in tokens(label) if not is_paired}
        self._banned |= set(prompt_file("wording")["rude_words"].split())
        self._offered: set[Edits] = set()

    def lean(self, word: str) -> float:
        """Toward the target, by the filler's lexicon."""
        at = self._filler.index.get(word, self._filler.index.get(word.lower()))
        return 0.0 if at is None else float(self._leans[at])

    def moves(self, draft: Edits, words: list[Span]) -> dict[Move, float]:
        """Those not offered for this draft before, each with its merit."""
        layout = self._layout
        found = {move: 1.0 for word in words for move in negating(layout, word)}
        # Hardly any word fits where a negator stood.
        plain = [word for word in words if not affirmed(word.of(layout.source))]
        rows = self._filler.log_probabilities([layout.blank(word, draft, layout.request.target) for word in plain])
        for word, row in zip(plain, rows, strict=True):
            found |= self._replacements(draft, word, row)
            if move := layout.move(word, "", _UNRATED):
                found[move] = -1.0 - _PER_BROKEN_GRAMMAR * (not could_go(word.of(layout.source)))
        fresh = {move: merit for move, merit in found.items() if self._is_fresh(draft, move)}
        self._offered.update(draft + move.edits for move in fresh)
        return fresh

    def _is_fresh(self, draft: Edits, move: Move) -> bool:
        return not clash(move.edits, draft) and draft + move.edits not in self._offered

    def _replacements(self, draft: Edits, word: Span, row: torch.Tensor) -> dict[Move, float]:
        """An opposite is near its word in meaning and of its class; a word from elsewhere makes nonsense."""
        layout, old = self._layout, word.of(self._layout.source)
        fills = dict.fromkeys(opposites(old), _UNRATED) | self._fills(old, row)
        taken = self._banned | {old.lower(), *(new.lower() for edit in draft for new in tokens(edit.new))}
        made = [layout.move(word, new, chance) for new, chance in fills.items() if new.lower() not in taken]
        moves = [move for move in made if move and self._is_fresh(draft, move)][:_COMPARED]
        own, *others = embedder(layout.request.settings.embedder)([old.lower(), *(move.words for move in moves)])
        merits = {
            move: (self.lean(move.words) - self.lean(old)) / 2
            + _PER_RELATEDNESS * (min(float(own @ other), 0.6) - 0.5)
            - _PER_BROKEN_GRAMMAR * (not could_stand_for(move.words, old))
            for move, other in zip(moves, others, strict=True)
        }
        best = sorted(moves, key=lambda move: -merits[move] - move.plausibility / 3)
        return {move: merits[move] for move in best[:_FILLS_A_WORD]}

    def _fills(self, old: str, row: torch.Tensor) -> dict[str, float]:
        scores = row + _PER_LEAN * self._leans + _PER_LIKENESS * self._filler.likeness(old)
        order = scores.masked_fill(row < _LEAST_LOG_PROBABILITY, -torch.inf).argsort(descending=True)
        fills = {self._filler.words[at]: float(row[at]) for at in order[: 4 * _COMPARED].tolist()}
        return {new: chance for new, chance in fills.items() if new.islower() or not old.islower()}


def negating(layout: Layout, word: Span) -> list[Move]:
    """Take away the negator that governs a word, or else put "not" behind its auxiliary."""
    run = [word]
    while len(run) <= _NEGATOR_REACH and (before := layout.neighbour(run[-1], -1)):
        run.append(before)
    written = {span: _as_written(layout, span) for span in run}
    if negator := next((span for span in run if is_negator(written[span])), None):
        return [move for move in _removals(layout, negator) if move]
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
