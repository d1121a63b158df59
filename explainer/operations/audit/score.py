from pydantic import Field

from explainer.core.blocks import Block, Table, Text, note
from explainer.core.resources import prompt_file
from explainer.core.stats import Estimate
from explainer.core.text import counted
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.audit.grouping import column_for, grouped
from explainer.methods.audit.metrics import RESAMPLES, Average, Metric, scorer_of, title_of
from explainer.models.rows import Rows
from explainer.operations.shared.groups import BY, MOST_SHOWN, Group, Groups, group_blocks, group_records
from explainer.operations.shared.options import CONFUSION, MISTAKES

_USUAL: tuple[Metric, ...] = ("accuracy", "precision", "recall", "f1", "roc_auc")
_EVERY_ROW = "all rows"
_METHOD = f"Intervals are Wilson's for a share of rows, and otherwise from {RESAMPLES} bootstrap resamples."


class ScoreArguments(Arguments):
    metric: Metric | None = Field(None, description="One metric. By default the usual five, or accuracy in groups.")
    average: Average | None = Field(None, description="How labels are averaged. By default macro, beside each label.")
    target: str | None = Field(None, description="Score this label against the rest.")
    by: str | None = Field(None, description=BY)


@operation("score", "Predictions", "rows", ["What is the macro F1?"], measures_errors=True)
def score(context: Context, arguments: ScoreArguments) -> Result:
    """Measure accuracy, precision, recall, F1, ROC AUC, specificity, PPV or NPV, with 95% intervals."""
    classifier, rows = context.workspace.classifier, context.rows.labelled("Scoring")
    target = classifier.label_index(arguments.target) if arguments.target else None
    scorer, average = scorer_of(rows, context.workspace.settings.seed), arguments.average or "macro"
    metrics = [arguments.metric or "accuracy"] if arguments.metric or arguments.by else _USUAL
    wanted: list[tuple[Metric, int | None]] = [(metric, target) for metric in metrics]
    if arguments.metric not in (None, "accuracy") and target is None and not (arguments.average or arguments.by):
        wanted += [(metrics[0], label) for label in range(len(classifier.labels))]
    overall = {metric: _EVERY_ROW if metric == "accuracy" else f"{average} average" for metric in metrics}
    scores = [
        (
            metric,
            overall[metric] if label is None else classifier.labels[label],
            scorer.estimate(metric, average, label),
        )
        for metric, label in wanted
    ]
    records = [{"metric": m, "over": over, "value": e.value, "interval": e.interval} for m, over, e in scores]
    skipped = len(context.rows) - len(rows)
    lead = f"The model is right on {int(rows.correct.sum()):,} of {counted(len(rows), 'row')}"
    lead += f"; {skipped:,} more have no gold label that it knows." if skipped else "."
    data, blocks = records[0] | {"scores": records, "count": len(rows)}, _table(scores, len(rows))
    metric, over, first = scores[0]
    if arguments.metric not in (None, "accuracy"):
        asked = f"{title_of(metric)} for {over}" if target is not None else f"{over} of {title_of(metric)}"
        lead = f"The {asked} is {first.shown('.3f') if first.value is not None else 'undefined'}. {lead}"
    if arguments.by:
        column = column_for(rows, arguments.by)
        groups = _by_group(rows, column, metrics[0], average, target, context.workspace.settings.seed)
        lead += _extremes(groups, title_of(metrics[0]), column)
        data |= {"by": column, "groups": group_records(groups)}
        blocks = [*group_blocks(f"By {column}: {title_of(metrics[0])}", groups), *blocks]
    return Result(
        data=data,
        blocks=[Text(text=lead), *blocks, note(_METHOD)],
        options=[CONFUSION, MISTAKES],
        meaning=_meaning(*scores[0]),
        trust=_trust(*scores[0], len(rows)),
    )


def _meaning(metric: Metric, over: str, own: Estimate) -> str:
    value = "undefined, since no row bears on it" if own.value is None else f"{own.value:.3f}, where 1 is perfect"
    return f"Here {title_of(metric)} ({over}) is {value}. {prompt_file('glossary')[metric]['means']}"


def _trust(metric: Metric, over: str, own: Estimate, size: int) -> str:
    spread = "between {:.3f} and {:.3f}".format(*own.interval) if own.interval else "anywhere: no interval can be given"
    return (
        f"It rests on {counted(size, 'labelled row')}. On more data of the same kind, {title_of(metric)} "
        f"({over}) would "
        f"probably lie {spread}. It takes the gold labels to be right, and says nothing of other kinds of text."
    )


def _table(scores: list[tuple[Metric, str, Estimate]], size: int) -> list[Block]:
    remarks = []
    if len(scores) > MOST_SHOWN:
        remarks = [
            note(f"These are the lowest {MOST_SHOWN} of {len(scores) - 1:,} labels. “Export that table” gives all.")
        ]
        scores = [scores[0], *sorted(scores[1:], key=lambda one: (one[2].value is None, one[2].value))[:MOST_SHOWN]]
    lines = [
        [
            title_of(metric),
            counted(size, "row") if over == _EVERY_ROW else over,
            "undefined" if own.value is None else f"{own.value:.3f}",
            "{:.3f} to {:.3f}".format(*own.interval) if own.interval else "–",
        ]
        for metric, over, own in scores
    ]
    return [Table(columns=["metric", "over", "value", "95% interval"], rows=lines), *remarks]


def _by_group(rows: Rows, column: str, metric: Metric, average: Average, target: int | None, seed: int) -> Groups:
    classifier, places = rows.split.classifier, grouped(rows, column)
    # Among the rows of one label there is nothing to confuse it with, so it is scored against all the rest.
    is_of_labels = column in ("gold", "predicted") and metric != "accuracy" and not classifier.multi_label
    whole, groups = scorer_of(rows, seed) if is_of_labels and target is None else None, {}
    for name, own in places.items():
        scorer, label = (whole, classifier.label_index(name)) if whole else (scorer_of(rows[own], seed), target)
        groups[name] = Group(len(own), scorer.estimate(metric, average, label), scorer.support(metric, label))
    return groups


def _extremes(groups: Groups, title: str, column: str) -> str:
    large = {name: own.figure for name, own in groups.items() if not own.is_small and own.figure.value is not None}
    if len(large) < 2:
        return ""
    low, *_, high = sorted(large, key=lambda name: large[name].value or 0)
    lowest, highest = (own.interval or (own.value or 0,) * 2 for own in (large[low], large[high]))
    doubt = " Their intervals overlap, so that may be chance." * (lowest[1] >= highest[0])
    return (
        f" By {column}, {title} is lowest for {low} ({large[low].value:.3f}) "
        f"and highest for {high} ({large[high].value:.3f}).{doubt}"
    )
