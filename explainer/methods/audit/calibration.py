"""Whether a model that says 90% is right nine times in ten."""

import numpy as np

from explainer.core.blocks import Band, Calibration
from explainer.core.stats import wilson

_EDGES = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99)


def calibration(confidence: np.ndarray, correct: np.ndarray) -> Calibration:
    bins, bands = np.digitize(confidence, _EDGES), []
    for members in (bins == number for number in np.unique(bins)):
        hits, size = int(correct[members].sum()), int(members.sum())
        bands.append(
            Band(confidence=confidence[members].mean(), accuracy=hits / size, interval=wilson(hits, size), rows=size)
        )
    error = sum(one.rows * abs(one.confidence - one.accuracy) for one in bands) / len(correct)
    return Calibration(title=f"Calibration: on average, confidence is {error:.3f} away from accuracy", bands=bands)
