"""Texts that people labelled: in a file, in the data, or in the review tab."""

from dataclasses import dataclass, replace

import numpy as np

from explainer.answers.files import own_path
from explainer.answers.reviewing import is_at_hand
from explainer.core.errors import ExplainerError
from explainer.core.text import Input, name_key
from explainer.data.gold import match_gold
from explainer.data.loading import load_dataset
from explainer.data.pairs import column, originals
from explainer.engine.operation import Context
from explainer.engine.workspace import DEMO_DATA
from explainer.methods.counterfactuals.method import GENERATORS
from explainer.methods.judges.reliability import ABSTAINED
from explainer.models.rows import Rows, Split

ENOUGH_REVIEWS = 10


@dataclass(frozen=True)
class Labelled:
    origin: str
    texts: list[Input]
    human: np.ndarray
    before: np.ndarray
    """For an edit, its source's label."""
    methods: set[str]
    """What wrote the edits, where that is known."""


def human_labels(context: Context, using: str | None, file: str | None, sample: int) -> Labelled:
    workspace, classifier, seed = context.workspace, context.workspace.classifier, context.workspace.settings.seed
    if file:
        settings = replace(workspace.settings, text_column=None, pair_column=None, label_column=None, id_column=None)
        dataset = load_dataset(own_path(workspace, file), settings)
        gold = match_gold(dataset, classifier.labels, False, settings.label_map, classifier.codes)
        return _from_rows(Split(dataset, gold, classifier).rows, sample, seed)
    stored = workspace.reviews.decisions().values() if workspace.user is not None else ()
    decisions = [decision for decision in stored if decision.label and not decision.item.aspect]
    if using is None:
        decisions = [decision for decision in decisions if is_at_hand(workspace, context.memory, decision.item)]
    if using == "data" or (using is None and (len(decisions) < ENOUGH_REVIEWS or context.is_named)):
        return _from_rows(context.rows, sample, seed)
    if len(decisions) < 2:
        raise ExplainerError("You have labelled fewer than two texts. The page's Review tab is for that.")
    decisions = decisions[-sample:]
    before = [None if decision.item.is_row else decision.item.source_label for decision in decisions]
    return Labelled(
        "your reviews, which lean toward disputed texts",
        [decision.text for decision in decisions],
        np.array([classifier.label_index(decision.label or "") for decision in decisions]),
        np.array([classifier.label_index(label) if label else ABSTAINED for label in before]),
        {decision.item.method for decision in decisions if decision.item.method},
    )


def _from_rows(rows: Rows, most: int, seed: int) -> Labelled:
    split, dataset = rows.split, rows.split.dataset
    if labellers := column(dataset, "labelled_by"):
        rows = rows.where([labellers[at] in ("person", "dataset") for at in rows.positions.tolist()])
    rows = rows.labelled("Ranking the judges").sample(most, seed)
    sources, stated = originals(dataset), column(dataset, "original_label", "source_label")
    index = {name_key(label): at for at, label in enumerate(split.classifier.labels)}

    def before(at: int) -> int:
        if stated:
            return index.get(name_key(stated[at]), ABSTAINED)
        return (
            int(split.gold.matrix[sources[at]].argmax())
            if at in sources and split.gold.known[sources[at]]
            else ABSTAINED
        )

    origin = f"{dataset.name}, " + (
        "which is model-labelled" if dataset.name == DEMO_DATA.name else "taken to be people's"
    )
    return Labelled(
        origin,
        rows.inputs,
        rows.gold.argmax(axis=1),
        np.array([before(at) for at in rows.positions.tolist()]),
        set(column(dataset, "method") or ()) & set(GENERATORS.all),
    )
