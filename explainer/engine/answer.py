"""A result for notebooks: a plain dict that also draws itself and gives its tables as DataFrames."""

from typing import Any

import pandas as pd

from explainer.core.errors import ExplainerError
from explainer.core.render.report import fragment
from explainer.core.tables import tables
from explainer.core.text import nearest
from explainer.core.turns import Turn
from explainer.data.dataset import Dataset
from explainer.engine.frames import with_own_columns


class Answer(dict[str, Any]):
    def __init__(self, fields: dict[str, Any], turn: Turn, dataset: Dataset) -> None:
        super().__init__(fields)
        self._turn, self._dataset = turn, dataset

    def frame(self, table: str | None = None) -> pd.DataFrame:
        """The main table, or the one in that field. Rows get the data's own columns."""
        results = [step.result for step in self._turn.steps if step.result]
        if not results:
            raise ExplainerError(f"This answer has no table: {self._turn.text}")
        found = tables(results[-1])
        if table and table not in found:
            raise ExplainerError(f"This answer has no table “{table}”. {nearest(table, found)}")
        return pd.DataFrame(with_own_columns(found[table or next(iter(found))], self._dataset))

    def __reduce__(self) -> tuple[type, tuple[dict[str, Any]]]:
        """Stored or copied, it is the plain dict, without the data behind it."""
        return dict, (dict(self),)

    def _repr_html_(self) -> str:
        return fragment(self._turn)
