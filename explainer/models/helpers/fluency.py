"""How natural a passage reads to a small causal language model."""

import threading
from collections.abc import Sequence

import torch
from transformers import AutoModelForCausalLM

from explainer.core import progress
from explainer.core.text import Span
from explainer.models.runtime import hub
from explainer.models.runtime.batching import in_batches, network_inputs

_MAX_TOKENS = 256


class Fluency:
    def __init__(self, name: str, trust_remote_code: bool) -> None:
        self._net, self._tokenizer = hub.load_helper(name, AutoModelForCausalLM, trust_remote_code, torch.float32)
        self._lock = threading.RLock()

    def surprisal(self, texts: Sequence[str]) -> list[tuple[float, int]]:
        """Each text's negative log-likelihood in nats, and its length in tokens."""
        return [(sum(nats for _, nats in scored), len(scored)) for scored in self.by_token(texts)]

    def by_token(self, texts: Sequence[str], most: int = _MAX_TOKENS) -> list[list[tuple[Span, float]]]:
        with self._lock:
            start = self._tokenizer.bos_token_id or self._tokenizer.eos_token_id
            encoded = self._tokenizer(list(texts), add_special_tokens=False, return_offsets_mapping=True)
        rows = [[start, *ids[:most]] for ids in encoded["input_ids"]]

        def read(batch: list[int]) -> list[list[float]]:
            tensors = network_inputs([rows[i] for i in batch], start, self._net.device)
            with progress.holding(self._lock), torch.inference_mode():
                logits = self._net(**tensors, use_cache=False).logits[:, :-1]
                nats = logits.logsumexp(dim=2) - logits.gather(2, tensors["input_ids"][:, 1:, None])[..., 0]
            return [own[: len(rows[i]) - 1] for own, i in zip(nats.tolist(), batch, strict=True)]

        return [
            [(Span(*offset), cost) for offset, cost in zip(offsets[:most], nats, strict=True)]
            for offsets, nats in zip(encoded["offset_mapping"], in_batches(list(map(len, rows)), read), strict=True)
        ]


def fluency(name: str, trust_remote_code: bool = False) -> Fluency:
    return hub.shared_model("fluency", name, lambda: Fluency(name, trust_remote_code))
