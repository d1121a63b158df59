"""What knowing nothing scores."""

from collections.abc import Sequence

import numpy as np

from explainer.methods.concepts.method import local
from explainer.methods.concepts.pool import Pool
from explainer.methods.concepts.table import Change


@local("random")
def random_effects(pool: Pool, changes: Sequence[Change]) -> np.ndarray:
    """The difference between two random probability vectors."""
    draws = np.random.default_rng(pool.settings.seed).dirichlet(np.ones(len(pool.classifier.labels)), (2, len(changes)))
    return draws[0] - draws[1]
