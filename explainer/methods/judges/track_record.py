"""How often a judge agrees with the gold labels of the task at hand, on a sample small enough for every verdict."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explainer.core.text import Input, counted
from explainer.methods.judges.reliability import is_near_chance

Gold = Sequence[tuple[Input, str]]

_LEAST_ROWS = 20
_MOST_ROWS = 40
_WORDS = 1_000


@dataclass(frozen=True)
class TrackRecord:
    right: int
    rows: int
    """An abstention counts as a row that it did not get right."""
    is_near_chance: bool

    def __str__(self) -> str:
        return f"right on {self.right} of {counted(self.rows, 'labelled row')} here"


def gold_sample(rows: Gold, seed: int) -> Gold:
    """Fewer of long texts, which take a judge longer."""
    drawn = random.Random(seed).sample(list(rows), min(len(rows), _MOST_ROWS))
    affordable = int((np.cumsum([len(text.joined.split()) for text, _ in drawn]) <= _WORDS).sum())
    return drawn[: max(affordable, _LEAST_ROWS)]


def track_record(said: Sequence[str | None], gold: Gold) -> TrackRecord | None:
    pairs = [(own, label) for own, (_, label) in zip(said, gold, strict=True) if own is not None]
    if not pairs:
        return None
    own, theirs = np.unique(pairs, return_inverse=True)[1].reshape(-1, 2).T
    return TrackRecord(int((own == theirs).sum()), len(gold), len(pairs) >= _LEAST_ROWS and is_near_chance(own, theirs))
