"""The score that thresholds and calibration are about."""

import numpy as np

from explainer.core.errors import ExplainerError
from explainer.models.rows import Rows


def confidences(rows: Rows, target: str | None, purpose: str) -> tuple[np.ndarray, np.ndarray, str]:
    """Each row's score, whether what it scores is true, and the score's name."""
    classifier = rows.split.classifier
    if not classifier.has_probabilities:
        raise ExplainerError(f"{purpose} needs probabilities, and this model only names a label.")
    if target:
        label = classifier.label_index(target)
        return rows.probabilities[:, label], rows.gold[:, label], f"probability of {classifier.labels[label]}"
    if classifier.multi_label:
        raise ExplainerError(
            f"{purpose} is for one label of a multi-label model. Name it, such as {classifier.labels[0]}."
        )
    return rows.confidence, rows.correct, "confidence"
