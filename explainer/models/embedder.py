"""Sentence embeddings, for similarity and for routing questions."""

import threading
from collections.abc import Sequence

import numpy as np
import torch

from explainer import progress
from explainer.models import devices, hub

_BATCH = 64


class Embedder:
    def __init__(self, name: str) -> None:
        from sentence_transformers import SentenceTransformer

        self.name = name
        self._model = hub.load(name, lambda local: SentenceTransformer(name, device="cpu", local_files_only=local))
        devices.place(self._model)
        self._lock = threading.RLock()
        self.dictionary = frozenset(word.lstrip("▁") for word in self._model.tokenizer.get_vocab())
        """Common words, for telling a typo from a word that is merely unexpected."""

    def __call__(self, texts: Sequence[str], doing: str | None = None) -> np.ndarray:
        """Unit vectors, so that a dot product is a cosine."""
        order = np.argsort([len(text) for text in texts], kind="stable")
        parts = []
        for at in range(0, len(texts), _BATCH):
            if doing:
                progress.report(doing, at, len(texts))
            with progress.holding(self._lock), torch.no_grad():
                batch = [texts[i] for i in order[at : at + _BATCH]]
                parts.append(self._model.encode(batch, batch_size=_BATCH, normalize_embeddings=True))
        return np.concatenate(parts)[np.argsort(order)]


def embedder(name: str) -> Embedder:
    return hub.shared(("embedder", name), lambda: Embedder(name))
