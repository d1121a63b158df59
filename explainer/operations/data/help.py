from typing import get_args

from explainer.answers.options import ROWS, SCORE
from explainer.core.blocks import Table, Text, note
from explainer.engine.operation import OPERATIONS, Arguments, Context, Group, Operation, operation
from explainer.engine.result import Result


def in_reading_order() -> list[Operation]:
    return sorted(OPERATIONS.all.values(), key=lambda entry: get_args(Group).index(entry.group))


@operation("help", "About", "none", ["Help"], is_finding=False)
def help_(_context: Context, _: Arguments) -> Result:
    """List what can be asked."""
    lead = "I explain a text classifier. Name a row, or type a text in quotation marks, and ask in your own words."
    tips = (
        "Narrow a question with a filter, as in “accuracy on rows with more than 20 words”. Follow up with “it”, "
        "“those”, “the second one”, “same with SHAP” or “more”, and join requests with “then”."
    )
    table = Table(columns=["ask", "to"], rows=[[e.examples[0], e.description] for e in in_reading_order()])
    return Result(
        data={"operations": {entry.name: entry.description for entry in in_reading_order()}},
        blocks=[Text(text=lead), table, note(tips)],
        options=[ROWS, SCORE],
    )
