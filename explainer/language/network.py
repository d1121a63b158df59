"""The reader's network: a pretrained encoder, fine-tuned, under heads that name operations and point at words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
import transformers
from pydantic import BaseModel
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from explainer.language.mentions import KINDS, Word
from explainer.language.parse import Parse, Recent
from explainer.models.runtime import hub, low_rank

END, REPEAT, UNTRAINED = "end", "repeat", "untrained"
"""Classes beside the operations: no further request, the last operation again, and one newer than the weights."""
INSIDE = "inside"
WORD_HEADS = {
    "link": (INSIDE, "and", "also", "or"),
    "test": ("is", "between", ">", ">=", "<", "<="),
    "sense": ("plain", "negated", "whole"),
}
MOST_STEPS = 4
_STATE_TOKENS, _PIECES_A_WORD, _HEAD_WIDTH = 3, 5, 320


class Vocabulary(BaseModel):
    """What the weights were trained to read and write. In each list of classes, "" comes first and means none."""

    encoder: str
    operations: list[str]
    arguments: list[str]
    about: list[str]
    choices: dict[str, list[str]]
    roles: list[str]
    facts: list[str]
    words: list[str]


@dataclass(frozen=True)
class Encoded:
    """A batch of turns. The first places hold the opening token and the state, and each later one a word."""

    states: Tensor
    is_padding: Tensor
    words: Sequence[Sequence[Word]]

    def __getitem__(self, rows: list[int]) -> "Encoded":
        return Encoded(self.states[rows], self.is_padding[rows], [self.words[at] for at in rows])


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary

        def build(local: bool) -> tuple[Any, Any]:
            return (
                transformers.AutoModel.from_pretrained(vocabulary.encoder, local_files_only=local),
                transformers.AutoTokenizer.from_pretrained(vocabulary.encoder, local_files_only=local),
            )

        self.encoder, self.tokenizer = hub.load(vocabulary.encoder, build)
        self.encoder.pooler = None
        self.tokenizer.backend_tokenizer.no_padding()
        self.encoder.requires_grad_(False)
        wide, width, operations = self.encoder.config.hidden_size, _HEAD_WIDTH, len(vocabulary.operations)
        self.kinds = nn.Linear(len(KINDS), wide, bias=False)
        self.facts = nn.Linear(len(vocabulary.facts), wide, bias=False)
        self.narrow = nn.Linear(2 * wide, width)
        self.first = nn.Sequential(nn.Linear(2 * wide, wide), nn.GELU(), nn.Dropout(0.1), nn.Linear(wide, operations))
        self.request = nn.Linear(len(self._request_features), width)
        self.used = nn.Parameter(torch.zeros(width))
        layer = nn.TransformerEncoderLayer(width, 4, 2 * width, 0.05, "gelu", batch_first=True, norm_first=True)
        self.layers = nn.TransformerEncoder(layer, 2, nn.LayerNorm(width), enable_nested_tensor=False)
        sizes = {"next": operations, "about": len(vocabulary.about)}
        self._step_sizes = sizes | {f"choice {name}": len(values) for name, values in vocabulary.choices.items()}
        self._word_sizes = {"role": len(vocabulary.roles)} | {name: len(own) for name, own in WORD_HEADS.items()}
        self.step_heads = nn.Linear(width, sum(self._step_sizes.values()))
        self.word_heads = nn.Linear(width, sum(self._word_sizes.values()))
        for added in (self.kinds, self.facts):
            nn.init.normal_(added.weight, std=0.02)
        nn.init.normal_(self.request.weight, std=0.3)
        nn.init.normal_(self.used, std=0.3)

    @cached_property
    def _request_features(self) -> dict[str, int]:
        names = [f"{role} {name}" for role in ("is", "after") for name in self.vocabulary.operations]
        names += [f"after {name}={value}" for name, values in self.vocabulary.choices.items() for value in values]
        return {name: at for at, name in enumerate([*names, *(f"step {n}" for n in range(MOST_STEPS))])}

    @property
    def places(self) -> dict[str, tuple[int, list[str]]]:
        """For each layer whose size follows the vocabulary, that axis and what its places stand for."""
        own = self.vocabulary
        steps = {"next": own.operations, "about": own.about} | {f"choice {n}": v for n, v in own.choices.items()}
        words = {"role": own.roles, **WORD_HEADS}
        heads = {
            layer: (0, [f"{head} {value}" for head, values in parts.items() for value in values])
            for layer, parts in (("step_heads", steps), ("word_heads", words))
        }
        return heads | {
            "first.3": (0, own.operations),
            "facts": (1, own.facts),
            "request": (1, [*self._request_features]),
        }

    @cached_property
    def _fact_numbers(self) -> dict[str, int]:
        return {fact: at for at, fact in enumerate(self.vocabulary.facts)}

    def encode(self, turns: Sequence[Sequence[Word]], recents: Sequence[Recent]) -> Encoded:
        opening = [self.tokenizer.cls_token_id, *[self.tokenizer.mask_token_id] * _STATE_TOKENS]
        ids, kinds, firsts = [], [], []
        for words in turns:
            own, marks, places = list(opening), [[0.0] * len(KINDS)] * len(opening), list(range(len(opening)))
            for word in words:
                places.append(len(own))
                own += self._pieces_of(word.shown)
                marks += [[float(kind in word.kinds) for kind in KINDS]] * (len(own) - len(marks))
            ids.append(torch.tensor([*own, self.tokenizer.sep_token_id]))
            kinds.append(torch.tensor([*marks, marks[0]]))
            firsts.append(torch.tensor(places))
        tokens, places_of_words = pad_sequence(ids, True, -1), pad_sequence(firsts, True, -1)
        vectors = self.encoder.get_input_embeddings()(tokens.clamp(min=0)) + self.kinds(pad_sequence(kinds, True))
        facts = _one_hot([own for recent in recents for own in recent.facts], self._fact_numbers)
        vectors[:, 1 : len(opening)] += self.facts(facts).unflatten(0, (len(turns), _STATE_TOKENS))
        layers = self.encoder(
            inputs_embeds=vectors, attention_mask=tokens >= 0, output_hidden_states=True
        ).hidden_states
        # The last layer knows the meaning of the whole turn, and the middle one more of each word.
        states = nn.functional.layer_norm(torch.stack([layers[-1], layers[len(layers) // 2]], 2), vectors.shape[-1:])
        return Encoded(states[torch.arange(len(turns))[:, None], places_of_words], places_of_words < 0, turns)

    def _pieces_of(self, shown: str) -> list[int]:
        # The backend, since a call of the tokenizer itself rewrites settings that threads share.
        pieces = self.tokenizer.backend_tokenizer.encode(shown, add_special_tokens=False).ids
        return pieces[:_PIECES_A_WORD] or [self.tokenizer.unk_token_id]

    def first_operation(self, encoded: Encoded) -> Tensor:
        weights, states = (~encoded.is_padding).float()[..., None], encoded.states[:, :, 0]
        mean = (states * weights).sum(1) / weights.sum(1)
        return self.first(torch.cat([states[:, 0], mean], -1)).float().log_softmax(-1)

    def step(self, encoded: Encoded, operations: Sequence[str], before: Sequence[Sequence[Parse]]) -> dict[str, Tensor]:
        """Log-probabilities of the parts of one request in each turn, given its operation and those before it."""
        features, is_used = [], torch.zeros(encoded.is_padding.shape)
        for row, (operation, earlier) in enumerate(zip(operations, before, strict=True)):
            own = [f"is {operation if operation in self.vocabulary.operations else UNTRAINED}", f"step {len(earlier)}"]
            for parse in earlier:
                own += [f"after {parse.operation}", *(f"after {n}={value}" for n, value in parse.choices.items())]
                for at, word in enumerate(encoded.words[row], 1 + _STATE_TOKENS):
                    is_used[row, at] += any(one.start < word.end and word.start < one.end for one in parse.pointed)
            features.append(own)
        request = self.request(_one_hot(features, self._request_features))[:, None]
        states = self.narrow(encoded.states.flatten(2)) + request + is_used.clamp(max=1)[..., None] * self.used
        states = self.layers(states, src_key_padding_mask=encoded.is_padding)
        heads: dict[str, Tensor] = {}
        for sizes, scores in (
            (self._step_sizes, self.step_heads(states[:, 0])),
            (self._word_sizes, self.word_heads(states[:, 1 + _STATE_TOKENS :])),
        ):
            heads |= dict(zip(sizes, scores.float().split(list(sizes.values()), -1), strict=True))
        return {name: scores.log_softmax(-1) for name, scores in heads.items()}

    def save(self, path: Path) -> None:
        """The heads and the encoder's adapters. The encoder itself is downloaded."""
        low_rank.save(self, path, {"vocabulary": self.vocabulary.model_dump_json()})

    @classmethod
    def load(cls, path: Path) -> "Network":
        with torch.random.fork_rng([]):
            network = cls(Vocabulary.model_validate_json(low_rank.notes_of(path)["vocabulary"]))
        low_rank.merge(network, path)
        return network.eval().requires_grad_(False)


def _one_hot(rows: Sequence[Sequence[str]], numbers: dict[str, int]) -> Tensor:
    """What the weights never saw is left out."""
    found = [(row, numbers[name]) for row, names in enumerate(rows) for name in names if name in numbers]
    matrix = torch.zeros(len(rows), len(numbers))
    matrix[[row for row, _ in found], [column for _, column in found]] = 1
    return matrix
