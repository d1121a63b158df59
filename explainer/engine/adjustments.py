"""A view of a workspace: with added judges, a fine-tuned copy, and people's corrected labels."""

from dataclasses import replace
from functools import partial

from explainer.engine.memory import Adjustments
from explainer.engine.workspace import Workspace
from explainer.methods.judges.judge import Judge
from explainer.models.classifiers.huggingface import HuggingFaceClassifier
from explainer.models.rows import Split
from explainer.models.runtime.network import SequenceNetwork
from explainer.store.reviews import Decision, SplitName


def adjusted(workspace: Workspace, adjustments: Adjustments) -> Workspace:
    """With the labels as they are corrected now. What was loaded and predicted for an earlier view is kept."""
    base = workspace.base or workspace
    stored = base.reviews.decisions().values() if base.user is not None else ()
    corrections = [decision for decision in stored if decision.item.is_row and decision.label]
    key = (adjustments.model_dump_json(), *((one.item.key, one.label) for one in corrections))
    return base.kept(key, lambda: _view(base, adjustments, corrections))


def _view(base: Workspace, adjustments: Adjustments, corrections: list[Decision]) -> Workspace:
    folder = adjustments.model
    workspace = base.kept(("model", folder), partial(_with_copy, base, folder)) if folder else base
    added = [base.kept(("judge", spec), partial(added_judge, spec, base)) for spec in adjustments.judges]
    judges = workspace.judges | {judge.name: judge for judge in added}
    relationships = {**(workspace.settings.relationships or {}), **adjustments.relationships}
    return replace(
        workspace,
        settings=replace(workspace.settings, relationships=relationships or None),
        data=_corrected(workspace.data, "data", corrections),
        train=workspace.train and _corrected(workspace.train, "train", corrections),
        judges={name: judge.corrected(workspace.task, adjustments.offsets.get(name)) for name, judge in judges.items()},
        base=base,
    )


def _with_copy(base: Workspace, folder: str) -> Workspace:
    network = SequenceNetwork(folder, base.settings.trust_remote_code)
    classifier = HuggingFaceClassifier(folder, network, base.classifier.labels)
    data, train = (
        split and Split(split.dataset, split.gold, classifier, is_cached=split.is_cached)
        for split in (base.data, base.train)
    )
    return replace(base, classifier=classifier, data=data or base.data, train=train)


def added_judge(spec: str, workspace: Workspace) -> Judge:
    """One named in the page never runs code of its own."""
    settings = workspace.settings if workspace.is_trusted else replace(workspace.settings, trust_remote_code=False)
    return Judge(spec, settings, workspace.classifier)


def _corrected(split: Split, name: SplitName, corrections: list[Decision]) -> Split:
    """A correction holds for a row with the same id and the same text, whichever file that is in now."""
    labels, dataset = {}, split.dataset
    for decision in corrections:
        item = decision.item
        if item.split == name and item.row_id is not None and item.row_id in dataset:
            at = dataset.position(item.row_id)
            if dataset.inputs[at] == item.source:
                labels[at] = split.classifier.label_index(decision.label or "")
    return split.relabelled(labels) if labels else split
