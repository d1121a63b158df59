import numpy as np
from pydantic import Field

from explainer.answers.confidence import confidences
from explainer.core.blocks import Bar, Bars, Text, note
from explainer.core.text import counted
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.audit import calibration as measures


class CalibrationArguments(Arguments):
    target: str | None = Field(None, description="Check this label's probability. By default the confidence.")


@operation("calibration", "Predictions", "rows", ["Is it calibrated?"], measures_errors=True)
def calibration(context: Context, arguments: CalibrationArguments) -> Result:
    """Check whether the model's probabilities come true as often as they say, with a reliability plot."""
    has_gold, seed = context.rows.has_gold, context.workspace.settings.seed
    rows = context.rows[has_gold] if has_gold.any() else context.rows
    scores, right, what = confidences(rows, arguments.target, "Calibration")
    data = {"count": len(rows), "confidence": float(scores.mean()), "error": None}
    if not has_gold.any():
        lead = f"The mean {what} is {scores.mean():.1%}. Without gold labels, calibration cannot be measured."
        sizes, edges = np.histogram(scores, measures.BANDS, (0, 1))
        bands = zip(edges, edges[1:], sizes, strict=False)
        bars = [
            Bar(name=f"{low:.0%} to {high:.0%}", value=size, shown=f"{size:,}") for low, high, size in bands if size
        ]
        return Result(data=data, blocks=[Text(text=lead), Bars(title=f"Rows by {what}", bars=bars)])
    plot = measures.calibration(scores, right)
    error, by_chance = measures.calibration_error(scores, right), measures.chance_error(scores, seed)
    method = (
        f"The expected calibration error of the {what} is {error:.3f}, over {measures.BANDS} bands of equal width. "
        f"On {counted(len(rows), 'row')}, chance alone gives up to {by_chance:.3f}."
    )
    found = {"error": error, "chance_error": by_chance, "accuracy": float(right.mean())}
    found["brier"] = float(np.mean((scores - right) ** 2))
    return Result(
        data=data | found | {"bands": [band.model_dump() for band in plot.bands]},
        blocks=[Text(text=measures.in_words(scores, right, seed)), plot, note(method)],
        options=[option("Which threshold gives 95% precision?", "threshold", precision=0.95)],
        meaning="This checks whether the model is as sure as it should be. On average it says "
        f"{scores.mean():.1%}, and "
        f"that comes true {right.mean():.1%} of the time. In the plot, a point under the diagonal is overconfidence.",
        trust=f"It rests on {counted(len(rows), 'row')}, where chance alone can give an error of {by_chance:.3f}. The "
        f"measured {error:.3f} is {'more than that' if error > by_chance else 'within that, so it shows no fault'}.",
    )
