"""Where to cut a score, and how well such a cut holds on rows that it was not chosen on."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import KFold

from explainer.core.stats import Estimate, share_of

FOLDS = 5
_ROUNDING = 1e-12

Rule = Callable[[np.ndarray, np.ndarray], float | None]
"""From the scores and which rows are right, to a threshold or to none."""


@dataclass(frozen=True)
class Cut:
    coverage: Estimate
    precision: Estimate
    rows: int

    @classmethod
    def keeping(cls, kept: np.ndarray, right: np.ndarray) -> "Cut":
        return cls(share_of(kept), share_of(right[kept]), int(kept.sum()))

    def cost(self, error_cost: float, review_cost: float) -> float:
        """The mean for a row."""
        kept = self.coverage.value or 0
        return error_cost * kept * (1 - (self.precision.value or 0)) + review_cost * (1 - kept)


def curve(scores: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each distinct score from the highest, with the rows at or above it and how many of those are right."""
    steps, places, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    return -steps, sizes.cumsum(), np.bincount(places, right).cumsum()


def for_precision(wanted: float) -> Rule:
    """The most rows that reach it."""

    def rule(scores: np.ndarray, right: np.ndarray) -> float | None:
        steps, kept, hits = curve(scores, right)
        reaching = steps[hits / kept >= wanted - _ROUNDING]
        return float(reaching[-1]) if len(reaching) else None

    return rule


def for_coverage(wanted: float) -> Rule:
    """The surest rows that make up at least that share."""

    def rule(scores: np.ndarray, right: np.ndarray) -> float | None:
        steps, kept, _ = curve(scores, right)
        return float(steps[np.argmax(kept / len(scores) >= wanted - _ROUNDING)])

    return rule


def for_f1(scores: np.ndarray, right: np.ndarray) -> float | None:
    steps, kept, hits = curve(scores, right)
    return float(steps[np.argmax(hits / (kept + right.sum()))]) if right.any() else None


def for_costs(error_cost: float, review_cost: float) -> Rule:
    """The cheapest, where a row that is kept costs only if it is wrong. None where reviewing every row is cheapest."""

    def rule(scores: np.ndarray, right: np.ndarray) -> float | None:
        steps, kept, hits = curve(scores, right)
        costs = (error_cost * (kept - hits) + review_cost * (len(scores) - kept))[::-1]
        return float(steps[::-1][costs.argmin()]) if costs.min() <= review_cost * len(scores) else None

    return rule


def held_out(rule: Rule, scores: np.ndarray, right: np.ndarray, seed: int) -> Cut | None:
    """Each row is kept or not by a threshold that was chosen on the other folds."""
    if len(scores) < 2 * FOLDS:
        return None
    kept = np.zeros(len(scores), dtype=bool)
    for others, own in KFold(FOLDS, shuffle=True, random_state=seed % 2**32).split(scores):
        if (threshold := rule(scores[others], right[others])) is not None:
            kept[own] = scores[own] >= threshold
    return Cut.keeping(kept, right)


def written(threshold: float, scores: np.ndarray) -> str:
    """With as few digits as keep the same rows, so that it can be copied into a program."""
    below = scores[scores < threshold].max(initial=-1.0)
    shorter = ((digits, np.floor(threshold * 10**digits) / 10**digits) for digits in range(2, 16))
    return next((f"{value:.{digits}f}" for digits, value in shorter if below < value <= threshold), repr(threshold))
