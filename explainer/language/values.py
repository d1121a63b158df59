"""A column's values, named without their column: "hotel reviews", "from Europe"."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from explainer.data.dataset import Dataset
from explainer.data.filters import Condition
from explainer.engine.workspace import Workspace
from explainer.language.conditions import Mention
from explainer.language.intents import vocabulary
from explainer.language.scan import COLUMN, Scan, Token, compiled
from explainer.language.spellings import few_values, value_named
from explainer.models.helpers.embedder import embedder

_COMMON_WORD = 4
SYNONYM = 0.72
_CLEAR_LEAD = 0.1
_DESCRIBES = (
    r"§v (?:\S+ ){0,2}(?:<row_nouns>|<row_noun>|ones|customers|members)|(?:are|is|were|only|just|about|as|not) §v"
)
_YEAR = r"(?:19|20)\d\d"
_YEAR_TESTS = {"before": "<", "after": ">", "since": ">="}
_NEGATED = (
    r"<excepting>(?: \p{L}+(?:ed|en|ing))?"
    r"(?: (?:the|an?|any|in|from|about|on|by|via|of|for|ones|those|that|are|is|be|<row_nouns>|§c))*$"
)


def column_values(scan: Scan, workspace: Workspace, usual: Container[str]) -> Iterator[Mention]:
    """Among the words that nothing else has claimed. `usual` holds those that the request may use in another sense."""
    mentions, at = list[Mention](), 0
    while at < len(words := scan.words):
        owners, size = value_named(words[at:], workspace.data.dataset) or ([], 1)
        # "Info" is no form of "informal", nor "compare" of "comparison".
        if (
            size == 1
            and vocabulary()[words[at]]
            and (words[at].removesuffix("s"),) not in few_values(workspace.data.dataset)
        ):
            owners = owners if (words[at],) in few_values(workspace.data.dataset) else []
        near = [token for token in scan.tokens[max(0, at - 2) : at + size + 3] if token in scan.rest] if owners else []
        owners = [owner for owner in owners if any(_names(token, owner[0]) for token in near)] or owners
        beside = [token for token in near if _names(token, owners[0][0])]
        left, right = " ".join(words[:at]), " ".join(words[at + size :])
        goes_on = mentions and owners and mentions[-1].condition.column == owners[0][0]
        goes_on = goes_on and compiled("§x (?:,|or|and|\\+|/|nor|, or|, and|vs|versus)(?: the| from| in)?$").search(
            left
        )
        # A value such as "low" or "plain" is a word of requests too, and needs its neighbours to say so.
        is_plain = size > 1 or words[at] not in usual or vocabulary()[words[at]] < _COMMON_WORD or beside or goes_on
        stands_alone = compiled("(?:^|about|for|and|meant|only|just|are|is|by|on|to|from)$").search(left) and (
            len(right) < 2 or right.startswith(("or ", "and ", "+ "))
        )
        # Another form of a value, as "European" is, names it only where it describes rows. "Producing" does not.
        is_exact = size > 1 or any(
            (form,) in few_values(workspace.data.dataset) for form in (words[at], words[at].removesuffix("s"))
        )
        describes = beside or goes_on or compiled(_DESCRIBES).search(f"{left} §v {right}")
        if not (is_exact or describes) or words[at + size : at + size + 1] == ["up"]:
            owners = []
        if len(owners) == 1 and (is_plain or stands_alone or compiled("^(?:<row_nouns>|ones)").search(right)):
            tokens, (column, value) = scan.tokens[at : at + size], owners[0]
            earlier = mentions.pop() if goes_on else None
            is_negated = earlier.condition.negated if earlier else bool(compiled(_NEGATED).search(left))
            values = [*(earlier.condition.values if earlier else ()), value]
            condition = Condition(subject="column", column=column, values=values, negated=is_negated)
            mentions.append(Mention(condition, earlier.start if earlier else tokens[0].start, tokens[-1].end))
            scan.claim_tokens([*tokens, *beside])
        at += size
    yield from mentions


def with_year_named(question: str, tokens: list[Token], dataset: Dataset) -> list[Token]:
    """Where one column holds years, "from 2023" names it as well."""
    pattern = rf"(?:before|after|since|in|from|for|during|about|^and) {_YEAR}(?! <row_nouns>)"
    found = next(Scan(question, tokens).take(pattern), None)
    if not found or len(columns := _year_columns(dataset)) != 1 or any(_names(token, columns[0]) for token in tokens):
        return tokens
    (lead, year), at = found.tokens, tokens.index(found.tokens[1])
    following = Scan(question, tokens[at + 1 :])
    test = "between" if following.has(f"^<through> {_YEAR}") else _YEAR_TESTS.get(lead.word, "is")
    test = ">=" if following.has("^(?:(?:or|and) later|onwards?)") else test
    lead = replace(lead, word="in") if lead.word in (*_YEAR_TESTS, "from") else lead
    unsaid = [Token(COLUMN, year.start, year.start, columns[0]), Token(test, year.start, year.start)]
    return [*tokens[: at - 1], lead, *unsaid, *tokens[at:]]


@lru_cache(maxsize=2)
def _year_columns(dataset: Dataset) -> list[str]:
    distinct = {name: set(cells) - {""} for name, cells in dataset.other_columns.items()}
    return [name for name, own in distinct.items() if own and all(re.fullmatch(_YEAR, cell) for cell in own)]


def _names(token: Token, column: str) -> bool:
    return token.value == column if token.word == COLUMN else token.word == column.lower()


def value_by_meaning(scan: Scan, token: Token, workspace: Workspace) -> Mention | None:
    """As "movie" names the value "film"."""
    if not (known := _embedded(workspace.data.dataset, workspace.settings.embedder)):
        return None
    owners, vectors = known
    likeness = vectors @ embedder(workspace.settings.embedder)([token.word.removesuffix("s")])[0]
    best, *others = np.argsort(-likeness)
    if likeness[best] < SYNONYM or (others and likeness[best] - likeness[others[0]] < _CLEAR_LEAD):
        return None
    is_negated = bool(compiled(_NEGATED).search(" ".join(scan.words[: scan.tokens.index(token)])))
    scan.claim_tokens([token])
    condition = Condition(subject="column", column=owners[best][0], values=[owners[best][1]], negated=is_negated)
    return Mention(condition, token.start, token.end)


@lru_cache(maxsize=2)
def _embedded(dataset: Dataset, model: str) -> tuple[list[tuple[str, str]], np.ndarray] | None:
    values = {" ".join(words): owners[0] for words, owners in few_values(dataset).items() if len(owners) == 1}
    return (list(values.values()), embedder(model)(list(values))) if values else None
