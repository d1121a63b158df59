"""A Hugging Face sequence-classification network: its window, and its logits in batches."""

import hashlib
import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification

from explainer import progress
from explainer.errors import ExplainerError
from explainer.models import hub
from explainer.models.batching import batches, network_inputs, padded
from explainer.text import Input, Span

_UNSET = 10**6
_USUAL_WINDOW = 512


class SequenceNetwork:
    def __init__(self, name: str, trust_remote_code: bool = False, safetensors_only: bool = False) -> None:
        options = {"use_safetensors": True} if safetensors_only else {}
        self.net, self.tokenizer = hub.load_network(
            name, AutoModelForSequenceClassification, trust_remote_code, **options
        )
        if not self.tokenizer.is_fast:
            raise ExplainerError(f"The tokenizer of {name} gives no character offsets. Save it as a tokenizer.json.")
        # Covers the tokenizer too: each call rewrites its truncation settings.
        self.lock = threading.RLock()
        self.max_tokens = window_of(self.net, self.tokenizer)
        config = self.net.config.get_text_config()
        self._pad_id = getattr(config, "pad_token_id", None)
        if self._pad_id is None:
            # A decoder refuses batches without a pad id. No token has this one, and batches stay unpadded.
            config.pad_token_id = -1

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the weights."""
        digest = hashlib.sha256()
        for name, tensor in self.net.state_dict().items():
            digest.update(name.encode())
            digest.update(tensor.contiguous().numpy())
        return digest.hexdigest()[:16]

    def encode(self, source: Input, truncate: bool = True) -> Any:
        """The one truncation rule: the tokenizer's own, at the model's window."""
        with self.lock:
            return self.tokenizer(
                [source.text],
                None if source.text_pair is None else [source.text_pair],
                truncation=truncate,
                max_length=self.max_tokens if truncate else None,
                return_offsets_mapping=True,
            )

    def token_spans(self, source: Input, encoded: Any) -> list[Span | None]:
        return [
            None if sequence is None else Span(start, end, source.fields[sequence])
            for sequence, (start, end) in zip(encoded.sequence_ids(0), encoded["offset_mapping"][0], strict=True)
        ]

    def unread(self, source: Input) -> list[Span]:
        kept = self.encode(source)
        if len(kept["input_ids"][0]) < self.max_tokens:
            return []
        read = [span for span in self.token_spans(source, kept) if span]
        whole = [span for span in self.token_spans(source, self.encode(source, truncate=False)) if span]
        parts = []
        for field in source.fields:
            mine = [span for span in read if span.field == field]
            if len(mine) < sum(span.field == field for span in whole):
                from_left = self.tokenizer.truncation_side == "left" and mine
                end = mine[-1].end if mine else 0
                parts.append(Span(0, mine[0].start, field) if from_left else Span(end, len(source[field]), field))
        return parts

    @cached_property
    def last_layer(self) -> torch.nn.Linear:
        size = self.net.config.num_labels
        return [layer for layer in self.net.modules() if getattr(layer, "out_features", None) == size][-1]

    def logits(self, inputs: Sequence[Input]) -> torch.Tensor:
        out = torch.empty(len(inputs), self.net.config.num_labels, dtype=torch.float64)
        for batch, tensors in self._batched(inputs):
            with progress.holding(self.lock), torch.no_grad():
                out[batch] = self._forward(tensors).double()
        return out

    def features(self, inputs: Sequence[Input]) -> np.ndarray:
        """What the last layer is given."""
        out = torch.empty(len(inputs), self.last_layer.in_features)
        for batch, tensors in self._batched(inputs):
            given: list[torch.Tensor] = []
            with progress.holding(self.lock), torch.no_grad():
                hook = self.last_layer.register_forward_pre_hook(lambda _, values, kept=given: kept.append(values[0]))
                try:
                    self._forward(tensors)
                finally:
                    hook.remove()
            states = torch.cat(given)
            # A decoder scores every position, and answers with the last.
            out[batch] = states if states.ndim == 2 else states[range(len(batch)), tensors["attention_mask"].sum(1) - 1]
        return out.numpy()

    def _batched(self, inputs: Sequence[Input]) -> Iterator[tuple[list[int], dict[str, torch.Tensor]]]:
        encoded = [self.encode(source) for source in inputs]
        # With every word deleted, a decoder's tokenizer leaves no token at all.
        blank = [self.tokenizer.eos_token_id or self.tokenizer.unk_token_id or 0]
        ids = [one["input_ids"][0] or blank for one in encoded]
        for batch in batches([len(row) for row in ids], can_pad=self._pad_id is not None):
            tensors = network_inputs([ids[i] for i in batch], self._pad_id)
            if "token_type_ids" in encoded[0]:
                tensors["token_type_ids"] = padded([encoded[i]["token_type_ids"][0] or [0] for i in batch], 0)
            yield batch, tensors

    def _forward(self, tensors: dict[str, torch.Tensor]) -> torch.Tensor:
        # BART refuses a batch in which a text holds its end marker literally, but reads such a text alone.
        if self.net.config.is_encoder_decoder and len(tensors["input_ids"]) > 1:
            markers = (tensors["input_ids"] == self.net.config.eos_token_id).sum(dim=1)
            if len(markers.unique()) > 1:
                rows = [{name: value[i : i + 1] for name, value in tensors.items()} for i in range(len(markers))]
                return torch.cat([self.net(**row).logits for row in rows])
        return self.net(**tensors).logits


def window_of(net: Any, tokenizer: Any) -> int:
    """The most tokens that a network can read."""
    sizes = [tokenizer.model_max_length, getattr(net.config, "max_position_embeddings", None)]
    table = getattr(getattr(net.base_model, "embeddings", None), "position_embeddings", None)
    if isinstance(table, torch.nn.Embedding) and table.padding_idx is not None:
        # The RoBERTa family starts counting positions after its padding index.
        sizes.append(table.num_embeddings - table.padding_idx - 1)
    return min((int(size) for size in sizes if size and 0 < size < _UNSET), default=_USUAL_WINDOW)
