"""A small model that is retrained in a moment, to try what other training data would do.

It is a ridge classifier, since that gives each row's scores as if the row had been left out, at no further cost.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.linalg import inv
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from explainer.core import progress
from explainer.core.text import Input, is_sign, tokens
from explainer.models.helpers.embedder import embedder
from explainer.models.rows import Rows

_MOST_FEATURES = 3_000
_PENALTY = 0.7
_READ_CHARACTERS = 4_000
_EMBEDDED_CHARACTERS = 250_000
"""Few texts have too few words to learn from, and are quick to embed."""
_ROWS_AT_ONCE = 2_000


def words_of(source: Input) -> list[str]:
    return [word for word in tokens(source.joined[:_READ_CHARACTERS].lower()) if is_sign(word)]


class StandIn:
    def __init__(self, parts: Sequence[Rows], embedder_name: str) -> None:
        """Its rows are those of the `parts`, one after another."""
        progress.report("Reading the rows' words")
        sources = [source for rows in parts for source in rows.inputs]
        texts = [[*words_of(source), ""] for source in sources]
        counter = CountVectorizer(analyzer=list, binary=True)
        self.holds = sparse.csc_array(counter.fit_transform(texts))
        """A row for each text, and a column for each of the `words`."""
        self.words: list[str] = counter.get_feature_names_out().tolist()
        phrases = CountVectorizer(
            analyzer=lambda own: [*own, *map(" ".join, pairwise(own))], max_features=_MOST_FEATURES
        )
        views = [TfidfTransformer(sublinear_tf=True).fit_transform(phrases.fit_transform(texts))]
        if sum(len(source.joined) for source in sources) <= _EMBEDDED_CHARACTERS:
            embed = embedder(embedder_name)
            views.append(np.vstack([rows.split.embeddings(rows.positions, embed) for rows in parts if len(rows)]))
        self._features = sparse.csr_array(sparse.hstack([*map(sparse.csr_array, views), np.ones((len(texts), 1))]))

    def scores(self, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Each row's score for each label, from a model that learnt from the other rows by these weights."""
        progress.report("Retraining a stand-in")
        features, weighted = self._features, self._features.multiply(weights[:, None]).tocsr()
        inverse = inv((features.T @ weighted).toarray() + _PENALTY * np.eye(features.shape[1]), assume_a="pos")
        parts = (features[at : at + _ROWS_AT_ONCE] for at in range(0, len(weights), _ROWS_AT_ONCE))
        own_pull = (weights * np.concatenate([part.multiply(part @ inverse).sum(axis=1) for part in parts]))[:, None]
        return (features @ (inverse @ (weighted.T @ labels)) - own_pull * labels) / (1 - own_pull)

    def likeness(self, at: int) -> np.ndarray:
        return (self._features @ self._features[[at]].T).toarray().ravel()
