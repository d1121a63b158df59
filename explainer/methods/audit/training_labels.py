"""Wrong labels among the rows that the model was trained on.

The model may have learnt those labels by heart, so its agreement means little. Each row is instead read by two small
models that never saw it, one of its meaning and one of its wording, as in confident learning (Northcutt et al., 2021).
"""

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from explainer.core import progress
from explainer.models.helpers.embedder import Embedder
from explainer.models.rows import Rows

FOLDS = 5
LEAST_ROWS = 4 * FOLDS
_TERMS = 20_000
_FLOOR = 0.01


def second_opinion(rows: Rows, embed: Embedder, seed: int) -> np.ndarray:
    """Each row's probability of each label, whatever its own label says."""
    gold, size = rows.gold.argmax(axis=1), rows.gold.shape[1]
    vectorizer = TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2), token_pattern=r"\S+?\b|\S", max_features=_TERMS)
    views = [rows.split.embeddings(rows.positions, embed), vectorizer.fit_transform(s.joined for s in rows.inputs)]
    is_trusted = np.ones(len(rows), dtype=bool)
    # The second round learns without the rows that the first doubted.
    for _ in range(2):
        opinions = [_cross_validated(view, gold, is_trusted, size, seed) for view in views]
        chances = softmax(np.log(np.array([*opinions, rows.probabilities]) + _FLOOR).mean(axis=0) * 1.5, axis=1)
        is_trusted = chances[np.arange(len(gold)), gold] > chances.max(axis=1) / 3
    return chances


def _cross_validated(
    view: np.ndarray | sparse.csr_matrix, gold: np.ndarray, is_trusted: np.ndarray, size: int, seed: int
) -> np.ndarray:
    chances = np.full((len(gold), size), 1 / size)
    for number, (others, own) in enumerate(KFold(FOLDS, shuffle=True, random_state=seed % 2**32).split(gold)):
        progress.report("Cross-validating the training labels", number, FOLDS)
        others = others[is_trusted[others]]
        if len(set(gold[others])) > 1:
            model = LogisticRegression(C=10, max_iter=300).fit(view[others], gold[others])
            chances[own] = 0
            chances[np.ix_(own, model.classes_)] = model.predict_proba(view[own])
    return chances
