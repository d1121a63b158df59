"""Texts, predictions and lists of rows as blocks."""

from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import Any

import numpy as np

from explainer.core.blocks import (
    CONFUSED_COLUMNS,
    Bar,
    Bars,
    Block,
    Graph,
    Intervals,
    Piece,
    Point,
    Table,
    Text,
    note,
    page_line,
    warning,
)
from explainer.core.stats import Estimate
from explainer.core.text import Field, Input, Span, counted, listed, percent, shortened, word_spans
from explainer.core.turns import option
from explainer.data.filters import Filter
from explainer.engine.memory import Subject
from explainer.engine.operation import Context
from explainer.engine.result import Result
from explainer.methods.concepts.causal_model import CausalModel
from explainer.models.classifiers.classifier import Classifier
from explainer.models.rows import Rows

PAGE = 10
_LABELS_SHOWN, _ENDS = 8, 6
_BETWEEN_FIELDS = Piece(text=" ‖ ")


def prediction(classifier: Classifier, source: Input) -> tuple[int, np.ndarray]:
    """The likeliest label, and every label's probability."""
    probabilities = classifier.probabilities([source])[0]
    return int(classifier.choices(probabilities)), probabilities


def predicted_labels(classifier: Classifier, subject: Subject) -> str:
    rows = classifier.probabilities([subject.source])
    names = [f"{classifier.labels[i]} ({percent(rows[0, i])})" for i in np.flatnonzero(classifier.decisions(rows)[0])]
    return f"The model labels {subject} {listed(names)}." if names else f"No label reaches 50% for {subject}."


def label_meaning(classifier: Classifier, subject: Subject) -> str:
    return (
        f"{predicted_labels(classifier, subject)} The percentage is the model's own estimate of how likely a label is, "
        "from the words of the text alone."
    )


def label_trust(context: Context) -> str:
    said = f"{predicted_labels(context.workspace.classifier, context.subject)} It can be that sure and still be wrong."
    if context.subject.row_id is None or not (gold := context.rows.gold_names[0]):
        return f"{said} This text has no gold label to check against, so look at its record, or get a second opinion."
    return (
        f"{said} The data's own label is {gold}, so by that the model is "
        f"{'right' if context.rows.correct[0] else 'wrong'}."
    )


def probability_bars(classifier: Classifier, probabilities: np.ndarray) -> Bars:
    order = np.argsort(-probabilities, kind="stable")[:_LABELS_SHOWN]
    title = "Probabilities" if len(order) == len(probabilities) else f"The {len(order)} likeliest labels"
    bars = [Bar(name=classifier.labels[i], value=probabilities[i], shown=percent(probabilities[i])) for i in order]
    return Bars(title=title, bars=bars)


def intervals(title: str, estimates: Mapping[str, Estimate], style: str = ".2f") -> Intervals:
    points = [
        Point(name=name, value=estimate.value, interval=estimate.interval, shown=estimate.shown(style))
        for name, estimate in estimates.items()
        if estimate.value is not None
    ]
    return Intervals(title=title, points=points)


def causal_graph(model: CausalModel | None) -> list[Block]:
    title = f"The causal model behind this synthetic data: {model.name}" if model else ""
    return [Graph(title=title, parents=model.parents, outcome=model.outcome)] if model else []


def unread_warning(classifier: Classifier, source: Input) -> list[Block]:
    unread = classifier.unread(source)
    if not unread:
        return []
    words = word_spans(source)
    cut = sum(any(word.overlaps(span) for span in unread) for word in words)
    return [
        warning(f"The model reads {classifier.max_tokens:,} tokens, so {cut:,} of {len(words):,} words are unread.")
    ]


def unread_json(classifier: Classifier, source: Input) -> dict[str, Any]:
    unread = classifier.unread(source)
    return {"unread": [span._asdict() for span in unread]} if unread else {}


def pieces(source: Input, scored: Iterable[tuple[Span, float]], unread: list[Span]) -> list[Piece]:
    """The whole text, cut at the scored and the unread spans."""
    marked = [(span, Piece(text=span.of(source), score=score)) for span, score in scored]
    marked += [(span, Piece(text=span.of(source), mark="unread")) for span in unread]
    out = []
    for field in source.fields:
        at = 0
        for span, piece in sorted((pair for pair in marked if pair[0].field == field), key=lambda pair: pair[0]):
            out += [Piece(text=source[field][at : span.start]), piece]
            at = span.end
        out += [Piece(text=source[field][at:]), _BETWEEN_FIELDS]
    return [piece for piece in out[:-1] if piece.text]


