"""LIBERTy's measures. An effect is a row of changes in the labels' probabilities; the true ones are ICaCEs."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations

import numpy as np

from explainer.core.stats import Estimate, bootstrap, mean
from explainer.methods.concepts.table import Change


def _kind(change: Change) -> tuple[str, str, str]:
    return change.concept, change.old, change.new


def _grouped(keys: Sequence[Hashable]) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for at, key in enumerate(keys):
        groups[key].append(at)
    return groups


def cace(changes: Sequence[Change], effects: np.ndarray) -> dict[tuple[str, str, str], np.ndarray]:
    """The mean effect of each kind of change: concept, old value, new value."""
    return {_kind(changes[some[0]]): effects[some].mean(axis=0) for some in _grouped([*map(_kind, changes)]).values()}


def importance(changes: Sequence[Change], effects: np.ndarray) -> dict[str, float]:
    sizes = defaultdict(list)
    for (concept, _, _), effect in cace(changes, effects).items():
        sizes[concept].append(np.abs(effect).sum())
    return {concept: float(np.mean(own)) for concept, own in sizes.items()}


def sensitivity(changes: Sequence[Change], effects: np.ndarray) -> dict[str, Estimate]:
    """Unlike importance, effects on different texts do not cancel."""
    sizes = np.abs(effects).sum(axis=1)
    return {changes[some[0]].concept: mean(sizes[some]) for some in _grouped([c.concept for c in changes]).values()}


def distance(true: np.ndarray, estimated: np.ndarray) -> np.ndarray:
    """For each row, the mean of cosine distance, Euclidean distance and difference in length."""
    a, b = np.linalg.norm(true, axis=1), np.linalg.norm(estimated, axis=1)
    cosine = np.divide((true * estimated).sum(axis=1), a * b, out=np.zeros(len(a)), where=a * b > 0)
    return (1 - cosine + np.linalg.norm(true - estimated, axis=1) + np.abs(a - b)) / 3


def error_distance(changes: Sequence[Change], true: np.ndarray, estimated: np.ndarray, seed: int = 0) -> Estimate:
    return _mean_of_means(distance(true, estimated), [*map(_kind, changes)], [c.source for c in changes], seed)


def order_faithfulness(changes: Sequence[Change], true: np.ndarray, estimated: np.ndarray, seed: int = 0) -> Estimate:
    """For two changes to one text, how often the estimates put them in the true order."""
    pairs = [
        pair for some in _grouped([change.source for change in changes]).values() for pair in combinations(some, 2)
    ]
    pairs = [(i, j) for i, j in pairs if _kind(changes[i]) != _kind(changes[j])]
    agreement = [np.mean(np.sign(true[i] - true[j]) == np.sign(estimated[i] - estimated[j])) for i, j in pairs]
    kinds = [frozenset((_kind(changes[i]), _kind(changes[j]))) for i, j in pairs]
    return _mean_of_means(np.array(agreement), kinds, [changes[i].source for i, _ in pairs], seed)


def global_order_faithfulness(true: Mapping[str, float], estimated: Mapping[str, float]) -> Estimate:
    pairs = list(combinations([concept for concept in true if concept in estimated], 2))
    agreement = [np.sign(true[a] - true[b]) == np.sign(estimated[a] - estimated[b]) for a, b in pairs]
    return Estimate(float(np.mean(agreement)) if pairs else None)


def _numbered(keys: Sequence[Hashable]) -> np.ndarray:
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    return np.array([numbers[key] for key in keys], dtype=int)


def _mean_of_means(values: np.ndarray, kinds: Sequence[Hashable], texts: Sequence[Hashable], seed: int) -> Estimate:
    """Averaged within each kind, then across kinds. The interval resamples whole texts."""
    kind, text = _numbered(kinds), _numbered(texts)

    def statistic(drawn: np.ndarray) -> float:
        weights = np.bincount(drawn, minlength=text.max() + 1)[text]
        counts = np.bincount(kind, weights)
        return float((np.bincount(kind, weights * values)[counts > 0] / counts[counts > 0]).mean())

    return bootstrap(np.unique(text), statistic, seed)
