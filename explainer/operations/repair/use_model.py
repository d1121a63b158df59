from typing import Literal

from pydantic import Field

from explainer.answers.options import MISTAKES
from explainer.core.blocks import Text
from explainer.core.errors import ExplainerError
from explainer.core.turns import option
from explainer.engine.models import model_key, models, reported_name, title_of, with_model
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.engine.workspace import FIRST


class UseModelArguments(Arguments):
    which: Literal["new", "original"] = Field(
        "new", description="The newest model, or the one first loaded, unless `model` names one."
    )


@operation("use_model", "Repair", "none", ["Switch to the new model"], cost="switches", is_finding=False, lasts=True)
def use_model(context: Context, arguments: UseModelArguments) -> Result:
    """Switch this conversation to another model, or back."""
    memory, workspace = context.memory, context.workspace
    names = list(models(workspace, memory))
    if arguments.which == "new" and names == [FIRST] and not context.model:
        raise ExplainerError(
            "There is no second model yet. “Learn from rows 3 to 9” makes one, and --versus loads one."
        )
    name = context.model or (names[-1] if arguments.which == "new" else FIRST)
    chosen = with_model(workspace, memory, name)
    memory.adjust(model=model_key(workspace, memory, name))
    memory.latest_edits, memory.latest_reading = [], None
    return Result(
        data={"model": reported_name(chosen)},
        blocks=[Text(text=f"Answers now come from {title_of(chosen, memory)}. Those above stay as they were given.")],
        is_aside=True,
        options=[
            MISTAKES,
            *[option("Switch back to the original model", "use_model", which="original")]
            * bool(memory.adjustments.model),
        ],
    )
