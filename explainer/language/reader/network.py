"""The network: an LSTM over the question's words, and another that writes moves and can point at those words."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

_WIDTH, _WORD_WIDTH, _HEADS = 224, 64, 4
_DROPOUT = 0.25
_LONGEST_READING = 48
# In nats behind the best finished reading.
_HOPELESS = 7.0


@dataclass(frozen=True)
class Inputs:
    """A batch of questions of one length."""

    vectors: Tensor
    """From the sentence embedder, for each word."""
    words: Tensor
    flags: Tensor
    context: Tensor
    """Which of the known facts about the conversation hold."""


class Network(nn.Module):
    """A move is a number: first the symbols, with "end" as 0, and after them the places in the question."""

    def __init__(self, vector_width: int, words: int, flags: int, facts: int, symbols: int) -> None:
        super().__init__()
        self.symbols = symbols
        self.from_vector = nn.Linear(vector_width, _WIDTH - _WORD_WIDTH)
        self.from_word = nn.Embedding(words, _WORD_WIDTH)
        self.from_flags = nn.Linear(flags, _WIDTH, bias=False)
        self.from_context = nn.Linear(facts, _WIDTH)
        self.encoder = nn.LSTM(_WIDTH, _WIDTH // 2, 2, batch_first=True, bidirectional=True, dropout=_DROPOUT)
        self.from_symbol = nn.Embedding(symbols, _WIDTH)
        self.from_place = nn.Linear(_WIDTH, _WIDTH)
        self.start = nn.Linear(2 * _WIDTH, _WIDTH)
        self.decoder = nn.LSTM(_WIDTH, _WIDTH, batch_first=True)
        self.query = nn.Linear(_WIDTH, _WIDTH)
        self.mix = nn.Linear(3 * _WIDTH, _WIDTH)
        self.to_symbol, self.to_place = nn.Linear(_WIDTH, symbols), nn.Linear(_WIDTH, _WIDTH)
        self.when_taken = nn.Linear(_WIDTH, _HEADS + 1)
        self.norm, self.drop = nn.LayerNorm(_WIDTH), nn.Dropout(_DROPOUT)
        for table in (self.from_word, self.from_symbol):
            nn.init.normal_(table.weight, std=0.3)

    def encode(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """A state for each word, and a summary of the turn in its conversation."""
        context = self.from_context(inputs.context)
        words = torch.cat([self.from_vector(inputs.vectors), self.from_word(inputs.words)], -1)
        words = self.drop(words) + self.from_flags(inputs.flags)
        states = self.norm(self.encoder(words + context[:, None])[0] + words)
        return states, torch.tanh(self.start(torch.cat([self.drop(states.amax(1)), context], -1))) + context

    def decode(
        self, states: Tensor, summary: Tensor, so_far: Tensor, memory: tuple[Tensor, Tensor] | None = None
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """The log-probabilities of the move after each of `so_far`, or with `memory` only after the last."""
        taken = (so_far[..., None] == self.symbols + torch.arange(states.shape[1])).cummax(1).values.float()
        previous, taken = (so_far, taken) if memory is None else (so_far[:, -1:], taken[:, -1:])
        places = (previous - self.symbols).clamp(min=0)[..., None].expand(-1, -1, _WIDTH)
        pointed, named = self.from_place(states.gather(1, places)), self.from_symbol(previous % self.symbols)
        moves = self.drop(torch.where((previous >= self.symbols)[..., None], pointed, named))
        decoded, memory = self.decoder(moves + summary[:, None], memory)
        query, keys = (part.unflatten(-1, (_HEADS, -1)).transpose(1, 2) for part in (self.query(decoded), states))
        # A word that has been pointed at is weighed differently, so that none is used twice or left out.
        shifts = self.when_taken(decoded).transpose(1, 2)[..., None] * taken[:, None]
        attention = (query @ keys.transpose(2, 3) / keys.shape[-1] ** 0.5 + shifts[:, 1:]).softmax(-1)
        seen = (attention @ keys).transpose(1, 2).flatten(2)
        mixed = self.mix(self.drop(torch.cat([decoded, seen, summary[:, None].expand_as(seen)], -1)))
        mixed = nn.functional.gelu(mixed) + decoded
        pointing = self.to_place(mixed) @ states.transpose(1, 2) / _WIDTH**0.5 + shifts[:, 0]
        return torch.cat([self.to_symbol(mixed), pointing], -1).log_softmax(-1), memory

    def forced(self, states: Tensor, summary: Tensor, moves: Tensor) -> Tensor:
        """The log-probabilities at each step, when `moves` are the ones made. The first follows an "end"."""
        return self.decode(states, summary, nn.functional.pad(moves[:, :-1], (1, 0)))[0]

    def search(self, states: Tensor, summary: Tensor, width: int) -> list[tuple[list[int], float]]:
        """The likeliest readings of one question, by beam search, each with its log-probability."""
        beams, scores, memory = torch.zeros(1, 1, dtype=torch.long), torch.zeros(1), None
        finished: list[tuple[list[int], float]] = []
        for _ in range(_LONGEST_READING):
            size = len(beams)
            chances, memory = self.decode(states.expand(size, -1, -1), summary.expand(size, -1), beams, memory)
            chances = scores[:, None] + chances[:, 0]
            finished += zip([[*beam[1:], 0] for beam in beams.tolist()], chances[:, 0].tolist(), strict=True)
            scores, best = chances[:, 1:].flatten().topk(width)
            alive = scores > max(score for _, score in finished) - _HOPELESS
            if not alive.any():
                break
            parents, moves = best[alive] // (chances.shape[1] - 1), best[alive] % (chances.shape[1] - 1) + 1
            beams, scores = torch.cat([beams[parents], moves[:, None]], 1), scores[alive]
            memory = memory[0][:, parents], memory[1][:, parents]
        return sorted(finished, key=lambda pair: -pair[1])[: 2 * width]
