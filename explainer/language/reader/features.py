"""What the network is told of a turn and its conversation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from pydantic import BaseModel

from explainer.engine.operation import OPERATIONS
from explainer.language.quotes import FILE
from explainer.language.reader.network import Inputs
from explainer.language.reader.notation import UNKNOWN, Move, constant
from explainer.language.reader.situation import Situation
from explainer.language.reader.spans import Spans, is_number
from explainer.language.scan import COLUMN, ID, LABEL, MODEL, QUOTE, Scan, Token

# Of prompts/phrases.yaml. Changing this list needs a new training.
_PHRASES = (
    *("at_least", "at_most", "above", "below", "not", "excepting", "wrong", "right", "gold", "predicted"),
    *("confidence", "contain", "length_unit", "row_noun", "row_nouns", "those", "all", "grouped_by"),
)
FLAGS = 14 + len(_PHRASES)
VALUE_FLAGS = 2
"""The first flags say that a word opens a column's value, and that it is part of one."""
_STAND_INS = {QUOTE: '"', ID: "42", MODEL: "v2"}
_SMALL_NUMBER = 5


@dataclass(frozen=True)
class Features:
    spoken: list[str]
    """For the sentence embedder."""
    words: list[str]
    flags: list[list[bool]]
    facts: list[str]


def features(spans: Spans, situation: Situation) -> Features:
    tokens, selection = spans.tokens, situation.selection
    held = {one.column for one in selection.conditions} if selection else set()
    starts = {span[0] for span in spans.values}
    owners = {at: found for (start, end), found in spans.values.items() for at in range(start, end + 1)}
    phrases = [
        {token for found in Scan(spans.question, tokens).take(f"<{name}>") for token in found.tokens}
        for name in _PHRASES
    ]
    flags = [
        [
            at in starts,
            at in owners,
            any(column in held for column, _ in owners.get(at, [])),
            token.word == LABEL,
            token.word == COLUMN,
            token.word == COLUMN and token.value in spans.numeric_columns,
            token.word == ID,
            spans.exactly("model", (at, at)) is not None,
            token.word == QUOTE,
            token.word == QUOTE and len((token.value or "").split()) > 2,
            token.word == QUOTE and bool(FILE.fullmatch(token.value or "")),
            spans.exactly("number", (at, at)) is not None,
            is_number(token.word) and token.word.isdecimal() and int(token.word) in spans.workspace.data.dataset,
            at > 0 and tokens[at - 1].end == token.start,
            *(token in phrase for phrase in phrases),
        ]
        for at, token in enumerate(tokens)
    ]
    return Features(list(map(_spoken, tokens)), list(map(_word, tokens)), flags, list(_facts(situation)))


def _spoken(token: Token) -> str:
    return (
        str(token.value).replace("_", " ") if token.word in (LABEL, COLUMN) else _STAND_INS.get(token.word, token.word)
    )


def _word(token: Token) -> str:
    if not is_number(token.word) or (token.word.isdecimal() and float(token.word) <= _SMALL_NUMBER):
        return token.word
    return "§whole" if token.word.isdecimal() else "§fraction"


def _facts(situation: Situation) -> Iterator[str]:
    if last := situation.last:
        yield f"did {last.operation}"
        yield f"did something about {OPERATIONS[last.operation].scope}"
        yield f"did it to {'one' if last.is_about_one_text else 'many'}"
        for name, value in last.args.items():
            yield from (f"had {name}", f"had {constant(name, value)}")
    if situation.focus:
        yield "has a text in hand"
    for one in situation.selection.conditions if situation.selection else ():
        yield from ("has rows in hand", f"has {one.subject}", f"has {'not ' * one.negated}{one.subject} {one.test}")


class Alphabet(BaseModel):
    """What the network was trained to know."""

    embedder: str
    vector_width: int
    words: dict[str, int]
    """0 is any other word."""
    facts: dict[str, int]
    symbols: dict[str, int]

    def inputs(self, batch: Sequence[Features], vectors: torch.Tensor) -> Inputs:
        context = torch.zeros(len(batch), len(self.facts))
        for row, one in zip(context, batch, strict=True):
            row[[self.facts[fact] for fact in one.facts if fact in self.facts]] = 1
        words = torch.tensor([[self.words.get(word, 0) for word in one.words] for one in batch])
        return Inputs(vectors.float(), words, torch.tensor([one.flags for one in batch]).float(), context)

    def numbered(self, moves: Sequence[Move]) -> list[int] | None:
        """None for a reading that the network has no symbols for, as of an operation that is newer than it."""
        known: list[Move] = []
        for move in moves:
            is_rare_value = isinstance(move, str) and "=" in move and move not in self.symbols
            known += [UNKNOWN, str(move).partition("=")[0]] if is_rare_value else [move]
        if any(isinstance(move, str) and move not in self.symbols for move in known):
            return None
        return [self.symbols[move] if isinstance(move, str) else len(self.symbols) + move for move in known]

    def moves(self, numbers: Sequence[int]) -> list[Move]:
        names = list(self.symbols)
        return [names[number] if number < len(names) else number - len(names) for number in numbers]
