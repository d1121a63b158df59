"""A masked language model that suggests whole words for a blank."""

import threading
from collections.abc import Sequence
from typing import Any

import regex
import torch
from transformers import AutoModelForMaskedLM

from explainer.core import progress
from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import UNSPACED, Input
from explainer.models.helpers.languages import needs_to_read
from explainer.models.runtime import hub
from explainer.models.runtime.batching import in_batches, network_inputs
from explainer.models.runtime.window import window_of

Blank = Sequence[str]
"""The stretches of text around one or more masks."""


class Filler:
    def __init__(self, name: str, trust_remote_code: bool) -> None:
        self._net, self._tokenizer = hub.load_helper(name, AutoModelForMaskedLM, trust_remote_code, torch.float32)
        if self._tokenizer.mask_token_id is None:
            raise ExplainerError(f"{name} has no mask token, so it cannot be the filler.")
        self._lock = threading.RLock()
        self._window = window_of(self._net, self._tokenizer)
        framed = self._tokenizer(self._tokenizer.mask_token)["input_ids"]
        at = framed.index(self._tokenizer.mask_token_id)
        self._opening, self._closing = framed[:at], framed[at + 1 :]
        token_ids = whole_words(self._tokenizer)
        self.words = list(token_ids)
        self.index = {word: i for i, word in enumerate(self.words)}
        self._token_ids = torch.tensor(list(token_ids.values()))
        vectors = self._net.get_input_embeddings().weight.cpu()[self._token_ids]
        self._centre = vectors.mean(dim=0)
        self._directions = torch.nn.functional.normalize(vectors - self._centre, dim=1)

    def _ids(self, text: str) -> list[int]:
        with self._lock:
            # A user's own "[MASK]" is text.
            return self._tokenizer(text, add_special_tokens=False, split_special_tokens=True)["input_ids"]

    def log_probabilities(self, blanks: Sequence[Blank]) -> torch.Tensor:
        """For each blank, the log-probability of each of `words` at its first mask."""
        rows = [masks[0] for masks in self.at_every_mask(blanks)]
        return torch.stack(rows) if rows else torch.empty(0, len(self.words))

    def at_every_mask(self, blanks: Sequence[Blank]) -> list[torch.Tensor]:
        """The same with a row for each mask, all read in one pass."""
        encoded = [self._encode(blank) for blank in blanks]

        def read(batch: list[int]) -> Sequence[torch.Tensor]:
            tensors = network_inputs([encoded[i][0] for i in batch], self._tokenizer.pad_token_id, self._net.device)
            masks = [(row, position) for row, i in enumerate(batch) for position in encoded[i][1]]
            rows = self._logits_at(tensors, masks).log_softmax(dim=1).cpu()[:, self._token_ids]
            return rows.split([len(encoded[i][1]) for i in batch])

        return in_batches([len(ids) for ids, _ in encoded], read)

    def _encode(self, blank: Blank) -> tuple[list[int], list[int]]:
        """Its token ids, and where its masks are. Each stretch is cut so that the whole fits the window."""
        most = self._window // len(blank) - 4
        first, *rest = (self._ids(part.rstrip(" ")) for part in blank)
        if sum(map(len, [first, *rest])) + len(blank) + 8 > self._window:
            first, rest = first[-most:], [part[:most] for part in rest]
        ids, masks = self._opening + first, []
        for part in rest:
            masks.append(len(ids))
            ids += [self._tokenizer.mask_token_id, *part]
        return ids + self._closing, masks

    def _logits_at(self, tensors: dict[str, torch.Tensor], masks: list[tuple[int, int]]) -> torch.Tensor:
        def keep_masks(_module: Any, arguments: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor]:
            return (arguments[0][[row for row, _ in masks], [position for _, position in masks]][:, None],)

        # Projecting every position onto the vocabulary would cost a third of the whole pass.
        projection = self._net.get_output_embeddings()
        with progress.holding(self._lock), torch.inference_mode(), projection.register_forward_pre_hook(keep_masks):
            return self._net(**tensors).logits[:, 0]

    def likeness(self, phrase: str) -> torch.Tensor:
        """The cosine of each of `words` with a phrase. It is high for synonyms and antonyms of the same word class."""
        ids = self._ids(f" {phrase}") if phrase else []
        if not ids:
            return torch.zeros(len(self.words))
        vector = self._net.get_input_embeddings().weight[ids].mean(dim=0).cpu() - self._centre
        return self._directions @ torch.nn.functional.normalize(vector, dim=0)


def whole_words(tokenizer: Any) -> dict[str, int]:
    """The tokens that stand alone after a space, which leaves out "##ing" and its like in any tokenizer."""
    anchor = tokenizer("a", add_special_tokens=False)["input_ids"]
    special = set(tokenizer.all_special_ids)
    ids = [i for i in range(len(tokenizer)) if i not in special]
    is_word = regex.compile(rf"a \p{{L}}[\p{{L}}\p{{M}}]+|a [aI]|a ?{UNSPACED}+").fullmatch
    decoded = tokenizer.batch_decode([[*anchor, i] for i in ids])
    return {text[1:].strip(): i for i, text in zip(ids, decoded, strict=True) if is_word(text)}


def filler(settings: Settings, source: Input) -> Filler:
    """For work on that text, which it must be able to read."""
    needs_to_read(settings.filler, source.prose, settings, "--filler")
    return hub.shared_model("filler", settings.filler, lambda: Filler(settings.filler, settings.trust_remote_code))
