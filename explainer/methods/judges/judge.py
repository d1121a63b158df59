"""One judge: any classifier, read against the task's labels, that may abstain."""

import copy
import threading
import uuid
from collections.abc import Hashable, Sequence
from contextlib import suppress

import numpy as np

from explainer.core import background, progress
from explainer.core.blocks import Frozen
from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input, listed, name_key
from explainer.methods.judges.reliability import shifted
from explainer.methods.judges.track_record import Gold, TrackRecord, track_record
from explainer.models.classifiers.classifier import Classifier, OneLabel
from explainer.models.classifiers.lineage import lineage
from explainer.models.classifiers.loading import helper_stamp, load_judge, model_name, names_llm
from explainer.models.helpers.languages import ENGLISH, ENGLISH_ONLY, language_name, language_of
from explainer.models.task import Task
from explainer.store.cache import Key, keep, recall

EDITOR = "editor"
_VERSION = 2
# Few, since a question that comes meanwhile waits for them.
_TRIED_TOGETHER = 4


class Vote(Frozen):
    judge: str
    label: str | None = None
    probability: float | None = None
    chances: dict[str, float] = {}
    """Of every label, where the judge gives them."""
    reason: str | None = None
    """Why it abstained, or a limit on what it read."""


class Judge:
    """It is given texts and label names, and never the classifier's answer. Its model loads at the first vote."""

    def __init__(self, spec: str, settings: Settings, classifier: Classifier | None = None) -> None:
        """If it is the `classifier` under study, that is not loaded again."""
        if spec == EDITOR and not settings.editor:
            raise ExplainerError("The editor cannot be a judge, since --editor is none.")
        spec = f"instruct:{settings.editor}" if spec == EDITOR else spec
        self.name = (settings.llm or spec) if spec == "llm" else model_name(spec)
        self._spec, self._settings = spec, settings
        self._classifier = classifier if classifier and classifier.name == self.name else None
        # The classifier under study is never loaded again.
        self._classifier_stamp = helper_stamp(spec) if self._classifier else None
        self.token = uuid.uuid4().hex
        """Tells it from any other in this process, where it has no `stamp`."""
        self._models: dict[tuple[Task, bool], Classifier] = {}
        self._lock = threading.RLock()
        self._read_as: dict[str, str | None] = {}
        """Shared with its corrected copies, as its models are."""
        self._offsets: dict[Task, Sequence[float]] = {}
        self._records: dict[object, TrackRecord | None] = {}

    def corrected(self, task: Task, offsets: Sequence[float] | None) -> "Judge":
        """The same judge and its cached readings, with these added to the labels' log-probabilities."""
        other = copy.copy(self)
        other._offsets = {task: offsets} if offsets else {}
        return other

    @property
    def is_llm(self) -> bool:
        return names_llm(self._spec)

    @property
    def models(self) -> list[Classifier]:
        return list(self._models.values())

    def model(self, task: Task, paired: bool) -> Classifier:
        with progress.holding(self._lock):
            self._forget_if_retrained()
            if (task, paired) not in self._models:
                is_same = self._classifier and task == Task.of(self._classifier.labels, self._settings)
                model = self._classifier if is_same else None
                model = (
                    model or self._with_own_labels(task, paired) or load_judge(self._spec, task, self._settings, paired)
                )
                if model.multi_label and len(task.labels) == 2:
                    model = OneLabel(model, model.label_index(task.labels[1]))
                if not {name_key(label) for label in task.labels} <= {name_key(label) for label in model.labels}:
                    raise ExplainerError(f"Its labels ({listed(model.labels)}) are not {listed(task.labels)}.")
                self._models[task, paired] = model
            return self._models[task, paired]

    def _with_own_labels(self, task: Task, paired: bool) -> Classifier | None:
        """One that was loaded for other labels and kept to its own serves any two of them, and is not loaded again."""
        loaded = (one for (own, of_pairs), one in self._models.items() if of_pairs == paired and own.examples)
        return next((one for one in loaded if task.examples and len(one.labels) > len(task.labels)), None)

    def _forget_if_retrained(self) -> None:
        stamp, before = self.stamp, self._read_as.get("stamp")
        if before not in (stamp, None):
            self._models.clear()
        self._read_as["stamp"] = stamp

    def probabilities(self, task: Task, inputs: Sequence[Input]) -> np.ndarray:
        """In the order of the task's labels."""
        if lack := self._lacks_language(" ".join(source.prose for source in inputs[:_TRIED_TOGETHER])):
            raise ExplainerError(lack)
        model = self.model(task, inputs[0].text_pair is not None)
        rows = model.opinions(inputs)[:, [model.label_index(label) for label in task.labels]]
        return shifted(rows, np.array(self._offsets[task])) if task in self._offsets else rows

    def reads(self, language: str) -> bool | None:
        """By its model card. None where that does not say."""
        if self.name in ENGLISH_ONLY:
            return language == ENGLISH
        known = lineage(self._spec).languages
        if language in known:
            return True
        return None if not known or "multilingual" in known else False

    def _lacks_language(self, text: str) -> str | None:
        language = language_of(text, self._settings.language)
        if language != ENGLISH and self.reads(language) is False:
            return f"It does not read {language_name(language)}, which this text seems to be in."
        return None

    @property
    def stamp(self) -> str | None:
        return self._classifier_stamp if self._classifier else helper_stamp(self._spec)

    def record(self, task: Task, gold: Gold) -> TrackRecord | None:
        """An LLM has none, since nobody asked to pay for these requests or to send it these rows."""
        if self.is_llm or not gold:
            return None
        if (record := self._records.get(key := self._record_key(task, gold))) is None:
            with progress.loading():
                votes = self.votes(task, [text for text, _ in gold], "Trying {} on labelled rows", _TRIED_TOGETHER)
            record = self._records[key] = track_record([votes[text].label for text, _ in gold], gold)
        return record

    def has_record(self, task: Task, gold: Gold) -> bool:
        """Whether it can be had at once. Its votes are kept on disk, so that holds after a restart too."""
        return self._record_key(task, gold) in self._records or all(self._ready_vote(task, text) for text, _ in gold)

    def defers_record(self, task: Task, gold: Gold) -> bool:
        """In a chat, no verdict waits for it. The user's own code has no stamp, and is asked at once."""
        if not self.stamp or self.has_record(task, gold):
            return False
        return background.deferred(self._record_key(task, gold), lambda: self.record(task, gold))

    def _record_key(self, task: Task, gold: Gold) -> Hashable:
        return self.token, self.stamp, task, tuple(gold), tuple(self._offsets.get(task, ()))

    def votes(
        self, task: Task, inputs: Sequence[Input], doing: str = "Asking {}", together: int = 16
    ) -> dict[Input, Vote]:
        """Read in batches of like length."""
        votes = {source: vote for source in inputs if (vote := self._ready_vote(task, source))}
        unread = sorted(set(inputs) - votes.keys(), key=lambda source: (len(source.joined), source.joined))
        for at in range(0, len(unread), together):
            background.give_way()
            progress.report(doing.format(self.name), *((at, len(unread)) if len(unread) > 1 else ()))
            chunk = unread[at : at + together]
            try:
                self.model(task, chunk[0].text_pair is not None)
            except ExplainerError as error:
                return votes | dict.fromkeys(unread[at:], Vote(judge=self.name, reason=str(error)))
            if len(chunk) > 1:
                # This only fills the model's cache; a fault is met again below, and blamed on its own text.
                with suppress(ExplainerError):
                    self.probabilities(task, chunk)
            votes |= {source: self.vote(task, source) for source in chunk}
        return votes

    def _ready_vote(self, task: Task, source: Input) -> Vote | None:
        """One that saves loading the judge at all: it was cast before, or the text is in a language that it lacks."""
        if lack := self._lacks_language(source.prose):
            return Vote(judge=self.name, reason=lack)
        return recall(self._key(task, source), Vote) if self._settings.cache and self.stamp else None

    def vote(self, task: Task, source: Input) -> Vote:
        if vote := self._ready_vote(task, source):
            return vote
        vote = self._read(task, source)
        if vote.label is not None and self._settings.cache and self.stamp:
            keep(self._key(task, source), vote)
        return vote

    def _key(self, task: Task, source: Input) -> Key:
        return Key("vote", _VERSION, (self.stamp, bool(self._classifier), task, self._offsets.get(task), source))

    def _read(self, task: Task, source: Input) -> Vote:
        try:
            row = self.probabilities(task, [source])[0]
        except ExplainerError as error:
            return Vote(judge=self.name, reason=str(error))
        model = self.model(task, source.text_pair is not None)
        if not np.isfinite(row).all():
            return Vote(judge=self.name, reason="Its reply could not be read.")
        if 1 - row.sum() > row.max() or (row == row.max()).sum() > 1:
            return Vote(judge=self.name, reason="It chose none of these labels.")
        return Vote(
            judge=self.name,
            label=task.labels[int(row.argmax())],
            probability=float(row.max()) if model.has_probabilities else None,
            chances=dict(zip(task.labels, map(float, row), strict=True)) if model.has_probabilities else {},
            reason="read only as much as fits its window" if model.unread(source) else None,
        )
