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
from explainer.methods.audit.suspects import NEIGHBOURS, rank
from explainer.models.helpers.embedder import embedder


class SuspectsArguments(Arguments):
    count: int = Field(PAGE, ge=1, le=100_000, description="How many rows to list.")
    sample: int | None = Field(
        None, ge=1, description="How many disagreements the judges read. By default 100, or twice count."
    )


@operation("suspects", "Audit", "rows", ["Is it the model or the label?"], cost="slow", measures_errors=True)
def suspects(context: Context, arguments: SuspectsArguments) -> Result:
    """Rank the rows whose gold label may be wrong: the judges and similar rows side with the model against it."""
    workspace, memory = context.workspace, context.memory
    workspace.needs_one_label("Finding suspect labels")
    if arguments.is_on_training_rows:
        return _in_training(context, arguments.count)
    rows, judges = context.rows.labelled("Finding suspect labels"), memory.judges_on
    most, embed = arguments.sample or max(100, 2 * arguments.count), embedder(workspace.settings.embedder)
    read = rank(rows, workspace.rows.labelled("Finding suspect labels"), workspace.panel(judges), embed, most)
    ranked, wrong = [one for one in read if one.is_backed], int((~rows.correct).sum())
    ordered = rows[np.array([one.at for one in ranked], dtype=int)]
    labels = ordered.names(ordered.predicted)
    records = [
        {"id": i, **source.as_json(), "gold": gold, "label": label, "score": one.score, "neighbours": one.neighbours}
        | one.ballot.as_json()
        for one, i, source, gold, label in zip(
            ranked, ordered.ids, ordered.inputs, ordered.gold_names, labels, strict=True
        )
    ]
    start, end = context.skip, context.skip + arguments.count
    lines = [
        [
            str(r["id"]),
            shortened(source.joined),
            r["gold"],
            r["label"],
            r["panel"] or ("split" if one.ballot.cast else "–"),
            f"{one.neighbours} of {NEIGHBOURS}",
        ]
        for r, one, source in list(zip(records, ranked, ordered.inputs, strict=True))[start:end]
    ]
    memory.suspects = ordered.ids
    backed = sum(record["panel"] == record["label"] for record in records)
    lead = f"The model disagrees with {wrong:,} of {counted(len(rows), 'gold label')}."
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
        listed=ordered.ids[start:end],
        found=Filter.of_ids(ordered.ids) if ranked else None,
        next_skip=next_skip,
        options=[option("Why the first one?", "attribute", rows=[one]) for one in ordered.ids[start : start + 1]],
        meaning=f"For {counted(len(ranked), 'row')}, the data's own label may be the mistake rather than the model's: "
        "the model disagrees with it, and judges or similar rows take the model's side.",
    )


def _in_training(context: Context, count: int) -> Result:
    settings, labels = context.workspace.settings, context.workspace.classifier.labels
    pool = context.rows.split.rows.labelled("Finding suspect labels", "the training rows")
    if len(pool) < training_labels.LEAST_ROWS:
        raise ExplainerError(f"That needs {training_labels.LEAST_ROWS} labelled training rows; there are {len(pool)}.")
    key = ("second opinion", context.workspace.model_name)
    chances = context.workspace.kept(
        key, lambda: training_labels.second_opinion(pool, embedder(settings.embedder), settings.seed)
    )
    margins = np.where(pool.gold, 0, chances).max(axis=1) - chances[pool.gold]
    order = np.argsort(-margins, kind="stable")
    order = order[(margins[order] > 0) & np.isin(pool.positions[order], context.rows.positions)]
    context.memory.training_suspects = pool[order].ids
    page = order[context.skip : context.skip + count]
    records = [
        {
            "id": row_id,
            **source.as_json(),
            "gold": gold,
            "label": labels[chances[at].argmax()],
            "score": float(margins[at]),
        }
        for at, row_id, source, gold in zip(page, pool[page].ids, pool[page].inputs, pool[page].gold_names, strict=True)
    ]
    lines = [
        [str(r["id"]), shortened(r["text"]), r["gold"], f"{r['label']} ({chances[at].max():.0%})"]
        for at, r in zip(page, records, strict=True)
    ]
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
