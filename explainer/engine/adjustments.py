"""A view of a workspace: with added judges, a fine-tuned copy, and people's corrected labels."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

from explainer.core.text import Input, name_key
from explainer.engine.memory import Adjustments
from explainer.engine.workspace import Workspace
from explainer.methods.judges.judge import Judge
from explainer.methods.repair.finetune import labels_of
from explainer.models.classifiers.huggingface import HuggingFaceClassifier
from explainer.models.classifiers.loading import load_beside
from explainer.models.rows import Split
from explainer.models.runtime.network import SequenceNetwork
from explainer.store.reviews import Decision, SplitName


def adjusted(workspace: Workspace, adjustments: Adjustments) -> Workspace:
    """With the labels as they are corrected now. What was loaded and predicted for an earlier view is kept."""
    base = workspace.base or workspace
    stored = base.reviews.decisions().values() if base.user is not None and base.settings.corrections else ()
    fitting = (one for one in stored if bool(one.item.aspect) == base.classifier.multi_label)
    corrections = [decision for decision in fitting if decision.item.is_row and decision.label]
    key = (adjustments.model_dump_json(), *((one.item.key, one.label) for one in corrections))
    return base.kept(key, lambda: _view(base, adjustments, corrections))


def _view(base: Workspace, adjustments: Adjustments, corrections: list[Decision]) -> Workspace:
    key = adjustments.model
    source = adjustments.models.get(key or "")
    workspace = base.kept(("model", key, source), partial(_with_model, base, key, source)) if key else base
    order = [base.classifier.label_index(label) for label in workspace.classifier.labels]
    offsets = {name: [own[at] for at in order] for name, own in adjustments.offsets.items()}
    added = [base.kept(("judge", spec), partial(added_judge, spec, base)) for spec in adjustments.judges]
    judges = workspace.judges | {judge.name: judge for judge in added}
    relationships = {**(workspace.settings.relationships or {}), **adjustments.relationships}
    return replace(
        workspace,
        settings=replace(workspace.settings, relationships=relationships or None),
        data=_corrected(workspace.data, "data", corrections),
        train=workspace.train and _corrected(workspace.train, "train", corrections),
        judges={name: judge.corrected(workspace.task, offsets.get(name)) for name, judge in judges.items()},
        base=base,
    )


def _with_model(base: Workspace, key: str, source: str | None) -> Workspace:
    if key in base.versus:
        classifier = base.versus[key]
    elif source:
        classifier = load_beside(base.classifier, key, source, base.settings, base.is_paired, base.is_trusted)
    else:
        classifier = HuggingFaceClassifier(
            key, SequenceNetwork.named(key, base.settings.trust_remote_code), labels_of(key) or base.classifier.labels
        )
    data, train = base.data.under(classifier), base.train and base.train.under(classifier)
    return replace(base, classifier=classifier, data=data, train=train, model_name=key)


def added_judge(spec: str, workspace: Workspace) -> Judge:
    """One named in the page never runs code of its own."""
    settings = workspace.settings if workspace.is_trusted else replace(workspace.settings, trust_remote_code=False)
    return Judge(spec, settings, workspace.classifier)


def _corrected(split: Split, name: SplitName, corrections: list[Decision]) -> Split:
    """A correction holds for the row with its id and text. Where the ids have changed, it goes by the text."""
    by_place, by_text = defaultdict[int, dict[int, bool]](dict), defaultdict[Input, dict[int, bool]](dict)
    dataset, index = split.dataset, split.classifier.label_index
    for decision in (one for one in corrections if one.item.split == name):
        item, label = decision.item, decision.label or ""
        if item.aspect:
            said = {index(item.aspect): name_key(label) == name_key(item.aspect)}
        else:
            said = dict.fromkeys(range(len(split.classifier.labels)), False) | {index(label): True}
        if (
            item.row_id is not None
            and item.row_id in dataset
            and dataset.inputs[at := dataset.position(item.row_id)] == item.source
        ):
            by_place[at] |= said
        else:
            by_text[item.source] |= said
    labels = {at: by_text[own] for at, own in enumerate(dataset.inputs if by_text else ()) if own in by_text}
    labels |= {at: labels.get(at, {}) | said for at, said in by_place.items()}
    return split.relabelled(labels) if labels else split
