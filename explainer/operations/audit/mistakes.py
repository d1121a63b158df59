import numpy as np
from pydantic import Field

from explainer.answers.display import PAGE, row_list
from explainer.answers.options import ADVISE
from explainer.core.text import counted, percent
from explainer.data.filters import WRONG, Filter
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


class MistakesArguments(Arguments):
    count: int = Field(PAGE, ge=1, le=200, description="How many mistakes to list.")


@operation("mistakes", "Predictions", "rows", ["Show the mistakes"], measures_errors=True)
def mistakes(context: Context, arguments: MistakesArguments) -> Result:
    """Count and list the rows that the model gets wrong, the most confident first."""
    rows = context.rows.labelled("Finding mistakes")
    wrong = rows[~rows.correct]
    wrong = wrong[np.argsort(-wrong.confidence, kind="stable")]
    share = percent(len(wrong) / len(rows))
    lead = f"The model gets {len(wrong):,} of {counted(len(rows), 'labelled row')} wrong ({share})."
    page = row_list(context, wrong, arguments.count, lead + " The most confident come first." * (len(wrong) > 1))
    trust = "A mistake here is a row where the model and the data's label differ. Sometimes the label is the wrong one."
    options = [*page.options, *[ADVISE] * bool(len(wrong))]
    data = page.data | {"count": len(wrong), "of": len(rows)}
    return page.model_copy(update={"data": data, "found": Filter.of(WRONG), "trust": trust, "options": options})
