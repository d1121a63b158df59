"""A Hugging Face sequence-classification network, and its logits in batches."""

import copy
import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification

from explainer.core import progress
from explainer.core.text import Input
from explainer.models.runtime import hub
from explainer.models.runtime.batching import in_batches, network_inputs
from explainer.models.runtime.window import Window, token_rows, window_of

T = TypeVar("T")

_SAME_LOGITS = 2e-5
_PROBES = [Input("The parcel came a week late, and nobody could say why."), Input("Not bad."), Input("a")]


class SequenceNetwork(Window):
    def __init__(self, net: Any, tokenizer: Any) -> None:
        super().__init__(tokenizer, window_of(net, tokenizer))
        self.net = net
        config = self.net.config.get_text_config()
        self._pad_id = getattr(config, "pad_token_id", None)
        if self._pad_id is None:
            # A decoder refuses batches without a pad id. No token has this one, and batches stay unpadded.
            config.pad_token_id = -1
        self.can_pad, self.takes_embeddings = self._pad_id is not None, False
        if net.dtype != torch.float32:
            # Rounding would hide the differences that are tested for below. A convolution reads padding despite a mask.
            self.can_pad &= tokenizer.padding_side == "right" and "attention_mask" in tokenizer.model_input_names
            self.can_pad &= not any(isinstance(layer, torch.nn.Conv1d) for layer in net.modules())
        else:
            self._choose_shortcuts()

    @classmethod
    def named(
        cls,
        name: str,
        trust_remote_code: bool = False,
        safetensors_only: bool = False,
        helper_precision: torch.dtype | None = None,
    ) -> "SequenceNetwork":
        options: dict[str, Any] = {"use_safetensors": True} if safetensors_only else {}
        wanted = name, AutoModelForSequenceClassification, trust_remote_code
        return cls(
            *(hub.load_helper(*wanted, helper_precision) if helper_precision else hub.load_network(*wanted, **options))
        )

    @torch.no_grad()
    def _choose_shortcuts(self) -> None:
        """Each is kept only if it gives what the model itself gives for a text alone."""
        ids, types = token_rows(self.tokenizer, _PROBES, self.max_tokens)

        def tensors(rows: slice) -> dict[str, torch.Tensor]:
            return network_inputs(ids[rows], self._pad_id, self.net.device, types[rows] or None)

        own = torch.cat([_logits(self.net, tensors(slice(at, at + 1))) for at in range(len(ids))])

        def agrees(read: Callable[[], torch.Tensor]) -> bool:
            with suppress(Exception):
                return torch.allclose(logits := read(), own[: len(logits)], atol=_SAME_LOGITS, rtol=_SAME_LOGITS)
            return False

        self.can_pad = self.can_pad and agrees(lambda: _logits(self.net, tensors(slice(None))))
        first = tensors(slice(1))
        # An encoder-decoder finds its answer by token id, so it cannot be given embeddings.
        self.takes_embeddings = not self.net.config.is_encoder_decoder and agrees(
            lambda: self._from_embeddings(first, self.positions_read(first))
        )

    def _from_embeddings(self, tensors: dict[str, torch.Tensor], length: int) -> torch.Tensor:
        given = {name: value[:, :length] for name, value in tensors.items()}
        return self.net(inputs_embeds=self.net.get_input_embeddings()(given.pop("input_ids")), **given).logits

    @torch.no_grad()
    def positions_read(self, tensors: dict[str, torch.Tensor]) -> int:
        """A decoder answers at its last token that is not padding, but cannot tell padding among embeddings."""
        ids = tensors["input_ids"][0].tolist()
        length = max((at + 1 for at, token in enumerate(ids) if token != self._pad_id), default=len(ids))
        with self.lock:
            is_cut = length < len(ids) and torch.allclose(
                self._from_embeddings(tensors, length), _logits(self.net, tensors), atol=10 * _SAME_LOGITS
            )
        return length if is_cut else len(ids)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the weights."""
        digest = hashlib.sha256()
        for name, tensor in self.net.state_dict().items():
            digest.update(name.encode())
            digest.update(tensor.cpu().contiguous().numpy())
        return digest.hexdigest()[:16]

    @cached_property
    def config_hash(self) -> str:
        """A hash of all else that decides its answers: the configuration and the tokenizer."""
        with self.lock:
            rules = self.tokenizer.get_vocab()
            if self.tokenizer.is_fast:
                rules = json.loads(self.tokenizer.backend_tokenizer.to_str()) | {"truncation": None, "padding": None}
        config = json.loads(self.net.config.to_json_string()) | {"transformers_version": None}
        parts = [config, rules, self.max_tokens, self.tokenizer.truncation_side]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]

    @cached_property
    def last_layer(self) -> torch.nn.Linear:
        """A copy, on the processor."""
        return copy.deepcopy(self._last_layer).cpu()

    @property
    def _last_layer(self) -> Any:
        size = self.net.config.num_labels
        return [layer for layer in self.net.modules() if getattr(layer, "out_features", None) == size][-1]

    def logits(self, inputs: Sequence[Input]) -> torch.Tensor:
        rows = self.read(inputs, lambda tensors: _logits(self.net, tensors).tolist())
        return torch.tensor(rows, dtype=torch.float64).reshape(len(inputs), self.net.config.num_labels)

    def features(self, inputs: Sequence[Input]) -> np.ndarray:
        """What the last layer is given."""

        def given_to_last_layer(tensors: dict[str, torch.Tensor]) -> np.ndarray:
            given: list[torch.Tensor] = []
            with self._last_layer.register_forward_pre_hook(lambda _, values: given.append(values[0])):
                _logits(self.net, tensors)
            states = torch.cat(given)
            if states.ndim == 3:
                # A decoder scores every position, and answers with the last.
                states = states[range(len(states)), tensors["attention_mask"].sum(1) - 1]
            return states.cpu().numpy().copy()

        rows = self.read(inputs, given_to_last_layer)
        return np.array(rows, dtype=np.float32).reshape(len(inputs), self._last_layer.in_features)

    def read(
        self, inputs: Sequence[Input], answer: Callable[[dict[str, torch.Tensor]], Iterable[T]], most: int | None = None
    ) -> list[T]:
        """Give `answer` the inputs as batches of tensors, without gradients, and at `most` tokens of each."""
        with self.lock:
            ids, types = token_rows(self.tokenizer, inputs, min(most or self.max_tokens, self.max_tokens))

        def read_batch(batch: list[int]) -> Iterable[T]:
            own_types = [types[i] for i in batch] if types else None
            with progress.holding(self.lock), torch.no_grad():
                return answer(network_inputs([ids[i] for i in batch], self._pad_id, self.net.device, own_types))

        return in_batches([len(row) for row in ids], read_batch, can_pad=self.can_pad)


def two_sided(logits: torch.Tensor) -> torch.Tensor:
    """A softmax over (0, z) is the sigmoid of a single logit z."""
    return torch.cat([torch.zeros_like(logits), logits], dim=1) if logits.shape[1] == 1 else logits


def _logits(net: Any, tensors: dict[str, torch.Tensor]) -> torch.Tensor:
    # BART refuses a batch in which a text holds its end marker literally, but reads such a text alone.
    if net.config.is_encoder_decoder and len(tensors["input_ids"]) > 1:
        markers = (tensors["input_ids"] == net.config.eos_token_id).sum(dim=1)
        if len(markers.unique()) > 1:
            rows = [{name: value[i : i + 1] for name, value in tensors.items()} for i in range(len(markers))]
            return torch.cat([net(**row).logits for row in rows])
    return net(**tensors).logits
