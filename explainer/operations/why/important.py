from collections import Counter, defaultdict
from typing import Literal

import numpy as np
from pydantic import Field

from explainer.answers.options import KEYWORDS, MISTAKES
from explainer.core import progress
from explainer.core.blocks import Bar, Bars, Block, Text, note
from explainer.core.text import counted, is_sign, tokens
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.attribution.explain import explain
from explainer.models.rows import Rows

_WORD_BUDGET = 1_500
_LABELS_CHARTED = 6
_POOL, _LEAST_ROWS = 400, 30


class ImportantArguments(Arguments):
    top: int = Field(10, ge=1, le=200, description="How many words to list for each label.")
    target: str | None = Field(None, description="One label. By default every predicted label.")
    method: str = Field("auto", description="The attribution method, as for attribute.")
    order: Literal["most", "least"] = Field("most", description="List the words that matter most, or least.")
    sample: int | None = Field(
        None, ge=1, description=f"Rows to explain. By default about {_WORD_BUDGET} words' worth."
    )


@operation("important", "Why", "rows", ["Which words matter most for each label?"])
def important(context: Context, arguments: ImportantArguments) -> Result:
    """Find the words that drive the model's labels across many rows, or one class."""
    classifier, seed = context.workspace.classifier, context.workspace.settings.seed
    # Of many labels, only a few rows in a sample have the one that is asked about.
    needed = (arguments.sample or _LEAST_ROWS) * (len(classifier.labels) if arguments.target else 1)
    rows = context.rows.sample(max(_POOL, needed), seed)
    target = classifier.label_index(arguments.target) if arguments.target else None
    which, is_sample = "", len(rows) < len(context.rows)
    if target is not None and rows.predicted[:, target].any():
        rows, which = rows[rows.predicted[:, target]], f" predicted as {classifier.labels[target]}"
    most = arguments.sample or _affordable(rows)
    rows, is_sample = rows[:most], is_sample or most < len(rows)
    totals: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    seen: dict[int, Counter[str]] = defaultdict(Counter)
    for done, (source, probabilities) in enumerate(zip(rows.inputs, rows.probabilities, strict=True)):
        progress.report("Explaining rows", done, len(rows))
        label = int(classifier.choices(probabilities)) if target is None else target
        run = explain(classifier, source, label, context.workspace.settings, arguments.method, quick=True)
        # Each row has one vote, so that a long or a very confident text does not drown the rest.
        whole = float(np.abs(run.scores.values).sum()) or 1.0
        words = [(span.of(source).lower(), score / whole) for span, score in run.scored if is_sign(span.of(source))]
        seen[label].update({word for word, _ in words})
        for word, share in words:
            totals[label][word] += share
    data, blocks = {}, list[Block]()
    charted = sorted(totals, key=lambda label: -seen[label].total())[:_LABELS_CHARTED]
    end = context.skip + arguments.top
    for label in sorted(totals):
        # Dividing by the root of the count keeps "the" from winning by its frequency alone.
        scores = {word: total / seen[label][word] ** 0.5 for word, total in totals[label].items()}
        ranked = sorted(scores, key=lambda word: -scores[word] if arguments.order == "most" else abs(scores[word]))
        page, name = ranked[context.skip : end], classifier.labels[label]
        data[name] = [{"text": word, "score": scores[word], "rows": seen[label][word]} for word in page]
        bars = [
            Bar(name=w, value=scores[w], shown=f"{scores[w]:.2f} in {counted(seen[label][w], 'row')}") for w in page
        ]
        blocks += [Bars(title=f"Words that matter {arguments.order} for {name}", bars=bars)] * (label in charted)
    if len(totals) > len(charted):
        blocks.append(
            note(f"These are the {len(charted)} commonest of {len(totals)} labels. Name a label for its words.")
        )
    lead = f"From {'a sample of ' * is_sample}{counted(len(rows), 'row')}{which}"
    lead += f", out of {len(context.rows):,} rows." if len(rows) < len(context.rows) else "."
    lead += " A word seen in one or two rows is weak evidence."
    budget = f"The budget is about {_WORD_BUDGET:,} words; “on a sample of 200” sets another."
    return Result(
        data={"words": data, "sampled": len(rows), "total": len(context.rows), "method": arguments.method},
        blocks=[Text(text=lead), *blocks, *([] if arguments.sample else [note(budget)])],
        next_skip=end if any(len(words) > end for words in totals.values()) else None,
        options=[KEYWORDS, MISTAKES],
        meaning="These words pushed the model toward each label most, added up over "
        f"{counted(len(rows), 'row')}. A longer bar is a word that pushed harder or more often.",
        trust=f"It rests on {counted(len(rows), 'row')}, and a word that was seen in one or two of them is weak "
        "evidence. It shows what the model goes by, not whether it should.",
    )


def _affordable(rows: Rows) -> int:
    lengths = np.cumsum([len(tokens(source.joined)) for source in rows.inputs])
    return max(int((lengths <= _WORD_BUDGET).sum()), 5)
