from typing import Any

import numpy as np
from pydantic import Field

from explainer.answers.confidence import confidences
from explainer.answers.groups import Group, group_blocks, group_records
from explainer.core.blocks import Block, Table, Text, note, warning
from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.stats import Estimate, share_of
from explainer.core.text import counted
from explainer.core.turns import option
from explainer.data.filters import Condition, Filter
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.audit import thresholds
from explainer.methods.audit.grouping import SMALL, column_for, grouped, is_of_dates
from explainer.methods.audit.thresholds import Cut, Rule
from explainer.models.classifiers.classifier import Classifier

_COVERAGES = (1.0, 0.9, 0.75, 0.5, 0.25, 0.1)
_CALIBRATED = option("Is it calibrated?", "calibration")
_MEANING = (
    "A threshold lets the model answer only when it is at least that sure, and leaves the rest to a person. The higher "
    "it is, the fewer rows the model keeps, and usually the more of those it gets right."
)
_NO_GOLD = "These rows have no gold labels, so the precision cannot be measured."


class ThresholdArguments(Arguments):
    precision: float | None = Field(None, gt=0, le=1, description="Keep the most rows that reach this precision.")
    coverage: float | None = Field(None, gt=0, le=1, description="Keep the surest rows that make up this share.")
    at: float | None = Field(None, ge=0, le=1, description="Measure this threshold.")
    error_cost: float | None = Field(
        None, ge=0, description="What a wrong answer costs. With review_cost, find the cheapest."
    )
    review_cost: float | None = Field(None, ge=0, description="What it costs to have a person check a row.")
    by: str | None = Field(
        None, description="A column, to see how many rows of each group are handed over. By default the labels."
    )
    target: str | None = Field(
        None, description="Cut this label's probability. By default the confidence, and precision is then accuracy."
    )

    def check(self, classifier: Classifier) -> None:
        super().check(classifier)
        if sum(value is not None for value in (self.precision, self.coverage, self.at)) > 1:
            raise ExplainerError("Give one of a precision, a coverage and a threshold: each decides the others.")


@operation("threshold", "Predictions", "rows", ["Which threshold gives 95% precision?"], measures_errors=True)
def threshold(context: Context, arguments: ThresholdArguments) -> Result:
    """Find the threshold for a wanted precision, coverage or cost, and check it on rows that it was not chosen on."""
    has_gold, costs, classifier = bool(context.rows.has_gold.any()), _costs(arguments), context.workspace.classifier
    if classifier.multi_label and not arguments.target:
        return _for_each_label(context, arguments)
    rows = context.rows.labelled("That threshold") if has_gold or arguments.precision or costs else context.rows
    scores, right, what = confidences(rows, arguments.target, "A threshold")
    measure = "precision" if arguments.target else "accuracy"
    steps = dict.fromkeys(thresholds.for_coverage(share)(scores, right) or 0.0 for share in _COVERAGES)
    cuts = {step: Cut.keeping(scores >= step, right) for step in steps}
    curve = [{"threshold": step, **_record(cut, has_gold)} for step, cut in cuts.items()]
    data: dict[str, Any] = {"threshold": None, "coverage": None, "precision": None, "count": len(rows), "curve": curve}
    lines = [
        [thresholds.written(step, scores), f"{cut.coverage.value:.1%}", cut.precision.shown(".1%") if has_gold else "–"]
        for step, cut in cuts.items()
    ]
    rest: list[Block] = [
        Table(columns=["threshold", "rows kept", measure], rows=lines),
        *[note(_NO_GOLD)] * (not has_gold),
    ]
    rule = _rule(arguments)
    chosen = rule(scores, right) if rule else arguments.at
    if chosen is None and costs:
        lead = f"No threshold is cheaper than having a person check every row, at {costs[1]:g} a row."
        return Result(
            data=data | {"coverage": 0.0, "cost": costs[1]}, blocks=[Text(text=lead), *rest], meaning=_MEANING
        )
    if chosen is None:
        lead = f"Keeping the rows whose {what} is at or above a threshold trades coverage for {measure}."
        if rule:
            _, kept, hits = thresholds.curve(scores, right)
            lead = f"No threshold reaches {arguments.precision:.1%} {measure} here. The best is {max(hits / kept):.1%}."
            data["coverage"] = 0.0
        return Result(data=data, blocks=[Text(text=lead), *rest], options=[_CALIBRATED], meaning=_MEANING)
    cut = Cut.keeping(scores >= chosen, right)
    data |= {"threshold": chosen, **_record(cut, has_gold)}
    lead = (
        f"Where the {what} is at least {thresholds.written(chosen, scores) if rule else chosen}, {cut.rows:,} of "
        f"{counted(len(rows), 'row')} are kept ({cut.coverage.value:.1%})"
    )
    lead += f", with {cut.precision.shown('.1%')} {measure}." if has_gold and cut.rows else "."
    if arguments.target and right.any():
        data["recall"] = float((scores >= chosen)[right].mean())
        lead += f" That finds {data['recall']:.1%} of the rows that have this label."
    if costs:
        data["cost"], unchecked = cut.cost(*costs), costs[0] * (1 - right.mean())
        is_given = arguments.at is not None or arguments.precision or arguments.coverage
        lead = (
            f"{'That' if is_given else 'The cheapest'} threshold costs {data['cost']:.4g} a row, against "
            f"{unchecked:.4g} with no checking and {costs[1]:g} with every row checked. {lead}"
        )
    if not arguments.target and cut.rows < len(rows):
        lead += f" People get the other {len(rows) - cut.rows:,}"
        lead += (
            f", which hold {(~right[scores < chosen]).sum():,} of the {counted(int((~right).sum()), 'error')}."
            if has_gold
            else "."
        )
        column = column_for(rows, arguments.by or ("gold" if has_gold else "predicted"))
        groups = {
            name: Group(len(own), share_of(scores[own] < chosen), len(own))
            for name, own in grouped(rows, column).items()
        }
        data |= {"by": column, "groups": group_records(groups)}
        title = (
            f"Who bears it: the share that is handed over, by {column}{' label' * (column in ('gold', 'predicted'))}"
        )
        rest = [*group_blocks(title, groups, ".0%", is_timeline=is_of_dates(rows, column), is_worst_high=True), *rest]
    checks: list[Block] = [warning(f"That keeps only {counted(cut.rows, 'row')}, too few to rely on.")] * (
        cut.rows < SMALL
    )
    if rule and (unseen := thresholds.held_out(rule, scores, right, context.workspace.settings.seed)):
        data["held_out"] = _record(unseen, has_gold) | ({"cost": unseen.cost(*costs)} if costs else {})
        checks += _check(unseen, arguments.precision, measure if has_gold else None)
    sure = Filter.of(Condition(subject="confidence", test=">=", values=[chosen]))
    return Result(
        data=data,
        blocks=[Text(text=lead), *checks, *rest],
        found=Filter.of_ids(rows[scores >= chosen].ids) if arguments.target else sure,
        options=[_CALIBRATED],
        meaning=f"{_MEANING} Here the model would keep {cut.rows:,} rows, and people would get "
        f"{len(rows) - cut.rows:,}.",
        trust=f"It rests on the {counted(cut.rows, 'row')} that are kept. A threshold looks best on the rows that it "
        "was chosen on, so go by the cross-validated figure where there is one. It holds only for texts like these.",
    )


