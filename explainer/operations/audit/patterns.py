from typing import Literal

from pydantic import Field

from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.operations.audit.shared import edit_patterns, last_edit_pattern


class PatternsArguments(Arguments):
    of: Literal["rows", "templates", "invariance", "edit"] = Field(
        "rows", description="Templates and invariances over the rows, either alone, or the last edit wherever it fits."
    )
    sample: int | None = Field(
        None,
        ge=1,
        description=f"Rows to edit: by default {edit_patterns.ROWS} for templates, else {edit_patterns.CHECKED_ROWS}.",
    )
    count: int = Field(5, ge=1, le=30, description="How many templates of each kind.")


@operation("patterns", "Audit", "rows", ["Is that a pattern?"], cost="slow")
def patterns(context: Context, arguments: PatternsArguments) -> Result:
    """Find the kinds of edit that the model gets wrong, test whether the last edit is one, or check invariances."""
    if arguments.of == "edit":
        return last_edit_pattern.tested(context, arguments.sample or edit_patterns.CHECKED_ROWS)
    if arguments.of == "invariance":
        return edit_patterns.invariances(context, arguments.sample or edit_patterns.CHECKED_ROWS)
    context.workspace.needs_one_label("Finding patterns")
    mined = edit_patterns.mined(context, arguments.sample or edit_patterns.ROWS, arguments.count)
    if arguments.of == "templates":
        return mined
    checks = edit_patterns.invariances(context, edit_patterns.CHECKED_ROWS)
    return checks.model_copy(update={"data": mined.data | checks.data, "blocks": [*mined.blocks, *checks.blocks]})
