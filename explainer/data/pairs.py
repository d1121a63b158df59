"""Datasets in which some rows are edits of others."""

from explainer.core.text import name_key
from explainer.data.dataset import Dataset

_GROUP_COLUMNS = ("original_id", "source_id", "batch_id", "pair_id")


def column(dataset: Dataset, *names: str) -> list[str] | None:
    """The first of these columns that the data has, however it is spelt."""
    by_key = {name_key(name): cells for name, cells in dataset.table.columns.items()}
    return next((by_key[name_key(name)] for name in names if name_key(name) in by_key), None)


def originals(dataset: Dataset) -> dict[int, int]:
    """From an edit's position to its original's: the row of its group that is_original marks, else the first."""
    groups, marks = column(dataset, *_GROUP_COLUMNS), column(dataset, "is_original")
    if groups is None:
        return {}
    first: dict[str, int] = {}
    for at, group in enumerate(groups):
        if group.strip() and (marks is None or name_key(marks[at]) in ("true", "1", "yes")):
            first.setdefault(group, at)
    return {at: first[group] for at, group in enumerate(groups) if first.get(group, at) != at}
