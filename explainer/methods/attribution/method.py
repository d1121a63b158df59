"""What an attribution method is given and returns, and the two ways to probe a model."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from explainer.core import progress
from explainer.core.registry import Registry
from explainer.core.text import Input, Span, without
from explainer.models.classifiers.classifier import Classifier, Embedded

_TEXTS_AT_ONCE = 64


@dataclass(frozen=True)
class AttributionRequest:
    classifier: Classifier
    source: Input
    units: list[Span]
    """The words or sentences to score, all inside the model's window."""
    unread: list[Span]
    label: int
    seed: int
    against: int | None = None
    """The label that `label` is weighed against. By default all the others."""

    def log_odds_keeping(self, kept: np.ndarray) -> np.ndarray:
        """The label's log-odds for each row of zeros and ones, with the units at zero deleted.

        Deletion suits every model, with a mask token or without. The unread part goes too, or it would slide
        into the window as words are deleted.
        """
        return np.concatenate([self.classifier.log_odds(some, self.label, self.against) for some in self._texts(kept)])

    def holds_keeping(self, kept: np.ndarray) -> np.ndarray:
        """Likewise, whether the label is still given, or still ahead of `against`."""
        if self.against is not None:
            return self.log_odds_keeping(kept) > 0
        rows = np.concatenate([self.classifier.probabilities(some) for some in self._texts(kept)])
        return self.classifier.decisions(rows)[:, self.label]

    def _texts(self, kept: np.ndarray) -> Iterator[list[Input]]:
        for at in range(0, len(kept), _TEXTS_AT_ONCE):
            progress.checkpoint()
            yield [
                without(self.source, [*self.unread, *(self.units[i] for i in np.flatnonzero(row < 0.5))])
                for row in kept[at : at + _TEXTS_AT_ONCE]
            ]

    def embedded(self) -> Embedded:
        """For the methods that need gradients, with its log-odds against the same labels."""
        plain = self.classifier.embed(self.source)

        def log_odds(batch: torch.Tensor) -> torch.Tensor:
            logs = torch.nn.functional.logsigmoid(plain.log_odds(batch))
            return logs - logs[:, self.against, None]

        return plain if self.against is None else replace(plain, log_odds=log_odds)

    def gather(self, token_spans: Sequence[Span | None], token_scores: Sequence[float]) -> np.ndarray:
        """Sum token scores into units. A token that covers several units is shared, so the total is kept."""
        totals = np.zeros(len(self.units))
        ends = [(unit.field, unit.end) for unit in self.units]
        for span, score in zip(token_spans, token_scores, strict=True):
            if span:
                first = last = min(bisect_right(ends, (span.field, span.start)), len(ends) - 1)
                while last + 1 < len(ends) and self.units[last + 1].overlaps(span):
                    last += 1
                totals[first : last + 1] += score / (last + 1 - first)
        return totals


@dataclass(frozen=True)
class Scores:
    """One score a unit; positive supports the label."""

    values: np.ndarray
    baseline: str = "deletion"
    """What stood in for an absent word."""
    gap: float | None = None
    """How far the scores are from summing to the change in output, as a share of that change."""
    caveat: str | None = None
    phrases: tuple[tuple[int, int], ...] = ()
    """The first and last place of each run of units that was scored as one."""


@dataclass(frozen=True)
class Attributor:
    name: str
    title: str
    needs_gradients: bool
    score: Callable[[AttributionRequest], Scores]
    version: int


ATTRIBUTORS: Registry[Attributor] = Registry("attribution method", "explainer.methods.attribution")
Scorer = Callable[[AttributionRequest], Scores]


def attributor(name: str, title: str, *, needs_gradients: bool = False, version: int = 1) -> Callable[[Scorer], Scorer]:
    def register(score: Scorer) -> Scorer:
        ATTRIBUTORS.add(name, Attributor(name, title, needs_gradients, score, version))
        return score

    return register
