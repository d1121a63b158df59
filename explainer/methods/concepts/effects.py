"""What one concept does to the predictions on some texts, always from one value toward another."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from sklearn.model_selection import cross_val_score

from explainer.core.resources import prompt_file
from explainer.core.settings import Settings
from explainer.core.stats import Estimate, mean
from explainer.core.text import Input
from explainer.methods.concepts.explainers.matching import nearest
from explainer.methods.concepts.explainers.span_edit import SpanEditor
from explainer.methods.concepts.interventions import BUILT_IN
from explainer.methods.concepts.pool import Pool, fitted
from explainer.methods.concepts.table import Change, TrueEdit, Values, is_absent
from explainer.models.classifiers.classifier import Classifier

How = Literal["editing", "rewriting", "swapping", "matching", "pairs"]
ENOUGH_ROWS = 10
_LEAST_A_VALUE = 3
_LEGIBLE = 0.15


@dataclass(frozen=True)
class Pair:
    at: int
    """Which of the texts asked about."""
    before: Sequence[Input]
    after: Sequence[Input]
    """With the old value and with the new. One side is the real text, the other its stand-ins."""
    own: Input | None = None
    """The real text, where controls stand in for it."""
    is_reversed: bool = False
    """Whether the real text has the new value."""


@dataclass(frozen=True)
class Effect:
    old: str
    new: str
    how: How
    pairs: list[Pair]
    shifts: np.ndarray
    """For each pair, the change in each label's probability."""

    def on(self, label: int) -> Estimate:
        estimate = mean(self.shifts[:, label])
        if estimate.value is None or estimate.interval is None:
            return estimate
        margin = (estimate.interval[1] - estimate.value) * (self._reuse() ** 0.5 if self.how == "matching" else 1)
        return Estimate(estimate.value, (max(estimate.value - margin, -1.0), min(estimate.value + margin, 1.0)))

    def _reuse(self) -> float:
        """How much the variance grows because a row serves in several pairs (Abadie and Imbens, 2006)."""
        weights: dict[Input, float] = defaultdict(float)
        for pair in self.pairs:
            for sign, side in ((-1, pair.before), (1, pair.after)):
                for text in side:
                    weights[text] += sign / len(side)
        apart = sum(1 / len(pair.before) + 1 / len(pair.after) for pair in self.pairs)
        return max(1.0, sum(weight**2 for weight in weights.values()) / apart)

    @property
    def size(self) -> float:
        return float(np.abs(self.shifts.mean(axis=0)).max()) if self.pairs else 0.0


def _measured(classifier: Classifier, old: str, new: str, how: How, pairs: list[Pair]) -> Effect:
    classifier.probabilities([text for pair in pairs for text in (*pair.before, *pair.after)])
    shifts = [
        classifier.probabilities(p.after).mean(axis=0) - classifier.probabilities(p.before).mean(axis=0) for p in pairs
    ]
    return Effect(old, new, how, pairs, np.array(shifts).reshape(len(pairs), len(classifier.labels)))


def of_built_in(
    classifier: Classifier, name: str, texts: Sequence[Input], most: int, settings: Settings, is_reversed: bool = False
) -> Effect:
    pairs, values = list[Pair](), prompt_file("concepts")[name]["values"]
    for at, text in enumerate(texts):
        if len(pairs) < most and (versions := BUILT_IN[name](text, settings)):
            pairs.append(Pair(at, [versions[is_reversed]], [versions[not is_reversed]]))
    return _measured(classifier, values[is_reversed], values[not is_reversed], "editing", pairs)


def of_rewrites(classifier: Classifier, old: str, new: str, pairs: list[Pair]) -> Effect:
    return _measured(classifier, old, new, "rewriting", pairs)


def of_true_pairs(classifier: Classifier, old: str, new: str, edits: Sequence[TrueEdit]) -> Effect:
    pairs = [
        Pair(at, [change.source], [edit]) if change.old == old else Pair(at, [edit], [change.source])
        for change, edit, at in edits
        if {change.old, change.new} == {old, new}
    ]
    return _measured(classifier, old, new, "pairs", pairs)


def of_labelled(
    pool: Pool, editor: SpanEditor, concept: str, old: str, new: str, texts: Sequence[Input], values: Values
) -> Effect:
    """By editing the clauses that speak of the concept where the texts allow it, and otherwise by matching."""
    asked = [
        (at, Change(texts[at], concept, own, new if own == old else old))
        for at, own in enumerate(values)
        if own in (old, new) and own
    ]
    changes = [change for _, change in asked]
    stand_ins: list[list[Input]] = [editor.edits(change) for change in changes] if _is_legible(pool, concept) else []
    how: How = "swapping"
    if 2 * sum(map(bool, stand_ins)) < len(changes) or not changes:
        how, stand_ins = "matching", nearest(pool, changes, pool.embeddings) if changes else []
    pairs = []
    for (at, change), some in zip(asked, stand_ins, strict=True):
        if some:
            own = _controls(editor, change) if how == "swapping" else [change.source]
            before, after = (own, some) if change.old == old else (some, own)
            pairs.append(Pair(at, before, after, change.source, is_reversed=change.old != old))
    return _measured(pool.classifier, old, new, how, pairs)


def _controls(editor: SpanEditor, change: Change) -> list[Input]:
    """The same clause swapped for others of its own value, so that what any swap would do cancels out."""
    if is_absent(change.old) or is_absent(change.new):
        return [change.source]
    swapped = editor.edits(Change(change.source, change.concept, change.old, change.old))
    return [text for text in swapped if text != change.source] or [change.source]


def _is_legible(pool: Pool, concept: str) -> bool:
    """Whether the wording reveals the concept well above chance. If not, no clause can be said to express it."""
    positions, labels = pool.known(concept)
    counts = Counter(labels)
    kept = [n for n, label in enumerate(labels) if counts[label] >= _LEAST_A_VALUE]
    values = [labels[n] for n in kept]
    if len(set(values)) < 2:
        return False
    features = pool.features([pool.texts[at] for at in positions[kept]])
    scores = cross_val_score(fitted(features, values), features, values, cv=_LEAST_A_VALUE, scoring="balanced_accuracy")
    return bool(scores.mean() > 1 / len(set(values)) + _LEGIBLE)


def usual_contrast(values: Values, order: Sequence[str] = ()) -> tuple[str, str]:
    """The ends of an ordered concept, else its two commonest values; from absent to present where that is all."""
    counts = Counter(value for value in values if value)
    if ordered := [value for value in order if value in counts]:
        return ordered[0], ordered[-1]
    try:
        return min(counts, key=float), max(counts, key=float)
    except ValueError:
        common = sorted(counts, key=lambda value: (is_absent(value), -counts[value], value))[:2]
        first, second = sorted(common, key=lambda value: (not is_absent(value), value.lower()))
        return first, second
