"""The local reader: the network's likeliest parses of each request in a turn."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import torch
from torch import Tensor

from explainer.core.resources import ASSETS
from explainer.core.settings import Settings
from explainer.engine.operation import OPERATIONS, choices
from explainer.language.mentions import Spelling, Word, words_of
from explainer.language.names import Names, stems
from explainer.language.network import END, INSIDE, MOST_STEPS, REPEAT, UNTRAINED, WORD_HEADS, Encoded, Network
from explainer.language.parse import ACTS, CONDITIONS, KEPT, ROW_CHOICES, Parse, Pointed, Recent
from explainer.methods.counterfactuals.polyjuice.blanks import BLANK
from explainer.models.helpers.embedder import embedder
from explainer.models.runtime import hub

WEIGHTS = ASSETS / "reader.safetensors"
_OPERATIONS_WEIGHED, _NEGLIGIBLE = 3, 0.01
_LIKE_AN_EXAMPLE = 0.6
_MOST_VARIANTS, _COMMON_WORDS = 200, 800
_NAMING = ("gold", "predicted", "target", "against", "labels", "merge", "column", "by", "concept", "term")
_WHOLE_NAMES = {"label", "column", "value", "quotation"}

Heads = dict[str, Tensor]


class Reader:
    def __init__(self, network: Network) -> None:
        self._network, self._vocabulary = network, network.vocabulary
        self._spelling = Spelling({*network.tokenizer.get_vocab(), *self._vocabulary.words}, self._vocabulary.words)

    def words(self, turn: str, names: Names) -> list[Word]:
        return words_of(turn, names, self._spelling)

    def is_uncommon(self, word: str) -> bool:
        """Whether people seldom use it just to ask."""
        return word.isalpha() and len(word) > 3 and word not in self._vocabulary.words[:_COMMON_WORDS]

    @torch.inference_mode()
    def parses(self, turn: str, words: list[Word], recent: Recent) -> list[list[Parse]]:
        """For each request in the turn, its parses, the likeliest first."""
        encoded, steps = self._network.encode([words], [recent]), list[list[Parse]]()
        chances = self._named(self._network.first_operation(encoded)[0], recent.operation)
        if BLANK in turn:
            # Nobody wants that mark itself in a text of their own editing.
            chances["perturb"] += chances.pop("what_if")
        if found := self._untrained(turn):
            chances = {name: chance * (1 - found[1]) for name, chance in chances.items()} | {found[0]: found[1]}
        while len(steps) < MOST_STEPS:
            likeliest = sorted(chances, key=lambda name: -chances[name])[:_OPERATIONS_WEIGHED]
            if likeliest[0] == END and steps:
                break
            names = [name for name in likeliest if name != END and chances[name] > _NEGLIGIBLE]
            parses, following = self._step(encoded, {name: chances[name] for name in names}, steps, recent)
            # Nobody asks for the same thing twice in one turn.
            done = [replace(own[0], chance=1) for own in steps]
            if not (parses := [parse for parse in parses if replace(parse, chance=1) not in done]):
                break
            steps.append(parses)
            chances = self._named(following, names[0])
        return steps

    def _named(self, scores: Tensor, last: str) -> dict[str, float]:
        chances = dict(zip(self._vocabulary.operations, scores.exp().tolist(), strict=True))
        chances[last] = chances.get(last, 0) + chances.pop(REPEAT)
        return {name: chance for name, chance in chances.items() if name in (*OPERATIONS.all, *ACTS, END)}

    def _step(
        self, encoded: Encoded, chances: dict[str, float], before: list[list[Parse]], recent: Recent
    ) -> tuple[list[Parse], Tensor]:
        earlier = [[parses[0] for parses in before]] * len(chances)
        heads, parses = self._network.step(encoded[[0] * len(chances)], list(chances), earlier), list[Parse]()
        for row, (operation, chance) in enumerate(chances.items()):
            own = {name: scores[row].exp() for name, scores in heads.items()}
            variants = list(self._variants(operation, own, encoded.words[0], recent))
            total = sum(one.chance for one in variants)
            parses += [replace(one, chance=chance * one.chance / total) for one in variants]
        return parses, heads["next"][0]

    def _variants(self, operation: str, heads: Heads, words: Sequence[Word], recent: Recent) -> Iterator[Parse]:
        """The best parse, and then those that differ from it in one decision, each with its odds against the best."""
        vocabulary = self._vocabulary
        ranked = {
            name: _ranked(values, heads[f"choice {name}"], _allowed_values(operation, name, values, recent))
            for name, values in vocabulary.choices.items()
            if _takes(operation, name)
        }
        chosen = {name: own[0][0] for name, own in ranked.items() if own[0][0]}
        about = _ranked(vocabulary.about, heads["about"], vocabulary.about)
        is_allowed = torch.tensor([not role or _takes(operation, role) for role in vocabulary.roles])
        chances, roles = (heads["role"] * is_allowed).topk(2)
        best = Parse(operation, about[0][0], chosen, self._pointed(roles[:, 0].tolist(), heads, words))
        yield (best := self._with_untrained_arguments(best, words))
        others = [replace(best, about=about[1][0], chance=about[1][1])]
        for name, ((_, _), (value, odds), *_) in ((name, own) for name, own in ranked.items() if len(own) > 1):
            changed = {key: own for key, own in (dict(best.choices) | {name: value}).items() if own}
            others.append(replace(best, choices=changed, chance=odds))
        closest, at = (chances[:, 1] / chances[:, 0]).max(0)
        roles[at, 0] = roles[at, 1]
        others.append(replace(best, pointed=self._pointed(roles[:, 0].tolist(), heads, words), chance=float(closest)))
        yield from (one for one in others if one.chance > _NEGLIGIBLE)

    def _pointed(self, roles: list[int], heads: Heads, words: Sequence[Word]) -> tuple[Pointed, ...]:
        best, found = {name: heads[name].argmax(-1).tolist() for name in WORD_HEADS}, list[Pointed]()
        for at, word in enumerate(words):
            if not (role := self._vocabulary.roles[roles[at]]):
                continue
            link, test, sense = (WORD_HEADS[name][best[name][at]] for name in ("link", "test", "sense"))
            # Two words side by side are one name, unless each is a name of its own.
            is_beside = at > 0 and roles[at - 1] == roles[at] and link == "and" and role in _NAMING
            is_beside = is_beside and not (word.kinds & _WHOLE_NAMES and words[at - 1].kinds & _WHOLE_NAMES)
            if (link == INSIDE or is_beside) and found and found[-1].role == role:
                found[-1] = replace(found[-1], end=word.end)
            else:
                found.append(Pointed(role, word.start, word.end, test, "and" if link == INSIDE else link, sense))
        return tuple(found)

    def _with_untrained_arguments(self, parse: Parse, words: Sequence[Word]) -> Parse:
        """What is newer than the weights is read by its name: a choice or a method by its own, a number after it."""
        fields = OPERATIONS[parse.operation].arguments.model_fields if parse.operation in OPERATIONS.all else {}
        said, chosen, pointed = [stems(word.shown) for word in words], dict(parse.choices), list(parse.pointed)
        for name in fields.keys() - set(self._vocabulary.arguments):
            chosen.update((name, own) for own in choices(fields[name].annotation) if stems(own) in said)
            if stems(name) in said and fields[name].annotation is bool:
                chosen[name] = "true"
            elif stems(name) in said:
                numbers = [word for word in words[said.index(stems(name)) :][:3] if word.number is not None]
                pointed = [one for one in pointed if not numbers or one.start != numbers[0].start]
                pointed += [Pointed(name, word.start, word.end) for word in numbers[:1]]
        if "method" in fields and all(one.role != "method" for one in pointed):
            named = [word for word in words if "method" in word.kinds and self.is_uncommon(word.shown.lower())]
            free = [word for word in named if not any(one.start <= word.start < one.end for one in pointed)]
            pointed += [Pointed("method", word.start, word.end) for word in free[:1]]
        return replace(parse, choices=chosen, pointed=tuple(pointed))

    def _untrained(self, turn: str) -> tuple[str, float] | None:
        """An operation newer than the weights is meant when the turn is most like one of its examples."""
        if OPERATIONS.all.keys() <= set(self._vocabulary.operations) - {UNTRAINED}:
            return None
        operations, vectors = self._examples
        likeness = vectors @ torch.from_numpy(embedder(Settings().embedder)([turn[:500]])[0])
        name, best = operations[int(likeness.argmax())], float(likeness.max())
        return (
            (name, math.sqrt(min(best, 1)))
            if name not in self._vocabulary.operations and best > _LIKE_AN_EXAMPLE
            else None
        )

    @cached_property
    def _examples(self) -> tuple[list[str], Tensor]:
        pairs = [
            (name, text) for name, own in OPERATIONS.all.items() for line in own.examples for text in _expanded(line)
        ]
        return [name for name, _ in pairs], torch.from_numpy(embedder(Settings().embedder)([text for _, text in pairs]))


def reader(weights: Path = WEIGHTS) -> Reader:
    return hub.shared(("reader", weights), lambda: Reader(Network.load(weights)))


def _takes(operation: str, name: str) -> bool:
    """Whether the operation has a use for this role or choice."""
    if operation in ACTS:
        return (operation, name) == ("cannot", "what")
    declared = OPERATIONS[operation]
    if name in (*CONDITIONS, *ROW_CHOICES, "split"):
        return declared.scope != "none"
    return name in (*declared.arguments.model_fields, "model") or (
        name == "text" and declared.scope in ("text", "either")
    )


def _allowed_values(operation: str, name: str, values: list[str], recent: Recent) -> list[str]:
    field = OPERATIONS[operation].arguments.model_fields.get(name) if operation in OPERATIONS.all else None
    listed = (["true"] if field.annotation is bool else choices(field.annotation)) if field else []
    can_keep = name in recent.args or recent.aside == operation
    return [value for value in values if (can_keep if value == KEPT else not (value and listed) or value in listed)]


def _ranked(values: list[str], chances: Tensor, allowed: Sequence[str]) -> list[tuple[str, float]]:
    """Each with its odds against the first."""
    pairs = sorted(
        (pair for pair in zip(values, chances.tolist(), strict=True) if pair[0] in allowed), key=lambda p: -p[1]
    )
    return [(value, chance / max(pairs[0][1], 1e-30)) for value, chance in pairs]


def _expanded(example: str) -> Iterator[str]:
    """“{list|find} rows” is two examples."""
    parts = [part.split("|") if at % 2 else [part] for at, part in enumerate(re.split(r"\{([^{}]*)\}", example))]
    return (" ".join("".join(one).split()) for one in itertools.islice(itertools.product(*parts), _MOST_VARIANTS))
