"""Sentence embeddings, for similarity and for routing questions."""

import threading
from collections.abc import Sequence

import numpy as np
import torch

from explainer.core import progress
from explainer.models.runtime import devices, hub
from explainer.models.runtime.batching import in_batches
from explainer.models.runtime.network import USUAL_WINDOW
from explainer.models.runtime.packing import pack

_CHARACTERS_A_TOKEN = 4


class Embedder:
    def __init__(self, name: str) -> None:
        from sentence_transformers import SentenceTransformer

        self.name = name
        self._model = hub.load(name, lambda local: SentenceTransformer(name, device="cpu", local_files_only=local))
        devices.place(self._model)
        pack(self._model, keep_weights=True)
        self._lock = threading.RLock()
        self.dictionary = frozenset(word.lstrip("▁") for word in self._model.tokenizer.get_vocab())
        """Common words, for telling a typo from a word that is merely unexpected."""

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

    def word_vectors(self, sentences: Sequence[Sequence[str]]) -> torch.Tensor:
        """For sentences of one length: each word's first piece, as the middle layer and the last one hold it."""
        net = self._model.transformers_model
        assert net is not None
        with progress.holding(self._lock), torch.no_grad():
            pieces = self._model.tokenizer(
                sentences, is_split_into_words=True, padding=True, truncation=True, return_tensors="pt"
            )
            layers = net(**pieces.to(net.device), output_hidden_states=True).hidden_states
        states = torch.cat([layers[len(layers) // 2], layers[-1]], -1).cpu()
        # A word that the tokenizer drops is given the vector that opens the sentence.
        places = [
            [span.start if (span := pieces.word_to_tokens(row, at)) else 0 for at in range(len(words))]
            for row, words in enumerate(sentences)
        ]
        return states[torch.arange(len(sentences))[:, None], torch.tensor(places)]


def embedder(name: str) -> Embedder:
    return hub.shared_model("embedder", name, lambda: Embedder(name))
