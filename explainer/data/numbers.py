"""A column of numbers as spreadsheets write them: 1,234.5, 1.234,5, $12 or 40%."""

import re
from collections.abc import Sequence
from functools import lru_cache

import pandas as pd

from explainer.core.errors import ExplainerError
from explainer.data.dataset import Dataset

_TRIMMINGS = re.compile(r"[\s$€£¥%'’]")
_GROUPED = r"[+-]?[1-9]\d{{0,2}}(?:{0}\d{{2,3}})*{0}\d{{3}}(?:{1}\d+)?"
_BY_POINT = re.compile(_GROUPED.format(",", r"\.") + r"|[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_BY_COMMA = re.compile(_GROUPED.format(r"\.", ",") + r"|[+-]?\d+(?:,\d+)?")


class AmbiguousNumber(ExplainerError):
    pass


def is_code(text: str) -> bool:
    """Digits that a number would not keep: a leading zero, or more than a float holds."""
    return re.fullmatch(r"0\d+|\d{16,}", text.strip()) is not None


def written(number: float) -> str:
    return f"{number:.12g}"


@lru_cache(maxsize=16)
def column_numbers(dataset: Dataset, name: str) -> pd.Series:
    """NaN for a cell that is no number. The whole column decides whether a comma marks thousands or decimals."""
    return numbers_in(dataset.table.columns[name], name)


def numbers_in(cells: Sequence[str], name: str) -> pd.Series:
    bare = {cell: re.sub(r"^\((.*)\)$", r"-\1", _TRIMMINGS.sub("", cell).replace("−", "-")) for cell in set(cells)}
    by_point = {c: float(b.replace(",", "")) for c, b in bare.items() if _BY_POINT.fullmatch(b)}
    by_comma = {c: float(b.replace(".", "").replace(",", ".")) for c, b in bare.items() if _BY_COMMA.fullmatch(b)}
    differing = sorted(cell for cell in by_point.keys() & by_comma.keys() if by_point[cell] != by_comma[cell])
    is_open = by_point.keys() == by_comma.keys() and any("," in cell for cell in differing)
    is_mixed = by_point.keys() - by_comma.keys() and by_comma.keys() - by_point.keys()
    if is_open or is_mixed:
        cell = min(by_comma.keys() - by_point.keys()) if is_mixed else next(c for c in differing if "," in c)
        raise AmbiguousNumber(
            f"In the column “{name}”, the comma in “{cell}” may mark thousands or decimals. "
            "Save its numbers without commas, as in 1234.5."
        )
    return pd.Series(cells, dtype=object).map(by_comma if len(by_comma) > len(by_point) else by_point).astype(float)
