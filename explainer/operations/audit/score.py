from pydantic import Field

from explainer.core.blocks import Table, Text, note
from explainer.core.text import counted
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.audit.metrics import RESAMPLES, Average, Metric, Scorer

_USUAL: tuple[Metric, ...] = ("accuracy", "precision", "recall", "f1", "roc_auc")
_TITLES = {"f1": "F1", "roc_auc": "ROC AUC", "ppv": "PPV", "npv": "NPV"}


class ScoreArguments(Arguments):
    metric: Metric | None = Field(None, description="One metric. By default the usual five.")
    average: Average | None = Field(None, description="How labels are averaged. By default macro, beside each label.")
    target: str | None = Field(None, description="Score this label against the rest.")


@operation("score", "Predictions", "rows", ["What is the macro F1?"])
def score(context: Context, arguments: ScoreArguments) -> Result:
    """Measure accuracy, precision, recall, F1, ROC AUC, specificity, PPV or NPV, with 95% intervals."""
    classifier, rows = context.workspace.classifier, context.rows.labelled("Scoring")
    target = classifier.label_index(arguments.target) if arguments.target else None
    scorer = Scorer(rows.gold, rows.predicted, rows.probabilities, context.workspace.settings.seed)
    average = arguments.average or "macro"
    wanted: list[tuple[Metric, int | None]] = [
        (metric, target) for metric in ([arguments.metric] if arguments.metric else _USUAL)
    ]
    if arguments.metric and arguments.metric != "accuracy" and target is None and not arguments.average:
        wanted += [(arguments.metric, label) for label in range(len(classifier.labels))]
    records, lines = [], []
    for metric, label in wanted:
        estimate = scorer.estimate(metric, average, label)
        over = (
            classifier.labels[label]
            if label is not None
            else "all rows"
            if metric == "accuracy"
            else f"{average} average"
        )
        records.append({"metric": metric, "over": over, "value": estimate.value, "interval": estimate.interval})
        value = "undefined" if estimate.value is None else f"{estimate.value:.3f}"
        interval = "{:.3f} to {:.3f}".format(*estimate.interval) if estimate.interval else "–"
        lines.append([_TITLES.get(metric, metric), over, value, interval])
    skipped = len(context.rows) - len(rows)
    lead = f"The model is right on {int(rows.correct.sum()):,} of {counted(len(rows), 'row')}"
    lead += f"; {skipped:,} more have no gold label." if skipped else "."
    method = f"Intervals are Wilson's for a share of rows, and otherwise from {RESAMPLES} bootstrap resamples."
    return Result(
        data=records[0] | {"scores": records, "count": len(rows)},
        blocks=[Text(text=lead), Table(columns=["metric", "over", "value", "95% interval"], rows=lines), note(method)],
        suggestions=["Show the confusion matrix", "Show the mistakes"],
    )
