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
    index = context.workspace.classifier.label_index
    return [(Input(line["text"], line.get("text_pair")), index(line["label"])) for line in lines]


def training_file(copy: Path) -> Path:
    """Beside the copy's folder, so that sharing the model does not share the texts."""
    return copy.with_name(f"{copy.name}.training.csv")
