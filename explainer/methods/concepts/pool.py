"""The concept-labelled texts that explainers learn from, and what they derive from them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from explainer.core import progress
from explainer.core.settings import Settings
from explainer.core.text import Input, tokens
from explainer.methods.concepts.causal_model import CausalModel
from explainer.methods.concepts.table import Values
from explainer.models.classifiers.classifier import Classifier
from explainer.models.helpers.embedder import embedder

_CHUNK = 128


def fitted(features: Any, labels: Sequence[str]) -> Any:
    model = LogisticRegression(C=10, class_weight="balanced", max_iter=300)
    return (model if len(set(labels)) > 1 else DummyClassifier()).fit(features, labels)


class Pool:
    def __init__(
        self,
        texts: Sequence[Input],
        concepts: Mapping[str, Values],
        classifier: Classifier,
        settings: Settings,
        graph: CausalModel | None = None,
    ) -> None:
        self.texts, self.concepts, self.classifier, self.settings, self.graph = (
            texts,
            concepts,
            classifier,
            settings,
            graph,
        )
        self._vectors: dict[str, dict[Input, np.ndarray]] = {}
        self._predictors: dict[str, Any] = {}

    def having(self, concept: str, value: str) -> np.ndarray:
        return np.array([at for at, own in enumerate(self.concepts[concept]) if own == value], dtype=int)

    def known(self, concept: str) -> tuple[np.ndarray, list[str]]:
        """The positions where the concept is labelled, and those labels."""
        values = self.concepts[concept]
        return np.array([at for at, value in enumerate(values) if value], dtype=int), [
            value for value in values if value
        ]

    def probabilities(self, texts: Sequence[Input]) -> np.ndarray:
        return self.vectors("Predicting", texts, self.classifier.probabilities)

    def vectors(self, doing: str, texts: Sequence[Input], read: Callable[[list[Input]], np.ndarray]) -> np.ndarray:
        """Each text is read once for each kind of `doing`."""
        known = self._vectors.setdefault(doing, {})
        missing = sorted({text for text in texts if text not in known}, key=lambda t: (len(t.joined), t.joined))
        for at in range(0, len(missing), _CHUNK):
            progress.report(doing, at, len(missing))
            known.update(zip(missing[at : at + _CHUNK], read(missing[at : at + _CHUNK]), strict=True))
        return np.array([known[text] for text in texts])

    def embeddings(self, texts: Sequence[Input]) -> np.ndarray:
        return self.vectors("Embedding", texts, lambda some: embedder(self.settings.embedder)([t.joined for t in some]))

    def states(self, texts: Sequence[Input]) -> np.ndarray:
        """What the classifier's last layer is given."""
        assert self.classifier.network is not None, "only a network has layers"
        return self.vectors("Reading the classifier's last layer", texts, self.classifier.network.features)

    @cached_property
    def _ngrams(self) -> Any:
        vectorizer = TfidfVectorizer(
            tokenizer=tokens, token_pattern=None, ngram_range=(1, 2), sublinear_tf=True, max_features=8_000
        )
        return vectorizer.fit([text.joined for text in self.texts])

    def features(self, texts: Sequence[Input]) -> Any:
        """Meaning and wording side by side, for predicting concepts."""
        return sparse.hstack([self.embeddings(texts), self._ngrams.transform([t.joined for t in texts])]).tocsr()

    def predictor(self, concept: str) -> Any:
        if concept not in self._predictors:
            positions, labels = self.known(concept)
            self._predictors[concept] = fitted(self.features([self.texts[at] for at in positions]), labels)
        return self._predictors[concept]
