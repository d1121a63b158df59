from collections import Counter
from typing import Any

from pydantic import Field

from explainer.answers.files import destination
from explainer.answers.training.augmenting import AugmentingArguments, Record, augmented
from explainer.answers.training.tuning import keep_exported
from explainer.core.blocks import File, Table, Text
from explainer.core.text import counted
from explainer.core.turns import option
from explainer.data.writers import Format, format_of, table_bytes
from explainer.engine.operation import Context, operation
from explainer.engine.result import Result
from explainer.store.files import write_whole

FORMAT = 1


class ExportArguments(AugmentingArguments):
    format: Format | None = Field(None, description="By default that of the file's name, else csv.")
    out: str | None = Field(None, description="A new file to write. By default one in your data folder.")


@operation(
    "export", "Repair", "none", ["Export the augmented data as CSV"], cost="changes", is_finding=False, lasts=True
)
def export(context: Context, arguments: ExportArguments) -> Result:
    """Write the training split with counterfactual edits added, and for each row its source and who labelled it."""
    format = format_of(arguments.out, arguments.format)
    path = destination(context.workspace, arguments.out, "augmented", f".{format}")
    made = augmented(context, arguments)
    records = [*made.originals, *made.edits]
    lines = [_line(record) for record in records]
    write_whole(path, table_bytes(lines, format))
    keep_exported(context, lines)
    counts = Counter(record.labelled_by for record in records)
    table = Table(columns=["labelled by", "rows"], rows=[[by.replace("_", " "), f"{n:,}"] for by, n in counts.items()])
    lead = f"Exported {counted(len(made.originals), 'training row')} and {counted(len(made.edits), 'edit')} of them."
    return Result(
        data={
            "path": str(path),
            "originals": len(made.originals),
            "edits": len(made.edits),
            "labelled_by": dict(counts),
        },
        blocks=[Text(text=lead), table, *made.notes, File(path=str(path))],
        is_aside=True,
        options=[option("Fine-tune on the augmented data", "learn", using="augmented")],
    )


def _line(record: Record) -> dict[str, Any]:
    item = record.item
    # The models read the edit before a person mended it, so their labels are not about this text.
    read = item if item and item.text == record.text else None
    return {
        **record.text.as_json(),
        "label": record.label,
        "labelled_by": record.labelled_by,
        "source_id": str(record.source_id),
        "is_original": item is None,
        "method": "original" if item is None else (item.method or "unknown") + ("" if read else ", mended by a person"),
        "human_label": record.label if record.labelled_by == "person" else None,
        "panel_label": read and read.panel_label,
        "classifier_label": read and read.model_label,
        "format": FORMAT,
    }
