"""Sentence embeddings, for similarity."""

import threading
from collections.abc import Sequence

import numpy as np
import torch

from explainer.core import progress
from explainer.models.runtime import devices, hub
from explainer.models.runtime.batching import in_batches
from explainer.models.runtime.window import USUAL_WINDOW

_CHARACTERS_A_TOKEN = 4


class Embedder:
    def __init__(self, name: str) -> None:
        from sentence_transformers import SentenceTransformer

        self.name = name
        self._model = hub.load(name, lambda local: SentenceTransformer(name, device="cpu", local_files_only=local))
        devices.place(self._model)
        self._lock = threading.RLock()

    def __call__(self, texts: Sequence[str], doing: str | None = None) -> np.ndarray:
        """Unit vectors, so that a dot product is a cosine."""
        done = 0

        def read(batch: list[int]) -> np.ndarray:
            nonlocal done
            if doing:
                progress.report(doing, done, len(texts))
            done += len(batch)
            with progress.holding(self._lock), torch.no_grad():
                return self._model.encode([texts[i] for i in batch], batch_size=len(batch), normalize_embeddings=True)

        window = self._model.max_seq_length or USUAL_WINDOW
        return np.array(in_batches([min(2 + len(text) // _CHARACTERS_A_TOKEN, window) for text in texts], read))


def embedder(name: str) -> Embedder:
    return hub.shared_model("embedder", name, lambda: Embedder(name))
