from typing import Any

import numpy as np
from sklearn.metrics import confusion_matrix, multilabel_confusion_matrix

from explainer.answers.display import most_confused
from explainer.answers.options import MISTAKES
from explainer.core.blocks import Block, Matrix, Table, Text
from explainer.core.text import counted, listed
from explainer.core.turns import option
from explainer.data.filters import Condition, Filter
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result

_LARGEST_GRID = 12


@operation("confusion", "Predictions", "rows", ["Show the confusion matrix"], measures_errors=True)
def confusion(context: Context, _: Arguments) -> Result:
    """Show the confusion matrix: which gold labels are predicted as which, or the most confused pairs."""
    classifier, rows = context.workspace.classifier, context.rows.labelled("The confusion matrix")
    labels = list(classifier.labels)
    lead = f"The model is right on {int(rows.correct.sum()):,} of {counted(len(rows), 'labelled row')}."
    options = [MISTAKES, option("What is the F1 score?", "score", metric="f1")]
    if classifier.multi_label:
        cells = multilabel_confusion_matrix(rows.gold, rows.predicted).reshape(-1, 4).tolist()
        columns = ["true negatives", "false positives", "false negatives", "true positives"]
        table = Table(
            columns=["label", *columns], rows=[[name, *map(str, row)] for name, row in zip(labels, cells, strict=True)]
        )
        data = {"labels": labels, "columns": columns, "matrix": cells}
        return Result(data=data, blocks=[Text(text=lead), table], options=options)
    counts = confusion_matrix(rows.gold.argmax(axis=1), rows.predicted.argmax(axis=1), labels=range(len(labels)))
    pairs: list[dict[str, Any]] = [
        {"gold": labels[i], "predicted": labels[j], "count": int(counts[i, j]), "of": int(counts[i].sum())}
        for i, j in sorted(np.argwhere(counts).tolist(), key=lambda cell: -counts[*cell])
        if i != j
    ]
    commonest = None
    if pairs:
        lead += " Its commonest mistake is to call {gold} rows {predicted}".format(**pairs[0])
        lead += f" ({counted(pairs[0]['count'], 'time')})."
        both = [pairs[0]["gold"], pairs[0]["predicted"]]
        options.insert(0, option(f"Why does it confuse {listed(both)}?", "diagnose", labels=both))
        commonest = Filter.of(*(Condition(subject=side, values=[pairs[0][side]]) for side in ("gold", "predicted")))
    grid: list[Block] = [Matrix(corner="gold ↓ predicted →", labels=labels, counts=counts.tolist())]
    return Result(
        data={"labels": labels, "matrix": counts.tolist(), "pairs": pairs},
        blocks=[Text(text=lead), *(grid if len(labels) <= _LARGEST_GRID else most_confused(rows))],
        examples=commonest,
        options=options,
        meaning="It counts the rows by the label that they should have (gold) and the one that the model gave them "
        f"(predicted). Wherever the two differ, the model is wrong. {lead}",
    )
