"""Rows split by the values of a column, or by their labels."""

from typing import Literal

import numpy as np
import pandas as pd

from explainer.core.errors import ExplainerError
from explainer.core.text import is_word, name_key, nearest, tokens
from explainer.data.dates import column_dates
from explainer.data.numbers import numbers_in, written
from explainer.models.rows import Rows

Period = Literal["day", "week", "month"]
SMALL = 30
"""Fewer rows than this make an interval too wide to conclude from."""
EMPTY = "(empty)"
_MOST_NUMBERS = 12
_BANDS = 4


def column_for(rows: Rows, by: str) -> str:
    """One of the data's other columns, or gold, predicted, length or confidence."""
    dataset = rows.split.dataset
    names = {name: name for name in (*dataset.other_columns, "gold", "predicted", "length", "confidence")}
    aliases = {"label": "gold", "class": "gold", "words": "length", rows.split.gold.column or "gold": "gold"}
    known = {name_key(name): column for name, column in (aliases | names).items()}
    if name_key(by) not in known:
        raise ExplainerError(f"There is no column “{by}” to group by. {nearest(by, names)}")
    return known[name_key(by)]


def is_of_dates(rows: Rows, column: str) -> bool:
    if not (cells := rows.split.dataset.other_columns.get(column)):
        return False
    return bool(2 * column_dates(rows.split.dataset, column).count() > sum(map(bool, cells)))


def _by_period(rows: Rows, column: str, period: Period | None) -> dict[str, np.ndarray]:
    """A week is named by its Monday."""
    days = column_dates(rows.split.dataset, column).iloc[rows.positions].reset_index(drop=True)
    span = (days.max() - days.min()).days if days.count() else 0
    period = period or ("day" if span <= 31 else "week" if span <= 180 else "month")
    starts = days.dt.to_period(period[0].upper()).dt.start_time
    names = starts.dt.strftime("%Y-%m" if period == "month" else "%Y-%m-%d").fillna(EMPTY)
    return dict(sorted(names.groupby(names).indices.items(), key=lambda pair: (pair[0] == EMPTY, pair[0])))


def grouped(rows: Rows, by: str, period: Period | None = None) -> dict[str, np.ndarray]:
    """Each group's places, the largest first. Dates and numbers keep their order, and many numbers make quartiles."""
    if is_of_dates(rows, column := column_for(rows, by)):
        return _by_period(rows, column, period)
    if period:
        raise ExplainerError(f"Grouping by {period} needs dates, and “{column}” holds none.")
    cells = pd.Series(_cells(rows, column_for(rows, by)), dtype=object)
    numbers = numbers_in(cells.tolist(), by)
    is_numeric = numbers.notna().any() and (numbers.notna() | (cells == EMPTY)).all()
    is_quantity = is_numeric and column_for(rows, by) not in ("gold", "predicted")
    # Codes such as a shop's number recur, where measurements seldom do.
    is_code = (numbers % 1 == 0).all() and numbers.nunique() * SMALL <= len(rows) and by != "length"
    if is_quantity and numbers.nunique() > _MOST_NUMBERS and not is_code:
        bands = numbers.groupby(pd.qcut(numbers, _BANDS, duplicates="drop"), observed=True)
        ends = {*bands.min(), *bands.max()}
        is_short = max(map(abs, ends)) < 1e4 and len({f"{end:.4g}" for end in ends}) == len(ends)
        shown = "{:.4g}".format if is_short else written
        cells = bands.transform(lambda own: f"{shown(own.min())} to {shown(own.max())}").fillna(EMPTY)
    groups = {str(name): places for name, places in cells.groupby(cells).indices.items()}
    if is_numeric:
        return dict(sorted(groups.items(), key=lambda pair: numbers.fillna(np.inf).iloc[pair[1][0]]))
    return dict(sorted(groups.items(), key=lambda pair: -len(pair[1])))


def _cells(rows: Rows, column: str) -> list[str]:
    if column in (others := rows.split.dataset.other_columns):
        cells = [others[column][at].strip() or EMPTY for at in rows.positions.tolist()]
        # As in a filter, "Email" and "email" are one value.
        spellings = {cell.casefold(): cell for cell in reversed(cells)}
        return [spellings[cell.casefold()] for cell in cells]
    if column == "gold":
        rows.labelled("Grouping by the gold label")
        return [name or EMPTY for name in rows.gold_names]
    if column == "predicted":
        return rows.label_names
    if column == "length":
        return [str(sum(map(is_word, tokens(source.joined)))) for source in rows.inputs]
    return list(map(str, rows.confidence))
