"""The five matching methods: the three nearest pool texts that have the new value stand in for the counterfactual."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.preprocessing import normalize

from explainer.core.text import Input
from explainer.methods.concepts.method import effects_of, local
from explainer.methods.concepts.pool import Pool
from explainer.methods.concepts.table import Change
from explainer.models.helpers.embedder import embedder

MATCHES = 3
# The paper's is DeBERTa-v3, which takes three times as long on a CPU.
PRETRAINED = "distilbert/distilbert-base-uncased"


def nearest(
    pool: Pool, changes: Sequence[Change], vectors: Callable[[Sequence[Input]], np.ndarray]
) -> list[list[Input]]:
    theirs, own = normalize(vectors(pool.texts)), normalize(vectors([change.source for change in changes]))
    matches = []
    for change, vector in zip(changes, own, strict=True):
        candidates = _candidates(pool, change)
        matches.append(
            [pool.texts[at] for at in candidates[np.argsort(-theirs[candidates] @ vector, kind="stable")[:MATCHES]]]
        )
    return matches


def _candidates(pool: Pool, change: Change) -> np.ndarray:
    return np.array(
        [at for at in pool.having(change.concept, change.new) if pool.texts[at] != change.source], dtype=int
    )


@local("ft_match", needs_layers=True)
def fine_tuned(pool: Pool, changes: Sequence[Change]) -> np.ndarray:
    return effects_of(pool, changes, nearest(pool, changes, pool.states))


@local("st_match")
def sentence_transformer(pool: Pool, changes: Sequence[Change]) -> np.ndarray:
    return effects_of(pool, changes, nearest(pool, changes, pool.embeddings))


@local("pt_match")
def pretrained(pool: Pool, changes: Sequence[Change]) -> np.ndarray:
    def vectors(texts: Sequence[Input]) -> np.ndarray:
        return pool.vectors(
            f"Reading with {PRETRAINED}", texts, lambda some: embedder(PRETRAINED)([t.joined for t in some])
        )

    return effects_of(pool, changes, nearest(pool, changes, vectors))


@local("convecs")
def concept_vectors(pool: Pool, changes: Sequence[Change]) -> np.ndarray:
    def vectors(texts: Sequence[Input]) -> np.ndarray:
        features = pool.features(texts)
        return np.hstack([pool.predictor(concept).predict_proba(features) for concept in pool.concepts])

    return effects_of(pool, changes, nearest(pool, changes, vectors))


@local("approx")
def approximate(pool: Pool, changes: Sequence[Change]) -> np.ndarray:
    """Texts whose other concepts are predicted equal, at random; failing those, the ones with fewest that differ."""
    random, matches = np.random.default_rng(pool.settings.seed), []
    theirs, own = (
        np.stack([pool.predictor(concept).predict(features) for concept in pool.concepts], axis=1)
        for features in (pool.features(pool.texts), pool.features([change.source for change in changes]))
    )
    for change, values in zip(changes, own, strict=True):
        candidates = random.permutation(_candidates(pool, change))
        differing = (theirs[candidates] != values)[:, [concept != change.concept for concept in pool.concepts]].sum(
            axis=1
        )
        matches.append([pool.texts[at] for at in candidates[differing == differing.min(initial=len(values))][:MATCHES]])
    return effects_of(pool, changes, matches)
