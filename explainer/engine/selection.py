"""Applying a filter to rows."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from explainer.core.errors import ExplainerError
from explainer.core.text import is_word, name_key, nearest, phrase_pattern, tokens
from explainer.data.dates import column_dates, dates_in, is_date
from explainer.data.filters import Condition, Filter
from explainer.data.numbers import column_numbers, is_code, numbers_in
from explainer.engine.workspace import Workspace
from explainer.models.rows import Rows

_COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}


def kept_selection(workspace: Workspace, selection: Filter | None) -> Rows:
    """For a table that is paged and sorted under one filter."""
    return _selected(workspace.rows, selection and selection.model_dump_json())


@lru_cache(maxsize=8)
def _selected(rows: Rows, selection: str | None) -> Rows:
    return select(rows, Filter.model_validate_json(selection) if selection else None)


def select(rows: Rows, selection: Filter | None) -> Rows:
    if selection is None:
        return rows
    parts = []
    for group in selection.groups:
        first = group[0] if group else None
        if first and first.subject == "id" and first.test == "is" and not first.negated:
            # Named rows keep the order they were named in, and an unusable one can explain itself.
            kept, group = rows.split.named(first.ids), group[1:]
        else:
            kept = rows
        # The model is asked only about the rows that the cheap conditions leave.
        for condition in sorted(group, key=lambda condition: condition.needs_predictions):
            if len(kept) and condition.subject in ("gold", "correct"):
                kept = kept.labelled(f"The filter “{condition}”")
            if len(kept):
                kept = kept[_meets(kept, condition) != condition.negated]
        parts += kept.positions.tolist()
    return Rows(
        rows.split,
        np.array(list(dict.fromkeys(parts)) if len(selection.groups) == 1 else sorted(set(parts)), dtype=int),
    )


def _meets(rows: Rows, condition: Condition) -> np.ndarray:
    classifier = rows.split.classifier
    if condition.subject == "correct":
        return rows.correct
    if condition.subject == "corrected":
        return rows.is_corrected
    if len(condition.values) < 1 + (condition.test == "between"):
        raise ExplainerError(f"The filter “{condition}” lacks a value.")
    match condition.subject:
        case "gold" | "predicted":
            labels = [classifier.label_index(str(value)) for value in condition.values]
            return (rows.gold if condition.subject == "gold" else rows.predicted)[:, labels].max(axis=1)
        case "text":
            return _contain([source.joined for source in rows.inputs], condition)
        case "confidence":
            return _compare(rows.confidence, condition)
        case "words":
            return _compare([sum(map(is_word, tokens(source.joined))) for source in rows.inputs], condition)
        case "characters":
            return _compare([len(source.text) + len(source["text_pair"]) for source in rows.inputs], condition)
        case "id":
            ids = [str(row_id) for row_id in rows.ids]
            return _test_cells(ids, lambda: numbers_in(ids, "id").to_numpy(), condition)
        case _:
            columns = rows.split.dataset.table.columns
            name = next((name for name in columns if name_key(name) == name_key(condition.column or "")), None)
            if name is None:
                raise ExplainerError(
                    f"There is no column “{condition.column}”. {nearest(condition.column or '', columns)}"
                )
            cells, dataset = [columns[name][at] for at in rows.positions.tolist()], rows.split.dataset
            if condition.test != "contains" and all(map(is_date, condition.values)):
                return _test_dates(column_dates(dataset, name), condition)[rows.positions]
            if condition.test == "is":
                condition = _as_written(condition, columns[name])
            return _test_cells(cells, lambda: column_numbers(dataset, name).to_numpy()[rows.positions], condition)


def _as_written(condition: Condition, column: list[str]) -> Condition:
    """Month 3 is 03 where the column has no 3, and the other way round."""
    cells = {cell.strip() for cell in column}
    padded = {cell.lstrip("0"): cell for cell in sorted(cells) if cell.isdecimal()}
    values = [
        v if str(v) in cells or not str(v).isdecimal() else padded.get(str(v).lstrip("0"), v) for v in condition.values
    ]
    return condition.model_copy(update={"values": values})


def _test_cells(cells: list[str], numbers: Callable[[], np.ndarray], condition: Condition) -> np.ndarray:
    if condition.test == "contains":
        return _contain(cells, condition)
    if condition.test != "is":
        if np.isnan(numbers()).all():
            raise ExplainerError(f"The filter “{condition}” needs numbers, and those values are not numbers.")
        return _compare(numbers(), condition)
    wanted = {name_key(str(value)) for value in condition.values}
    is_equal = {cell: name_key(cell) in wanted for cell in set(cells)}
    as_text = np.array([is_equal[cell] for cell in cells])
    if not (as_numbers := [value for value in condition.values if not isinstance(value, str)]):
        return as_text
    return as_text | (np.isin(numbers(), as_numbers) & ~np.array(list(map(is_code, cells))))


def _test_dates(days: pd.Series, condition: Condition) -> np.ndarray:
    wanted = dates_in(list(map(str, condition.values)))
    if wanted.isna().any() or days.isna().all():
        raise ExplainerError(f"The filter “{condition}” needs real dates, written as in 2024-03-31, on both sides.")
    if condition.test in _COMPARISONS:
        return _COMPARISONS[condition.test](days, wanted[0]).to_numpy()
    return (days.between(wanted.min(), wanted.max()) if condition.test == "between" else days.isin(wanted)).to_numpy()


def _contain(texts: list[str], condition: Condition) -> np.ndarray:
    found, lowered = np.zeros(len(texts), dtype=bool), [text.lower() for text in texts]
    for phrase in map(str, condition.values):
        # Looking for a plain piece of it first spares most rows the pattern.
        pattern, piece = phrase_pattern(phrase), max(re.findall("[a-z0-9]+", phrase.lower()), key=len, default="")
        found |= [piece in low and bool(pattern.search(text)) for text, low in zip(texts, lowered, strict=True)]
    return found


def _compare(measured: Any, condition: Condition) -> np.ndarray:
    numbers = np.asarray(measured, dtype=float)
    try:
        values = [float(value) for value in condition.values]
    except ValueError as error:
        raise ExplainerError(f"The filter “{condition}” needs a number.") from error
    if condition.test == "between":
        return (min(values) <= numbers) & (numbers <= max(values))
    if condition.test in _COMPARISONS:
        return _COMPARISONS[condition.test](numbers, values[0])
    return np.isin(numbers.round(2), values)
