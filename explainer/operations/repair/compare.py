from dataclasses import replace
from pathlib import Path

import numpy as np
from pydantic import Field
from scipy.stats import binomtest

from explainer.core.blocks import Block, Table, Text, heading, note
from explainer.core.errors import ExplainerError
from explainer.core.stats import paired_difference, share_of
from explainer.core.text import counted, listed, name_key, shortened
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.repair.finetune import seen_by, text_hash
from explainer.models.classifiers.classifier import Classifier
from explainer.models.classifiers.loading import load_classifier
from explainer.models.rows import Rows, Split
from explainer.operations.shared.display import intervals


class CompareArguments(Arguments):
    other: str | None = Field(None, description="Another model, named as for --model. By default the latest copy.")
    count: int = Field(5, ge=1, le=200, description="How many fixed and broken rows to list.")


@operation("compare", "Repair", "rows", ["Compare the two models"])
def compare(context: Context, arguments: CompareArguments) -> Result:
    """Set two models side by side on rows that neither was tuned on: the difference, rows fixed and rows broken."""
    workspace = context.workspace
    workspace.needs_one_label("Comparing models")
    old = workspace.classifier if arguments.other else workspace.original
    labelled = context.rows.labelled("Comparing models")
    new = _other(context, arguments.other)
    touched = (
        seen_by(old.name)
        | seen_by(new.name)
        | set(map(text_hash, workspace.train.rows.inputs if workspace.train else ()))
    )
    rows = labelled.where([text_hash(source) not in touched for source in labelled.inputs])
    if not len(rows):
        raise ExplainerError("Every one of these rows was trained on, so none can show a difference. Load other data.")
    before, after = (_predictions(rows, model) for model in (old, new))
    was_right, is_right = before == rows.gold.argmax(axis=1), after == rows.gold.argmax(axis=1)
    changed = {"fixed": ~was_right & is_right, "broken": was_right & ~is_right}
    fixed, broken = (int(flags.sum()) for flags in changed.values())
    difference = paired_difference(fixed, broken, len(rows))
    chance = binomtest(fixed, fixed + broken).pvalue if fixed + broken else 1.0
    verdict = "That may be chance" if chance >= 0.05 else f"It is {'better' if fixed > broken else 'worse'}"
    lead = (
        f"On {counted(len(rows), 'untouched row')}, the new model fixes {fixed:,} and breaks {broken:,}: accuracy "
        f"changes by {difference.shown('+.3f')}. {verdict} (McNemar's exact test, p = {chance:.2g})."
    )
    scores = {"before": share_of(was_right), "after": share_of(is_right)}
    names = {"before": Path(old.name).name, "after": Path(new.name).name}
    blocks: list[Block] = [
        Text(text=lead),
        intervals("Accuracy", {f"{k}: {names[k]}": v for k, v in scores.items()}, ".3f"),
    ]
    shown = []
    for name, flags in changed.items():
        if len(page := rows[flags][: arguments.count]):
            lines = zip(page.ids, page.inputs, page.gold_names, before[flags], after[flags], strict=False)
            table = [[str(i), shortened(s.joined), g or "", old.labels[a], old.labels[b]] for i, s, g, a, b in lines]
            blocks += [heading(name.capitalize()), Table(columns=["id", "text", "gold", "before", "after"], rows=table)]
            shown += page.ids
    if len(rows) < len(labelled):
        blocks.append(note(f"Left out, since they were trained on: {counted(len(labelled) - len(rows), 'row')}."))
    return Result(
        data={"other": new.name, "rows": len(rows), "difference": difference.value, "interval": difference.interval}
        | {"p": float(chance), "accuracy": {name: score.value for name, score in scores.items()}}
        | {name: rows[flags].ids for name, flags in changed.items()},
        blocks=blocks,
        listed=shown,
        suggestions=["Switch to the new model"] if not arguments.other and workspace.classifier is old else [],
    )


def _other(context: Context, name: str | None) -> Classifier:
    workspace, copies = context.workspace, context.memory.tuned_models
    if not name and not copies:
        raise ExplainerError(
            "There is no second model yet. Fine-tune one with “learn”, or name one: “compare with owner/model”."
        )
    if not name and workspace.classifier.name == copies[-1]:
        return workspace.classifier
    labels, is_trusted = workspace.classifier.labels, workspace.is_trusted or not name
    workspace.storing_user()
    settings = replace(workspace.settings, model=name or copies[-1], labels=None if name else labels)
    other = load_classifier(settings, workspace.is_paired, trusted=is_trusted)
    if other.multi_label or set(map(name_key, other.labels)) != set(map(name_key, labels)):
        raise ExplainerError(f"{other.name} has the labels {listed(other.labels)}, not {listed(labels)}.")
    return other


def _predictions(rows: Rows, model: Classifier) -> np.ndarray:
    """As indices into the workspace's labels, which another model may order differently."""
    own = rows.split if model is rows.split.classifier else Split(rows.split.dataset, rows.split.gold, model)
    order = [model.label_index(label) for label in rows.split.classifier.labels]
    return own.probabilities(rows.positions)[:, order].argmax(axis=1)
