import numpy as np
from pydantic import Field

from explainer.answers.display import predicted_labels, prediction
from explainer.core.blocks import Block, Table, Text, heading, note
from explainer.core.errors import ExplainerError
from explainer.core.text import shortened
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.repair.influence import tracin
from explainer.models.helpers.embedder import embedder

_TRACIN = (
    "By TracIn on the last layer of the final model: how far a training step on each row would move this prediction, "
    "with the strongest as 1. It is an estimate, and it favours rows that the model finds hard or that are mislabelled."
)
_NEIGHBOURS = (
    "These are nearest neighbours by sentence embedding, not measured influence: the model's layers cannot be read. "
    "A row counts for the label if it has it, and against if it has another."
)


class InfluenceArguments(Arguments):
    count: int = Field(3, ge=1, le=100, description="How many rows on each side.")
    target: str | None = Field(None, description="The label in question. By default the predicted one.")


@operation("influence", "Why", "text", ["Which training rows influenced row 3?"], cost="slow")
def influence(context: Context, arguments: InfluenceArguments) -> Result:
    """List the training rows that most support or oppose a prediction."""
    workspace, classifier = context.workspace, context.workspace.classifier
    if workspace.train is None:
        raise ExplainerError("Influence needs the training split. Give it with --train, or upload it in the page.")
    rows = workspace.train.rows.labelled("Influence", "the training rows")
    predicted = prediction(classifier, context.source)[0]
    label = classifier.label_index(arguments.target) if arguments.target else predicted
    network = None if classifier.multi_label else classifier.network
    if network:
        train, own = rows.split.features(rows.positions), network.features([context.source])[0]
        scores = tracin(network, train, rows.gold.argmax(axis=1), own, label)
        scores = scores / (np.abs(scores).max() or 1)
    else:
        embed = embedder(workspace.settings.embedder)
        cosines = (rows.split.embeddings(rows.positions, embed) @ embed([context.source.joined])[0]).clip(1e-6)
        scores = np.where(rows.gold[:, label], cosines, -cosines)
    name, data = classifier.labels[label], {}
    blocks: list[Block] = [Text(text=predicted_labels(classifier, context.subject))]
    for side, sign in (("supporting", 1), ("opposing", -1)):
        best = np.array(
            [at for at in np.argsort(-sign * scores, kind="stable")[: arguments.count] if sign * scores[at] > 0], int
        )
        found = list(zip(rows[best].ids, rows[best].inputs, rows[best].gold_names, scores[best].tolist(), strict=True))
        data[side] = [{"id": i, **source.as_json(), "gold": gold, "score": score} for i, source, gold, score in found]
        lines = [[str(i), shortened(source.joined), gold or "", f"{score:+.2f}"] for i, source, gold, score in found]
        blocks += [
            heading(f"Training rows {'for' if sign > 0 else 'against'} {name}"),
            Table(columns=["id", "text", "gold", "influence" if network else "closeness"], rows=lines)
            if lines
            else note("None."),
        ]
    return Result(
        data={
            "label": classifier.labels[predicted],
            "method": "tracin" if network else "nearest_neighbours",
            "split": "train",
            **data,
        },
        blocks=[*blocks, note(_TRACIN if network else _NEIGHBOURS)],
        options=[
            option(f"Unlearn training row {row['id']}", "unlearn", rows=[row["id"]])
            for row in data["supporting"][:1]
            if network
        ],
    )
