"""A language-model head that reads words back out of a classifier's last layer, for CLOSS."""

import copy
import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
import safetensors.torch
import torch
from transformers import AutoModelForMaskedLM
from transformers.modeling_outputs import BaseModelOutput

from explainer.core import progress
from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input
from explainer.models.helpers.filler import whole_words
from explainer.models.runtime import devices, hub
from explainer.models.runtime.network import SequenceNetwork
from explainer.store import cache
from explainer.store.cache import COSTLY, Key, keep, recall

TEXTS = 1_000
EPOCHS = 10
_RATE = 1e-3
_STEP_TOKENS = 128
_TEXT_TOKENS = 64
# Tokens times the size of the vocabulary matrix. It holds training to about four minutes on two cores.
_WORK = 20_000 * 30_522 * 768
# What classifiers are commonly tuned from, by model type, vocabulary size and width.
_BASES = {
    ("distilbert", 30_522, 768): "distilbert/distilbert-base-uncased",
    ("distilbert", 28_996, 768): "distilbert/distilbert-base-cased",
    ("distilbert", 119_547, 768): "distilbert/distilbert-base-multilingual-cased",
    ("bert", 30_522, 768): "google-bert/bert-base-uncased",
    ("bert", 30_522, 1024): "google-bert/bert-large-uncased",
    ("bert", 28_996, 768): "google-bert/bert-base-cased",
    ("bert", 119_547, 768): "google-bert/bert-base-multilingual-cased",
    ("roberta", 50_265, 768): "FacebookAI/roberta-base",
    ("roberta", 50_265, 1024): "FacebookAI/roberta-large",
    ("xlm-roberta", 250_002, 768): "FacebookAI/xlm-roberta-base",
    ("modernbert", 50_368, 768): "answerdotai/ModernBERT-base",
}


class _Given(torch.nn.Module):
    """Stands in for the encoder. Each architecture lays out its head differently, but all call it on this."""

    def forward(self, *_: Any, inputs_embeds: torch.Tensor, **__: Any) -> Any:
        return _States(last_hidden_state=inputs_embeds)


class _States(BaseModelOutput):
    cross_attentions = past_key_values = None


class Head:
    def __init__(self, network: SequenceNetwork, settings: Settings) -> None:
        self._network, self._lock = network, threading.RLock()
        self.base = settings.closs_mlm or _known_base(network, settings)
        self._mlm = _pretrained(self.base, network, settings) if self.base else _untrained(network)
        setattr(self._mlm, self._mlm.base_model_prefix, _Given())
        with network.lock:
            token_ids = whole_words(network.tokenizer)
        self.words, self._token_ids = list(token_ids), torch.tensor(list(token_ids.values()))
        self.trained_on = 0

    def scores(self, states: torch.Tensor) -> torch.Tensor:
        """For each token's state, the logit of each of `words`."""
        with self._lock, torch.no_grad():
            return self._mlm(inputs_embeds=states[None]).logits[0][:, self._token_ids]

    def unchanged_scores(self, ids: torch.Tensor, positions: list[int], settings: Settings) -> torch.Tensor:
        """The same from the pretrained language model, which reads the text with its own encoder."""
        if (base := self.base) is None:
            raise ExplainerError("This needs the pretrained language model. Name it with --closs-mlm.")
        whole = hub.shared(("mlm", base), lambda: _pretrained(base, self._network, settings))
        with self._lock, torch.no_grad():
            return whole(input_ids=ids).logits[0, positions][:, self._token_ids]

    def retrain(self, texts: Sequence[Input], settings: Settings) -> None:
        """The vocabulary matrix stays frozen: on a few hundred texts it would forget every word that they lack."""
        table = {id(parameter) for parameter in self._mlm.get_output_embeddings().parameters()}
        trained = {name: p for name, p in self._mlm.named_parameters() if id(p) not in table}
        base = self.base and (self.base, hub.stamp(self.base))
        key = Key("closs head", 1, (self._network.fingerprint, base, texts, settings.seed, EPOCHS), folder=COSTLY)
        if settings.cache and (stored := recall(key, bytes)):
            self._mlm.load_state_dict(safetensors.torch.load(stored), strict=False)
        else:
            self._fit(list(trained.values()), *self._states(texts, settings.seed), settings.seed)
            if settings.cache:
                keep(key, safetensors.torch.save({name: p.detach().contiguous() for name, p in trained.items()}))
        self.trained_on = len(texts)

    def _states(self, texts: Sequence[Input], seed: int) -> tuple[torch.Tensor, torch.Tensor]:
        """The encoder is frozen, so it reads each text once rather than once an epoch."""
        states: list[torch.Tensor] = []
        wanted: list[int] = []

        def collect(tensors: dict[str, torch.Tensor]) -> list[None]:
            progress.report("Reading texts for CLOSS's head")
            is_token = tensors["attention_mask"].bool()
            states.append(self._network.net(**tensors, output_hidden_states=True).hidden_states[-1][is_token].cpu())
            wanted.extend(tensors["input_ids"][is_token].tolist())
            return [None] * len(is_token)

        self._network.read(texts, collect, _TEXT_TOKENS)
        most = _WORK // self._mlm.get_output_embeddings().weight.numel()
        kept = torch.from_numpy(np.random.default_rng(seed).permutation(len(wanted))[:most])
        return torch.cat(states)[kept], torch.tensor(wanted)[kept]

    def _fit(self, parameters: list[Any], states: torch.Tensor, wanted: torch.Tensor, seed: int) -> None:
        optimizer = torch.optim.Adam([parameter.requires_grad_() for parameter in parameters], lr=_RATE)
        shuffler = torch.Generator().manual_seed(seed)
        steps = [b for _ in range(EPOCHS) for b in torch.randperm(len(wanted), generator=shuffler).split(_STEP_TOKENS)]
        for number, batch in enumerate(steps):
            progress.report("Training CLOSS's head, once for this model", number, len(steps))
            logits = self._mlm(inputs_embeds=states[batch][None]).logits[0]
            torch.nn.functional.cross_entropy(logits, wanted[batch]).backward()
            optimizer.step()
            optimizer.zero_grad()
        self._mlm.requires_grad_(False)


