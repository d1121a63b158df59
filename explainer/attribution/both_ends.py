"""The mean of the first and last terms of a word's Shapley value: adding it to nothing, and deleting it from all."""

import numpy as np

from explainer.attribution.method import Request, Scores, attributor


@attributor("both_ends", "both ends")
def both_ends(request: Request) -> Scores:
    size = len(request.units)
    deleted = request.log_odds_keeping(np.vstack([np.ones(size), 1 - np.eye(size)]))
    # A pair's label is a relation, so a word is added beside the whole of the other text.
    others = np.array([[unit.field != other.field for other in request.units] for unit in request.units], dtype=float)
    added = request.log_odds_keeping(others + np.eye(size)) - request.log_odds_keeping(others)
    return Scores((deleted[0] - deleted[1:] + added) / 2)
