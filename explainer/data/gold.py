"""Matching the data's labels to the model's."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from explainer.core.errors import ExplainerError
from explainer.core.text import counted, listed, name_key, quoted, shortened
from explainer.data.columns import label_candidates
from explainer.data.dataset import Dataset
from explainer.data.table import whole_number

_UNLABELLED = {"", "-1", "-", "nan", "n/a", "na", "null", "none"}
_TRUTH = {"false": "0", "true": "1", "no": "0", "yes": "1"}


@dataclass(frozen=True, eq=False)
class Gold:
    matrix: np.ndarray
    """A row of booleans for each row of data, a column for each of the model's labels."""
    known: np.ndarray
    """Which rows have a label that the model knows."""
    column: str | None = None
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def match_gold(data: Dataset, labels: Sequence[str], multi_label: bool, mapping: Mapping[str, str] | None) -> Gold:
    keys = {_key(label): at for at, label in enumerate(labels)}
    matrix, known = np.zeros((len(data), len(labels)), dtype=bool), np.zeros(len(data), dtype=bool)
    by_key = {name_key(name): values for name, values in data.other_columns.items()}
    if multi_label and not data.columns.label and by_key.keys() >= keys.keys():
        flags = np.array([[_TRUTH.get(_key(value), _key(value)) for value in by_key[key]] for key in keys]).T
        return Gold(flags == "1", np.isin(flags, ["0", "1"]).min(axis=1), notes=["Each label has its own column."])
    column = data.columns.label
    if column is None:
        candidates = label_candidates(data.table, data.columns)
        if len(candidates) != 1 or not {_key(value) for value in data.table.columns[candidates[0]]} & keys.keys():
            hint = f"No column was taken as the label. It might be {quoted(candidates, 'or')}: use --label-column."
            return Gold(matrix, known, warnings=[hint] if candidates else [])
        column = candidates[0]
    cells = data.table.columns[column]
    parts = {text: _parts(text, len(labels)) if multi_label else [_key(text)] for text in set(cells)}
    values = {value for some in parts.values() for value in some}
    meaning, notes = _meanings(values, keys, data.table.class_names.get(column, []), mapping or {}, labels)
    strangers: Counter[str] = Counter()
    for at, text in enumerate(cells):
        if all(value in meaning for value in parts[text]):
            known[at] = True
            for value in parts[text]:
                matrix[at, meaning[value]] = True
        elif _key(text) not in _UNLABELLED:
            strangers[shortened(text.strip(), 30)] += 1
    return Gold(matrix, known, column, notes, [_mismatch(strangers, labels)] if strangers else [])


def _key(value: str) -> str:
    return name_key(whole_number(value.strip())).removesuffix(".")


def _parts(text: str, size: int) -> list[str]:
    parts = [_key(part) for part in re.split(r"[;,|]", re.sub(r"""[\[\]"']""", "", text)) if part.strip()]
    is_indicator_row = len(parts) == size > 2 and set(parts) <= {"0", "1"}
    return [str(at) for at, part in enumerate(parts) if part == "1"] if is_indicator_row else parts


def _meanings(
    values: set[str], keys: dict[str, int], class_names: list[str], mapping: Mapping[str, str], labels: Sequence[str]
) -> tuple[dict[str, int], list[str]]:
    """Which label each value stands for: by the user's mapping, then by name, then by number."""
    if unknown := [label for label in mapping.values() if _key(label) not in keys]:
        raise ExplainerError(f"--label-map names {quoted(unknown)}, but the model's labels are {listed(labels)}.")
    meaning = {value: keys[value] for value in values if value in keys}
    meaning |= {str(at): keys[name_key(name)] for at, name in enumerate(class_names) if name_key(name) in keys}
    meaning |= {_key(value): keys[_key(label)] for value, label in mapping.items()}
    rest = values - meaning.keys() - _UNLABELLED
    guessed = {}
    for value in rest:
        longer = [
            at for key, at in keys.items() if len(value) >= 3 and (key.startswith(value) or value.startswith(key))
        ]
        if len(longer) == 1 and (len(value) == 3 or len(name_key(labels[longer[0]])) == 3):
            guessed[value] = longer[0]
    numbers = {value: _TRUTH.get(value, value) if len(labels) == 2 else value for value in rest}
    classes = {value: int(number) for value, number in numbers.items() if re.fullmatch(r"[0-9]{1,6}", number)}
    if classes and not any(key.isdecimal() for key in keys) and (not meaning or mapping):
        first = min(1, *classes.values()) if max(classes.values()) == len(labels) and not mapping else 0
        # A 1 to 5 rating is not the numbering of two classes, so numbers count only when nearly all of them fit.
        if sum(number - first >= len(labels) for number in classes.values()) <= (first == 0 and 0 in classes.values()):
            guessed |= {value: number - first for value, number in classes.items() if number - first < len(labels)}
    shown = listed([f"{value} as {labels[at]}" for value, at in sorted(guessed.items())][:8])
    return meaning | guessed, [f"Labels are read so: {shown}. --label-map overrides that."] if guessed else []


def _mismatch(strangers: Counter[str], labels: Sequence[str]) -> str:
    examples = quoted(value for value, _ in strangers.most_common(5))
    return (
        f"{counted(strangers.total(), 'row')} with labels such as {examples} count as unlabelled, since the model's "
        f"labels are {listed(labels)}. Rename the model's with --labels, or map the data's with --label-map."
    )
