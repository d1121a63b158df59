from pydantic import Field

from explainer.answers import display
from explainer.answers.options import FLIP, WHY
from explainer.answers.verdicts import judges_offer
from explainer.core.blocks import Block, Highlights, Text
from explainer.core.text import counted, percent
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


class PredictArguments(Arguments):
    target: str | None = Field(None, description="A label whose probability, or share of the rows, is wanted.")
    random: bool = Field(False, description="Predict rows drawn at random.")
    count: int | None = Field(None, ge=1, le=200, description="How many rows to list.")


@operation("predict", "Predictions", "either", ['Predict "A warm film with a dull ending."'], is_a_glance=True)
def predict(context: Context, arguments: PredictArguments) -> Result:
    """Give the model's label and probabilities for a text, a row or random rows, or their spread over many rows."""
    classifier, rows = context.workspace.classifier, context.rows
    target = classifier.label_index(arguments.target) if arguments.target else None
    if context.one:
        return _one(context, target)
    if arguments.random:
        drawn = rows.sample(arguments.count or 1, context.memory.draw(context.workspace))
        return display.picked(context, drawn, len(drawn), f"{counted(len(drawn), 'row')} drawn at random.")
    counts, bars = display.label_counts("Predicted labels", classifier.labels, rows.predicted)
    lead = f"Predictions for {counted(len(rows), 'row')}."
    if target is not None:
        name, mean = classifier.labels[target], percent(rows.probabilities[:, target].mean())
        lead += f" {counts[name]:,} ({percent(counts[name] / len(rows))}) are {name}; its mean probability is {mean}."
    page = display.row_list(context, rows, arguments.count or display.PAGE, lead)
    blocks = [page.blocks[0], *([] if context.skip else [bars]), *page.blocks[1:]]
    return page.model_copy(update={"data": page.data | {"distribution": counts}, "blocks": blocks})


def _one(context: Context, target: int | None) -> Result:
    classifier, source = context.workspace.classifier, context.source
    label, probabilities = display.prediction(classifier, source)
    on = [i for i, is_on in enumerate(classifier.decisions(probabilities[None])[0]) if is_on]
    lead = display.predicted_labels(classifier, context.subject)
    if target is not None and target not in on:
        lead += f" It gives {classifier.labels[target]} {percent(probabilities[target])}."
    data = {"label": classifier.labels[label], "probabilities": classifier.named(probabilities)}
    if classifier.multi_label:
        data["labels"] = [classifier.labels[i] for i in on]
    if context.subject.row_id is not None and (gold := context.rows.gold_names[0]):
        lead += f" The gold label is {gold}, so it is {'right' if context.rows.correct[0] else 'wrong'}."
    text = Highlights(label="", panes={"": display.pieces(source, [], classifier.unread(source))})
    blocks: list[Block] = [text, Text(text=lead), display.probability_bars(classifier, probabilities)]
    return Result(
        data=data | display.unread_json(classifier, source),
        blocks=blocks + display.unread_warning(classifier, source),
        options=[WHY, FLIP, *judges_offer(context.memory)],
        meaning=display.label_meaning(classifier, context.subject),
        trust=display.label_trust(context),
    )
