"""Rebuild assets/reader.safetensors from the written turns."""

import argparse
import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor

from explainer.engine.operation import OPERATIONS
from explainer.language.mentions import Spelling, Word, words_of
from explainer.language.network import (
    END,
    INSIDE,
    MOST_STEPS,
    REPEAT,
    UNTRAINED,
    WORD_HEADS,
    Network,
    Vocabulary,
)
from explainer.language.parse import ACTS, KEPT, Parse
from explainer.language.reader import WEIGHTS
from explainer.models.runtime import low_rank
from training import fitting
from training.reader.lessons import Lesson, Variety, lessons_of
from training.reader.notation import PARTIAL, Block, blocks

TURNS = Path(__file__).parent / "turns"
ENCODER = "sentence-transformers/all-mpnet-base-v2"
_BATCH, _RANK, _RATE = 32, 32, 6e-4
_PLENTIFUL = {"tasks-a": 0.5, "tasks-b": 0.5, "tasks-benchmark": 0.5, "templates": 0.4, "operations": 0.5}
"""The share of these files that an epoch draws. They are all in much the same voice."""
_SMOOTHING, _AS_UNTRAINED, _DECOYS, _UNMARKED = 0.03, 0.04, 0.025, 0.05
_DECOY_KINDS = ("label", "value", "column", "part of a label", "part of a label", "part of a column", "part of a value")
_OFTEN = 3

Read = tuple[Lesson, list[Word]]


def vocabulary_of(lessons: Sequence[Lesson], encoder: str) -> Vocabulary:
    parses = [parse for lesson in lessons for parse in lesson.parses]
    chosen = sorted({pair for parse in parses for pair in parse.choices.items() if pair[0] != PARTIAL})
    facts = Counter(fact for lesson in lessons for own in lesson.recent.facts for fact in own)
    requests = [lesson.said.lower() for lesson in lessons if lesson.parses[0].about != "turn"]
    words = Counter(word for said in requests for word in re.findall(r"[a-z]{3,}", said))
    return Vocabulary(
        encoder=encoder,
        operations=[END, REPEAT, UNTRAINED, *ACTS, *sorted({parse.operation for parse in parses} - set(ACTS))],
        arguments=sorted({name for own in OPERATIONS.all.values() for name in own.arguments.model_fields}),
        about=sorted({parse.about for parse in parses}),
        choices={name: list(dict.fromkeys(["", KEPT, *(v for n, v in chosen if n == name)])) for name, _ in chosen},
        roles=["", *sorted({one.role for parse in parses for one in parse.pointed})],
        facts=sorted(fact for fact, count in facts.items() if count >= _OFTEN),
        words=[word for word, count in words.most_common() if count >= _OFTEN],
    )


def batches(lessons: list[Lesson], spelling: Spelling, chance: random.Random) -> list[list[Read]]:
    varied = map(Variety(lessons, chance), lessons)
    read = [(lesson, _blurred(words_of(lesson.said, lesson.names, spelling), chance)) for lesson in varied]
    return fitting.of_like_length([pair for pair in read if pair[1]], lambda pair: len(pair[1]), _BATCH, chance)


def _blurred(words: list[Word], chance: random.Random) -> list[Word]:
    """Any word may be a name in someone's data, as "mixed" is in "which get mixed up?", so that settles nothing."""
    for word in words:
        if chance.random() < _UNMARKED:
            word.kinds -= set(_DECOY_KINDS)
        elif chance.random() < _DECOYS and len(word.shown) > 2:
            word.kinds.add(chance.choice(_DECOY_KINDS))
    return words


def loss_of(network: Network, batch: list[Read], chance: random.Random) -> Tensor:
    vocabulary, lessons = network.vocabulary, [lesson for lesson, _ in batch]
    encoded = network.encode([words for _, words in batch], [lesson.recent for lesson in lessons])
    first = network.first_operation(encoded)
    right = [{one.parses[0].operation, *[REPEAT] * _repeats(one)} for one in lessons]
    loss = _missed(first, vocabulary.operations, right).sum()
    loss = (1 - _SMOOTHING) * loss - _SMOOTHING * first[:, len([END, REPEAT, UNTRAINED]) :].mean(-1).sum()
    places = [(row, at) for row, one in enumerate(lessons) for at in range(min(len(one.parses), MOST_STEPS))]
    parses = [lessons[row].parses[at] for row, at in places]
    told = [UNTRAINED if chance.random() < _AS_UNTRAINED else parse.operation for parse in parses]
    heads = network.step(encoded[[row for row, _ in places]], told, [lessons[row].parses[:at] for row, at in places])
    following = [{[*(p.operation for p in lessons[row].parses), END][at + 1]} for row, at in places]
    parts = _missed(heads["about"], vocabulary.about, [{parse.about} for parse in parses])
    for name, values in vocabulary.choices.items():
        right = [_right_choices(name, parse, lessons[row]) for parse, (row, _) in zip(parses, places, strict=True)]
        parts += _missed(heads[f"choice {name}"], values, right)
    wanted = [_word_targets(parse, batch[row][1], vocabulary) for parse, (row, _) in zip(parses, places, strict=True)]
    for name in ("role", *WORD_HEADS):
        targets = torch.nn.utils.rnn.pad_sequence([torch.tensor(own[name]) for own in wanted], True, -100)
        parts += torch.nn.functional.nll_loss(heads[name].transpose(1, 2), targets, reduction="none").sum(-1)
    is_whole = torch.tensor([PARTIAL not in parse.choices for parse in parses])
    return (loss + parts[is_whole].sum() + _missed(heads["next"], vocabulary.operations, following).sum()) / len(batch)


