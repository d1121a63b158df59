from typing import Literal

from pydantic import Field

from explainer.core.blocks import Text
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


class ResetArguments(Arguments):
    what: Literal["everything", "selection"] = Field("everything", description="What to forget.")


@operation("reset", "About", "none", ["Clear the selection"], cost="switches", is_finding=False)
def reset(context: Context, arguments: ResetArguments) -> Result:
    """Clear the selection, or forget the current text as well."""
    if arguments.what == "selection":
        return Result(
            blocks=[Text(text="The selection is cleared: questions are about all rows again.")], forget="selection"
        )
    context.memory.latest_edits, context.memory.latest_reading = [], None
    return Result(blocks=[Text(text="The selection and the current text are cleared.")], forget="everything")
