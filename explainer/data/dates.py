"""A column of dates, written as in 2024-03-31."""

import re
from collections.abc import Sequence

import pandas as pd

_DAY = r"\d{4}-\d\d-\d\d"


def is_date(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(_DAY, value) is not None


def dates_in(cells: Sequence[str]) -> pd.Series:
    """Each cell's day as it is written, whatever time follows it. NaT for a cell that is no date."""
    days = pd.Series(cells, dtype="str").str.extract(rf"^\s*({_DAY})(?:[T ].*)?$", expand=False)
    return pd.to_datetime(days, format="%Y-%m-%d", errors="coerce")
