from explainer.core.blocks import Text
from explainer.core.text import counted, percent
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


@operation("count", "Data", "rows", ["How many rows contain the word service?"])
def count(context: Context, _: Arguments) -> Result:
    """Count rows."""
    number, total = len(context.rows), len(context.workspace.rows)
    share = (
        f"All {counted(total, 'row')}."
        if number == total
        else f"{number:,} of {counted(total, 'row')} ({percent(number / total)})."
    )
    return Result(
        data={"count": number, "total": total},
        blocks=[Text(text=share)],
        suggestions=["Show those", "What is the accuracy on those?"] if number else [],
    )
