from typing import Literal

import numpy as np
from pydantic import Field

from explainer.answers.display import row_list
from explainer.core.blocks import Table
from explainer.core.errors import ExplainerError
from explainer.core.resources import prompt_file
from explainer.data.filters import Filter
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.models.helpers.embedder import embedder


class SimilarArguments(Arguments):
    count: int = Field(3, ge=1, le=200, description="How many rows.")
    split: Literal["data", "train"] = Field("data", description="Search the data, or the training split.")

    @property
    def reads_other_rows(self) -> bool:
        """They are what is searched."""
        return True

    @property
    def is_on_training_rows(self) -> bool:
        """Here `split` is where to look, and not whose row the text is."""
        return False


@operation("similar", "Data", "text", ["Find rows similar to row 3"])
def similar(context: Context, arguments: SimilarArguments) -> Result:
    """Find the rows that are closest in meaning to a text."""
    workspace, in_training = context.workspace, arguments.split == "train"
    split = workspace.train if in_training else workspace.data
    if split is None:
        raise ExplainerError("No training split is loaded. Give one with --train, or upload it in the page.")
    rows = split.rows
    if not in_training:
        rows = rows[np.array([row_id != context.subject.row_id for row_id in rows.ids], dtype=bool)]
    if not len(rows):
        raise ExplainerError("There are no other rows to compare with.")
    embed = embedder(workspace.settings.embedder)
    cosines = split.embeddings(rows.positions, embed) @ embed([context.source.joined])[0]
    order = np.argsort(-cosines, kind="stable")
    lead = f"The {'training ' * in_training}rows closest to {context.subject}, by the cosine of their embeddings."
    page = row_list(context, rows[order], arguments.count, lead)
    shown = [float(cosine) for cosine in cosines[order][context.skip : context.skip + arguments.count]]
    blocks = [
        Table(
            columns=[*b.columns, "similarity"], rows=[[*row, f"{c:.2f}"] for row, c in zip(b.rows, shown, strict=True)]
        )
        if isinstance(b, Table)
        else b
        for b in page.blocks
    ]
    records = [row | {"similarity": cosine} for row, cosine in zip(page.data["rows"], shown, strict=True)]
    # A training row's id would name another row of the data, so those rows cannot be pointed at.
    pointing: dict[str, object] = (
        {"listed": [], "options": []} if in_training else {"found": Filter.of_ids(page.listed or [])}
    )
    pointing["meaning"] = prompt_file("glossary")["similarity"]["means"]
    return page.model_copy(update={"data": {"rows": records, "split": arguments.split}, "blocks": blocks, **pointing})
