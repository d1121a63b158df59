"""How well judges agree with people, and correcting a judge's leaning toward a label."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from explainer.core.stats import Estimate, bootstrap, share_of
from explainer.models.classifiers.classifier import safe_log

ABSTAINED = -1
_NEAR_CHANCE, _LEAST_MISTAKES = 0.2, 6
_FOLDS = 5
_RIDGE = 0.01


@dataclass(frozen=True)
class Reliability:
    decided: Estimate
    accuracy: Estimate
    """On the rows that it decides, as are the two below."""
    kappa: Estimate
    flip_distance: Estimate
    """Its flip rate less people's. Above zero, it sees flips that people do not."""
    is_near_chance: bool


def is_near_chance(own: np.ndarray, people: np.ndarray) -> bool:
    """Where nearly all rows have one label, kappa rests on the few others, and a slip or two would condemn a judge."""
    return bool((own != people).sum() >= _LEAST_MISTAKES and kappa(own, people) < _NEAR_CHANCE)


def kappa(first: np.ndarray, second: np.ndarray) -> float:
    """Undefined when the second rater, people, used one label only."""
    if len(np.unique(second)) < 2:
        return np.nan
    size = int(max(first.max(), second.max())) + 1
    chance = np.bincount(first, minlength=size) @ np.bincount(second, minlength=size) / len(first) ** 2
    return float(((first == second).mean() - chance) / (1 - chance))


def reliability(votes: np.ndarray, people: np.ndarray, before: np.ndarray, seed: int) -> Reliability:
    """`votes` has a column a judge; several are pooled. `before` is the label of each edit's source."""
    decided = votes != ABSTAINED
    rows = np.flatnonzero(decided.any(axis=1))
    edits = rows[before[rows] != ABSTAINED]

    def pairs(chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        row, column = np.nonzero(decided[chosen])
        return votes[chosen][row, column], people[chosen][row], before[chosen][row]

    def accuracy(chosen: np.ndarray) -> float:
        return float(np.equal(*pairs(chosen)[:2]).mean())

    def distance(chosen: np.ndarray) -> float:
        own, theirs, old = pairs(chosen)
        return float((own != old).mean() - (theirs != old).mean())

    is_one = votes.shape[1] == 1
    return Reliability(
        share_of(decided[:, 0]) if is_one else bootstrap(decided, np.mean, seed),
        share_of(votes[rows, 0] == people[rows]) if is_one else bootstrap(rows, accuracy, seed),
        bootstrap(rows, lambda chosen: kappa(*pairs(chosen)[:2]), seed),
        bootstrap(edits, distance, seed),
        is_near_chance(*pairs(rows)[:2]),
    )


def label_offsets(probabilities: np.ndarray, people: np.ndarray) -> np.ndarray:
    """What to add to each label's log-probability. Labels weigh alike, so the sample's own mix is not learnt."""
    logs, counts = safe_log(probabilities).clip(-12), np.bincount(people, minlength=probabilities.shape[1])
    if not counts.all():
        return np.zeros(len(counts))
    weights = 1 / counts[people] / len(counts)

    def loss(offsets: np.ndarray) -> float:
        fit = log_softmax(logs + offsets, axis=1)[np.arange(len(people)), people]
        return float(-weights @ fit + _RIDGE * offsets @ offsets)

    return minimize(loss, np.zeros(len(counts))).x


def shifted(probabilities: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    return softmax(safe_log(probabilities).clip(-12) + offsets, axis=1) * probabilities.sum(axis=1, keepdims=True)


def corrected_votes(probabilities: np.ndarray, people: np.ndarray) -> np.ndarray:
    """Each row is corrected by offsets fitted without it, so the gain is not flattered."""
    folds, votes = np.arange(len(people)) % _FOLDS, np.empty(len(people), dtype=int)
    for fold in np.unique(folds):
        offsets = label_offsets(probabilities[folds != fold], people[folds != fold])
        votes[folds == fold] = shifted(probabilities[folds == fold], offsets).argmax(axis=1)
    return votes
