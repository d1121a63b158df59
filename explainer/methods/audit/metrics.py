"""Classification metrics with 95% intervals: Wilson's for a share of rows, the bootstrap for the rest."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

import numpy as np
from scipy import sparse
from scipy.stats import MonteCarloMethod, chi2_contingency, fisher_exact
from scipy.stats.contingency import expected_freq

from explainer.core import progress
from explainer.core.stats import Estimate, share
from explainer.models.rows import Rows

Metric = Literal[
    "accuracy",
    "precision",
    "recall",
    "f1",
    "roc_auc",
    "specificity",
    "ppv",
    "npv",
    "false_positive_rate",
    "false_negative_rate",
]
ScoreMetric = Metric | Literal["top_k_accuracy"]
ERROR_RATES = ("false_positive_rate", "false_negative_rate")
Average = Literal["macro", "micro", "weighted"]
RESAMPLES = 300
_WEIGHTS_AT_ONCE = 10_000_000


class Scorer:
    """`gold` and `predicted` are rows of booleans, so single-label and multi-label models are scored alike.

    Every metric and label is read from the same resamples. Two scorers of the same rows and seed share them too.
    """

    def __init__(self, gold: np.ndarray, predicted: np.ndarray, probabilities: np.ndarray, seed: int) -> None:
        self._gold, self._predicted, self._probabilities, self._seed = gold, predicted, probabilities, seed

    def estimate(self, metric: ScoreMetric, average: Average, label: int | None, k: int = 1) -> Estimate:
        if counted := self.fraction(metric, label, k):
            return share(*counted)
        assert metric != "top_k_accuracy"
        return of_resamples(self.resampled(metric, average, label))

    def support(self, metric: ScoreMetric, label: int | None) -> int:
        """The rows that a figure rests on: for specificity, only those without the label."""
        if metric == "f1" and label is not None:
            return int((self._gold[:, label] | self._predicted[:, label]).sum())
        return (self.fraction(metric, label, 1) or (0, len(self._gold)))[1]

    def fraction(self, metric: ScoreMetric, label: int | None, k: int) -> tuple[int, int] | None:
        """Its hits and the rows that they are of, for a figure that is a share of rows."""
        if metric == "top_k_accuracy":
            # As in scikit-learn, the later label wins a tie.
            best = np.argsort(self._probabilities, axis=1, kind="stable")[:, ::-1][:, :k]
            is_counted = np.ones(len(best), dtype=bool) if label is None else self._gold[:, label]
            return int(np.take_along_axis(self._gold, best, 1)[is_counted].any(axis=1).sum()), int(is_counted.sum())
        if metric == "accuracy":
            return int(self.right(label).sum()), len(self._gold)
        if label is None or metric in ("f1", "roc_auc"):
            return None
        gold, said = self._gold[:, label], self._predicted[:, label]
        hits, total = _fraction(metric, np.array([gold & said, ~gold & said, gold & ~said, ~gold & ~said]).sum(axis=1))
        return int(hits), int(total)

    @property
    def baseline(self) -> float:
        """The accuracy of always giving the commonest gold label."""
        return float(np.unique(np.packbits(self._gold, axis=1), axis=0, return_counts=True)[1].max() / len(self._gold))

    def right(self, label: int | None = None) -> np.ndarray:
        return (self._gold == self._predicted)[:, slice(None) if label is None else [label]].all(axis=1)

    def resampled(self, metric: Metric, average: Average, label: int | None) -> np.ndarray:
        """Its value on the rows as they are, and then on each resample. NaN where it is undefined."""
        counts, is_pooled = self._counts, average == "micro" and label is None
        if metric == "roc_auc":
            values = self._pooled_auc if is_pooled else self._auc
        else:
            counts = counts[:, :, [label]] if label is not None else counts
            values = _divided(*_fraction(metric, counts.sum(axis=2, keepdims=True) if is_pooled else counts))
        if is_pooled or label is not None:
            return values[:, (label or 0) if metric == "roc_auc" else 0]
        # As in scikit-learn, a label that occurs but is never predicted counts with a precision of 0.
        support, occurs = counts[0] + counts[2], counts[:3].sum(axis=0) > 0
        counted = occurs if metric in ("precision", "ppv", "recall", "f1") else ~np.isnan(values)
        shares = (support if average == "weighted" else 1) * counted
        return _divided((np.nan_to_num(values) * shares).sum(axis=1), shares.sum(axis=1))

    def _weights(self) -> Iterator[np.ndarray]:
        """How often each row is drawn, with a column a resample, in as many parts as memory needs."""
        size, random = len(self._gold), np.random.default_rng(self._seed)
        yield np.ones((size, 1))
        for start in range(0, RESAMPLES, step := max(1, _WEIGHTS_AT_ONCE // size)):
            progress.checkpoint()
            draws = (random.integers(size, size=size) for _ in range(min(step, RESAMPLES - start)))
            yield np.stack([np.bincount(drawn, minlength=size) for drawn in draws], axis=1, dtype=float)

    @cached_property
    def _counts(self) -> np.ndarray:
        """True and false positives, then false and true negatives, by resample and label."""
        gold, said = self._gold, self._predicted
        cells = sparse.csr_array(np.hstack([gold & said, ~gold & said, gold & ~said]).T, dtype=float)
        three = np.hstack([cells @ weights for weights in self._weights()]).reshape(3, gold.shape[1], -1)
        return np.concatenate([three, len(gold) - three.sum(axis=0, keepdims=True)]).transpose(0, 2, 1)

    @cached_property
    def _auc(self) -> np.ndarray:
        rows = np.arange(len(self._gold))
        return self._areas([_ranked(*pair, rows) for pair in zip(self._gold.T, self._probabilities.T, strict=True)])

    @cached_property
    def _pooled_auc(self) -> np.ndarray:
        rows = np.repeat(np.arange(len(self._gold)), self._gold.shape[1])
        return self._areas([_ranked(self._gold.ravel(), self._probabilities.ravel(), rows)])

    def _areas(self, rankings: list[tuple[sparse.csr_array, sparse.csr_array]]) -> np.ndarray:
        """The chance that a positive row outranks a negative one."""

        def area(positives: np.ndarray, negatives: np.ndarray) -> np.ndarray:
            beaten = (positives * (negatives.cumsum(axis=0) - negatives / 2)).sum(axis=0)
            return _divided(beaten, positives.sum(axis=0) * negatives.sum(axis=0))

        return np.hstack([[area(p @ weights, n @ weights) for p, n in rankings] for weights in self._weights()]).T


def scorer_of(rows: Rows, seed: int, joining: np.ndarray | None = None) -> Scorer:
    """`joining` has a row for each label, and a column for each label that is scored."""
    if joining is None:
        return Scorer(rows.gold, rows.predicted, rows.probabilities, seed)
    return Scorer(rows.gold @ joining, rows.predicted @ joining, rows.probabilities @ joining, seed)


def gap_chance(shares: Sequence[tuple[int, int]], seed: int) -> float | None:
    """How often groups with one true share would differ as much as these hits and totals do."""
    table = np.array([(hits, total - hits) for hits, total in shares if total])
    if len(table) < 2 or not table.sum(axis=0).all():
        return 1.0 if len(table) > 1 else None
    if len(table) == 2:
        return float(fisher_exact(table).pvalue)
    # The chi-squared law does not hold for groups that expect only a few hits or misses.
    is_thin = expected_freq(table).min() < 5
    method = MonteCarloMethod(rng=np.random.default_rng(seed), batch=500) if is_thin else None
    return float(chi2_contingency(table, correction=False, method=method).pvalue)


def title_of(metric: str) -> str:
    return {"f1": "F1", "roc_auc": "ROC AUC", "ppv": "PPV", "npv": "NPV"}.get(metric, metric.replace("_", " "))


def of_resamples(values: np.ndarray) -> Estimate:
    if np.isnan(values[0]):
        return Estimate(None)
    low, high = np.nanpercentile(values[1:], [2.5, 97.5])
    # When every resample agrees, as with no mistakes, the bootstrap has nothing to say about the uncertainty.
    return Estimate(float(values[0]), (float(low), float(high)) if low < high else None)


def _ranked(truth: np.ndarray, scores: np.ndarray, rows: np.ndarray) -> tuple[sparse.csr_array, sparse.csr_array]:
    """The positive and the negative rows by rank. All between two positives' scores share one, so there are few."""
    steps = np.unique(scores[truth])
    ranks = np.searchsorted(steps, scores, "left") + np.searchsorted(steps, scores, "right")
    shape = (2 * len(steps) + 1, rows[-1] + 1)
    positives, negatives = (
        sparse.csr_array((np.ones(side.sum()), (ranks[side], rows[side])), shape=shape) for side in (truth, ~truth)
    )
    return positives, negatives


def _fraction(metric: Metric, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    tp, fp, fn, tn = counts
    return {
        "precision": (tp, tp + fp),
        "ppv": (tp, tp + fp),
        "recall": (tp, tp + fn),
        "specificity": (tn, tn + fp),
        "npv": (tn, tn + fn),
        "false_positive_rate": (fp, fp + tn),
        "false_negative_rate": (fn, fn + tp),
        "f1": (2 * tp, 2 * tp + fp + fn),
    }[metric]


def _divided(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.full(whole.shape, np.nan), where=whole > 0)