def _repeats(lesson: Lesson) -> bool:
    return lesson.parses[0].operation == lesson.recent.operation and not lesson.stands_alone


def _missed(scores: Tensor, classes: list[str], right: list[set[str]]) -> Tensor:
    """Where several classes come to the same, any of them will do."""
    is_wrong = torch.tensor([[name not in own for name in classes] for own in right])
    return -scores.masked_fill(is_wrong, -1e4).logsumexp(-1)


def _right_choices(name: str, parse: Parse, lesson: Lesson) -> set[str]:
    value, last = parse.choices.get(name, ""), lesson.recent.args.get(name)
    if name == "model" and last is not None and value in ("", KEPT) and parse.about not in ("", "all", "turn"):
        return {"", KEPT}
    return {value, KEPT} if value and value == last and not lesson.stands_alone else {value}


def _word_targets(parse: Parse, words: list[Word], vocabulary: Vocabulary) -> dict[str, list[int]]:
    targets = {"role": [0] * len(words)} | {name: [-100] * len(words) for name in WORD_HEADS}
    for one in parse.pointed:
        own = [at for at, word in enumerate(words) if word.start < one.end and one.start < word.end]
        # Writers differ on whether a text takes its full stop.
        own = own[:-1] if len(own) > 1 and words[own[-1]].shown in ".!?" else own
        for at in own:
            targets["role"][at] = vocabulary.roles.index(one.role)
            for name, value in (
                ("link", one.link if at == own[0] else INSIDE),
                ("test", one.test),
                ("sense", one.sense),
            ):
                targets[name][at] = WORD_HEADS[name].index(value)
    return targets


def all_lessons(written: dict[str, list[Block]], chance: random.Random, shares: dict[str, float]) -> list[Lesson]:
    found = ((name, lesson) for name, own in written.items() for block in own for lesson in lessons_of(block, chance))
    return [lesson for name, lesson in found if chance.random() < shares.get(name, 1)]


def adaptable(network: Network) -> Network:
    fitting.add_adapters(network.encoder, _RANK)
    for layer in network.encoder.modules():
        if isinstance(layer, torch.nn.LayerNorm):
            layer.requires_grad_(True)
    network.train().encoder.eval()
    return network


def take_over(network: Network, weights: Path) -> None:
    """What earlier weights know of each class and fact moves to its place in the new vocabulary."""
    before = Network(Vocabulary.model_validate_json(low_rank.notes_of(weights)["vocabulary"])).places
    own, stored = network.state_dict(), load_file(weights)
    for name, weight in stored.items():
        layer, _, part = name.rpartition(".")
        axis, names = network.places.get(layer, (0, []))
        if not names or (axis and part == "bias"):
            own[name].copy_(weight)
            continue
        known = {one: at for at, one in enumerate(before[layer][1])}
        for at, one in enumerate(names):
            if one in known:
                own[name].select(axis, at).copy_(weight.select(axis, known[one]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--turns", type=Path, default=TURNS)
    parser.add_argument("--encoder", default=ENCODER)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--go-on", action="store_true", help="start from the shipped weights")
    args = parser.parse_args()
    torch.manual_seed(0)
    written = {path.stem: list(blocks(path)) for path in sorted(args.turns.glob("*.txt"))}
    network = adaptable(Network(vocabulary_of(all_lessons(written, random.Random(0), {}), args.encoder)))
    spelling = Spelling({*network.tokenizer.get_vocab(), *network.vocabulary.words}, network.vocabulary.words)
    dice = random.Random(0)
    if args.go_on:
        take_over(network, WEIGHTS)
    fitting.fit(
        network,
        lambda chance: batches(all_lessons(written, chance, _PLENTIFUL), spelling, chance),
        lambda batch: loss_of(network, batch, dice),
        args.epochs,
        _RATE / 4 if args.go_on else _RATE,
        args.out,
    )
    network.save(args.out)


if __name__ == "__main__":
    main()
