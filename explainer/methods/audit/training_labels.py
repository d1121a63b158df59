"""Wrong labels among the rows that the model was trained on.

The model may have learnt those labels by heart, so its agreement means little. Each row is instead read by two small
models that never saw it, one of its meaning and one of its wording, as in confident learning (Northcutt et al., 2021).
"""

from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from explainer.core import progress
from explainer.core.text import tokens
from explainer.models.helpers.embedder import Embedder
from explainer.models.rows import Rows

FOLDS = 5
LEAST_ROWS = 4 * FOLDS
_MOST_WEIGHTS = 400_000
_NOISE = 0.05
_MODELS_SAY = 0.25


def second_opinion(rows: Rows, embed: Embedder, seed: int) -> np.ndarray:
    """Each row's probability of each label, whatever its own label says."""
    gold, size = rows.gold.argmax(axis=1), rows.gold.shape[1]
    vectorizer = TfidfVectorizer(
        sublinear_tf=True,
        ngram_range=(1, 2),
        tokenizer=tokens,
        token_pattern=None,
        max_features=_MOST_WEIGHTS // max(size, 20),
    )
    views = [rows.split.embeddings(rows.positions, embed), vectorizer.fit_transform(s.joined for s in rows.inputs)]
    is_trusted = np.ones(len(rows), dtype=bool)
    # The second round learns without the rows that the first doubted.
    for _ in range(2):
        scores = _blended(np.array([_cross_validated(view, gold, is_trusted, size, seed) for view in views]), gold)
        chances = softmax(scores + _MODELS_SAY * np.log(rows.probabilities + _NOISE / size), axis=1)
        is_trusted = chances[np.arange(len(gold)), gold] > chances.max(axis=1) / 10
    return chances


def _blended(opinions: np.ndarray, gold: np.ndarray) -> np.ndarray:
    """Weighted to fit the labels, of which a few may be wrong."""

    def loss(weights: np.ndarray) -> float:
        chances = softmax(np.tensordot(weights, opinions, 1), axis=1)[np.arange(len(gold)), gold]
        return float(-np.log((1 - _NOISE) * chances + _NOISE / opinions.shape[2]).mean())

    return np.tensordot(minimize(loss, np.ones(len(opinions)), bounds=[(0, 20)] * len(opinions)).x, opinions, 1)


def _cross_validated(view: Any, gold: np.ndarray, is_trusted: np.ndarray, size: int, seed: int) -> np.ndarray:
    chances = np.zeros((len(gold), size))
    for number, (others, own) in enumerate(KFold(FOLDS, shuffle=True, random_state=seed % 2**32).split(gold)):
        progress.report("Cross-validating the training labels", number, FOLDS)
        if len(set(gold[others := others[is_trusted[others]]])) > 1:
            model = LogisticRegression(C=10, max_iter=300).fit(view[others], gold[others])
            chances[np.ix_(own, model.classes_)] = model.predict_proba(view[own])
    return np.log(chances + _NOISE / size)
