"""One conversation's view of a shared workspace: its added judges, its own model, and people's corrected labels."""

from dataclasses import replace

from explainer.judges.judge import Judge
from explainer.models.huggingface import HuggingFaceClassifier
from explainer.models.network import SequenceNetwork
from explainer.results import Frozen
from explainer.store.reviews import Decision, SplitName
from explainer.workspace.rows import Split
from explainer.workspace.workspace import Workspace


class Adjustments(Frozen):
    judges: list[str] = []
    offsets: dict[str, list[float]] = {}
    """By judge, the correction of its label bias."""
    relationships: dict[str, str] = {}
    model: str | None = None
    """The folder of a fine-tuned copy that stands in for the classifier."""


class Adjuster:
    """Keeps what it loaded and predicted, so that a turn pays only for what changed."""

    def __init__(self, base: Workspace) -> None:
        self.base = base
        self._judges: dict[str, Judge] = {}
        self._tuned: dict[str, Workspace] = {}
        self._last: tuple[object, Workspace] = ((Adjustments(), []), base)

    def adjusted(self, adjustments: Adjustments) -> Workspace:
        stored = self.base.reviews.decisions().values() if self.base.user is not None else ()
        corrections = [decision for decision in stored if decision.item.is_row and decision.label]
        if (adjustments, corrections) != self._last[0]:
            self._last = (adjustments, corrections), self._build(adjustments, corrections)
        return self._last[1]

    def _build(self, adjustments: Adjustments, corrections: list[Decision]) -> Workspace:
        workspace = self._with_model(adjustments.model) if adjustments.model else self.base
        for spec in adjustments.judges:
            self._judges.setdefault(spec, added_judge(spec, self.base))
        judges = workspace.judges | {self._judges[spec].name: self._judges[spec] for spec in adjustments.judges}
        return replace(
            workspace,
            settings=replace(
                workspace.settings,
                relationships={**(workspace.settings.relationships or {}), **adjustments.relationships},
            ),
            data=_corrected(workspace.data, "data", corrections),
            train=workspace.train and _corrected(workspace.train, "train", corrections),
            judges={
                name: judge.corrected(workspace.task, adjustments.offsets.get(name)) for name, judge in judges.items()
            },
            original=self.base.classifier,
        )

    def _with_model(self, folder: str) -> Workspace:
        if folder not in self._tuned:
            base = self.base
            network = SequenceNetwork(folder, base.settings.trust_remote_code)
            classifier = HuggingFaceClassifier(folder, network, base.classifier.labels)
            data, train = (
                split and Split(split.dataset, split.gold, classifier, is_cached=split.is_cached)
                for split in (base.data, base.train)
            )
            self._tuned = {folder: replace(base, classifier=classifier, data=data or base.data, train=train)}
        return self._tuned[folder]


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
