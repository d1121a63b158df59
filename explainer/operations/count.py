from explainer.operations.operation import Arguments, Context, operation
from explainer.results import Result, Text
from explainer.text import counted, percent


@operation("count", "Data", "rows")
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
