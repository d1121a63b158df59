"""What a stretch of a question stands for: a label, a column or its value, a number, an id, or just its words."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal

import numpy as np
import regex

from explainer.core.text import name_key
from explainer.engine.workspace import Workspace
from explainer.language.scan import COLUMN, ID, LABEL, MODEL, QUOTE, Token, literal
from explainer.language.spellings import few_values, is_content, value_named
from explainer.models.helpers.embedder import embedder

Kind = Literal["label", "column", "value", "number", "share", "id", "model", "words"]
Span = tuple[int, int]
"""Its first token and its last."""
NAMES: tuple[Kind, ...] = ("label", "column", "value")
_NUMBER = regex.compile(r"\d*\.?\d+")
_SPELLED = {"half": 0.5, "one": 1.0}
_LONGEST_NAME = 4
_ALIKE, _CLEAR_LEAD = 0.5, 0.08


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word)) and word.isascii()


def _amount(word: str) -> float | None:
    """As in "12", "20k", "48h" or "half"."""
    found = regex.fullmatch(r"([0-9]*\.?[0-9]+)(\p{L}{0,3})", word)
    return float(found[1]) * (1000 if found[2] == "k" else 1) if found else _SPELLED.get(word)


class Spans:
    def __init__(self, question: str, tokens: list[Token], workspace: Workspace, models: Sequence[str]) -> None:
        self.question, self.tokens, self.workspace = question, tokens, workspace
        self._models = {name.casefold(): name for name in models} if len(models) > 1 else {}
        self._vectors: dict[str, np.ndarray] = {}

    def literal(self, span: Span) -> str:
        return literal(self.question, self.tokens[span[0] : span[1] + 1])

    @cached_property
    def values(self) -> dict[Span, list[tuple[str, str]]]:
        """Where a column's value is named, and the columns that have it."""
        dataset, found = self.workspace.data.dataset, {}
        words = [token.word for token in self.tokens]
        for at, token in enumerate(self.tokens):
            is_marked = token.word in (QUOTE, LABEL, COLUMN)
            own = regex.findall(r"[\p{L}\d]+", self.literal((at, at)).casefold()) if is_marked else words[at:]
            if own and (named := value_named(own, dataset)) and not (is_marked and named[1] < len(own)):
                found[at, at if is_marked else at + named[1] - 1] = named[0]
        return found

    @cached_property
    def numeric_columns(self) -> list[str]:
        columns = self.workspace.data.dataset.other_columns
        return [name for name, cells in columns.items() if any(map(is_number, cells[:20]))]

    def exactly(self, kind: Kind, span: Span) -> Any:
        """None if it is nothing of that kind."""
        token = self.tokens[span[0]]
        if kind == "words":
            return self.literal(span)
        if kind == "value":
            owners = self.values.get(span, [])
            named = [one for one in owners if any(t.word == COLUMN and t.value == one[0] for t in self.tokens)]
            return (named or owners)[0] if len(named or owners) == 1 else None
        if kind in ("label", "column"):
            if span[0] == span[1] and token.word == (LABEL if kind == "label" else COLUMN):
                return token.value
            return next((name for name in self.names(kind) if name_key(name) == name_key(self.literal(span))), None)
        if span[0] != span[1]:
            return None
        if kind == "model":
            return token.value if token.word == MODEL else self._models.get(token.word)
        if kind == "id":
            return token.value if token.word == ID else int(token.word) if token.word.isdecimal() else None
        if (number := _amount(token.word)) is None:
            return None
        following = [token.word for token in self.tokens[span[0] + 1 :][:1]]
        if kind == "share" and (number > 1 or following in (["%"], ["percent"])):
            return round(number / 100, 12)
        return int(number) if number.is_integer() else number

    def by_meaning(self, kind: Kind, span: Span) -> tuple[Any, float]:
        """As "lost luggage" names lost_baggage, with how alike the two are. None when no name stands out."""
        names = self.names(kind)
        if not names or not self._may_be_a_name(span):
            return None, 0.0
        own, *known = self._embedded(
            [self.literal(span), *(name if isinstance(name, str) else name[1] for name in names)]
        )
        likeness = np.array(known) @ own
        best, second = [*np.sort(likeness)[::-1], 0.0][:2]
        return (names[int(likeness.argmax())], best) if best >= max(_ALIKE, second + _CLEAR_LEAD) else (None, 0.0)

    def find(self, kind: Kind, value: Any, *, guess: bool = True) -> Span | None:
        wanted = _key(value)
        longest = len(self.tokens) if kind == "words" else _LONGEST_NAME
        named = {span: found for span in self._all(longest) if (found := self.exactly(kind, span)) is not None}
        # Punctuation is part of a path, but a writer may have left it off a text.
        same = [span for span, found in named.items() if found == value]
        if same := same or [span for span, found in named.items() if wanted and _key(found) == wanted]:
            return same[0]
        if not guess or kind not in NAMES:
            return None
        spans = list(filter(self._may_be_a_name, self._all(_LONGEST_NAME - 1)))
        self._embedded([self.literal(span) for span in spans])
        guesses = {span: self.by_meaning(kind, span) for span in spans}
        fitting = {span: alike for span, (found, alike) in guesses.items() if found and _key(found) == wanted}
        return max(fitting, key=lambda span: fitting[span], default=None)

    def _all(self, longest: int) -> Iterator[Span]:
        """The shortest first."""
        return ((at, at + extra) for extra in range(longest) for at in range(len(self.tokens) - extra))

    def _may_be_a_name(self, span: Span) -> bool:
        words = [token.word for token in self.tokens[span[0] : span[1] + 1]]
        return is_content(words[0]) and is_content(words[-1]) and all(map(str.isalpha, words))

    def names(self, kind: Kind) -> list[Any]:
        dataset = self.workspace.data.dataset
        if kind == "value":
            return [owners[0] for owners in few_values(dataset).values() if len(owners) == 1]
        return list(self.workspace.classifier.labels if kind == "label" else dataset.other_columns)

    def _embedded(self, texts: list[str]) -> list[np.ndarray]:
        if missing := [text for text in dict.fromkeys(texts) if text not in self._vectors]:
            vectors = embedder(self.workspace.settings.embedder)([text.replace("_", " ") for text in missing])
            self._vectors.update(zip(missing, vectors, strict=True))
        return [self._vectors[text] for text in texts]


def _key(value: Any) -> str:
    if isinstance(value, int | float):
        return str(float(value))
    return regex.sub(r"[^\p{L}\d]", "", str(value).casefold())
