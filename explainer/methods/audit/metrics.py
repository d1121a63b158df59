"""Classification metrics with 95% intervals: Wilson's for a share of rows, the bootstrap for the rest."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from explainer.core import progress
from explainer.core.stats import Estimate, share

Metric = Literal["accuracy", "precision", "recall", "f1", "roc_auc", "specificity", "ppv", "npv"]
Average = Literal["macro", "micro", "weighted"]
RESAMPLES = 300


class Scorer:
    """`gold` and `predicted` are rows of booleans, so single-label and multi-label models are scored alike."""

    def __init__(self, gold: np.ndarray, predicted: np.ndarray, probabilities: np.ndarray, seed: int) -> None:
        self._gold, self._predicted, self._probabilities, self._seed = gold, predicted, probabilities, seed
        self._cells = np.stack([gold & predicted, ~gold & predicted, gold & ~predicted, ~gold & ~predicted], axis=1)

    def estimate(self, metric: Metric, average: Average, label: int | None) -> Estimate:
        if metric == "accuracy":
            right = self._gold == self._predicted
            return share(int((right.all(axis=1) if label is None else right[:, label]).sum()), len(right))
        if label is not None and metric not in ("f1", "roc_auc"):
            hits, total = _fraction(metric, self._cells.sum(axis=0))
            return share(int(hits[label]), int(total[label]))
        statistic = self._statistic(metric, average, label)
        size, random = len(self._gold), np.random.default_rng(self._seed)
        value = statistic(np.ones(size))
        if np.isnan(value):
            return Estimate(None, None)
        draws = []
        for _ in range(RESAMPLES):
            progress.checkpoint()
            draws.append(statistic(np.bincount(random.integers(size, size=size), minlength=size).astype(float)))
        low, high = np.nanpercentile(draws, [2.5, 97.5])
        # When every resample agrees, as with no mistakes, the bootstrap has nothing to say about the uncertainty.
        return Estimate(value, (float(low), float(high)) if low < high else None)

    def _statistic(self, metric: Metric, average: Average, label: int | None) -> Callable[[np.ndarray], float]:
        """The metric as a function of how often each row is drawn."""
        gold, scores = self._gold, self._probabilities
        is_pooled = average == "micro" and label is None
        cells = self._cells.reshape(len(gold), -1).astype(float)
        if metric == "roc_auc":
            columns = [(gold.ravel(), scores.ravel())] if is_pooled else list(zip(gold.T, scores.T, strict=True))
            ranks = [np.unique(column, return_inverse=True)[1] for _, column in columns]

        def statistic(weights: np.ndarray) -> float:
            counts = (weights @ cells).reshape(4, -1)
            if metric == "roc_auc":
                repeated = np.repeat(weights, gold.shape[1]) if is_pooled else weights
                values = np.array(
                    [_auc(truth, rank, repeated) for (truth, _), rank in zip(columns, ranks, strict=True)]
                )
            else:
                hits, total = _fraction(metric, counts.sum(axis=1, keepdims=True) if is_pooled else counts)
                values = np.divide(hits, total, out=np.full(len(total), np.nan), where=total > 0)
            if is_pooled or label is not None:
                return float(values[label or 0])
            # As in scikit-learn, a label that occurs but is never predicted counts with a precision of 0.
            support, occurs = counts[0] + counts[2], counts[:3].sum(axis=0) > 0
            counted = occurs if metric in ("precision", "ppv", "recall", "f1") else ~np.isnan(values)
            shares = (support if average == "weighted" else 1) * counted
            return float(np.nan_to_num(values) @ shares / shares.sum()) if shares.sum() else np.nan

        return statistic


def _fraction(metric: Metric, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    tp, fp, fn, tn = counts
    return {
        "precision": (tp, tp + fp),
        "ppv": (tp, tp + fp),
        "recall": (tp, tp + fn),
        "specificity": (tn, tn + fp),
        "npv": (tn, tn + fn),
        "f1": (2 * tp, 2 * tp + fp + fn),
    }[metric]


def _auc(truth: np.ndarray, ranks: np.ndarray, weights: np.ndarray) -> float:
    """The chance that a positive row outranks a negative one. Ranks are reused, so no resample is sorted again."""
    positives, negatives = (np.bincount(ranks, weights * side) for side in (truth, ~truth))
    pairs = positives.sum() * negatives.sum()
    return float(positives @ (negatives.cumsum() - negatives / 2) / pairs) if pairs else np.nan
