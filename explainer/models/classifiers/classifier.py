"""What every classifier offers. Caching, counting and locking happen here, once."""

import hashlib
import threading
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from cachetools import FIFOCache

from explainer.core import progress
from explainer.core.errors import ExplainerError, TextFault
from explainer.core.text import SOME, Input, Span, name_key, nearest, shortened, some_of
from explainer.models.remote import traffic
from explainer.models.remote.traffic import Server
from explainer.models.runtime.network import SequenceNetwork

THRESHOLD = 0.5
_CACHED_INPUTS = 50_000
_CHUNK = 256
_EXACT_DOWN_TO = np.log(1e-40)

_asked: ContextVar[tuple["Classifier", set[bytes]] | None] = ContextVar("asked", default=None)


class Identity(NamedTuple):
    key: str
    is_lasting: bool
    """Whether the key means the same model in another process."""


@dataclass(frozen=True)
class Embedded:
    """One input as word embeddings, for the methods that need gradients."""

    embeddings: torch.Tensor
    baseline: torch.Tensor
    baseline_name: str
    spans: list[Span | None]
    """Where each token came from; None for the tokenizer's own markers."""
    log_odds: Callable[[torch.Tensor], torch.Tensor]
    """From a batch of embeddings to a batch of every label's log-odds."""
    attention: Callable[[], torch.Tensor]
    states: Callable[[torch.Tensor], tuple[torch.Tensor, torch.Tensor]]
    """Like `log_odds`, and the last layer's state of each token too."""


class Classifier(ABC):
    kind: str
    multi_label = False
    has_gradients = False
    is_costly = False
    """Whether each text is a request or a long wait, so that rows are predicted only when someone asks."""
    is_quick = False
    """Whether thousands of texts take a moment, so that no sample is needed."""
    server: Server | None = None
    has_probabilities = True
    """False where it only names a label."""
    signature: Sequence[Sequence[float]] | None = None
    """Its answers to a few fixed texts, where its weights cannot be seen."""
    max_tokens: int | None = None
    network: SequenceNetwork | None = None
    """Set when the classifier is a network of its own, whose layers can be read."""
    files: str | None = None
    """A stamp of the files that hold the whole model, where it is no network."""
    codes: Sequence[str] = ()
    """The model's own names for its labels, which data may still use after --labels."""
    leanings: np.ndarray | float = 0.0
    """Added to log-probabilities before a label is chosen, where the model has a threshold of its own."""

    def __init__(self, name: str, labels: Sequence[str]) -> None:
        if len(labels) < 2 or len({name_key(label) for label in labels}) < len(labels):
            raise ExplainerError(f"A classifier needs two or more different labels, not: {', '.join(labels)}.")
        self.name = name
        self.labels = tuple(labels)
        self._lock = threading.RLock()
        self._cache_lock = threading.Lock()
        self._cache: FIFOCache[bytes, np.ndarray] = FIFOCache(_CACHED_INPUTS)
        self._token, self._is_uncached = uuid.uuid4().hex, False

    @abstractmethod
    def _predict(self, inputs: list[Input]) -> np.ndarray:
        """A row of probabilities an input, or of NaN where the model gave no readable answer."""

    def unread(self, source: Input) -> list[Span]:
        """The parts that lie beyond the model's window."""
        return []

    def embed(self, source: Input) -> Embedded:
        raise ExplainerError(f"{self.name} offers no gradients.")

    @cached_property
    def fingerprint(self) -> str:
        """A hash of its weights; for a black box, of its name, its labels and any `signature`."""
        if self.network:
            return self.network.fingerprint
        return hashlib.sha256(repr((self.name, self.labels, self.signature)).encode()).hexdigest()[:16]

    @property
    def identity(self) -> Identity:
        """What its results are cached under. A function or a server can change unseen, so theirs are not stored."""
        if self._is_uncached or not (self.network or self.files):
            return Identity(self._token, is_lasting=False)
        with progress.loading():
            weights = (self.network.fingerprint, self.network.config_hash) if self.network else self.files
        return Identity(repr((self.kind, self.labels, self.signature, weights)), is_lasting=True)

    def facts(self) -> dict[str, str]:
        """What `about_model` can add."""
        return {}

    def remarks(self) -> list[str]:
        """What the loading report should add."""
        return []

    def own_decisions(self, inputs: Sequence[Input]) -> np.ndarray | None:
        """Like `decisions`, for a model that names labels apart from its probabilities."""
        return None

    def announce(self, count: int) -> None:
        """Before work on that many new texts, which its user may have to agree to."""
        traffic.announce(self.server, count)

    def opinions(self, inputs: Sequence[Input]) -> np.ndarray:
        """Like `probabilities`, but an unreadable answer is a row of NaN."""
        keys = [hashlib.blake2b(repr(source).encode(), digest_size=16).digest() for source in inputs]
        if (asked := _asked.get()) and asked[0] is self:
            asked[1].update(keys)
        with self._cache_lock:
            known = {key: self._cache[key] for key in keys if key in self._cache}
        missing = list({key: source for key, source in zip(keys, inputs, strict=True) if key not in known}.items())
        traffic.announce(self.server, len(missing))
        for at in range(0, len(missing), _CHUNK):
            progress.checkpoint()
            chunk = dict(missing[at : at + _CHUNK])
            fresh = dict(zip(chunk, self._predict(list(chunk.values())), strict=True))
            known |= fresh
            with self._cache_lock:
                self._cache.update(fresh)
        return np.array([known[key] for key in keys], dtype=np.float64).reshape(len(keys), len(self.labels))

    def stop_caching(self) -> None:
        """Leave every cache behind, so that a timing does not depend on what ran before."""
        self._token, self._is_uncached = uuid.uuid4().hex, True
        self.clear_predictions()

    def clear_predictions(self) -> None:
        with self._cache_lock:
            self._cache.clear()

    def probabilities(self, inputs: Sequence[Input]) -> np.ndarray:
        rows = self.opinions(inputs)
        for at in np.flatnonzero(~np.isfinite(rows).all(axis=1)).tolist():
            said = f"{self.name} gave no readable answer for “{shortened(inputs[at].joined, 60)}”."
            raise TextFault(said, inputs[at])
        return rows

    def log_odds(self, inputs: Sequence[Input], label: int, against: int | None = None) -> np.ndarray:
        """Against one label, or all the others. Unlike a probability, this still moves when the model is very sure."""
        rows = self.probabilities(inputs)
        if against is not None:
            return safe_log(rows[:, label]) - safe_log(rows[:, against])
        rest = 1 - rows[:, label] if self.multi_label else np.delete(rows, label, axis=1).sum(axis=1)
        return safe_log(rows[:, label]) - safe_log(rest)

    def decisions(self, probabilities: np.ndarray) -> np.ndarray:
        """Which labels are predicted, as rows of booleans."""
        if self.multi_label:
            return probabilities >= THRESHOLD
        return np.eye(len(self.labels), dtype=bool)[self.choices(probabilities)]

    def choices(self, probabilities: np.ndarray) -> np.ndarray:
        """The one label that each row of probabilities leads to."""
        return (probabilities * np.exp(self.leanings)).argmax(axis=-1)

    def labels_of(self, inputs: Sequence[Input]) -> np.ndarray:
        return self.choices(self.probabilities(inputs))

    def label_index(self, name: str) -> int:
        keys = [name_key(label) for label in self.labels]
        if name_key(name) in keys:
            return keys.index(name_key(name))
        if name.isdecimal() and int(name) < len(keys) and not any(key.isdecimal() for key in keys):
            return int(name)
        raise ExplainerError(
            f"The model has no label “{name}”. Its labels are {some_of(self.labels)}."
            + f" {nearest(name, self.labels)}" * (len(keys) > SOME)
        )

    def named(self, probabilities: np.ndarray) -> dict[str, float]:
        return dict(zip(self.labels, map(float, probabilities), strict=True))

    @contextmanager
    def counting(self) -> Iterator[set[bytes]]:
        """Collects the distinct inputs asked about, cached or not, so that a count does not depend on history."""
        asked: set[bytes] = set()
        token = _asked.set((self, asked))
        try:
            yield asked
        finally:
            _asked.reset(token)


