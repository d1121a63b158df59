from collections import Counter
from itertools import product
from typing import Any

import numpy as np
from pydantic import Field

from explainer.answers.causes import NO_TRAINING, action_for, studied
from explainer.answers.display import diff
from explainer.core import progress
from explainer.core.blocks import Block, Diff, Table, Text, heading, note
from explainer.core.errors import ExplainerError
from explainer.core.text import (
    Edit,
    apply_edits,
    counted,
    find_phrase,
    is_content_word,
    is_sign,
    listed,
    percent,
    shortened,
    without,
)
from explainer.core.turns import option
from explainer.data.filters import Filter
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.attribution.explain import explain
from explainer.methods.audit.causes import separability
from explainer.methods.audit.study import Study
from explainer.models.classifiers.classifier import Classifier

_WORDS, _ROWS_SHOWN, _ROWS_EXPLAINED, _CHARACTERS_EXPLAINED = 5, 3, 12, 1_500
_ENOUGH = 1 / 3
"""The share of the errors that a cause must account for."""


class DiagnoseArguments(Arguments):
    labels: list[str] = Field(
        [],
        max_length=2,
        description="Two labels. By default the most confused pair, which one label narrows to its own.",
    )

    def check(self, classifier: Classifier) -> None:
        if len(set(map(classifier.label_index, self.labels))) < len(self.labels):
            raise ExplainerError("Name two different labels.")


@operation("diagnose", "Audit", "rows", ["Why does it mix these two labels up?"], measures_errors=True)
def diagnose(context: Context, arguments: DiagnoseArguments) -> Result:
    """Say why two labels are confused, or why some rows are wrong, and test the cause."""
    classifier, rows = context.workspace.classifier, context.rows.labelled("A diagnosis")
    named, label = list(map(classifier.label_index, arguments.labels)), None
    if classifier.multi_label:
        label, named = named[0] if named else int((rows.gold != rows.predicted).sum(axis=0).argmax()), []
    study, found = studied(context, rows.split.rows.labelled("A diagnosis"), label)
    is_asked, names = np.isin(study.rows.positions, rows.positions), study.classifier.labels
    pair = next((own for own in study.confused_pairs(is_asked) if set(named) <= set(own)), None)
    if pair is None:
        which = f" {'between' if len(named) > 1 else 'with'} {listed(arguments.labels)}" * bool(arguments.labels)
        said = f"The model makes no mistake{which} on {counted(len(rows), 'labelled row')}."
        return Result(
            data={"labels": [names[at] for at in named], "errors": 0, "cause": "unclear", "ids": []},
            blocks=[Text(text=said)],
        )
    first, second = named if len(named) == 2 else pair
    is_of_pair = is_asked & study.between(first, second)
    is_error = is_asked & study.wrong if context.filter and not named else is_of_pair
    cause = max(found, key=lambda one: is_error[one.errors].sum(), default=None)
    share = is_error[cause.errors].sum() if cause else 0
    action = action_for(study, cause) if cause and share >= _ENOUGH * is_error.sum() else None
    ways = [
        {"gold": names[a], "predicted": names[b], "count": int((is_of_pair & (study.gold == a)).sum())}
        | {
            "of": int((is_asked & (study.gold == a)).sum()),
            "training_rows": int(study.training_counts[a]) if len(study.train) else None,
        }
        for a, b in ((first, second), (second, first))
    ]
    both = f"{names[first]} and {names[second]}"
    lead = f"The model confuses {both} in {counted(int(is_of_pair.sum()), 'row')}"
    lead += f", of {is_error.sum():,} that it gets wrong here." if is_error.sum() > is_of_pair.sum() else "."
    lead += f" {action.cause} That accounts for {share:,} of them." if action else f" {_unclear(study, first, second)}"
    errors = np.flatnonzero(is_error)
    errors = errors[np.argsort(-study.rows[errors].confidence, kind="stable")]
    relied, telling = (
        _relied_on(context, study, errors),
        {names[a]: study.telling_words(a, b, _WORDS) for a, b in ((first, second), (second, first))},
    )
    nearest, edit = _nearest(study, errors[:_ROWS_SHOWN]), _crossing(study, errors, relied)
    blocks: list[Block] = [
        Text(text=lead),
        *([Text(text=f"What to do: {action.title}."), note(action.evidence)] if action else []),
    ]
    blocks += [
        _ways_table(ways, telling),
        *_evidence(study, relied, errors[:_ROWS_SHOWN], nearest),
        *(edit[1] if edit else []),
    ]
    ids = study.rows[errors].ids
    return Result(
        data={
            "labels": [names[first], names[second]],
            "errors": len(ids),
            "cause": action.record["cause"] if action else "unclear",
        }
        | {"ids": ids, "each_way": ways, "relied_on": relied, "telling_words": telling, "nearest": nearest}
        | {
            "separability": separability(study, first, second),
            "edit": edit and edit[0],
            "action": action and action.record,
        },
        blocks=[*blocks, *[note(NO_TRAINING)] * (not context.workspace.train)],
        listed=ids[:_ROWS_SHOWN],
        found=Filter.of_ids(ids),
        options=[
            *([action.start] if action else []),
            option(f"Show those {counted(len(ids), 'error')}", "show", rows=ids),
            option(
                "Flip the first one",
                "counterfactual",
                rows=ids[:1],
                target=names[study.gold[errors[0]]] if label is None else None,
            ),
            option("What should I fix first?", "advise", where=None),
        ],
        meaning="This looks for the reason behind these errors: labels that mean the same, wrong training labels, too "
        "few examples, or a word that the model uses as a shortcut.",
        trust=f"It rests on {counted(len(ids), 'error')}. A shortcut is tested on the model itself, and the other "
        "causes on a small stand-in model, so retrain and compare to be sure.",
    )


