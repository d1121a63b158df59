from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from pydantic import Field

from explainer.answers.display import PAGE
from explainer.core.blocks import Block, Table, Text, note, page_line
from explainer.core.errors import ExplainerError
from explainer.core.text import counted, shortened
from explainer.core.turns import option
from explainer.data.filters import Filter
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.audit import training_labels
from explainer.methods.audit.suspects import NEIGHBOURS, Suspect, rank
from explainer.models.helpers.embedder import embedder
from explainer.models.rows import Rows


class SuspectsArguments(Arguments):
    count: int = Field(PAGE, ge=1, le=100_000, description="How many rows to list.")
    sample: int | None = Field(
        None, ge=1, description="How many disagreements the judges read. By default 100, or twice count."
    )
    target: str | None = Field(None, description="The one gold label to check. By default each.")


@operation("suspects", "Audit", "rows", ["Is it the model or the label?"], cost="slow", measures_errors=True)
def suspects(context: Context, arguments: SuspectsArguments) -> Result:
    """Rank the rows whose gold label may be wrong: the judges and similar rows side with the model against it."""
    workspace, memory = context.workspace, context.memory
    if arguments.target and not workspace.classifier.multi_label:
        has_it = context.rows.gold[:, workspace.classifier.label_index(arguments.target)]
        context = replace(context, rows=context.rows[has_it])
    if arguments.is_on_training_rows:
        return _in_training(context, arguments)
    rows, judges = context.rows.labelled("Finding suspect labels"), memory.judges_on
    most, embed = arguments.sample or max(100, 2 * arguments.count), embedder(workspace.settings.embedder)
    pools = _tasks(workspace.rows.labelled("Finding suspect labels"), arguments.target, rows)
    read, wrong = list[tuple[Suspect, Rows]](), 0
    for pool in pools:
        own, panel = (
            Rows(pool.split, rows.positions),
            partial(workspace.panel_between, judges, pool.split.classifier.labels),
        )
        read += [(one, own[one.at : one.at + 1]) for one in rank(own, pool, panel, embed, -(-most // len(pools)))]
        wrong += int((~own.correct).sum())
    ranked = sorted((pair for pair in read if pair[0].is_backed), key=lambda pair: -pair[0].score)
    records = [
        {"id": row.ids[0], **row.inputs[0].as_json(), "gold": row.gold_names[0], "label": row.label_names[0]}
        | {"score": one.score, "neighbours": one.neighbours, **one.ballot.as_json()}
        for one, row in ranked
    ]
    ids = [row.ids[0] for _, row in ranked]
    start, end = context.skip, context.skip + arguments.count
    lines = [
        [
            str(r["id"]),
            shortened(row.inputs[0].joined),
            r["gold"],
            r["label"],
            r["panel"] or ("split" if one.ballot.cast else "–"),
            f"{one.neighbours} of {NEIGHBOURS}",
        ]
        for r, (one, row) in list(zip(records, ranked, strict=True))[start:end]
    ]
    memory.suspects = list(dict.fromkeys(ids))
    backed = sum(record["panel"] == record["label"] for record in records)
    lead = f"The model disagrees with {wrong:,} of {counted(len(rows) * len(pools), 'gold label')}"
    lead += f", counting {len(pools)} for each row." if len(pools) > 1 else "."
    if wrong:
        some = f"the {len(read):,} most confident" if len(read) < wrong else "those"
        lead += f" Of {some}, {'the judges and ' * bool(judges)}similar rows side with it in {len(ranked):,}"
        lead += f", and the panel alone in {backed:,}." if judges else "."
    footer, next_skip = page_line(context.skip, len(lines), len(ranked), "suspect")
    caveat = (
        "These are suspects, not verdicts: models share blind spots. "
        + "No judge is on, so only similar rows were heard. " * (not judges)
    )
    blocks: list[Block] = [
        Table(columns=["id", "text", "gold", "model", "judges", "similar rows with the model"], rows=lines),
        note(caveat + "A person can settle them in the Review tab, or with “relabel”."),
    ]
    return Result(
        data={"suspects": records[start:end], "count": len(ranked), "read": len(read), "disagreements": wrong},
        blocks=[Text(text=lead), *(blocks if lines else []), *footer],
        listed=ids[start:end],
        found=Filter.of_ids(memory.suspects) if ranked else None,
        next_skip=next_skip,
        options=[option("Why the first one?", "attribute", rows=[one]) for one in ids[start : start + 1]],
        meaning=f"For {counted(len(memory.suspects), 'row')}, the data's own label may be the mistake rather "
        "than the model's: the model disagrees with it, and judges or similar rows take the model's side.",
    )


def _tasks(pool: Rows, target: str | None, rows: Rows) -> list[Rows]:
    """Each label of a multi-label model is a task of its own."""
    classifier = pool.split.classifier
    if not classifier.multi_label:
        return [pool]
    rows.split.probabilities(rows.positions)
    chosen = [classifier.label_index(target.removeprefix("not "))] if target else range(len(classifier.labels))
    return [pool.of_label(label) for label in chosen]


def _doubts(context: Context, pool: Rows) -> list[dict[str, Any]]:
    settings, labels = context.workspace.settings, pool.split.classifier.labels
    chances = context.workspace.kept(
        ("second opinion", labels),
        lambda: training_labels.second_opinion(pool, embedder(settings.embedder), settings.seed),
    )
    margins = np.where(pool.gold, 0, chances).max(axis=1) - chances[pool.gold]
    return [
        {"id": pool.ids[at], **pool.inputs[at].as_json(), "gold": labels[pool.gold[at].argmax()]}
        | {"label": labels[chances[at].argmax()], "score": float(margins[at]), "probability": float(chances[at].max())}
        for at in np.flatnonzero((margins > 0) & np.isin(pool.positions, context.rows.positions))
    ]


def _in_training(context: Context, arguments: SuspectsArguments) -> Result:
    pool = context.rows.split.rows.labelled("Finding suspect labels", "the training rows")
    if len(pool) < training_labels.LEAST_ROWS:
        raise ExplainerError(f"That needs {training_labels.LEAST_ROWS} labelled training rows; there are {len(pool)}.")
    found = [one for task in _tasks(pool, arguments.target, pool) for one in _doubts(context, task)]
    found.sort(key=lambda one: -one["score"])
    order = context.memory.training_suspects = list(dict.fromkeys(one["id"] for one in found))
    records = found[context.skip : context.skip + arguments.count]
    lines = [[str(r["id"]), shortened(r["text"]), r["gold"], f"{r['label']} ({r['probability']:.0%})"] for r in records]
    asked = int(np.isin(pool.positions, context.rows.positions).sum())
    lead = f"For {len(order):,} of {counted(asked, 'training row')}, another label looks likelier than its own."
    method = (
        "The most doubtful come first; further down, many are only hard rows. Each was read by the model and by two "
        "small ones that were not trained on it. The ids are the training split's: "
        "settle them in the Review tab, or with “relabel training row 7 as …”."
    )
    table = Table(columns=["training id", "text", "gold", "likelier"], rows=lines)
    return Result(
        data={"suspects": records, "count": len(order), "read": asked, "split": "train"},
        blocks=[Text(text=lead), *([table, note(method)] if lines else [])],
    )
