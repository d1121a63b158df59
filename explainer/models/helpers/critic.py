"""The critic: an entailment model with our adapter, which says whether an edit makes sense and has its new label."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import torch
from cachetools import LRUCache
from transformers import AutoModelForSequenceClassification

from explainer.core import progress
from explainer.core.resources import ASSETS
from explainer.core.text import shortened
from explainer.models.runtime import devices, hub, low_rank
from explainer.models.runtime.batching import in_batches, network_inputs

BASE = "cross-encoder/nli-deberta-v3-base"
ADAPTER = ASSETS / "critic.safetensors"
WINDOW = 192
_REMEMBERED = 512


@dataclass(frozen=True)
class Case:
    source: str
    edit: str
    old: str
    new: str
    """Each label in words, with any that are typical of it."""
    context: str = ""
    """The other text of a pair."""

    @property
    def pair(self) -> tuple[str, str]:
        """Of the source it is given only what the edit took out, since it has the rest already."""
        old, new = self.source.split(), self.edit.split()
        steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        gone = " / ".join(" ".join(old[i:j]) or "_" for tag, i, j, _, _ in steps if tag != "equal")
        text = f"{shortened(self.context, 400)} | {self.edit}" if self.context else self.edit
        return text, f"It is {self.new}, not {self.old}. Was: {shortened(gone, 120)}"


@dataclass(frozen=True)
class Review:
    sound: float
    """The chance that the edit is grammatical and coherent."""
    meant: float
    """The chance that a reader would give it the new label."""

    @property
    def good(self) -> float:
        return self.sound * self.meant


def pretrained() -> tuple[Any, Any]:
    """The network that the adapter is trained on, with two outputs in place of its own three."""
    net, tokenizer = hub.load_network(BASE, AutoModelForSequenceClassification, disable_mmap=False)
    own, entails = net.classifier, net.config.label2id["entailment"]
    net.classifier = torch.nn.Linear(own.in_features, 2, device=net.device).requires_grad_(False)
    net.classifier.weight.copy_(torch.stack([0 * own.weight[entails], own.weight[entails] / 4]))
    net.classifier.bias.zero_()
    return net, tokenizer


class Critic:
    def __init__(self, adapter: Path) -> None:
        with torch.random.fork_rng([]):
            self._net, self._tokenizer = pretrained()
        low_rank.merge(self._net, adapter)
        self._net.to(devices.helper_precision())
        self._lock = threading.RLock()
        self._read = LRUCache[Case, Review](_REMEMBERED)

    def reviews(self, cases: Sequence[Case]) -> list[Review]:
        with self._lock:
            known = {case: self._read[case] for case in cases if case in self._read}
            fresh = [case for case in dict.fromkeys(cases) if case not in known]
            rows = token_rows(self._tokenizer, fresh)

        def read(batch: list[int]) -> list[list[float]]:
            tensors = network_inputs([rows[at] for at in batch], self._tokenizer.pad_token_id, self._net.device)
            with progress.holding(self._lock), torch.inference_mode():
                return self._net(**tensors).logits.float().sigmoid().tolist()

        known |= {case: Review(*own) for case, own in zip(fresh, in_batches(list(map(len, rows)), read), strict=True)}
        with self._lock:
            self._read.update(known)
        return [known[case] for case in cases]


def token_rows(tokenizer: Any, cases: Sequence[Case]) -> list[list[int]]:
    pairs = [case.pair for case in cases]
    return tokenizer(pairs, truncation=True, max_length=WINDOW, split_special_tokens=True)["input_ids"] if pairs else []


def critic(adapter: Path = ADAPTER) -> Critic:
    return hub.shared(("critic", adapter), lambda: Critic(adapter))
