"""ConceptSHAP (Yeh et al., 2020): each concept's Shapley share in recovering the predictions from TCAV directions."""

from functools import cache

import numpy as np
from sklearn.linear_model import RidgeClassifier
from sklearn.preprocessing import scale

from explainer.core import progress
from explainer.methods.concepts.method import EXPLAINERS, ConceptExplainer
from explainer.methods.concepts.pool import Pool, fitted

_COALITIONS = 256


def concept_shap(pool: Pool) -> dict[str, float]:
    import shap

    states, predicted = scale(pool.states(pool.texts).astype(float)), pool.probabilities(pool.texts).argmax(axis=1)
    # Directions are fitted on one half and completeness on the other, which they have not memorised.
    is_first, scores = np.arange(len(states)) % 2 == 0, []
    for concept in pool.concepts:
        rows = [at for at in pool.known(concept)[0] if is_first[at]]
        directions = RidgeClassifier(alpha=len(rows)).fit(states[rows], [pool.concepts[concept][at] for at in rows])
        scores.append(scale(directions.decision_function(states[~is_first]).reshape((~is_first).sum(), -1)))
    wanted = [str(label) for label in predicted[~is_first]]

    @cache
    def completeness(chosen: tuple[bool, ...]) -> float:
        progress.checkpoint()
        seen = np.hstack(
            [np.zeros((len(wanted), 1)), *(own for own, is_in in zip(scores, chosen, strict=True) if is_in)]
        )
        return float(fitted(seen, wanted).score(seen, wanted))

    explainer = shap.KernelExplainer(
        lambda masks: np.array([completeness(tuple(mask > 0.5)) for mask in masks]), np.zeros((1, len(scores)))
    )
    values = explainer.shap_values(np.ones(len(scores)), nsamples=_COALITIONS, l1_reg=0, silent=True)
    return dict(zip(pool.concepts, map(float, values), strict=True))


EXPLAINERS.add("concept_shap", ConceptExplainer(overall=concept_shap, needs_layers=True))
