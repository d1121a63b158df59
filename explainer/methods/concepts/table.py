"""Concepts as columns of a dataset, and the edits of one concept that paired data holds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from explainer.core.resources import prompt_file
from explainer.core.text import Input, name_key
from explainer.data.columns import LABEL_NAMES
from explainer.data.dataset import Dataset
from explainer.data.pairs import column, originals
from explainer.methods.concepts.causal_model import RESERVED

MOST_VALUES = 10
Values = Sequence[str | None]
"""A concept's value in each row; None where nobody knows it."""


@dataclass(frozen=True)
class Change:
    """What an explainer is asked about."""

    source: Input
    concept: str
    old: str
    new: str


TrueEdit = tuple[Change, Input, int]
"""A change, its true counterfactual, and its source's position."""


def is_absent(value: str) -> bool:
    """Whether a value means that the text does not speak of the concept."""
    return name_key(value) in map(name_key, prompt_file("concepts")["absent"])


def concept_name(column_name: str) -> str:
    """CEBaB calls service "service_aspect_majority"."""
    return re.sub(r"([_ ]aspect)?(_majority)?$", "", column_name)


def concept_columns(dataset: Dataset) -> dict[str, Values]:
    """The columns with a few values each."""
    missing, found = {"", *map(name_key, prompt_file("concepts")["missing"])}, dict[str, Values]()
    # One that was taken as the label for its values alone, such as a rating of the service, may be a concept too.
    rated = [own for own in [dataset.columns.label] if own and name_key(own) not in map(name_key, chain(*LABEL_NAMES))]
    for name, cells in (dataset.other_columns | {own: dataset.table.columns[own] for own in rated}).items():
        values = [None if name_key(cell) in missing else cell.strip() for cell in cells]
        counts = Counter(filter(None, values))
        if name not in RESERVED and 2 <= len(counts) <= MOST_VALUES and counts.most_common(1)[0][1] > 1:
            found[concept_name(name)] = values
    return found


def true_edits(dataset: Dataset) -> list[TrueEdit]:
    """The column edit_type names the concept that an edit changed."""
    kinds, goals, concepts = column(dataset, "edit_type"), column(dataset, "edit_goal"), concept_columns(dataset)
    usable, edits = set(dataset.usable), []
    for at, first in originals(dataset).items() if kinds else ():
        if kinds and kinds[at] in concepts and {at, first} <= usable:
            old, new = concepts[kinds[at]][first], concepts[kinds[at]][at] or (goals[at] if goals else None)
            if old and new and old != new:
                edits.append((Change(dataset.inputs[first], kinds[at], old, new), dataset.inputs[at], first))
    return edits
