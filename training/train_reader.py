"""Rebuild assets/reader.safetensors, the network that gives a second reading of each turn."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import torch
from examples import Example, all_examples
from safetensors.torch import save_file
from torch.nn.utils.rnn import pad_sequence

from explainer.core.settings import Settings
from explainer.language.reader.features import VALUE_FLAGS, Alphabet
from explainer.language.reader.network import Inputs, Network
from explainer.language.reader.notation import END, UNKNOWN
from explainer.language.reader.reader import WEIGHTS, untrained
from explainer.models.helpers.embedder import embedder

EPOCHS = 20
_BATCH, _RATE, _DECAY, _SMOOTHING = 64, 3e-3, 0.05, 0.02
_WORDS_HIDDEN, _DECOYS = 0.15, 0.02
_SEEN_OFTEN = 4

Lesson = tuple[Inputs, torch.Tensor]
"""Questions of one length, and their moves, padded with -1."""


def often_seen(names: Iterable[str], first: Sequence[str] = ()) -> dict[str, int]:
    often = sorted(name for name, count in Counter(names).items() if count >= _SEEN_OFTEN)
    return {name: number for number, name in enumerate(dict.fromkeys([*first, *often]))}


def alphabet_of(examples: Sequence[Example]) -> Alphabet:
    symbols = [move for one in examples for move in one.moves if isinstance(move, str)]
    return Alphabet(
        embedder=Settings().embedder,
        vector_width=embedder(Settings().embedder).word_vectors([["word"]]).shape[-1],
        words=often_seen((word for one in examples for word in one.features.words), [""]),
        facts=often_seen(fact for one in examples for fact in one.features.facts),
        symbols=often_seen(symbols, [END, UNKNOWN]),
    )


def lessons_of(examples: Sequence[Example], alphabet: Alphabet) -> list[Lesson]:
    by_length, lessons = defaultdict(list), []
    for one in examples:
        if numbers := alphabet.numbered(one.moves):
            by_length[len(one.features.words)].append((one.features, torch.tensor(numbers)))
    for pairs in by_length.values():
        batch, moves = zip(*pairs, strict=True)
        parts = [[one.spoken for one in batch[at : at + _BATCH]] for at in range(0, len(batch), _BATCH)]
        vectors = torch.cat([embedder(alphabet.embedder).word_vectors(part) for part in parts])
        lessons.append((alphabet.inputs(batch, vectors), pad_sequence(list(moves), batch_first=True, padding_value=-1)))
    return lessons


def with_decoys(flags: torch.Tensor, words: torch.Tensor) -> torch.Tensor:
    """A column's value may be any word, as "mixed" in "which get mixed up?", so being one must not settle it."""
    is_decoy = (torch.rand(words.shape) < _DECOYS) & (words > 0) & (flags.sum(-1) == 0)
    return torch.cat([flags[..., :VALUE_FLAGS] + is_decoy[..., None], flags[..., VALUE_FLAGS:]], -1)


def loss_on(network: Network, lesson: Lesson, chosen: torch.Tensor) -> torch.Tensor:
    inputs, moves = Inputs(*(part[chosen] for part in vars(lesson[0]).values())), lesson[1][chosen]
    words = inputs.words * (torch.rand(inputs.words.shape) > _WORDS_HIDDEN)
    inputs = replace(inputs, words=words, flags=with_decoys(inputs.flags, words))
    moves = moves[:, : int((moves >= 0).sum(1).max())]
    chances = network.forced(*network.encode(inputs), moves.clamp(min=0)).transpose(1, 2)
    loss = torch.nn.functional.cross_entropy(
        chances, moves, ignore_index=-1, reduction="sum", label_smoothing=_SMOOTHING
    )
    return loss / _BATCH


def batches_of(lessons: Sequence[Lesson]) -> list[tuple[Lesson, torch.Tensor]]:
    """Readings of like length go together, since padding costs as much as moves do."""
    batches = []
    for lesson in lessons:
        lengths = (lesson[1] >= 0).sum(1)
        batches += [(lesson, chosen) for chosen in (lengths + 8 * torch.rand(len(lengths))).argsort().split(_BATCH)]
    return random.sample(batches, len(batches))


def trained(lessons: Sequence[Lesson], alphabet: Alphabet) -> Network:
    torch.manual_seed(0)
    random.seed(0)
    network = untrained(alphabet)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=_DECAY, fused=True)
    steps = EPOCHS * len(batches_of(lessons))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, steps, pct_start=0.1, cycle_momentum=False)
    for epoch in range(1, EPOCHS + 1):
        losses = []
        for lesson, chosen in batches_of(lessons):
            optimizer.zero_grad()
            (loss := loss_on(network, lesson, chosen)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        print(f"Epoch {epoch}: loss {sum(losses) / len(losses):.3f}", flush=True)
    return network


def save(network: Network, alphabet: Alphabet) -> None:
    weights = {name: weight.half() for name, weight in network.state_dict().items()}
    save_file(weights, WEIGHTS, metadata={"alphabet": alphabet.model_dump_json()})


if __name__ == "__main__":
    turns = all_examples()
    known = alphabet_of(turns)
    save(trained(lessons_of(turns, known), known), known)
