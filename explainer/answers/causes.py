"""The causes of a model's errors as actions: what was found, the evidence, and a button that starts the mending."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from explainer.core.text import counted, listed, quoted, some_of
from explainer.core.turns import Option, option
from explainer.engine.operation import Context
from explainer.methods.audit.causes import findings
from explainer.methods.audit.study import Finding, Study
from explainer.models.classifiers.classifier import OneLabel
from explainer.models.rows import Rows

KINDS = {"overlap": "merge", "label_noise": "relabel", "too_few": "add_data", "shortcut": "remove_shortcut"}
NO_TRAINING = (
    "No training split is loaded, so wrong training labels and labels with too few examples could not be looked for."
)
_STAND_IN = "a small stand-in model"


@dataclass(frozen=True)
class Action:
    title: str
    cause: str
    evidence: str
    start: Option
    record: dict[str, Any]


def studied(context: Context, rows: Rows, label: int | None = None) -> tuple[Study, list[Finding]]:
    """`label` is the one to study, of a multi-label model."""
    workspace = context.workspace
    train = workspace.train.rows if workspace.train and rows.split is not workspace.train else None

    def search() -> tuple[Study, list[Finding]]:
        parts = [own and (own if label is None else own.of_label(label)) for own in (rows, train)]
        study = Study(parts[0] or rows, parts[1], workspace.settings.embedder)
        return study, findings(study) if study.wrong.any() else []

    return workspace.kept(("causes", context.split_name, rows.positions.tobytes(), label), search)


def action_for(study: Study, finding: Finding) -> Action:
    names, errors = [study.classifier.labels[at] for at in finding.labels], study.rows[finding.errors].ids
    words = {"overlap": _overlap, "label_noise": _noise, "too_few": _too_few, "shortcut": _shortcut}[finding.cause]
    title, cause, evidence, start = words(study, finding, names)
    is_of_training = finding.cause == "label_noise"
    record = {"kind": KINDS[finding.cause], "labels": names, "words": finding.words, "errors": len(errors)}
    record |= {"ids": study.train[finding.suspects].ids if is_of_training else errors, "error_ids": errors}
    record |= {"cause": finding.cause, "clear": finding.is_clear, "title": title, "why": cause, "evidence": evidence}
    if is_of_training:
        record["likelier"] = [study.classifier.labels[at] for at in finding.figures["likelier"]]
    return Action(title, cause, evidence, start, record)


Words = tuple[str, str, str, Option]


def _overlap(study: Study, finding: Finding, names: list[str]) -> Words:
    both, own = listed(names), finding.figures
    merged = 1 - (study.wrong.sum() - study.between(*finding.labels).sum()) / len(study.rows)
    return (
        f"{'Merge or redefine' if finding.is_clear else 'Draw a clearer line between'} {both}",
        f"The rows of {both} {'say the same' if finding.is_clear else 'overlap in part'}.",
        f"Given a row of each, {_STAND_IN} tells which is which {own['separability']:.0%} of the time, where a coin "
        f"gives 50% and other labels {own['usual']:.0%}. Scored as one label, accuracy goes from "
        f"{1 - study.wrong.mean():.1%} to {merged:.1%}.",
        option(f"Score {both} as one", "score", metric="accuracy", merge=[names]),
    )


def _noise(study: Study, finding: Finding, names: list[str]) -> Words:
    own, ids = finding.figures, study.train[finding.suspects].ids
    lost = [study.classifier.labels[at] for at in own["read_as"]]
    which = f"that read as {some_of(lost, 'or')}" if lost else "of all labels"
    given = [name for name in names if name not in lost]
    return (
        f"Review the labels of {counted(len(ids), 'training row')}",
        f"Training rows {which} carry {some_of(given, 'or') if lost and given else 'another label'} too often.",
        f"On rows {which}, {_STAND_IN} doubts {own['doubted_in_training']:.0%} of the training labels, and only "
        f"{own['doubted_in_data']:.0%} of the data's. Retrained without the doubted rows, it is right on "
        f"{len(finding.errors):,} of the model's errors. These are suspects, for a person to check.",
        option(f"Review those {len(ids):,} training rows", "show", rows=ids, split="train", review=True),
    )


def _too_few(study: Study, finding: Finding, names: list[str]) -> Words:
    own, counts = (
        finding.figures,
        [f"{name} has {study.training_counts[at]:,}" for name, at in zip(names, finding.labels, strict=True)],
    )
    size = int(np.isin(study.gold, finding.labels).sum())
    return (
        f"Add training rows of {some_of(names)}",
        f"It has too few training rows: {some_of(counts)}, where other labels have about {own['usual']:,}.",
        f"The model misses {own['tried']:,} of {counted(size, 'such row')}. Of those, {_STAND_IN} gets "
        f"{own['as_it_is']:,} right from the training split, and {own['with_more']:,} once it has learnt from the "
        "data's other rows too.",
        option(
            f"Show the {names[0]} rows that it misses",
            "show",
            rows=study.rows[finding.errors[study.gold[finding.errors] == finding.labels[0]]].ids
            or study.rows[finding.errors].ids,
        ),
    )


def _shortcut(study: Study, finding: Finding, names: list[str]) -> Words:
    own, said = finding.figures, quoted(finding.words[:5])
    spread = "In the data, {:,} of the {:,} rows with it have that label".format(*own["data"])
    spread += ", and in training {:,} of {:,}.".format(*own["training"]) if len(study.train) else "."
    deleted = (
        f" Deleting it from {counted(own['deleted_in'], 'row')} mends {own['mended']:,} and breaks {own['broken']:,}."
    )
    added = f" Adding it to {counted(own['added_to'], 'missed row')} mends {own['mended_by_adding']:,}."
    count = min(len(study.train), 10 * own["training"][1])
    return (
        f"Break the shortcut {said}",
        f"The model takes {quoted(own['first_words'][:5])} as a sign of {names[0]}.",
        spread + deleted * bool(own["deleted_in"]) + added * bool(own["added_to"]),
        option(f"Export training data that breaks {said}", "export", words=finding.words, count=count, keep="all")
        if len(study.train) and not isinstance(study.classifier, OneLabel)
        else option(
            f"Try the rows without {said}", "what_if", remove=finding.words, rows=study.rows[finding.errors].ids
        ),
    )
