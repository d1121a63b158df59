from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import Field

from explainer.answers.groups import MOST_SHOWN, Group, Grouping, Groups, group_blocks, group_records
from explainer.answers.options import ADVISE, CONFUSION, MISTAKES
from explainer.core.blocks import Block, Table, Text, note
from explainer.core.errors import ExplainerError
from explainer.core.resources import prompt_file
from explainer.core.stats import Estimate
from explainer.core.text import counted, listed, positive_label
from explainer.engine.operation import Context, operation
from explainer.engine.result import Result
from explainer.methods.audit.comparison import LEVEL
from explainer.methods.audit.grouping import SMALL, grouped, is_of_dates
from explainer.methods.audit.metrics import (
    ERROR_RATES,
    RESAMPLES,
    Average,
    Metric,
    ScoreMetric,
    Scorer,
    gap_chance,
    scorer_of,
    title_of,
)
from explainer.models.classifiers.classifier import Classifier
from explainer.models.rows import Rows

_USUAL: tuple[Metric, ...] = ("accuracy", "precision", "recall", "f1", "roc_auc")
_OF_ROWS = ("accuracy", "top_k_accuracy")
_EVERY_ROW = "all rows"
_METHOD = f"Intervals are Wilson's for a share of rows, and otherwise from {RESAMPLES} bootstrap resamples."


class ScoreArguments(Grouping):
    metric: ScoreMetric | None = Field(
        None, description="One metric. By default the usual five, or accuracy in groups."
    )
    average: Average | None = Field(None, description="How labels are averaged. By default macro, beside each label.")
    target: str | None = Field(None, description="Score this label against the rest.")
    k: int = Field(3, ge=1, description="For top_k_accuracy, how many of the likeliest labels count.")
    merge: list[list[str]] = Field([], description="Lists of labels, each scored as one label.")


@dataclass(frozen=True)
class _Task:
    """The labels as they are scored, which may be merged."""

    labels: list[str]
    joining: np.ndarray | None
    seed: int

    @classmethod
    def of(cls, classifier: Classifier, merge: list[list[str]], seed: int) -> "_Task":
        merged = [sorted(set(map(classifier.label_index, names))) for names in merge]
        if len(taken := [at for own in merged for at in own]) > len(set(taken)):
            raise ExplainerError("A label stands in two of the lists to merge. Put those lists together.")
        if any(len(own) < 2 for own in merged):
            raise ExplainerError("Name two labels or more to score as one.")
        classes = sorted([*merged, *([at] for at in range(len(classifier.labels)) if at not in taken)])
        joining = np.array([[at in own for own in classes] for at in range(len(classifier.labels))])
        return cls(
            [" + ".join(classifier.labels[at] for at in own) for own in classes], joining if merge else None, seed
        )

    def place(self, label: int) -> int:
        return label if self.joining is None else int(self.joining[label].argmax())

    def scorer(self, rows: Rows) -> Scorer:
        return scorer_of(rows, self.seed, self.joining)


@operation("score", "Predictions", "rows", ["What is the macro F1?"], measures_errors=True)
def score(context: Context, arguments: ScoreArguments) -> Result:
    """Measure accuracy, F1, error rates and other metrics with 95% intervals, overall, by group or over time."""
    classifier, rows = context.workspace.classifier, context.rows.labelled("Scoring")
    task = _Task.of(classifier, arguments.merge, context.workspace.settings.seed)
    asked, k = arguments.metric or ("top_k_accuracy" if "k" in arguments.given else None), arguments.k
    if asked == "top_k_accuracy" and not classifier.has_probabilities:
        raise ExplainerError("Top-k accuracy needs probabilities, and this model only names a label.")
    target = task.place(classifier.label_index(arguments.target)) if arguments.target else None
    if (
        target is None
        and asked in ERROR_RATES
        and len(task.labels) == 2
        and not (arguments.average or classifier.multi_label)
    ):
        # Averaged over two labels, both rates would be one and the same figure.
        target = positive_label(task.labels)
    scorer, average, by = task.scorer(rows), arguments.average or "macro", arguments.column(rows)
    metrics: Sequence[ScoreMetric] = [asked or "accuracy"] if asked or by or arguments.merge else _USUAL
    wanted: list[tuple[ScoreMetric, int | None]] = [(metric, target) for metric in metrics]
    if asked not in (None, *_OF_ROWS) and target is None and not (arguments.average or by):
        wanted += [(metrics[0], label) for label in range(len(task.labels))]
    overall = {metric: _EVERY_ROW if metric in _OF_ROWS else f"{average} average" for metric in metrics}
    scores = [
        (
            f"top-{k} accuracy" if metric == "top_k_accuracy" else metric,
            overall[metric] if label is None else task.labels[label],
            scorer.estimate(metric, average, label, k),
        )
        for metric, label in wanted
    ]
    records: list[dict[str, Any]] = [
        {
            "metric": metric,
            "over": over,
            "value": own.value,
            "interval": own.interval,
            "support": scorer.support(metric, label),
        }
        for (metric, label), (_, over, own) in zip(wanted, scores, strict=True)
    ]
    skipped, (name, over, first) = len(context.rows) - len(rows), scores[0]
    lead = f"The model is right on {int(scorer.right().sum()):,} of {counted(len(rows), 'row')}"
    lead += f"; {skipped:,} more have no gold label that it knows." if skipped else "."
    data: dict[str, Any] = records[0] | {"scores": records, "count": len(rows)}
    blocks = _table(scores, len(rows))
    if metrics[0] == "accuracy":
        data["baseline"] = scorer.baseline
        blocks.append(note(f"Always giving the commonest label would be right on {scorer.baseline:.1%}."))
    else:
        title = (
            f"{title_of(name)} for {over}"
            if target is not None
            else name
            if over == _EVERY_ROW
            else f"{over} of {title_of(name)}"
        )
        resting = f", on the {counted(data['support'], 'row')} that it rests on" * (data["support"] < len(rows))
        lead = f"The {title} is {first.shown('.3f') if first.value is not None else 'undefined'}{resting}. {lead}"
    if arguments.merge:
        lead = f"With {'; '.join(listed(names) for names in arguments.merge)} as one label: {lead}"
    if by:
        groups, chance = _by_group(
            rows, grouped(rows, by, arguments.period), by, task, (metrics[0], average, target, k)
        )
        lead += _extremes(groups, title_of(name), by, chance)
        data |= {"by": by, "groups": group_records(groups), "p": chance}
        shown = group_blocks(
            f"By {by}: {title_of(name)}", groups, is_timeline=is_of_dates(rows, by), is_worst_high=asked in ERROR_RATES
        )
        blocks = [*shown, *blocks]
    return Result(
        data=data,
        blocks=[Text(text=lead), *blocks, note(_METHOD)],
        options=[ADVISE, CONFUSION, MISTAKES],
        meaning=_meaning(metrics[0], *scores[0]),
        trust=_trust(*scores[0], data["support"]),
    )


