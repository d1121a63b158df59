"""A question as tokens that patterns claim one by one, so that whatever is left over can be seen."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate

import regex

from explainer.core.resources import prompt_file

# What patterns see in place of a token of a special kind. None of these can be typed as a word.
QUOTE, LABEL, COLUMN, ID, MODEL = "§q", "§l", "§c", "§i", "§m"
ROWS, TAKEN, VALUE = "§r", "§x", "§v"
_PHRASE = regex.compile(r"(?<!\?P)<([a-z_]+)>")


@dataclass(frozen=True)
class Token:
    word: str
    """Lower case, with typos mended and numbers as digits; or one of the marks above."""
    start: int
    end: int
    value: str | None = None
    """A quotation's content, or the exact name of a label or column."""
    content: str | None = None
    """What stood between the quotation marks, for a label or column that was quoted."""


@cache
def expanded(pattern: str, **more: str) -> str:
    """The pattern with each <name> replaced by that phrase in prompts/phrases.yaml."""
    phrases = prompt_file("phrases") | more
    while _PHRASE.search(pattern):
        pattern = _PHRASE.sub(lambda match: f"(?:{phrases[match[1]]})", pattern)
    return pattern


@cache
def compiled(pattern: str) -> "regex.Pattern[str]":
    """A pattern that matches whole tokens only."""
    return regex.compile(rf"(?<!\S)(?:{expanded(pattern)})(?!\S)")


@dataclass(frozen=True)
class Found:
    question: str
    tokens: list[Token]
    groups: dict[str, list[Token]]

    def words(self, group: str) -> str:
        return " ".join(token.word for token in self.groups.get(group, []))

    def literal(self, group: str) -> str:
        return literal(self.question, self.groups.get(group, []))

    def literals(self, group: str) -> list[str]:
        """The items of a list such as: dull, "too long" and slow."""
        items: list[list[Token]] = [[]]
        for token in self.groups.get(group, []):
            if token.word in (",", "and", "or", "nor", "&"):
                items.append([])
            elif token.word == QUOTE:
                items += [[token], []]
            else:
                items[-1].append(token)
        return [literal(self.question, item) for item in items if item]


def literal(question: str, tokens: Sequence[Token]) -> str:
    """These tokens as the user typed them."""
    if len(tokens) == 1 and (tokens[0].word == QUOTE or tokens[0].content):
        return tokens[0].content or tokens[0].value or ""
    return question[tokens[0].start : tokens[-1].end] if tokens else ""


@dataclass
class Scan:
    question: str
    tokens: list[Token]
    _claimed: dict[int, str] = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        return [self._claimed.get(at, token.word) for at, token in enumerate(self.tokens)]

    def has(self, pattern: str) -> bool:
        return compiled(pattern).search(" ".join(self.words)) is not None

    def take(self, pattern: str, mark: str = TAKEN, accept: Callable[[Found], bool] | None = None) -> Iterator[Found]:
        """Claim each match, and let later patterns see `mark` for each of its tokens."""
        words = self.words
        starts = [0, *accumulate(len(word) + 1 for word in words)]

        def indices(start: int, end: int) -> range:
            return range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)) if start < end else range(0)

        for match in compiled(pattern).finditer(" ".join(words)):
            groups = {name: [self.tokens[i] for i in indices(*match.span(name))] for name in match.groupdict()}
            whole = indices(*match.span())
            found = Found(self.question, [self.tokens[i] for i in whole], {k: v for k, v in groups.items() if v})
            if whole and (accept is None or accept(found)):
                self._claimed = dict.fromkeys(whole, mark) | self._claimed
                yield found

    def claim(self, pattern: str, mark: str = TAKEN) -> bool:
        return bool(list(self.take(pattern, mark)))

    def claim_tokens(self, tokens: Sequence[Token]) -> None:
        self._claimed = {at: TAKEN for at, token in enumerate(self.tokens) if token in tokens} | self._claimed

    @property
    def rest(self) -> list[Token]:
        return [token for at, token in enumerate(self.tokens) if at not in self._claimed]
