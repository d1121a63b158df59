"""What speaks for a move before the classifier has read it, in the units of drafts.py."""

from dataclasses import replace

from explainer.counterfactuals.grammar import could_go, could_stand_for, is_negator, splits_excess
from explainer.counterfactuals.polarity import Polarity
from explainer.counterfactuals.slots import Layout, Move
from explainer.models.embedder import embedder
from explainer.text import Span

PER_WORD = 2.8
PER_OLD_WORD_GONE = 1.0
PER_NEW_WORD = 0.5
PER_NEUTRAL_WORD = 3.0
PER_RELATEDNESS = 4.0
USUAL_RELATEDNESS = 0.35
PER_CLASS_CHANGE = 2.5
PER_BROKEN_PHRASE = 5.0
PER_INSERTION = 0.7
PER_INSERTED_CLAIM = 1.5
PER_IMPLAUSIBILITY = 0.6
PLAUSIBLE = -5.0


class Merit:
    def __init__(self, layout: Layout, polarity: Polarity, thrift: float) -> None:
        self._layout, self._polarity = layout, polarity
        self._word_price = thrift * PER_WORD * layout.brevity

    def __call__(self, move: Move) -> float:
        unlikely = PER_IMPLAUSIBILITY * max(PLAUSIBLE - move.plausibility, 0)
        return self.turn(move) + move.fit - self._word_price * move.size - unlikely - self._aimlessness(move)

    def turn(self, move: Move) -> float:
        """How far a move turns the wording toward the target."""
        old = move.slot.of(self._layout.source)
        return PER_NEW_WORD * self._polarity(move.words) - PER_OLD_WORD_GONE * self._polarity(old)

    def _aimlessness(self, move: Move) -> float:
        """A move that reverses nothing changes the facts, or contradicts the rest, and seldom leaves sense."""
        old = move.slot.of(self._layout.source)
        if any(map(is_negator, f"{old} {move.words}".lower().split())):
            return 0.0
        return PER_NEUTRAL_WORD * (1 - self._polarity.stake(old)) if old else PER_INSERTED_CLAIM

    def with_fit(self, moves: list[Move]) -> list[Move]:
        """An opposite is near its word in meaning and of its class; a word from elsewhere makes nonsense."""
        olds = [move.slot.of(self._layout.source).lower() for move in moves]
        words = sorted(
            {word for old, move in zip(olds, moves, strict=True) if old and move.words for word in (old, move.words)}
        )
        embed = embedder(self._layout.request.settings.embedder)
        vectors = dict(zip(words, embed(words), strict=True)) if words else {}

        def fit(old: str, new: str, slot: Span) -> float:
            if splits_excess(self._layout.source[slot.field], slot):
                return -PER_BROKEN_PHRASE
            if not old:
                return -PER_INSERTION - PER_CLASS_CHANGE * (not could_go(new))
            if not new:
                return -PER_BROKEN_PHRASE * (not could_go(old))
            relatedness = min(float(vectors[old] @ vectors[new]), 0.6) - USUAL_RELATEDNESS
            return PER_RELATEDNESS * relatedness - PER_CLASS_CHANGE * (not could_stand_for(new, old))

        return [replace(move, fit=fit(old, move.words, move.slot)) for old, move in zip(olds, moves, strict=True)]
