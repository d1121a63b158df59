from typing import Literal

from pydantic import Field

from explainer.answers.patterns import last_edit, many_edits
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


class PatternsArguments(Arguments):
    of: Literal["rows", "templates", "invariance", "edit"] = Field(
        "rows", description="Templates and invariances over the rows, either alone, or the last edit wherever it fits."
    )
    sample: int | None = Field(
        None,
        ge=1,
        description=f"Rows to edit: by default {many_edits.ROWS} for templates, else {many_edits.CHECKED_ROWS}.",
    )
    count: int = Field(5, ge=1, le=30, description="How many templates of each kind.")


@operation("patterns", "Audit", "rows", ["Is that a pattern?"], cost="slow")
def patterns(context: Context, arguments: PatternsArguments) -> Result:
    """Find the kinds of edit that the model gets wrong, test whether the last edit is one, or check invariances."""
    if arguments.of == "edit":
        return last_edit.tested(context, arguments.sample or many_edits.CHECKED_ROWS)
    if arguments.of == "invariance":
        return many_edits.invariances(context, arguments.sample or many_edits.CHECKED_ROWS)
    context.workspace.needs_one_label("Finding patterns")
    mined = many_edits.mined(context, arguments.sample or many_edits.ROWS, arguments.count)
    if arguments.of == "templates":
        return mined
    checks = many_edits.invariances(context, many_edits.CHECKED_ROWS)
    return checks.model_copy(update={"data": mined.data | checks.data, "blocks": [*mined.blocks, *checks.blocks]})
