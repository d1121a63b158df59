from sklearn.metrics import multilabel_confusion_matrix

from explainer.core.blocks import Matrix, Table, Text
from explainer.core.text import counted
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


@operation("confusion", "Predictions", "rows", ["Show the confusion matrix"])
def confusion(context: Context, _: Arguments) -> Result:
    """Show the confusion matrix: which gold labels are predicted as which."""
    classifier, rows = context.workspace.classifier, context.rows.labelled("The confusion matrix")
    labels = list(classifier.labels)
    lead = f"The model is right on {int(rows.correct.sum()):,} of {counted(len(rows), 'labelled row')}."
    suggestions = ["Show the mistakes", "What is the F1 score?"]
    if classifier.multi_label:
        cells = multilabel_confusion_matrix(rows.gold, rows.predicted).reshape(-1, 4).tolist()
        columns = ["true negatives", "false positives", "false negatives", "true positives"]
        table = Table(
            columns=["label", *columns], rows=[[name, *map(str, row)] for name, row in zip(labels, cells, strict=True)]
        )
        data = {"labels": labels, "columns": columns, "matrix": cells}
        return Result(data=data, blocks=[Text(text=lead), table], suggestions=suggestions)
    counts = (rows.gold.T.astype(int) @ rows.predicted.astype(int)).tolist()
    errors = [(counts[i][j], i, j) for i in range(len(labels)) for j in range(len(labels)) if i != j]
    most, gold, predicted = max(errors)
    if most:
        lead += f" Its commonest mistake is to call {labels[gold]} rows {labels[predicted]} ({counted(most, 'time')})."
    matrix = Matrix(corner="gold ↓ predicted →", labels=labels, counts=counts)
    return Result(data={"labels": labels, "matrix": counts}, blocks=[Text(text=lead), matrix], suggestions=suggestions)
