"""Columns of dates."""

import re
from collections.abc import Sequence
from functools import lru_cache

import pandas as pd

from explainer.core.errors import ExplainerError
from explainer.data.dataset import Dataset

_DAY = r"\d{4}-\d\d-\d\d"
_WRITTEN = r"^\s*(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?[ -][A-Za-z]+[ -]\d{4}|[A-Za-z]+ \d\d?,? \d{4})(?:[T, ].*)?$"
_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %m %y", "%m %d %y")


class AmbiguousDate(ExplainerError):
    pass


def is_date(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(_DAY, value) is not None


def dates_in(cells: Sequence[str], column: str = "") -> pd.Series:
    """Each cell's day as it is written, whatever time follows it. NaT for a cell that is no date."""
    days = pd.Series(cells, dtype="str").str.extract(_WRITTEN, expand=False).str.replace(r"[-/., ]+", " ", regex=True)
    readings = [
        pd.to_datetime(days, format=form, errors="coerce") for form in _FORMS[: 1 if days.isna().all() else None]
    ]
    best, *others = sorted(readings, key=lambda own: -own.count())
    for other in (own for own in others if own.count() == best.count() and not own.equals(best)):
        example = cells[int((other != best)[best.notna()].idxmax())]
        raise AmbiguousDate(
            f"In the column “{column}”, nothing tells whether “{example}” has the day or the month first. "
            "Write its dates as in 2024-03-31."
        )
    return best


@lru_cache(maxsize=16)
def column_dates(dataset: Dataset, name: str) -> pd.Series:
    """Read as a whole, since one cell may settle the order of day and month for all."""
    return dates_in(dataset.table.columns[name], name)
