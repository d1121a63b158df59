"""Whether a model that says 90% is right nine times in ten."""

import numpy as np

from explainer.core.blocks import Band, Calibration
from explainer.core.stats import wilson

BANDS = 10
_DRAWS = 200
# A check that would miss a larger gap than this is no evidence that there is none.
_TOLERABLE = 0.1


def _bands(confidence: np.ndarray) -> np.ndarray:
    """Of equal width, as in scikit-learn's calibration_curve."""
    return np.searchsorted(np.linspace(0, 1, BANDS + 1)[1:-1], confidence)


def calibration_error(confidence: np.ndarray, correct: np.ndarray) -> float:
    """The expected calibration error: the bands' gaps between confidence and accuracy, weighted by their rows."""
    return float(np.abs(np.bincount(_bands(confidence), confidence - correct)).sum() / len(correct))


def chance_error(confidence: np.ndarray, seed: int) -> float:
    """What a perfectly calibrated model stays under 19 times in 20, on this many rows."""
    random = np.random.default_rng(seed)
    errors = [calibration_error(confidence, random.random(len(confidence)) < confidence) for _ in range(_DRAWS)]
    return float(np.percentile(errors, 95))


def calibration(confidence: np.ndarray, correct: np.ndarray) -> Calibration:
    bins, bands = _bands(confidence), []
    for members in (bins == number for number in np.unique(bins)):
        hits, size = int(correct[members].sum()), int(members.sum())
        bands.append(
            Band(confidence=confidence[members].mean(), accuracy=hits / size, interval=wilson(hits, size), rows=size)
        )
    error = calibration_error(confidence, correct)
    return Calibration(title=f"Calibration: on average, confidence is {error:.3f} away from accuracy", bands=bands)


def in_words(confidence: np.ndarray, correct: np.ndarray, seed: int) -> str:
    error, lead = calibration_error(confidence, correct), float(confidence.mean() - correct.mean())
    figures = f"it gives {confidence.mean():.1%} on average, and that comes true {correct.mean():.1%} of the time."
    by_chance = chance_error(confidence, seed)
    if error <= by_chance and by_chance > _TOLERABLE:
        return (
            f"These rows are too few to tell whether the model's probabilities can be trusted: {figures} "
            f"Chance alone leaves a gap of up to {by_chance * 100:.0f} points."
        )
    if error <= by_chance:
        return f"The model's probabilities are no further off than chance explains: {figures}"
    if abs(lead) < error / 2:
        return f"The model's probabilities are too high in some ranges and too low in others: {figures}"
    return f"The model is {'overconfident' if lead > 0 else 'underconfident'}: {figures}"
