"""The trained network at work on one turn."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import torch
from safetensors import safe_open
from safetensors.torch import load_file

from explainer.core.resources import ASSETS
from explainer.language.reader.features import FLAGS, Alphabet, features
from explainer.language.reader.network import Network
from explainer.language.reader.notation import Move, written
from explainer.language.reader.situation import Situation
from explainer.language.reader.spans import Spans
from explainer.language.request import Request
from explainer.models.helpers.embedder import embedder

WEIGHTS = ASSETS / "reader.safetensors"
_BEAM = 6


def untrained(alphabet: Alphabet) -> Network:
    return Network(alphabet.vector_width, len(alphabet.words), FLAGS, len(alphabet.facts), len(alphabet.symbols))


@cache
def trained() -> tuple[Network, Alphabet]:
    with safe_open(WEIGHTS, "pt") as stored:
        alphabet = Alphabet.model_validate_json(stored.metadata()["alphabet"])
    network = untrained(alphabet)
    network.load_state_dict(load_file(WEIGHTS))
    return network.eval().requires_grad_(False), alphabet


class Reader:
    """Chances are log-probabilities."""

    def __init__(self, spans: Spans, situation: Situation) -> None:
        self.spans, self.situation = spans, situation
        self.as_taught = replace(situation, picked=None)
        """Its lessons never ran, so no answer in them picked out rows."""
        self._network, self._alphabet = trained()
        own = features(spans, situation)
        vectors = embedder(self._alphabet.embedder).word_vectors([own.spoken])
        self._encoded = self._network.encode(self._alphabet.inputs([own], vectors))

    def likeliest(self) -> list[tuple[list[Move], float]]:
        found = self._network.search(*self._encoded, _BEAM)
        return [(self._alphabet.moves(numbers), chance) for numbers, chance in found]

    def weigh(self, requests: Sequence[Request]) -> tuple[list[Move], float | None]:
        """Someone else's reading. It has no chance when the network has never seen its like."""
        moves = written(requests, self.spans, self.as_taught)
        if (numbers := self._alphabet.numbered(moves)) is None:
            return moves, None
        wanted = torch.tensor([numbers])
        return moves, float(self._network.forced(*self._encoded, wanted).gather(2, wanted[..., None]).sum())