def diff(before: Input, after: Input) -> list[Piece]:
    out = []
    for field in before.fields:
        old, new = _units(before, field), _units(after, field)
        for tag, i, j, k, m in _joined(SequenceMatcher(None, old, new, autojunk=len(old) > 2000).get_opcodes(), old):
            if tag == "equal":
                out.append(Piece(text="".join(old[i:j])))
            else:
                out += [Piece(text="".join(old[i:j]), mark="removed"), Piece(text="".join(new[k:m]), mark="added")]
        out.append(_BETWEEN_FIELDS)
    return [piece for piece in out[:-1] if piece.text]


def _units(source: Input, field: Field) -> list[str]:
    return [
        piece.text
        for piece in pieces(Input(source[field]), ((span, 0) for span in word_spans(Input(source[field]))), [])
    ]


def _joined(operations: Any, old: list[str]) -> list[tuple[str, int, int, int, int]]:
    """Changes with only a space between them read better as one."""
    out: list[tuple[str, int, int, int, int]] = []
    for tag, i, j, k, m in operations:
        if tag != "equal" and len(out) >= 2 and "".join(old[out[-1][1] : out[-1][2]]).isspace():
            _, i, _, k, _ = out[-2]
            del out[-2:]
        out.append((tag, i, j, k, m))
    return out


def outcome(gold: str | None, label: str) -> str:
    return "" if gold is None else " ✓" if gold == label else " ✗ wrong"


def row_list(context: Context, rows: Rows, count: int, lead: str) -> Result:
    """A page of rows with their labels and predictions."""
    page = rows[context.skip : context.skip + count]
    if not len(page):
        return Result(data={"rows": [], "total": 0}, blocks=[Text(text=lead)], listed=[])
    confidences = page.confidence
    columns = list(zip(page.ids, page.inputs, page.gold_names, page.names(page.predicted), confidences, strict=True))
    table = Table(
        columns=["id", "text", "gold", "predicted"],
        rows=[
            [str(i), shortened(s.joined), gold or "–", f"{label} ({percent(p)}){outcome(gold, label)}"]
            for i, s, gold, label, p in columns
        ],
    )
    records = [
        {"id": i, **s.as_json(), "gold": gold, "label": label, "confidence": float(p)}
        for i, s, gold, label, p in columns
    ]
    footer, next_skip = page_line(context.skip, len(page), len(rows), "row")
    return Result(
        data={"rows": records, "total": len(rows)},
        blocks=[Text(text=lead), table, *footer],
        listed=page.ids,
        next_skip=next_skip,
        options=[
            option("Why the first one?", "attribute", rows=page.ids[:1]),
            option("Flip the first one", "counterfactual", rows=page.ids[:1]),
        ],
        meaning="Each line is one row. “Gold” is the label that the data gives it, and “predicted” is the model's, "
        "with the probability that the model gave it.",
    )


def picked(context: Context, rows: Rows, count: int, lead: str) -> Result:
    """Likewise, where "those" should mean only the rows on the page."""
    page = row_list(context, rows, count, lead)
    return page.model_copy(update={"found": Filter.of_ids(page.listed) if page.listed else None})


def label_counts(title: str, labels: Iterable[str], flags: np.ndarray) -> tuple[dict[str, int], Bars]:
    counts = dict(zip(labels, map(int, flags.sum(axis=0)), strict=True))
    shown = list(counts)
    if len(shown) > 2 * _ENDS:
        ranked = sorted(counts, key=lambda name: -counts[name])
        shown, title = ranked[:_ENDS] + ranked[-_ENDS:], f"{title}: the {_ENDS} commonest and rarest of {len(ranked):,}"
    bars = [
        Bar(name=name, value=counts[name], shown=f"{counts[name]:,} ({percent(counts[name] / len(flags))})")
        for name in shown
    ]
    return counts, Bars(title=title, bars=bars)


def confused_pairs(rows: Rows) -> list[dict[str, Any]]:
    """The commonest first."""
    wrong, totals = rows[~rows.correct], Counter(rows.gold_names)
    counts = Counter(zip(wrong.gold_names, wrong.label_names, strict=True))
    return [
        {"gold": gold, "predicted": said, "count": n, "of": totals[gold]} for (gold, said), n in counts.most_common()
    ]


def most_confused(rows: Rows) -> list[Block]:
    pairs = confused_pairs(rows)
    lines = [[one["gold"], one["predicted"], "{count:,} of {of:,}".format(**one)] for one in pairs[:PAGE]]
    remark = note(f"The {len(lines)} most confused of {counted(len(pairs), 'pair')}. “Export that table” gives all.")
    return [Table(columns=CONFUSED_COLUMNS, rows=lines), remark] if pairs else []
