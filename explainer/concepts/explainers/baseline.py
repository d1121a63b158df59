"""What knowing nothing scores."""

from collections.abc import Sequence

import numpy as np

from explainer.concepts.method import local
from explainer.concepts.pool import Pool
from explainer.concepts.table import Change


@local("random")
def random_effects(pool: Pool, changes: Sequence[Change]) -> np.ndarray:
    """The difference between two random probability vectors."""
    draws = np.random.default_rng(pool.settings.seed).dirichlet(np.ones(len(pool.classifier.labels)), (2, len(changes)))
    return draws[0] - draws[1]
