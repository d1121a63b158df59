"""The mean of the first and last terms of a word's Shapley value: adding it to nothing, and deleting it from all.

Deletion alone rewards breaking the grammar, and misses words that cover for each other. A word alone misleads where
its neighbours reverse it, as in "not bad", so such words are scored as one phrase.
"""

import numpy as np

from explainer.core.text import is_content_word, is_negation, is_word
from explainer.methods.attribution.method import AttributionRequest, Scores, attributor

_TRIED_FOR_REVERSAL = 4
_REACH = 3
_TELLING = 0.5


@attributor("both_ends", "adding and deleting each word")
def both_ends(request: AttributionRequest) -> Scores:
    words = np.eye(len(request.units))
    added = _added(request, words)
    scores, phrases = (added + _deleted(request, words)) / 2, _reversals(request, added)
    if phrases:
        groups = np.array([words[first : last + 1].sum(axis=0) for first, last in phrases])
        joints = (_added(request, groups) + _deleted(request, groups)) / 2
        for (first, last), joint in zip(phrases, joints, strict=True):
            # The first word keeps what it does of this by itself, as "bad" in "bad service", and at least half.
            share = float(np.clip(scores[first] / joint, 0.5, 1)) if joint else 0.5
            # A negation says nothing without what it negates.
            share = 0.5 if is_negation(request.units[first].of(request.source)) else share
            scores[first : last + 1] = 0
            scores[[first, last]] = share * joint, (1 - share) * joint
    return Scores(scores, phrases=phrases)


def _deleted(request: AttributionRequest, groups: np.ndarray) -> np.ndarray:
    odds = request.log_odds_keeping(np.vstack([np.ones(len(request.units)), 1 - groups]))
    return odds[0] - odds[1:]


def _added(request: AttributionRequest, groups: np.ndarray) -> np.ndarray:
    """A pair's label is a relation, so words are added beside the whole of the other text."""
    fields = np.array([unit.field for unit in request.units])
    others = (fields[groups.argmax(axis=1), None] != fields).astype(float)
    with_them, without_them = request.log_odds_keeping(np.vstack([others + groups, others])).reshape(2, -1)
    return with_them - without_them


def _reversals(request: AttributionRequest, added: np.ndarray) -> tuple[tuple[int, int], ...]:
    """The shortest phrases that say the opposite of their last word, each as its first and last place."""
    units, places = request.units, np.arange(len(request.units))
    has_letters = [is_word(unit.of(request.source)) for unit in units]
    words = [at for at in places.tolist() if is_content_word(units[at].of(request.source))]
    telling = sorted(words, key=lambda at: -abs(added[at]))[:_TRIED_FOR_REVERSAL]
    tried = [
        (first, last)
        for last in telling
        for first in range(last - 1, max(last - _REACH, 0) - 1, -1)
        if all(has_letters[first:last]) and units[first].field == units[last].field
    ]
    if not tried:
        return ()
    together = _added(request, np.array([(first <= places) & (places <= last) for first, last in tried], dtype=float))
    found: list[tuple[int, int]] = []
    for (first, last), joint in zip(tried, together, strict=True):
        is_reversed = joint * added[last] < 0 and abs(joint) >= _TELLING * abs(added).max()
        # A word that is merely outweighed by another keeps its own score.
        is_joint = (added[first : last + 1].sum() - joint) * added[last] >= _TELLING * added[last] ** 2
        if is_reversed and is_joint and not any(first <= end and start <= last for start, end in found):
            found.append((first, last))
    return tuple(sorted(found))