class OneLabel(Classifier):
    """One label of a multi-label model as a two-class model, so that a flip is that label crossing its threshold."""

    def __init__(self, whole: Classifier, label: int) -> None:
        super().__init__(whole.name, [f"not {whole.labels[label]}", whole.labels[label]])
        self.kind, self.has_gradients, self.max_tokens = whole.kind, whole.has_gradients, whole.max_tokens
        self.is_costly = whole.is_costly
        self._whole, self._label, self.network = whole, label, whole.network

    @property
    def identity(self) -> Identity:
        whole = self._whole.identity
        return whole._replace(key=f"{whole.key} {self._label}")

    def announce(self, count: int) -> None:
        self._whole.announce(count)

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        on = self._whole.opinions(inputs)[:, self._label]
        return np.stack([1 - on, on], axis=1)

    def unread(self, source: Input) -> list[Span]:
        return self._whole.unread(source)

    def embed(self, source: Input) -> Embedded:
        whole = self._whole.embed(source)

        def two_sided(log_odds: torch.Tensor) -> torch.Tensor:
            return torch.stack([-log_odds[:, self._label], log_odds[:, self._label]], dim=1)

        def states(embeddings: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
            log_odds, hidden = whole.states(embeddings)
            return two_sided(log_odds), hidden

        return replace(whole, log_odds=lambda embeddings: two_sided(whole.log_odds(embeddings)), states=states)


def renamed(name: str, own: Sequence[str], given: Sequence[str] | None) -> Sequence[str]:
    """The model's own names, in any order or letter case, only respell them."""
    if not given:
        return own
    if len(given) != len(own):
        raise ExplainerError(f"{name} has {len(own)} labels ({', '.join(own)}), but --labels names {len(given)}.")
    keys, spellings = [name_key(label) for label in own], {name_key(label): label for label in given}
    if spellings.keys() == set(keys):
        return [spellings[key] for key in keys]
    if moved := [label for label, key in zip(given, keys, strict=True) if name_key(label) in set(keys) - {key}]:
        raise ExplainerError(f"--labels puts “{moved[0]}” in another place than {name} has it: {', '.join(own)}.")
    return given


def safe_log(probabilities: np.ndarray) -> np.ndarray:
    """Exact down to 1e-40. Below that it falls ever more slowly, so that a zero does not dwarf every other score."""
    logs = np.log(np.maximum(probabilities, np.finfo(float).tiny))
    return np.maximum(logs, _EXACT_DOWN_TO) - np.log1p(np.maximum(_EXACT_DOWN_TO - logs, 0))
