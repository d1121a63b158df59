from pydantic import Field

from explainer.core.blocks import Text
from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.audit.metrics import Metric, title_of


class SelectArguments(Arguments):
    metric: Metric | None = Field(None, description="The metric for later scores and comparisons that name none.")


@operation("select", "Data", "rows", ["From now on, only the negative rows"], cost="switches", is_finding=False)
def select(context: Context, arguments: SelectArguments) -> Result:
    """Keep later questions to some rows, or to one metric, until the selection is cleared."""
    if arguments.is_on_training_rows:
        raise ExplainerError("A selection is of the data's rows. Say “in the training split” in each question instead.")
    if not (context.is_named or arguments.metric or len(context.rows) < len(context.workspace.rows)):
        raise NeedsAnswer("Which rows should later questions keep to?", "rows")
    metric = f", and use {title_of(arguments.metric)}" if arguments.metric else ""
    rows = "these" if len(context.rows) < len(context.workspace.rows) else "all"
    return Result(
        data={"count": len(context.rows), "metric": arguments.metric},
        blocks=[Text(text=f"Later questions are about {rows} rows{metric}, until you clear the selection.")],
        lasts=True,
        is_aside=True,
        options=[
            option("Show them", "show"),
            option("How accurate is it on them?", "score"),
            option("Clear the selection", "reset", what="selection"),
        ],
    )