def _rule(arguments: ThresholdArguments) -> Rule | None:
    if arguments.precision:
        return thresholds.for_precision(arguments.precision)
    if arguments.coverage:
        return thresholds.for_coverage(arguments.coverage)
    return thresholds.for_costs(*costs) if (costs := _costs(arguments)) and arguments.at is None else None


def _costs(arguments: ThresholdArguments) -> tuple[float, float] | None:
    if arguments.error_cost is None and arguments.review_cost is not None:
        raise NeedsAnswer("What does a wrong answer cost, in the same unit?", "error_cost")
    if arguments.error_cost is not None and arguments.review_cost is None:
        raise NeedsAnswer("What does it cost to have a person check one row?", "review_cost")
    return None if arguments.error_cost is None else (arguments.error_cost, arguments.review_cost or 0)


def _for_each_label(context: Context, arguments: ThresholdArguments) -> Result:
    """Unless something else is asked for, each label gets the threshold with the best F1."""
    rows, records = context.rows.labelled("A threshold for each label"), list[dict[str, Any]]()
    rule = _rule(arguments) or (thresholds.for_f1 if arguments.at is None else lambda *_: arguments.at)
    for at, label in enumerate(context.workspace.classifier.labels):
        scores, right = rows.probabilities[:, at], rows.gold[:, at]
        chosen, unseen = rule(scores, right), thresholds.held_out(rule, scores, right, context.workspace.settings.seed)
        is_kept = scores >= (np.inf if chosen is None else chosen)
        record = {"label": label, "threshold": chosen, **_record(Cut.keeping(is_kept, right), True)}
        records.append(
            record | {"recall": share_of(is_kept[right]).value, "held_out_precision": unseen and unseen.precision.value}
        )
    columns = ["threshold", "precision", "recall", "held_out_precision"]
    lines = [[one["label"], *(Estimate(one[name]).shown(".3f") for name in columns)] for one in records]
    aim = "as asked" if _rule(arguments) or arguments.at is not None else "that gives it the best F1"
    return Result(
        data={"thresholds": records, "count": len(rows)},
        blocks=[
            Text(text=f"A threshold for each label, {aim}, on {counted(len(rows), 'row')}. The model's own is 0.5."),
            Table(columns=["label", *(name.replace("_", " ") for name in columns)], rows=lines),
            note("Held-out precision is from rows that the threshold was not chosen on, so go by that."),
        ],
        meaning="A label is given where its probability reaches its threshold. "
        "A higher one means fewer false alarms and more misses.",
    )


def _record(cut: Cut, has_gold: bool) -> dict[str, Any]:
    precision = cut.precision.as_json() if has_gold else {"value": None, "interval": None}
    return {"coverage": cut.coverage.value, "precision": precision["value"], "interval": precision["interval"]}


def _check(unseen: Cut, wanted: float | None, measure: str | None) -> list[Block]:
    found = f"On rows that it was not chosen on ({thresholds.FOLDS}-fold cross-validation), such a threshold keeps "
    found += f"{unseen.coverage.value:.1%}"
    found += f", with {unseen.precision.shown('.1%')} {measure}." if measure and unseen.rows else "."
    if wanted and np.round(unseen.precision.value or 0, 3) < wanted:
        return [warning(f"{found} That is under the {wanted:.1%} that you want, so leave a margin.")]
    return [Text(text=found)]
