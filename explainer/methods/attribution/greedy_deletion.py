"""Delete the word that matters most, ask again, and repeat. Search as an explainer follows Hase et al. (2021).

Deleting words one at a time misses those that say the same thing: while one is left, the model hardly moves.
"""

import math

import numpy as np
from sklearn.isotonic import isotonic_regression

from explainer.methods.attribution.method import AttributionRequest, Scores, attributor
from explainer.methods.attribution.occlusion import occlusion

# A step tries about this many words of text in all, and never fewer than a few deletions.
_WORDS_A_STEP = 100
_LEAST_TRIED = 4
_DELETED_SHARE = 0.3
_MOST_STEPS = 8
_OVERTURNED = -3.0
_ORDER_TILT = 0.02
_NOISE = 1e-9
_CAVEAT = "Each deletion was made on top of the earlier ones. Those that matter only together share their effect."


@attributor("greedy_deletion", "greedy deletion")
def greedy_deletion(request: AttributionRequest) -> Scores:
    size = len(request.units)
    kept = np.ones(size)
    alone = occlusion(request).values
    level = float(request.log_odds_keeping(kept[None])[0])
    hopes, latest = _support_alone(request), alone.copy()
    path: dict[int, float] = {}
    for _ in range(min(math.ceil(_DELETED_SHARE * size), _MOST_STEPS, size - 1)):
        free = np.flatnonzero(kept)
        if path:
            free = _worth_trying(free, latest, hopes)
            latest[free] = level - request.log_odds_keeping(kept - np.eye(size)[free])
        best = int(free[latest[free].argmax()])
        if latest[best] <= _NOISE:
            # Words that wholly cover for each other: the first to go does nothing.
            best = int(free[hopes[free].argmax()])
            if latest[best] < -_NOISE or hopes[best] <= hopes.min() + _NOISE:
                break
        path[best], kept[best], level = latest[best], 0, level - latest[best]
        if level < _OVERTURNED and len(path) > 1:
            break
    while path and path[last := next(reversed(path))] <= _NOISE:
        del path[last]
    return Scores(_scores(path, alone, latest), caveat=_CAVEAT if len(path) > 1 else None)


def _support_alone(request: AttributionRequest) -> np.ndarray:
    """The label's log-odds on each word by itself, which finds the words that others cover for."""
    fields = np.array([unit.field for unit in request.units])
    # A pair's other text stays, since half of a pair has no label.
    return request.log_odds_keeping(np.eye(len(fields)) + (fields != fields[:, None]))


def _worth_trying(free: np.ndarray, latest: np.ndarray, hopes: np.ndarray) -> np.ndarray:
    """By turns, the words whose deletion did most when last tried, and those that say most alone."""
    by_turns = np.stack([free[np.argsort(-values[free], kind="stable")] for values in (latest, hopes)], axis=1)
    return np.array(list(dict.fromkeys(by_turns.ravel().tolist()))[: max(_LEAST_TRIED, _WORDS_A_STEP // len(free))])


def _scores(path: dict[int, float], alone: np.ndarray, latest: np.ndarray) -> np.ndarray:
    """The deleted words' scores sum to what deleting them all did. Any other word scores its own effect, or less."""
    if not path:
        return alone
    # A word that mattered more once an earlier one was gone owes that to both, so the two are averaged.
    shared = isotonic_regression(list(path.values()), increasing=False)
    tilted = shared * (1 - _ORDER_TILT) ** np.arange(len(path))
    tilted *= shared.sum() / tilted.sum()
    scores = np.minimum((alone + latest) / 2, tilted[-1] * (1 - _ORDER_TILT))
    scores[list(path)] = tilted
    return np.where(abs(scores) > _NOISE, scores, 0.0)
