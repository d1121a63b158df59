from dataclasses import replace
from typing import Any

from pydantic import Field

from explainer.answers.display import intervals
from explainer.answers.editing import EditArguments, edit_request, present
from explainer.answers.llm_use import llm_report
from explainer.answers.options import another
from explainer.answers.verdicts import ballot
from explainer.core import progress
from explainer.core.blocks import Block, Table, Text, note
from explainer.core.settings import DEFAULT_LLM
from explainer.core.stats import share_of
from explainer.core.text import counted, shortened
from explainer.engine.memory import Subject
from explainer.engine.operation import Context, operation
from explainer.engine.result import Result
from explainer.methods.counterfactuals import fizle
from explainer.methods.counterfactuals.method import EditRequest
from explainer.methods.counterfactuals.verifier import Measured, measure
from explainer.models.llm.client import metering

_USUAL_ROWS = 10


class ContrastArguments(EditArguments):
    count: int = Field(1, ge=1, le=200, description="How many edits of one text, or how many rows (by default ten).")

    @property
    def reads_other_rows(self) -> bool:
        """How the gold labels are read depends on them all."""
        return True


@operation("contrast", "Edits", "either", ["Make a contrast set for row 3"], cost="slow")
def contrast(context: Context, arguments: ContrastArguments) -> Result:
    """Have an LLM write harder texts with the same true label, and score the model's accuracy and consistency."""
    with metering() as usage:
        result = _one(context, arguments) if context.one else _many(context, arguments)
    spent, notes = llm_report(usage)
    return result.model_copy(update={"data": result.data | spent, "blocks": [*result.blocks, *notes]})


def _write(context: Context, arguments: ContrastArguments) -> tuple[EditRequest, str, list[Measured], list[str]]:
    """The label to keep is the gold one, and the model's own where there is none."""
    request = edit_request(context, arguments, None, flip=False)
    labels, truth = request.classifier.labels, request.label
    if context.subject.row_id is not None and context.rows.has_gold[0]:
        gold, whole = context.rows.gold[0], context.workspace.classifier
        truth = int(gold[whole.label_index(labels[1])] if whole.multi_label else gold.argmax())
    proposals = fizle.contrast(replace(request, label=truth, target=truth))
    return request, labels[truth], [measure(request, text) for text in dict.fromkeys(proposals.texts)], proposals.notes


def _one(context: Context, arguments: ContrastArguments) -> Result:
    request, truth, edits, notes = _write(context, arguments)
    records, blocks = present(context, request, edits, "contrast", context.workspace.settings.llm or DEFAULT_LLM)
    label = request.classifier.labels[request.label]
    right = [record["label"] == truth for record in records]
    lead = f"{counted(len(records), 'harder version')} of {context.subject}, meant to stay {truth}."
    lead += f" The model says {truth} on {sum(right)}." if records else ""
    data: dict[str, Any] = {"label": label, "kept": truth, "contrasts": records}
    data |= {"accuracy": share_of(right).value, "consistency": share_of([r and label == truth for r in right]).value}
    return Result(
        data=data,
        blocks=[Text(text=lead), *blocks, *map(note, notes)],
        options=[another("Another one", "contrast", arguments)],
    )


def _many(context: Context, arguments: ContrastArguments) -> Result:
    rows = context.rows.labelled("Scoring a contrast set")
    named = len(rows) if context.is_named and len(rows) <= _USUAL_ROWS else _USUAL_ROWS
    rows = rows.sample(
        arguments.count if "count" in arguments.model_fields_set else named, context.workspace.settings.seed
    )
    records: list[dict[str, Any]] = []
    for at, (row_id, source) in enumerate(zip(rows.ids, rows.inputs, strict=True)):
        progress.report("Writing the contrast set", at, len(rows))
        own = replace(context, rows=rows[at : at + 1], one=Subject(source=source, row_id=row_id))
        with progress.quietly():
            request, truth, edits, _ = _write(own, arguments.model_copy(update={"count": 1}))
            labels = request.classifier.labels
            for edit in edits:
                panel = ballot(context.workspace, context.memory, labels, edit.text).label
                opinions = {"gold": truth, "before": labels[request.label], "label": labels[edit.label], "panel": panel}
                records.append({"id": row_id, **edit.text.as_json(), **opinions})
    kept = [record for record in records if record["panel"] == record["gold"]]
    scores = {
        "original_accuracy": share_of([record["before"] == record["gold"] for record in records]),
        "accuracy": share_of([record["label"] == record["gold"] for record in records]),
        "consistency": share_of([record["before"] == record["label"] == record["gold"] for record in records]),
        "accuracy_where_judges_agree": share_of([record["label"] == record["gold"] for record in kept]),
    }
    lead = f"The LLM wrote a usable contrast for {len(records)} of {counted(len(rows), 'row')}."
    caveat = "Consistency is the share of pairs with both texts right. The LLM was only asked to keep the label"
    caveat += f"; the judges read it in {len(kept)} of {len(records)}." if context.memory.judges_on else "."
    lines = [
        [str(r["id"]), shortened(r.get("text_pair") or r["text"]), r["gold"], r["label"], r["panel"] or "–"]
        for r in records
    ]
    blocks: list[Block] = [
        intervals("Scores", {name.replace("_", " "): score for name, score in scores.items()}),
        Table(columns=["id", "contrast", "gold", "model", "judges"], rows=lines),
        note(caveat),
    ]
    return Result(
        data={name: score.value for name, score in scores.items()}
        | {
            "intervals": {name: score.interval for name, score in scores.items()},
            "contrasts": records,
            "of": len(rows),
        },
        blocks=[Text(text=lead), *(blocks if records else [])],
        listed=[record["id"] for record in records],
    )
