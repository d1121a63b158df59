"""The rows that were exported, kept so that fine-tuning learns from just those."""

import json
from pathlib import Path
from typing import Any

from explainer.core.errors import ExplainerError
from explainer.core.text import Input
from explainer.data.writers import table_bytes
from explainer.engine.operation import Context
from explainer.methods.repair.finetune import Example
from explainer.store.files import new_path, write_whole


def keep_exported(context: Context, lines: list[dict[str, Any]]) -> None:
    """Apart from the user's file, which they may move or change, and which as CSV has its formulas disarmed."""
    path = new_path(context.workspace.storing_user(), "exported", ".jsonl")
    write_whole(path, table_bytes(lines, "jsonl"))
    context.memory.exported = str(path)


def exported_examples(context: Context) -> list[Example]:
    try:
        lines = [json.loads(line) for line in Path(context.memory.exported or "").read_bytes().splitlines()]
    except (OSError, ValueError) as error:
        raise ExplainerError("The rows that were exported are no longer here. Export them again.") from error
    workspace = context.workspace
    rows = workspace.train.rows if workspace.train else workspace.rows[:0]
    of_rows = dict(zip(map(str, rows.ids), rows.gold_names, strict=True))
    decisions = workspace.reviews.decisions().values()
    decided, examples = {text: d for d in decisions if not d.item.is_row for text in (d.item.text, d.text)}, []
    # Labels that were corrected or reviewed since the export count too.
    for line in lines:
        text, label = Input(line["text"], line.get("text_pair")), line["label"]
        if not line["is_original"] and (decision := decided.get(text)):
            text, label = decision.text, decision.label
        elif line["is_original"] or line["labelled_by"] == "source_row":
            label = of_rows.get(line["source_id"], label)
        examples += [(text, workspace.classifier.label_index(label))] if label else []
    return examples


def training_file(copy: Path) -> Path:
    """Beside the copy's folder, so that sharing the model does not share the texts."""
    return copy.with_name(f"{copy.name}.training.csv")
