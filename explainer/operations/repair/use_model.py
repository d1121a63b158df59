from typing import Literal

from pydantic import Field

from explainer.core.blocks import Text
from explainer.core.errors import ExplainerError
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


class UseModelArguments(Arguments):
    which: Literal["new", "original"] = Field(
        "new", description="The latest fine-tuned copy, or the model first loaded."
    )


@operation("use_model", "Repair", "none", ["Switch to the new model"])
def use_model(context: Context, arguments: UseModelArguments) -> Result:
    """Switch this conversation to the fine-tuned copy, or back."""
    memory, workspace = context.memory, context.workspace
    if arguments.which == "new" and not memory.tuned_models:
        raise ExplainerError("There is no fine-tuned copy yet. “Learn from rows 3 to 9” makes one.")
    folder = memory.tuned_models[-1] if arguments.which == "new" else None
    memory.adjust(model=folder)
    memory.latest_edits, memory.latest_reading = [], None
    name = folder or workspace.original.name
    return Result(
        data={"model": name},
        blocks=[Text(text=f"Answers now come from {name}. Those above stay as they were given.")],
        is_aside=True,
        suggestions=["Show the mistakes", *(["Switch back to the original model"] if folder else [])],
    )
