"""LEACE (Belrose et al., 2023): erase the concept from the last layer's input, and see what the layer then says."""

from collections.abc import Sequence

import numpy as np
import torch

from explainer.methods.concepts.method import local
from explainer.methods.concepts.pool import Pool
from explainer.methods.concepts.table import Change, is_absent
from explainer.models.classifiers.huggingface import probabilities_from


@local("leace", needs_layers=True)
def leace(pool: Pool, changes: Sequence[Change]) -> np.ndarray:
    """Erasing stands for a concept's absence, so other changes get no estimate."""
    from concept_erasure import LeaceEraser

    classifier, effects = pool.classifier, np.full((len(changes), len(pool.classifier.labels)), np.nan)
    assert classifier.network is not None
    for concept in dict.fromkeys(change.concept for change in changes if is_absent(change.new)):
        positions, labels = pool.known(concept)
        states = torch.from_numpy(pool.states([pool.texts[at] for at in positions])).double()
        one_hot = torch.nn.functional.one_hot(torch.from_numpy(np.unique(labels, return_inverse=True)[1]))
        eraser = LeaceEraser.fit(states, one_hot.double())
        mine = [at for at, change in enumerate(changes) if change.concept == concept and is_absent(change.new)]
        own = torch.from_numpy(pool.states([changes[at].source for at in mine]))
        before, after = (
            probabilities_from(classifier.network.last_layer(rows).double(), classifier.multi_label)
            for rows in (own, eraser(own.double()).float())
        )
        effects[mine] = after - before
    return effects
