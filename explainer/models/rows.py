"""Views of a dataset, with predictions and embeddings made when first needed."""

import copy
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from explainer.core import progress
from explainer.core.blocks import RowId
from explainer.core.errors import ExplainerError, TextFault
from explainer.core.text import Input
from explainer.data.dataset import Dataset
from explainer.data.gold import NO_LABEL, Gold
from explainer.models.classifiers.classifier import Classifier, OneLabel
from explainer.models.helpers.embedder import Embedder
from explainer.models.runtime import hub
from explainer.store.cache import Key, stored_rows

_STRIDE = 128


class Split:
    """A dataset as one classifier sees it. What was computed before a Stop is kept."""

    def __init__(self, dataset: Dataset, gold: Gold, classifier: Classifier, *, is_cached: bool = False) -> None:
        """With `is_cached`, what it computes is also kept on disk."""
        self.dataset, self.gold, self.classifier, self.is_cached = dataset, gold, classifier, is_cached
        self.rows = Rows(self, np.array(dataset.usable, dtype=int))
        self._probabilities = np.zeros((len(dataset), len(classifier.labels)))
        self._is_predicted = np.zeros(len(dataset), dtype=bool)
        self._embeddings: dict[int, np.ndarray] = {}
        self._features: dict[int, np.ndarray] = {}
        self._lock = threading.Lock()
        self.corrected: frozenset[int] = frozenset()
        """The positions whose label a person gave."""

    def relabelled(self, labels: Mapping[int, Mapping[int, bool]]) -> "Split":
        """With the same predictions, and at some positions another word on whether some labels are gold."""
        matrix, known = self.gold.matrix.copy(), self.gold.known.copy()
        for at, said in labels.items():
            matrix[at, list(said)] = list(said.values())
            known[at] |= len(said) == matrix.shape[1]
        other = copy.copy(self)
        other.gold, other.corrected = replace(self.gold, matrix=matrix, known=known), frozenset(labels)
        other.rows = Rows(other, self.rows.positions)
        return other

    def under(self, classifier: Classifier) -> "Split":
        """The same rows for another model, whose labels are matched by name."""
        order = [self.classifier.label_index(label) for label in classifier.labels]
        gold = replace(self.gold, matrix=self.gold.matrix[:, order])
        other = Split(self.dataset, gold, classifier, is_cached=self.is_cached)
        other._embeddings = self._embeddings
        return other

    def of_label(self, label: int) -> "Split":
        """One label of a multi-label model, as a task of two classes."""
        has_it, chances = self.gold.matrix[:, label], self._probabilities[:, label]
        other = Split(
            self.dataset,
            replace(self.gold, matrix=np.c_[~has_it, has_it]),
            OneLabel(self.classifier, label),
            is_cached=self.is_cached,
        )
        other._probabilities, other._is_predicted = np.c_[1 - chances, chances], self._is_predicted.copy()
        other._embeddings, other.corrected = self._embeddings, self.corrected
        return other

    def _by_length(self, positions: Sequence[int]) -> list[list[int]]:
        ordered = sorted(positions, key=lambda at: len(self.dataset.inputs[at].joined))
        return [ordered[at : at + _STRIDE] for at in range(0, len(ordered), _STRIDE)]

    def probabilities(self, positions: np.ndarray) -> np.ndarray:
        missing = positions[~self._is_predicted[positions]].tolist()
        self.classifier.announce(len(missing))
        for number, chunk in enumerate(self._by_length(missing)):
            progress.report("Predicting rows", len(positions) - len(missing) + number * _STRIDE, len(positions))
            inputs = [self.dataset.inputs[at].checked() for at in chunk]
            try:
                rows = stored_rows(self._model_key("predictions"), inputs, self.classifier.probabilities)
            except TextFault as fault:
                at = next(at for at, source in zip(chunk, inputs, strict=True) if source == fault.source)
                raise ExplainerError(f"Row {self.dataset.ids[at]}: {fault}") from fault
            with self._lock:
                self._probabilities[chunk], self._is_predicted[chunk] = rows, True
        return self._probabilities[positions]

    def embeddings(self, positions: np.ndarray, embed: Embedder) -> np.ndarray:
        def read(inputs: list[Input]) -> np.ndarray:
            return embed([source.joined for source in inputs])

        key = Key("embeddings", 1, (embed.name, stamp)) if self.is_cached and (stamp := hub.stamp(embed.name)) else None
        return self._vectors(positions, self._embeddings, partial(stored_rows, key, compute=read))

    def features(self, positions: np.ndarray) -> np.ndarray:
        """What the classifier's last layer is given."""
        assert self.classifier.network is not None, "only a network has layers"
        read = partial(stored_rows, self._model_key("features"), compute=self.classifier.network.features)
        return self._vectors(positions, self._features, read)

    def _model_key(self, what: str) -> Key | None:
        identity = self.classifier.identity if self.is_cached else None
        return Key(what, 1, (identity.key,)) if identity and identity.is_lasting else None

    def _vectors(
        self, positions: np.ndarray, known: dict[int, np.ndarray], read: Callable[[list[Input]], np.ndarray]
    ) -> np.ndarray:
        missing = [at for at in positions.tolist() if at not in known]
        for number, chunk in enumerate(self._by_length(missing)):
            progress.report("Embedding rows", len(positions) - len(missing) + number * _STRIDE, len(positions))
            known.update(zip(chunk, read([self.dataset.inputs[at] for at in chunk]), strict=True))
        return np.array([known[at] for at in positions.tolist()])

    def named(self, ids: Sequence[RowId]) -> "Rows":
        return Rows(self, np.array([self.dataset.position(row_id) for row_id in ids], dtype=int))


