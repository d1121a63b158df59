from explainer.answers.display import PAGE, label_counts
from explainer.answers.options import CONFUSION
from explainer.core.blocks import Block, Table, Text, note
from explainer.core.text import counted, some_of
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result


@operation("labels", "Data", "rows", ["How are the labels distributed?"])
def labels(context: Context, _: Arguments) -> Result:
    """Show the gold labels of the rows, and how the classes are balanced."""
    names = context.workspace.classifier.labels
    if not context.rows.has_gold.any():
        lead = f"The model's labels are {some_of(names)}. These rows have no gold labels."
        blocks: list[Block] = [Text(text=lead), *map(note, context.rows.split.gold.warnings)]
        return Result(data={"counts": {}, "unlabelled": len(context.rows)}, blocks=blocks)
    rows = context.rows[context.rows.has_gold]
    counts, bars = label_counts(f"Gold labels of {counted(len(rows), 'row')}", names, rows.gold)
    unlabelled = len(context.rows) - len(rows)
    blocks = [bars] if len(rows) > 1 else []
    if len(rows) <= PAGE:
        blocks.append(
            Table(
                columns=["id", "gold label"],
                rows=[[str(i), str(g)] for i, g in zip(rows.ids, rows.gold_names, strict=True)],
            )
        )
    if unlabelled:
        blocks.append(note(f"Without a gold label: {counted(unlabelled, 'row')}."))
    return Result(
        data={"counts": counts, "unlabelled": unlabelled},
        blocks=blocks,
        options=[CONFUSION, option("How are the predictions distributed?", "predict")],
    )
