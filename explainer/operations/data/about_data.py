import numpy as np

from explainer.answers.display import causal_graph, label_counts
from explainer.answers.options import KEYWORDS, ROWS
from explainer.core.blocks import Block, Text
from explainer.core.text import is_word, quoted, tokens
from explainer.engine.checks import data_warnings, describe
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.concepts.generation import causal_model_beside


@operation("about_data", "About", "none", ["Describe the data"])
def about_data(context: Context, _: Arguments) -> Result:
    """Describe the data: its source, size, columns, lengths and class balance."""
    workspace, rows = context.workspace, context.workspace.rows
    if not len(rows):
        return Result(data={"rows": 0}, blocks=[Text(text="No data is loaded. Load a file, or type a text.")])
    dataset = workspace.data.dataset
    lengths = [sum(map(is_word, tokens(source.prose))) for source in rows.inputs]
    sizes = f"Texts have {min(lengths):,} to {max(lengths):,} words, with a median of {np.median(lengths):g}."
    others = f" The other columns are {quoted(dataset.other_columns)}." if dataset.other_columns else ""
    blocks: list[Block] = [*describe(workspace.data, "Data"), Text(text=sizes + others)]
    counts: dict[str, int] = {}
    if rows.has_gold.any():
        counts, bars = label_counts("Gold labels", workspace.classifier.labels, rows.gold[rows.has_gold])
        blocks.append(bars)
    blocks += (
        describe(workspace.train, "Training data")
        if workspace.train
        else [Text(text="No training split is loaded.", tone="note")]
    )
    return Result(
        data={"name": dataset.name, "rows": len(dataset), "columns": list(dataset.table.columns), "counts": counts},
        blocks=[*blocks, *data_warnings(workspace), *causal_graph(causal_model_beside(workspace.settings.data))],
        options=[ROWS, KEYWORDS],
    )
