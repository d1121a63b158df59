"""Two models on the same rows: the difference in a metric, and whether chance explains it."""

from dataclasses import dataclass

import numpy as np
from scipy.stats import binomtest

from explainer.core.stats import Estimate, paired_difference
from explainer.methods.audit.metrics import ERROR_RATES, Metric, of_resamples, scorer_of
from explainer.models.rows import Rows

LEVEL = 0.05


@dataclass(frozen=True)
class Change:
    difference: Estimate
    p: float
    """By McNemar's exact test for accuracy, and otherwise from the paired bootstrap."""


def change(before: Rows, after: Rows, metric: Metric, target: str | None, seed: int) -> Change:
    scorers = [scorer_of(rows, seed) for rows in (before, after)]
    labels = [rows.split.classifier.label_index(target) if target else None for rows in (before, after)]
    if metric == "accuracy":
        was_right, is_right = (scorer.right(label) for scorer, label in zip(scorers, labels, strict=True))
        fixed, broken = int((is_right & ~was_right).sum()), int((was_right & ~is_right).sum())
        p = binomtest(fixed, fixed + broken).pvalue if fixed + broken else 1.0
        return Change(paired_difference(fixed, broken, len(before)), float(p))
    old, new = (scorer.resampled(metric, "macro", label) for scorer, label in zip(scorers, labels, strict=True))
    draws = (new - old)[1:][np.isfinite(new - old)[1:]]
    rarer_side = min((draws <= 0).sum(), (draws >= 0).sum())
    return Change(of_resamples(new - old), float(min(1.0, 2 * (rarer_side + 1) / (len(draws) + 1))))


def gain(metric: str, difference: float | None) -> float:
    """Above zero is better. An error rate is better when it falls."""
    return (difference or 0) * (-1 if metric in ERROR_RATES else 1)


def holm(chances: list[float]) -> list[float]:
    """Corrected for testing this many groups, of which some would otherwise stand out by luck."""
    order = np.argsort(chances)
    corrected = np.empty(len(chances))
    corrected[order] = np.maximum.accumulate(np.take(chances, order) * np.arange(len(chances), 0, -1)).clip(max=1)
    return corrected.tolist()


def differing(before: Rows, after: Rows) -> np.ndarray:
    order = [after.split.classifier.label_index(label) for label in before.split.classifier.labels]
    return (before.predicted != after.predicted[:, order]).any(axis=1)