def _known_base(network: SequenceNetwork, settings: Settings) -> str | None:
    config = network.net.config
    name = _BASES.get((config.model_type, config.vocab_size, config.hidden_size))
    if name is None:
        return None
    # Another language's model may have the same sizes.
    return name if _load(name, settings)[1].get_vocab() == network.tokenizer.get_vocab() else None


def _load(name: str, settings: Settings) -> tuple[Any, Any]:
    """On the processor, where CLOSS keeps the states that it reads."""
    mlm, tokenizer = hub.load_network(name, AutoModelForMaskedLM, settings.trust_remote_code)
    return mlm.cpu(), tokenizer


def _pretrained(name: str, network: SequenceNetwork, settings: Settings) -> Any:
    mlm, tokenizer = _load(name, settings)
    if (
        tokenizer.get_vocab() != network.tokenizer.get_vocab()
        or mlm.config.hidden_size != network.net.config.hidden_size
    ):
        raise ExplainerError(f"{name} has another vocabulary or width than the classifier, so CLOSS cannot use it.")
    return mlm


def _untrained(network: SequenceNetwork) -> Any:
    """A new head over the classifier's own word embeddings."""
    try:
        with devices.seeded(0):
            mlm = AutoModelForMaskedLM.from_config(copy.deepcopy(network.net.config))
    except ValueError as error:
        raise ExplainerError(
            f"CLOSS needs an encoder such as BERT, and this is a {network.net.config.model_type} model. "
            "The guided method works on it."
        ) from error
    mlm.get_output_embeddings().weight.data = network.net.get_input_embeddings().weight.detach().cpu().clone()
    return mlm.eval().requires_grad_(False)


def head(network: SequenceNetwork, corpus: Sequence[Input], settings: Settings) -> Head:
    """Retrained on a seeded sample of the corpus; with an empty one, as it was pretrained."""
    texts = [corpus[at] for at in np.random.default_rng(settings.seed).permutation(len(corpus))[:TEXTS]]

    def build() -> Head:
        made = Head(network, settings)
        if texts:
            made.retrain(texts, settings)
        return made

    return hub.shared(("head", network.fingerprint, settings.closs_mlm, settings.seed, cache.key_of(texts)), build)