@dataclass(frozen=True, eq=False)
class Rows:
    split: Split
    positions: np.ndarray

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, which: slice | np.ndarray) -> "Rows":
        return Rows(self.split, self.positions[which])

    @cached_property
    def ids(self) -> list[RowId]:
        return [self.split.dataset.ids[at] for at in self.positions.tolist()]

    @cached_property
    def inputs(self) -> list[Input]:
        return [self.split.dataset.inputs[at] for at in self.positions.tolist()]

    @property
    def has_gold(self) -> np.ndarray:
        return self.split.gold.known[self.positions]

    @property
    def has_foreign_label(self) -> np.ndarray:
        return np.isin(self.positions, self.split.gold.foreign) & ~self.has_gold

    @property
    def is_corrected(self) -> np.ndarray:
        return np.isin(self.positions, list(self.split.corrected))

    @property
    def gold(self) -> np.ndarray:
        return self.split.gold.matrix[self.positions]

    @property
    def probabilities(self) -> np.ndarray:
        return self.split.probabilities(self.positions)

    @property
    def predicted(self) -> np.ndarray:
        return self.split.classifier.decisions(self.probabilities)

    @property
    def confidence(self) -> np.ndarray:
        """The probability of the label that is given."""
        probabilities = self.probabilities
        return probabilities[np.arange(len(self)), self.split.classifier.choices(probabilities)]

    @property
    def correct(self) -> np.ndarray:
        return (self.predicted == self.gold).all(axis=1)

    @property
    def label_names(self) -> list[str]:
        return self.names(self.predicted)

    def of_label(self, label: int) -> "Rows":
        return Rows(self.split.of_label(label), self.positions)

    @property
    def are_predicted(self) -> bool:
        return bool(self.split._is_predicted[self.positions].all())

    def where(self, flags: Sequence[bool]) -> "Rows":
        return self[np.array(flags, dtype=bool)]

    def labelled(self, purpose: str, which: str = "these rows") -> "Rows":
        """The rows that have a gold label. `purpose` says what needs one."""
        if not self.has_gold.any():
            raise ExplainerError(
                " ".join([f"{purpose} needs gold labels, and {which} have none.", *self.split.gold.warnings])
            )
        return self[self.has_gold]

    def first_within(self, characters: int, at_least: int) -> "Rows":
        """The first rows whose texts fit in so many characters, which bounds the time to predict them."""
        fitting = int((np.cumsum([len(source.joined) for source in self.inputs]) <= characters).sum())
        return self[: max(fitting, at_least)]

    def sample(self, count: int, seed: int) -> "Rows":
        return self[np.random.default_rng(seed).permutation(len(self))[:count]]

    def names(self, flags: np.ndarray) -> list[str]:
        """Each row of booleans as its labels' names."""
        labels = self.split.classifier.labels
        if (flags.sum(axis=1) == 1).all():
            return [labels[at] for at in flags.argmax(axis=1).tolist()]
        return [", ".join(labels[i] for i in np.flatnonzero(row)) or NO_LABEL for row in flags]

    @property
    def gold_names(self) -> list[str | None]:
        return [name if known else None for name, known in zip(self.names(self.gold), self.has_gold, strict=True)]
