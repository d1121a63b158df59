from typing import Literal

import numpy as np
from pydantic import Field

from explainer.answers import display
from explainer.answers.options import FLIP, SIMILAR, WHY
from explainer.core.blocks import Block, Highlights, Table
from explainer.core.text import counted, percent, shortened
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.models.rows import Rows

Sort = Literal["most_confident", "least_confident", "longest", "shortest", "last"]


class ShowArguments(Arguments):
    count: int = Field(display.PAGE, ge=1, le=200, description="How many rows.")
    random: bool = Field(False, description="Draw the rows at random.")
    sort: Sort | None = Field(None, description="Which rows come first.")
    review: bool = Field(False, description="Also send them to the Review tab, for a person to check their labels.")

    @property
    def reads_other_rows(self) -> bool:
        """How the gold labels are read depends on them all."""
        return True


@operation("show", "Data", "either", ["Show negative rows with more than 20 words"], is_a_glance=True)
def show(context: Context, arguments: ShowArguments) -> Result:
    """Show a row, or list rows."""
    rows = context.rows
    if arguments.review and len(rows):
        setattr(context.memory, "training_suspects" if arguments.is_on_training_rows else "suspects", rows.ids)
        page = display.row_list(
            context, rows, arguments.count, f"{counted(len(rows), 'row')} now wait in the Review tab."
        )
        return page.model_copy(update={"data": page.data | {"for_review": len(rows)}})
    if context.one:
        return _one(context)
    if arguments.random:
        drawn = rows.sample(arguments.count, context.memory.draw(context.workspace))
        return display.picked(context, drawn, len(drawn), f"{len(drawn):,} of {counted(len(rows), 'row')}, at random.")
    order = f", {arguments.sort.replace('_', ' ')} first" if arguments.sort else ""
    listing = display.picked if arguments.sort else display.row_list
    return listing(context, _sorted(rows, arguments.sort), arguments.count, f"{counted(len(rows), 'row')}{order}.")


def _sorted(rows: Rows, sort: Sort | None) -> Rows:
    if sort in (None, "last"):
        return rows[::-1] if sort else rows
    by_length = sort in ("longest", "shortest")
    keys = np.array([len(source.joined) for source in rows.inputs]) if by_length else rows.confidence
    return rows[np.argsort(-keys if sort in ("longest", "most_confident") else keys, kind="stable")]


def _one(context: Context) -> Result:
    classifier, source, rows = context.workspace.classifier, context.source, context.rows
    label, probabilities = display.prediction(classifier, source)
    facts = {"predicted": f"{classifier.labels[label]} ({percent(probabilities[label])})"}
    record = {"id": context.subject.row_id, **source.as_json(), "gold": None, "label": classifier.labels[label]}
    if context.subject.row_id is not None:
        record["gold"] = rows.gold_names[0]
        others = {name: values[rows.positions[0]] for name, values in rows.split.dataset.other_columns.items()}
        facts = others | {"id": str(context.subject.row_id), "gold": rows.gold_names[0] or "–", **facts}
    blocks: list[Block] = [
        Highlights(label="", panes={"": display.pieces(source, [], classifier.unread(source))}),
        Table(columns=list(facts), rows=[[shortened(value) for value in facts.values()]]),
    ]
    return Result(
        data={"rows": [record], "total": 1},
        blocks=blocks + display.unread_warning(classifier, source),
        options=[WHY, FLIP, SIMILAR],
        meaning=display.label_meaning(classifier, context.subject),
        trust=display.label_trust(context),
    )
