"""What `learn` and `unlearn` share: asking first, training a copy, and saying where it is."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pydantic import Field

from explainer.answers.files import destination
from explainer.core.blocks import Block, Text, note
from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.text import Input, counted
from explainer.core.turns import option
from explainer.data.writers import table_bytes
from explainer.engine.models import TUNED
from explainer.engine.operation import CONFIRM, Arguments, Context
from explainer.engine.result import Result
from explainer.methods.repair.finetune import Example, Recipe, tune_copy
from explainer.models.rows import Rows
from explainer.store.files import new_path, write_whole


class TuningArguments(Arguments):
    epochs: int = Field(2, ge=1, le=50, description="Passes over the rows.")
    rate: float = Field(2e-5, gt=0, le=0.1, description="The learning rate.")
    out: str | None = Field(None, description="A new folder for the copy. By default one in your data folder.")
    confirm: bool = Field(False, description="Start without asking.")


def examples_of(rows: Rows) -> list[Example]:
    return list(zip(rows.inputs, rows.gold.argmax(axis=1).tolist(), strict=True))


def tuned(
    context: Context,
    arguments: TuningArguments,
    what: str,
    examples: Callable[[], tuple[Sequence[Example], list[Block]]],
    caveat: str = "",
) -> Result:
    workspace, classifier = context.workspace, context.workspace.classifier
    if classifier.network is None:
        raise ExplainerError(
            f"Only a Hugging Face classifier can be fine-tuned here, and this is a {classifier.kind}. "
            "“Export the augmented data” gives you rows to train it on yourself."
        )
    out = destination(workspace, arguments.out, "model")
    if not arguments.confirm:
        raise NeedsAnswer(
            f"This fine-tunes a copy of the model on {what}, for {counted(arguments.epochs, 'epoch')}, which can take "
            f"minutes. The original stays as it is. {caveat + ' ' if caveat else ''}Shall I start?",
            CONFIRM,
        )
    chosen, notes = examples()
    recipe = Recipe(arguments.epochs, arguments.rate, workspace.settings.seed)
    tune_copy(classifier.name, classifier.network, classifier.labels, chosen, recipe, out)
    context.memory.tuned_models.append(str(out))
    if not training_file(out).exists():
        lines = [{**source.as_json(), "label": classifier.labels[label]} for source, label in chosen]
        write_whole(training_file(out), table_bytes(lines, "csv"))
    lead = f"A copy was fine-tuned on {counted(len(chosen), 'row')}, and is now the model called “{TUNED}”. "
    lead += "The chat still uses the model that it had."
    return Result(
        data={"path": str(out), "rows": len(chosen), "epochs": arguments.epochs},
        blocks=[
            Text(text=lead),
            *notes,
            *([note(caveat)] if caveat else []),
            *[note(f"It is in {out}; --model loads it.")] * workspace.is_trusted,
        ],
        is_aside=True,
        options=[
            option("Compare the two models", "compare", where=None),
            option("Switch to the new model", "use_model"),
            option("Download the model", "export_model"),
        ],
    )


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
