"""The data's own names, in the forms that people type them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import regex
from rapidfuzz.distance import Prefix
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from explainer.data.dataset import Dataset

_SHORTEST_STEM = 4
_LONGEST_ENDING = 7
_FEW_VALUES = 60
_JOINING = {"of", "a", "an", "the", "to", "for", "in", "-"}


def is_content(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and word not in ENGLISH_STOP_WORDS


def is_form_of(typed: str, word: str) -> bool:
    """As "cancellation" is of "cancel", or "sarcastic" of "sarcasm"."""
    stem = Prefix.similarity(typed, word)
    shorter, longer = sorted([len(typed), len(word)])
    is_related = stem >= max(_SHORTEST_STEM, shorter - 1) and longer - stem <= _LONGEST_ENDING
    return typed in (word, f"{word}s") or (is_related and typed.isalpha() and word.isalpha())


def loosely_named(words: Sequence[str], names: Mapping[str, Sequence[str]]) -> tuple[str, int] | None:
    """The one name of several words that these begin with, in any order and form, and how many of them it takes."""
    found = []
    for name, parts in names.items():
        wanted = [part for part in parts if part not in _JOINING]
        for size, word in enumerate(words[: len(parts) + 1] if len(wanted) > 1 else (), 1):
            if part := next((part for part in wanted if is_form_of(word, part)), None):
                wanted.remove(part)
            elif size == 1 or word not in _JOINING:
                break
            if not wanted:
                found.append((name, size))
                break
    longest = [one for one in found if one[1] == max(size for _, size in found)]
    return longest[0] if len(longest) == 1 else None


def partly_named(word: str, names: Mapping[str, Iterable[str]]) -> str | None:
    """The one name that has this word in it, as "customer_tier" has "tier"."""
    found = [name for name, parts in names.items() if any(is_form_of(word, part) for part in parts)]
    return found[0] if len(found) == 1 and is_content(word) else None


def id_key(typed: str) -> str:
    return regex.sub(r"\W|_", "", typed.lower())


@lru_cache(maxsize=2)
def id_spellings(dataset: Dataset) -> dict[str, str]:
    """For ids such as T-1049: "t1049" and "1049", where they name one row. A row's other codes count too."""
    spellings: dict[str, set[str]] = {}
    for row_id in (row_id for row_id in dataset.ids if isinstance(row_id, str) and not row_id.isdecimal()):
        for key in {id_key(row_id), *(digits.lstrip("0") for digits in regex.findall(r"^\D+(\d+)$", row_id))}:
            spellings.setdefault(key, set()).add(row_id)
    for codes in dataset.code_columns.values():
        for code, own in zip(codes, dataset.ids, strict=True):
            spellings.setdefault(id_key(code).lstrip("0"), set()).add(str(own))
    return {key: next(iter(ids)) for key, ids in spellings.items() if len(ids) == 1 and regex.search(r"\d", key)}


@lru_cache(maxsize=2)
def few_values(dataset: Dataset) -> dict[tuple[str, ...], list[tuple[str, str]]]:
    """The wordy values of columns that have few, by their words: each with its column, as the data spells it."""
    found: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    for column, cells in dataset.other_columns.items():
        distinct = {cell.casefold().strip(): cell.strip() for cell in cells[:5_000]}
        for key, cell in sorted(distinct.items()) if len(distinct) <= _FEW_VALUES else ():
            if regex.search(r"\p{L}", key) and len(words := tuple(regex.findall(r"[\p{L}\d]+", key))) <= 4:
                found.setdefault(words, []).append((column, cell))
    return found


def value_named(words: Sequence[str], dataset: Dataset) -> tuple[list[tuple[str, str]], int] | None:
    """The columns that have the value which these words begin with, and how many words it takes."""
    values = few_values(dataset)
    for size in range(min(4, len(words)), 0, -1):
        typed = tuple(word for word in words[:size] if word != "-")
        alike = [key for key in values if len(key) == len(typed) and all(map(is_form_of, typed, key))]
        if "-" not in (words[0], words[size - 1]) and (typed in values or len(alike) == 1):
            return values[typed if typed in values else alike[0]], size
    return None
