"""How good a rewrite is: by its meaning and fluency first, and its size second."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explainer.counterfactuals.editor.briefs import alone
from explainer.counterfactuals.method import Request
from explainer.counterfactuals.steering import Steering
from explainer.models.fluency import fluency
from explainer.text import Edit, Input, Span, apply_edits, share_changed

_CLEAR_MARGIN = 4.0
_PER_MARGIN = 0.5
_PER_BELIEF = 0.7
_SUREST = 0.97
_PER_ODDNESS = 2.0
_PER_DOUBT = 0.5
_PER_SHARE = 8.0
_MEANT = 0.5
_FLUENT = math.log(3)


@dataclass(frozen=True)
class Candidate:
    """One passage rewritten."""

    edits: tuple[Edit, ...]
    text: str
    margin: float
    belief: float
    """The steering model's probability of the target."""
    oddness: float
    """The log of its perplexity over the source's."""
    doubt: float
    """How unlikely its writer found it, in nats."""
    share: float
    """Of the words, changed."""

    @property
    def worth(self) -> float:
        belief = min(max(self.belief, 1 - _SUREST), _SUREST)
        meaning = _PER_MARGIN * min(self.margin, _CLEAR_MARGIN) + _PER_BELIEF * math.log(belief / (1 - belief))
        return meaning - _PER_ODDNESS * max(self.oddness, 0) - _PER_DOUBT * self.doubt - _PER_SHARE * self.share

    @property
    def is_turned(self) -> bool:
        return self.margin > 0 and self.belief >= _MEANT

    @property
    def is_good(self) -> bool:
        return self.is_turned and self.oddness <= _FLUENT


class Assessor:
    def __init__(self, request: Request) -> None:
        self._request = request
        self.steering = Steering(request)

    def assess(self, passage: Span, drafts: dict[tuple[Edit, ...], float]) -> list[Candidate]:
        """Each draft comes with its writer's doubt. The passage is read alone, where a change is not drowned out."""
        request, texts = self._request, [rewritten(self._request.source, passage, edits) for edits in drafts]
        inputs = [alone(request, passage, text) for text in texts]
        readings = request.margins(inputs), self.steering.beliefs(inputs), self._oddness(passage, texts)
        old = Input(passage.of(request.source))
        return [
            Candidate(edits, text, float(margin), belief, oddness, doubt, share_changed(old, Input(text)))
            for (edits, doubt), text, margin, belief, oddness in zip(drafts.items(), texts, *readings, strict=True)
        ]

    def _oddness(self, passage: Span, texts: Sequence[str]) -> list[float]:
        settings = self._request.settings
        if not settings.fluency or not texts:
            return [0.0] * len(texts)
        model = fluency(settings.fluency, settings.trust_remote_code)
        nats = np.array([total / max(size, 1) for total, size in model.surprisal([passage.of(self._request.source), *texts])])
        return list(nats[1:] - nats[0])


def rewritten(source: Input, passage: Span, edits: Sequence[Edit]) -> str:
    text = apply_edits(source, edits)[passage.field]
    return text[passage.start : len(text) - (len(source[passage.field]) - passage.end)]
