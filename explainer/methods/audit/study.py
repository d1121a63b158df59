"""A model's errors beside its training rows: what the search for causes works on."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from explainer.core.text import Input, find_phrase, without
from explainer.methods.audit.stand_in import StandIn
from explainer.models.rows import Rows

Cause = Literal["overlap", "label_noise", "too_few", "shortcut", "unclear"]


@dataclass(frozen=True)
class Finding:
    cause: Cause
    labels: list[int]
    errors: np.ndarray
    """The places, among the study's rows, of the errors that it accounts for."""
    figures: dict[str, Any]
    """The evidence."""
    words: list[str] = field(default_factory=list)
    suspects: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=int))
    """The places of training rows whose label looks wrong, the most doubtful first."""
    is_clear: bool = True


class Study:
    """Arrays over `everything` hold the rows first, and then the training rows."""

    def __init__(self, rows: Rows, train: Rows | None, embedder_name: str) -> None:
        self.rows, self.train = rows, train[train.has_gold] if train else rows[:0]
        self.classifier, self._embedder_name = rows.split.classifier, embedder_name
        self.gold, self.said = rows.gold.argmax(axis=1), rows.predicted.argmax(axis=1)
        self.wrong = self.gold != self.said
        self.matrix = np.vstack([rows.gold, self.train.gold]).astype(float)
        self.labels = self.matrix.argmax(axis=1)
        self.is_training = np.arange(len(self.labels)) >= len(rows)
        self.training_counts = self.train.gold.sum(axis=0)

    @cached_property
    def stand_in(self) -> StandIn:
        return StandIn([self.rows, self.train], self._embedder_name)

    @cached_property
    def weights(self) -> np.ndarray:
        """The rows weigh about as much as the training rows, or a fault in those would be learnt as the truth."""
        return np.where(self.is_training, 1.0, np.clip(len(self.train) / len(self.rows), 1, 4))

    @cached_property
    def opinion(self) -> np.ndarray:
        """The stand-in's scores, having learnt from both splits."""
        return self.stand_in.scores(self.matrix, self.weights)

    def would_be_right(self, is_learnt: np.ndarray) -> np.ndarray:
        """On which rows the stand-in is right when it learns from just those."""
        return self.stand_in.scores(self.matrix, is_learnt.astype(float))[: len(self.rows)].argmax(axis=1) == self.gold

    @cached_property
    def is_learnable(self) -> np.ndarray:
        """Likewise, from the training split as it is."""
        return self.would_be_right(self.is_training)

    def between(self, first: int, second: int) -> np.ndarray:
        return self.wrong & np.isin(self.gold, (first, second)) & np.isin(self.said, (first, second))

    def confused_pairs(self, among: np.ndarray) -> list[tuple[int, int]]:
        """By their errors both ways, the most first. The label that is missed more often stands first."""
        counts = np.zeros((self.matrix.shape[1],) * 2, dtype=int)
        np.add.at(counts, (self.gold[among & self.wrong], self.said[among & self.wrong]), 1)
        pairs = [(a, b) for a, b in np.argwhere(counts).tolist() if (counts[a, b], b) > (counts[b, a], a)]
        return sorted(pairs, key=lambda pair: -counts[pair] - counts[pair[::-1]])

    def telling_words(self, label: int, other: int, count: int) -> list[str]:
        """Those that are commoner in the rows of one label than of the other, by most."""
        own, theirs = (
            self.stand_in.holds.T @ (self.labels == one) / max((self.labels == one).sum(), 1) for one in (label, other)
        )
        worth = (own - theirs) * np.log((own + 0.01) / (theirs + 0.01)) * (own > 2 * theirs + 0.04)
        return [self.stand_in.words[at] for at in np.argsort(-worth)[:count] if worth[at] > 0]

    def relabelled_without(self, places: np.ndarray, words: list[str]) -> np.ndarray:
        """The model's labels for those rows, with the words deleted."""
        sources = [self.rows.inputs[at] for at in places]
        return self.classifier.labels_of([without_words(source, words) for source in sources])


def without_words(source: Input, words: list[str]) -> Input:
    return without(source, [span for word in words for span in find_phrase(source, word)])
