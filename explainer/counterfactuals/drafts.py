"""What the guided search holds an edit to be worth, in units of the classifier's margin.

The weights were tuned on the development sets of SST-2 and of Kaushik et al.'s IMDb pairs.
"""

import math
from dataclasses import dataclass

from explainer.counterfactuals.slots import Edits, Move
from explainer.text import Input

MARGIN_CAP = 4.0
PER_NAT = 0.8
PER_BELIEF = 1.5
SURE = 0.85
SUREST = 0.99
FLUENT_NATS = 8.0


@dataclass
class Draft:
    moves: tuple[Move, ...]
    text: Input
    merit: float
    """Its moves' turn toward the target and their fit, less their size."""
    cost: float
    """How much less fluent it is than the source, in nats."""
    margin: float
    belief: float | None = None
    """The steering model's probability of the target, once asked."""

    @property
    def edits(self) -> Edits:
        return edits_of(self.moves)

    @property
    def worth(self) -> float:
        return min(self.margin, MARGIN_CAP) + self.merit - PER_NAT * max(self.cost, 0)

    @property
    def judged_worth(self) -> float:
        belief = min(max(0.1 if self.belief is None else self.belief, 0.02), SUREST)
        return self.worth + PER_BELIEF * math.log(belief / (1 - belief))

    @property
    def is_turned(self) -> bool:
        return self.margin > 0 and (self.belief or 0) >= SURE

    @property
    def is_good(self) -> bool:
        return self.is_turned and self.cost <= FLUENT_NATS * math.sqrt(len(self.moves))


def edits_of(moves: tuple[Move, ...]) -> Edits:
    return tuple(edit for move in moves for edit in move.edits)
