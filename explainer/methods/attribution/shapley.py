"""SHAP's partition explainer (Lundberg and Lee, 2017) over whole words.

shap's own text masker alters emoji and spacing and cannot take pairs, so it is given a vector of kept words instead.
"""

import numpy as np

from explainer.core import progress
from explainer.core.text import is_word
from explainer.methods.attribution.method import AttributionRequest, Scores, attributor

_EVALUATIONS = 500


@attributor("shap", "SHAP")
def shapley(request: AttributionRequest) -> Scores:
    size = len(request.units)
    if size == 1:
        with_word, without_word = request.log_odds_keeping(np.array([[1.0], [0.0]]))
        return Scores(np.array([with_word - without_word]))
    progress.report("Starting SHAP")
    import shap

    done = 0

    def model(kept: np.ndarray) -> np.ndarray:
        nonlocal done
        progress.report("SHAP is evaluating word groups", min(done, _EVALUATIONS), _EVALUATIONS)
        done += len(kept)
        return request.log_odds_keeping(kept)

    masker = shap.maskers.Partition(np.zeros((1, size)), clustering=_phrase_tree(request))
    explanation = shap.PartitionExplainer(model, masker)(
        np.ones((1, size)), max_evals=_EVALUATIONS, batch_size=32, silent=True
    )
    caveat = f"SHAP stopped at {_EVALUATIONS} evaluations, so neighbouring words may share a score."
    return Scores(explanation.values[0], caveat=caveat if done >= _EVALUATIONS - 2 else None)


def _phrase_tree(request: AttributionRequest) -> np.ndarray:
    """A linkage matrix that halves the text again and again, at punctuation when there is some near the middle."""
    units, merges = request.units, list[list[float]]()

    def join(start: int, end: int) -> int:
        if end - start == 1:
            return start

        def cost(cut: int) -> float:
            if units[cut - 1].field != units[cut].field:
                return -1
            return abs(2 * cut - start - end) / (end - start) + 0.5 * is_word(units[cut - 1].of(request.source))

        cut = min(range(start + 1, end), key=cost)
        merges.append([join(start, cut), join(cut, end), (end - start) / len(units), end - start])
        return len(units) + len(merges) - 1

    join(0, len(units))
    return np.array(merges, dtype=float)