def _unclear(study: Study, first: int, second: int) -> str:
    said, apart = (
        "The cause is unclear: none that was tested accounts for a third of them.",
        separability(study, first, second),
    )
    return said + (
        f" A small stand-in model tells a row of one from a row of the other {percent(apart)} of the time."
        if apart
        else ""
    )


def _relied_on(context: Context, study: Study, errors: np.ndarray) -> list[dict[str, Any]]:
    """The words whose deletion moves wrong rows most toward their gold label."""
    explained = errors[: len(study.rows[errors[:_ROWS_EXPLAINED]].first_within(_CHARACTERS_EXPLAINED, at_least=2))]
    pushes, rows = Counter[str](), Counter[str]()
    for done, at in enumerate(explained.tolist()):
        progress.report("Explaining the errors", done, len(explained))
        source, said, gold = study.rows.inputs[at], int(study.said[at]), int(study.gold[at])
        run = explain(study.classifier, source, said, context.workspace.settings, quick=True, against=gold)
        whole = float(run.scores.values.clip(0).sum()) or 1.0
        own = {span.of(source).lower(): score / whole for span, score in run.scored if is_sign(span.of(source))}
        pushes.update({word: share for word, share in own.items() if share > 0.15})
        rows.update(word for word, share in own.items() if share > 0.15)
    return [{"text": word, "rows": rows[word], "of": len(explained)} for word, _ in pushes.most_common(_WORDS)]


def _nearest(study: Study, errors: np.ndarray) -> list[dict[str, Any]]:
    places = [int(study.stand_in.likeness(at)[study.is_training].argmax()) for at in errors] if len(study.train) else []
    rows = study.train[np.array(places, dtype=int)]
    columns = zip(study.rows[errors].ids, rows.ids, rows.inputs, rows.gold_names, strict=False)
    return [{"row": row, "training_id": own, **source.as_json(), "gold": gold} for row, own, source, gold in columns]


def _crossing(
    study: Study, errors: np.ndarray, relied: list[dict[str, Any]]
) -> tuple[dict[str, Any], list[Block]] | None:
    """One word deleted, or swapped for one that is typical of the gold label."""
    for is_swap, at in product((False, True), errors[:_ROWS_EXPLAINED].tolist()):
        source, gold, said = study.rows.inputs[at], int(study.gold[at]), int(study.said[at])
        spans = [span for word in relied for span in find_phrase(source, word["text"])[:1]]
        others = list(filter(is_content_word, study.telling_words(gold, said, _WORDS))) if is_swap else []
        swaps = [Edit(span, new) for new in others for span in spans if is_content_word(span.of(source))]
        edits = [apply_edits(source, [swap]) for swap in swaps] if is_swap else [without(source, [s]) for s in spans]
        if crossed := [
            edit for edit, label in zip(edits, study.classifier.labels_of(edits), strict=True) if label == gold
        ]:
            row_id, old, new = study.rows.ids[at], study.classifier.labels[said], study.classifier.labels[gold]
            caption = f"Row {row_id}: {old} → {new}. This probes the model, and no judge has read it."
            blocks: list[Block] = [
                heading("One word crosses the line"),
                Diff(pieces=diff(source, crossed[0]), caption=caption),
            ]
            return {"id": row_id, **crossed[0].as_json(), "label": new}, blocks
    return None


def _ways_table(ways: list[dict[str, Any]], telling: dict[str, list[str]]) -> Table:
    has_training = ways[0]["training_rows"] is not None
    return Table(
        columns=["gold", "taken for the other", *["training rows"] * has_training, "words that set it apart"],
        rows=[
            [
                way["gold"],
                "{count:,} of {of:,}".format(**way),
                *[f"{way['training_rows'] or 0:,}"] * has_training,
                ", ".join(telling[way["gold"]]) or "none",
            ]
            for way in ways
        ],
    )


def _evidence(
    study: Study, relied: list[dict[str, Any]], errors: np.ndarray, nearest: list[dict[str, Any]]
) -> list[Block]:
    rows, words = study.rows[errors], [f"“{one['text']}” ({one['rows']})" for one in relied]
    lines = [
        [str(i), shortened(s.joined), g or "", p]
        for i, s, g, p in zip(rows.ids, rows.inputs, rows.gold_names, rows.label_names, strict=True)
    ]
    for line, one in zip(lines, nearest, strict=False):
        line.append(f"{shortened(one['text'], 120)} ({one['gold']})")
    lead = (
        f"In the {counted(relied[0]['of'], 'error')} that it is surest of, it relies on {listed(words)}."
        if relied
        else ""
    )
    return [
        *[Text(text=lead)] * bool(relied),
        Table(columns=["id", "text", "gold", "predicted", *["nearest training row"] * bool(nearest)], rows=lines),
    ]
