"""Matching the data's labels to the model's."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from explainer.core.text import counted, name_key, quoted, shortened, some_of
from explainer.data.columns import label_candidates
from explainer.data.dataset import Dataset
from explainer.data.label_meanings import TRUTH, UNLABELLED, key, meanings

NO_LABEL = "none"
"""Where no label of a multi-label model applies."""


@dataclass(frozen=True, eq=False)
class Gold:
    matrix: np.ndarray
    """A row of booleans for each row of data, a column for each of the model's labels."""
    known: np.ndarray
    """Which rows have a label that the model knows."""
    column: str | None = None
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    foreign: Sequence[int] = ()
    """The positions of the rows whose label the model lacks."""


def match_gold(
    data: Dataset,
    labels: Sequence[str],
    multi_label: bool,
    mapping: Mapping[str, str] | None,
    codes: Sequence[str] = (),
) -> Gold:
    keys = {key(label): at for at, label in enumerate(labels)}
    matrix, known = np.zeros((len(data), len(labels)), dtype=bool), np.zeros(len(data), dtype=bool)
    by_key = {name_key(name): values for name, values in data.other_columns.items()}
    if multi_label and not data.columns.label and by_key.keys() >= keys.keys():
        flags = np.array([[TRUTH.get(key(value), key(value)) for value in by_key[name]] for name in keys]).T
        return Gold(flags == "1", np.isin(flags, ["0", "1"]).min(axis=1), notes=["Each label has its own column."])
    column = data.columns.label
    if column is None:
        column, candidates = _label_column(data, keys)
        if column is None:
            hint = f"No column was taken as the label. It might be {quoted(candidates, 'or')}: use --label-column."
            return Gold(matrix, known, warnings=[hint] if candidates else [])
    cells = data.table.columns[column]
    parts = {text: _parts(text, keys, multi_label) for text in set(cells)}
    parts = _with_flags_read(parts, len(labels)) if multi_label else parts
    values = {value for some in parts.values() for value in some}
    meaning, notes = meanings(values, labels, codes, data.table.class_names.get(column, []), mapping or {})
    strangers, foreign = Counter[str](), []
    for at, text in enumerate(cells):
        if all(value in meaning for value in parts[text]):
            known[at] = True
            for value in parts[text]:
                matrix[at, meaning[value]] = True
        elif key(text) not in UNLABELLED:
            strangers[shortened(text.strip(), 30)] += 1
            foreign.append(at)
    return Gold(matrix, known, column, notes, [_mismatch(strangers, labels)] if strangers else [], foreign)


def _label_column(data: Dataset, keys: Mapping[str, int]) -> tuple[str | None, list[str]]:
    """Without a telling name, a column that holds the model's labels, and else the candidates."""
    candidates, cells = label_candidates(data.table, data.columns), data.table.columns
    fitting = [name for name in candidates if {key(value) for value in set(cells[name])} & keys.keys()]
    fitting = [name for name in fitting if not re.search("(?i)pred|model|output", name)]
    exact = [name for name in fitting if {key(value) for value in set(cells[name])} - UNLABELLED <= keys.keys()]
    if len(exact) == 1:
        return exact[0], []
    if not all(re.fullmatch(r"column \d+", name) for name in cells):
        # Beside other named columns, one with such values may rate an aspect rather than the text.
        return (fitting[0], []) if len(candidates) == len(fitting) == 1 else (None, candidates)
    chosen = fitting or [name for name in candidates if len(set(cells[name])) <= len(keys)]
    return (chosen[0], []) if len(chosen) == 1 else (None, candidates)


def _parts(text: str, keys: Mapping[str, int], multi_label: bool) -> list[str]:
    if key(text) in keys:
        return [key(text)]
    if len(keys) == 2 and not multi_label and (denied := key(text.removeprefix("not "))) in keys:
        return [own for own in keys if own != denied]
    bare = re.sub(r"""^\{\s*"choices":|[\[\]"'}]""", "", text)
    if not multi_label:
        return [key(bare)]
    if key(bare) == NO_LABEL:
        return []
    # NumPy prints a list without commas.
    spaced = re.findall(r"'([^']*)'", text) if "' '" in text else re.fullmatch(r"[\d.\s]+", bare) and bare.split()
    listed_parts = [part.removesuffix(".") for part in spaced or re.split(r"[;,|]", bare) if part.strip()]
    return [key(own) for part in listed_parts for own in ([part] if key(part) in keys else part.split("#"))]


def _with_flags_read(parts: dict[str, list[str]], size: int) -> dict[str, list[str]]:
    """A 0 or a 1 for each label is a list of flags. With two labels, only the rest of the column tells that."""
    lists = {text: own for text, own in parts.items() if len(own) == size and set(own) <= {"0", "1"}}
    if size == 2 and len(lists) < sum(bool(own) and own[0].isdecimal() for own in parts.values()):
        return parts
    return parts | {text: [str(at) for at, flag in enumerate(own) if flag == "1"] for text, own in lists.items()}


def _mismatch(strangers: Counter[str], labels: Sequence[str]) -> str:
    examples = quoted(value for value, _ in strangers.most_common(5))
    return (
        f"{counted(strangers.total(), 'row')} with labels such as {examples} count as unlabelled, since the model's "
        f"labels are {some_of(labels)}. Rename the model's with --labels, or map the data's with --label-map."
    )
