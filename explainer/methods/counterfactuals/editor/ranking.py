"""How good a rewrite is: by its meaning and fluency first, and its size second."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from explainer.core.text import Edit, Input, Span, apply_edits, share_changed
from explainer.methods.counterfactuals.editor.briefs import alone
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.counterfactuals.shared.steering import Steering

_CLEAR_MARGIN = 4.0
_PER_MARGIN = 0.5
_PER_BELIEF = 0.7
_SUREST = 0.97
_PER_DOUBT = 0.5
_PER_SHARE = 10.0
_MEANT = 0.5
_CLEARLY_MEANT = 0.85


class Grade(IntEnum):
    MISS = 0
    FLIP = 1
    """The classifier gives the target."""
    MEANT = 2
    """The steering model does too."""
    CLEAR = 3
    """And is sure of it."""


@dataclass(frozen=True)
class Candidate:
    """One passage rewritten."""

    edits: tuple[Edit, ...]
    text: str
    margin: float
    belief: float
    """The steering model's probability of the target."""
    doubt: float
    """How unlikely its writer found it, in nats. This stands for its fluency."""
    share: float
    """Of the words, changed."""

    @property
    def worth(self) -> float:
        belief = min(max(self.belief, 1 - _SUREST), _SUREST)
        meaning = _PER_MARGIN * min(self.margin, _CLEAR_MARGIN) + _PER_BELIEF * math.log(belief / (1 - belief))
        return meaning - _PER_DOUBT * self.doubt - _PER_SHARE * self.share

    @property
    def grade(self) -> Grade:
        return _grade(self.margin, self.belief)

    @property
    def rank(self) -> tuple[Grade, float]:
        return min(self.grade, Grade.MEANT), self.worth


class Assessor:
    def __init__(self, request: EditRequest) -> None:
        self._request = request
        self.steering = Steering(request)

    def grade(self, text: Input) -> Grade:
        return _grade(self._request.margins([text])[0], self.steering.beliefs([text])[0])

    def assess(self, passage: Span, drafts: dict[tuple[Edit, ...], float]) -> list[Candidate]:
        """Each draft comes with its writer's doubt. The passage is read alone, where a change is not drowned out."""
        request, texts = self._request, [rewritten(self._request.source, passage, edits) for edits in drafts]
        inputs = [alone(request, passage, text) for text in texts]
        readings = request.margins(inputs), self.steering.beliefs(inputs)
        old = Input(passage.of(request.source))
        return [
            Candidate(edits, text, float(margin), belief, doubt, share_changed(old, Input(text)))
            for (edits, doubt), text, margin, belief in zip(drafts.items(), texts, *readings, strict=True)
        ]


def _grade(margin: float, belief: float) -> Grade:
    if margin <= 0:
        return Grade.MISS
    return Grade.CLEAR if belief >= _CLEARLY_MEANT else Grade.MEANT if belief >= _MEANT else Grade.FLIP


def rewritten(source: Input, passage: Span, edits: Sequence[Edit]) -> str:
    text = apply_edits(source, edits)[passage.field]
    return text[passage.start : len(text) - (len(source[passage.field]) - passage.end)]
