from pydantic import Field

from explainer.answers.report.sections import findings
from explainer.core.blocks import Text
from explainer.core.errors import ExplainerError
from explainer.core.text import counted, shortened
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


class PinArguments(Arguments):
    remove: bool = Field(False, description="Unpin the answer that was pinned last.")


@operation("pin", "Audit", "none", ["Pin that"], cost="changes", is_finding=False)
def pin(context: Context, arguments: PinArguments) -> Result:
    """Pin the last answer, so that the report holds it."""
    memory, turns = context.memory, findings(context.turns)
    if arguments.remove:
        turns = [turn for turn in turns if turn.uid in memory.pinned[-1:]]
    if not turns:
        raise ExplainerError("Nothing is pinned." if arguments.remove else "There is no answer to pin yet.")
    memory.pinned = [uid for uid in memory.pinned if uid != turns[-1].uid] + [turns[-1].uid] * (not arguments.remove)
    lead = f"{'Unpinned' if arguments.remove else 'Pinned'} the answer to “{shortened(turns[-1].question, 80)}”."
    return Result(
        data={"pinned": len(memory.pinned)},
        blocks=[Text(text=f"{lead} The report holds {counted(len(memory.pinned), 'pinned finding')}.")],
        is_aside=True,
        options=[option("Write the report", "report")],
    )
