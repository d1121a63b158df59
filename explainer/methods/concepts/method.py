"""What a concept explainer is given and returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from explainer.core.registry import Registry
from explainer.core.text import Input
from explainer.methods.concepts.pool import Pool
from explainer.methods.concepts.table import Change

Local = Callable[[Pool, Sequence[Change]], np.ndarray]
"""For each change, the estimated change in each label's probability; a row of NaN where it has no estimate."""
Global = Callable[[Pool], dict[str, float]]


@dataclass(frozen=True)
class ConceptExplainer:
    local: Local | None = None
    overall: Global | None = None
    """For a method that only ranks whole concepts."""
    needs_layers: bool = False
    needs_llm: bool = False


EXPLAINERS: Registry[ConceptExplainer] = Registry("concept explainer", "explainer.methods.concepts.explainers")


def local(name: str, *, needs_layers: bool = False, needs_llm: bool = False) -> Callable[[Local], Local]:
    def register(estimate: Local) -> Local:
        EXPLAINERS.add(name, ConceptExplainer(estimate, None, needs_layers, needs_llm))
        return estimate

    return register


def effects_of(pool: Pool, changes: Sequence[Change], stand_ins: Sequence[Sequence[Input]]) -> np.ndarray:
    """The mean prediction on each change's stand-in counterfactuals, less the prediction on its source."""
    pool.probabilities(
        [text for change, some in zip(changes, stand_ins, strict=True) for text in (change.source, *some)]
    )
    effects = np.full((len(changes), len(pool.classifier.labels)), np.nan)
    for effect, change, some in zip(effects, changes, stand_ins, strict=True):
        if some:
            effect[:] = pool.probabilities(some).mean(axis=0) - pool.probabilities([change.source])[0]
    return effects
