import numpy as np
from pydantic import Field

from explainer.core.blocks import Block, Table, Text, note, page_line
from explainer.core.text import counted, shortened
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.audit.suspects import NEIGHBOURS, rank
from explainer.models.helpers.embedder import embedder
from explainer.operations.shared.display import PAGE


class SuspectsArguments(Arguments):
    count: int = Field(PAGE, ge=1, le=1000, description="How many rows to list.")
    sample: int | None = Field(
        None, ge=1, description="How many disagreements the judges read. By default 100, or twice count."
    )


@operation("suspects", "Audit", "rows", ["Is it the model or the label?"])
def suspects(context: Context, arguments: SuspectsArguments) -> Result:
    """Rank the rows whose gold label may be wrong: the judges and similar rows side with the model against it."""
    workspace, memory = context.workspace, context.memory
    workspace.needs_one_label("Finding suspect labels")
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
        found=ordered.ids,
        next_skip=next_skip,
        suggestions=["Why the first one?"] if lines else [],
    )