def _meaning(metric: ScoreMetric, name: str, over: str, own: Estimate) -> str:
    value = (
        "undefined, since no row bears on it"
        if own.value is None
        else f"{own.value:.3f}, where {int(metric not in ERROR_RATES)} is perfect"
    )
    return f"Here {title_of(name)} ({over}) is {value}. {prompt_file('glossary')[metric]['means']}"


def _trust(metric: str, over: str, own: Estimate, size: int) -> str:
    spread = "between {:.3f} and {:.3f}".format(*own.interval) if own.interval else "anywhere: no interval can be given"
    return (
        f"It rests on {counted(size, 'labelled row')}. On more data of the same kind, {title_of(metric)} "
        f"({over}) would "
        f"probably lie {spread}. It takes the gold labels to be right, and says nothing of other kinds of text."
    )


def _table(scores: list[tuple[str, str, Estimate]], size: int) -> list[Block]:
    remarks = []
    if len(scores) > MOST_SHOWN:
        sign = -1 if scores[0][0] in ERROR_RATES else 1
        remarks = [
            note(f"These are the worst {MOST_SHOWN} of {len(scores) - 1:,} labels. “Export that table” gives all.")
        ]
        scores = [
            scores[0],
            *sorted(scores[1:], key=lambda one: (one[2].value is None, sign * (one[2].value or 0)))[:MOST_SHOWN],
        ]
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


def _by_group(
    rows: Rows,
    places: dict[str, np.ndarray],
    column: str,
    task: _Task,
    measure: tuple[ScoreMetric, Average, int | None, int],
) -> tuple[Groups, float | None]:
    """With the chance of such gaps between them, for a figure that is a share of rows."""
    classifier, (metric, average, target, k) = rows.split.classifier, measure
    # Among the rows of one label there is nothing to confuse it with, so it is scored against all the rest.
    is_of_labels = column in ("gold", "predicted") and metric not in _OF_ROWS and not classifier.multi_label
    whole, groups, shares = task.scorer(rows) if is_of_labels and target is None else None, {}, list[Any]()
    for name, own in places.items():
        scorer, label = (whole, task.place(classifier.label_index(name))) if whole else (task.scorer(rows[own]), target)
        groups[name] = Group(len(own), scorer.estimate(metric, average, label, k), scorer.support(metric, label))
        shares += filter(None, [scorer.fraction(metric, label, k)])
    return groups, gap_chance(shares, task.seed) if not whole else None


def _extremes(groups: Groups, title: str, column: str, chance: float | None) -> str:
    known = {name: own for name, own in groups.items() if own.figure.value is not None}
    large = {name: own for name, own in known.items() if not own.is_small}
    if len(figures := {name: own.figure for name, own in (large if len(large) > 1 else known).items()}) < 2:
        return ""
    low, *_, high = sorted(figures, key=lambda name: figures[name].value or 0)
    lowest, highest = (own.interval or (own.value or 0,) * 2 for own in (figures[low], figures[high]))
    doubt = " Their intervals overlap, so that may be chance." * (lowest[1] >= highest[0])
    if chance is not None:
        doubt = f" The groups differ by {'no ' * (chance >= LEVEL)}more than chance explains (p = {chance:.2g})."
    among = f"Among the groups of {SMALL} rows or more by" if 1 < len(large) < len(known) else "By"
    return (
        f" {among} {column}, {title} is lowest for {low} ({figures[low].value:.3f}) "
        f"and highest for {high} ({figures[high].value:.3f}).{doubt}"
    )
