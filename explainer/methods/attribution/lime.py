"""LIME (Ribeiro et al., 2016): a weighted linear fit to the model on copies with words deleted."""

import numpy as np
from sklearn.linear_model import Ridge

from explainer.core import progress
from explainer.methods.attribution.method import AttributionRequest, Scores, attributor

_SAMPLES = 300
_KERNEL_WIDTH = 0.25
_STRIDE = 50


@attributor("lime", "LIME")
def lime(request: AttributionRequest) -> Scores:
    size = len(request.units)
    random = np.random.default_rng(request.seed)
    # As in the authors' text explainer: draw how many words to delete, then which.
    deleted = random.integers(1, size + 1, size=(_SAMPLES, 1))
    kept = (random.random((_SAMPLES, size)).argsort(axis=1) >= deleted).astype(float)
    kept[0] = 1
    outputs = []
    for at in range(0, _SAMPLES, _STRIDE):
        progress.report("LIME is sampling", at, _SAMPLES)
        outputs.append(request.log_odds_keeping(kept[at : at + _STRIDE]))
    cosine_distance = 1 - np.sqrt(kept.mean(axis=1))
    weights = np.exp(-((cosine_distance / _KERNEL_WIDTH) ** 2) / 2)
    caveat = f"{_SAMPLES} samples are few for {size} words, so small scores are noise." if 3 * size > _SAMPLES else None
    return Scores(Ridge(alpha=1.0).fit(kept, np.concatenate(outputs), sample_weight=weights).coef_, caveat=caveat)
