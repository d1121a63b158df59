"""Which columns hold the text, the label and the id."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import name_key, quoted
from explainer.data.table import Table

_PAIRS = (
    ("text", "textpair"), ("premise", "hypothesis"), ("sentence1", "sentence2"), ("text1", "text2"),
    ("texta", "textb"), ("sentencea", "sentenceb"), ("question1", "question2"), ("question", "sentence"),
    ("question", "passage"),
)  # fmt: skip
_RETRIEVAL = (("query", "document"), ("query", "passage"))
# An earlier group wins; two names from one group are ambiguous.
_TEXT_NAMES = (
    ("text", "texts"),
    ("sentence", "review", "reviewtext", "content", "body", "message", "comment", "commenttext", "tweet", "utterance",
     "document", "description"),
)  # fmt: skip
LABEL_NAMES = (
    ("label", "labels", "goldlabel", "truelabel", "gold"),
    ("sentiment", "class", "target", "category", "topic", "intent", "polarity", "y", "cats"),
)
_SAMPLE = 500
NO_COLUMN = "none"
"""As the id column, it has the rows counted from 0."""
# The ids that are left out name another row, of which this one is an edit.
_NAMES_ITS_ROW = re.compile(r"(?!(?i:original|source|batch|pair))(?:.+[ _.-](?i:id)|.*[a-z]I[dD])")


@dataclass(frozen=True)
class Columns:
    text: str
    pair: str | None
    label: str | None
    id: str | None


def known_names(settings: Settings) -> set[str]:
    """Names that mark a row as the header."""
    given = [name_key(name) for name in (settings.text_column, settings.label_column) if name]
    return {name for group in (*_PAIRS, *_TEXT_NAMES, LABEL_NAMES[0], given) for name in group}


def detect(table: Table, settings: Settings) -> Columns:
    text = _given(table, settings.text_column, "--text-column")
    pair = _given(table, settings.pair_column, "--pair-column")
    label = _given(table, settings.label_column, "--label-column")
    row_id = _id_column(table, settings.id_column)
    if not text:
        pairs = (_called(table, names) for names in (_PAIRS if _called(table, ["text"]) else _PAIRS + _RETRIEVAL))
        both = next((found for found in pairs if len(found) == 2), None)
        text, pair = both if both and not pair else (_text_column(table, {pair, label, row_id}), pair)
    labels = [name for name in _by_name(table, LABEL_NAMES) if name not in (text, pair)]
    return Columns(text, pair, label or (labels[0] if len(labels) == 1 else None), row_id)


def label_candidates(table: Table, columns: Columns) -> list[str]:
    """Columns that could hold labels, by their names or else by their few values."""
    rest = [name for name in table.columns if name not in (columns.text, columns.pair, columns.id)]
    named = [name for name in _by_name(table, LABEL_NAMES) if name in rest]
    return named or [name for name in rest if len(set(table.columns[name][:_SAMPLE])) <= 50]


def _id_column(table: Table, given: str | None) -> str | None:
    if given == NO_COLUMN and given not in table.columns:
        return None
    if found := _given(table, given, "--id-column") or next(iter(_called(table, ["id"])), None):
        return found
    samples = {name: cells[:_SAMPLE] for name, cells in table.columns.items() if _NAMES_ITS_ROW.fullmatch(name.strip())}
    unique = [name for name, cells in samples.items() if len(set(cells) - {""}) == len(cells)]
    return unique[0] if len(unique) == 1 else None


def _given(table: Table, name: str | None, flag: str) -> str | None:
    if name is None or name in table.columns:
        return name
    if found := _called(table, [name_key(name)]):
        return found[0]
    raise ExplainerError(f"There is no column “{name}” for {flag}. The columns are {quoted(table.columns)}.")


def _called(table: Table, keys: Sequence[str]) -> list[str]:
    return [name for key in keys for name in table.columns if name_key(name.split(" (")[0]) == key]


def _by_name(table: Table, groups: Sequence[Sequence[str]]) -> list[str]:
    return next((found for group in groups if (found := _called(table, group))), [])


def _text_column(table: Table, taken: set[str | None]) -> str:
    free = [name for name in table.columns if name not in taken]
    candidates = [name for name in _by_name(table, _TEXT_NAMES) if name in free]
    samples = {name: table.columns[name][:_SAMPLE] for name in free}
    candidates = candidates or [name for name in free if _is_prose(samples[name])]
    # Short texts, beside labels that recur and ids without spaces.
    spaced = [name for name, cells in samples.items() if 2 * len(set(cells)) > len(cells) and " " in "".join(cells)]
    candidates = candidates or spaced or free
    if len(candidates) != 1:
        raise ExplainerError(
            f"It is not clear which column holds the text: {quoted(candidates or table.columns, 'or')}. "
            "Choose with --text-column, and for pairs --pair-column."
        )
    return candidates[0]


def _is_prose(values: list[str]) -> bool:
    wordy = sum(value.count(" ") >= 2 or (len(value) > 8 and not value.isascii()) for value in values)
    return 2 * wordy > len(values) and 2 * len(set(values)) > min(len(values), 40)
