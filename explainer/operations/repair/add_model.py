from pydantic import Field

from explainer.core.blocks import Text
from explainer.core.errors import NeedsAnswer
from explainer.core.turns import option
from explainer.engine.models import models, with_model
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.engine.workspace import check_model_name


class AddModelArguments(Arguments):
    source: str | None = Field(None, description="The model, named as for --model.")
    name: str | None = Field(None, description="What to call it. By default v2, v3 and so on.")


@operation("add_model", "Repair", "none", ["Load owner/model as v2"], cost="changes", is_finding=False, lasts=True)
def add_model(context: Context, arguments: AddModelArguments) -> Result:
    """Load another model beside the first. The current model stays current."""
    workspace, memory = context.workspace, context.memory
    workspace.storing_user()
    if not arguments.source:
        raise NeedsAnswer("Which model? Give its Hugging Face name, such as owner/model.", "source")
    taken = models(workspace, memory)
    name = arguments.name or next(f"v{n}" for n in range(2, len(taken) + 3) if f"v{n}" not in taken)
    check_model_name(name, taken)
    memory.adjust(models=memory.adjustments.models | {name: arguments.source})
    loaded = with_model(workspace, memory, name).classifier
    return Result(
        data={"name": name, "source": loaded.name},
        blocks=[Text(text=f"{loaded.name} is loaded as {name}. Add “for {name}” to any question to ask it.")],
        is_aside=True,
        options=[option(f"Compare with {name}", "compare", other=name)],
    )
