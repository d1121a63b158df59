"""Loading a model and data together."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from cachetools import LRUCache

from explainer.core import progress
from explainer.core.errors import ExplainerError
from explainer.core.resources import ASSETS
from explainer.core.settings import DEFAULT_JUDGES, Settings
from explainer.core.text import Input, name_key, plain_key, some_of
from explainer.data.dataset import NO_DATA, Dataset
from explainer.data.gold import match_gold
from explainer.data.loading import load_dataset
from explainer.methods.judges.judge import Judge
from explainer.methods.judges.kinship import check_overrides
from explainer.methods.judges.panel import Panel
from explainer.methods.judges.track_record import Gold, gold_sample
from explainer.methods.repair.finetune import seen_by
from explainer.models.classifiers.classifier import Classifier
from explainer.models.classifiers.loading import load_beside, load_classifier, model_name, remote_server
from explainer.models.helpers.languages import suited
from explainer.models.hints import hints_of
from explainer.models.llm.client import LLM
from explainer.models.llm.prompts import editing_prompts
from explainer.models.rows import Rows, Split
from explainer.models.runtime import devices
from explainer.models.task import Task
from explainer.store.reviews import Reviews, SplitName

FIRST = "original"
"""The name of the model in --model, where there are several."""
DEMO_DATA = ASSETS / "demo-reviews.csv"
_YARDSTICKS = ("bart-large-mnli", "gpt2")
_EXAMPLES = 3_000
_MANY_LABELS = 8
_MOST_KEPT = 16

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Workspace:
    settings: Settings
    classifier: Classifier
    data: Split
    train: Split | None
    judges: dict[str, Judge]
    """Every judge that can be switched on, by name."""
    default_judges: list[str]
    steer: Judge | None
    llm: LLM | None
    user: str | None = ""
    """Whose labels and files. It is "" without a login, and None in a public demo."""
    is_trusted: bool = True
    """Whether questions may name paths and code, which those typed in the page may not."""
    folder: Path | None = None
    """If set, the one place where files are written, and where questions may name them."""
    has_typed_model: bool = False
    """Whether the classifier was named in the page."""
    base: "Workspace | None" = None
    """The workspace as it was loaded, where this is an adjusted view of it."""
    first_rows: Split | None = None
    """The split that `examples` come from. A batch run keeps it while other rows stream through `data`."""
    versus: Mapping[str, Classifier] = field(default_factory=dict)
    """The models loaded beside the first, by name."""
    model_name: str = FIRST
    """What the user calls `classifier`."""
    given: Settings | None = None
    """The settings before they were suited to the data's language."""
    _kept: LRUCache[Hashable, Any] = field(default_factory=lambda: LRUCache(_MOST_KEPT), init=False)

    def kept(self, key: Hashable, build: Callable[[], T]) -> T:
        """For its views, and the models that they load."""
        if (found := self._kept.get(key)) is None:
            found = self._kept[key] = build()
        return found

    @property
    def original(self) -> Classifier:
        """The classifier first loaded, which a view may have switched from."""
        return (self.base or self).classifier

    @cached_property
    def examples(self) -> list[tuple[Input, int | None]]:
        """Rows with their gold labels, which show what a label means. Evenly spaced, since a file may be sorted."""
        rows = (self.train or self.first_rows or self.data).rows
        rows = rows[:: max(1, -(-len(rows) // _EXAMPLES))]
        has_one = rows.has_gold & (not self.classifier.multi_label)
        labels = [int(gold.argmax()) if known else None for gold, known in zip(rows.gold, has_one, strict=True)]
        return list(zip(rows.inputs, labels, strict=True))

    @cached_property
    def gold_sample(self) -> Gold:
        """The rows that every verdict's judges are measured on."""
        labelled = [(text, self.classifier.labels[gold]) for text, gold in self.examples if gold is not None]
        return gold_sample(labelled, self.settings.seed)

    @cached_property
    def seen(self) -> set[str]:
        """Hashes of the texts that the classifier was fine-tuned on here."""
        return seen_by(self.classifier.name) if self.classifier.network else set()

    @cached_property
    def training_texts(self) -> set[str]:
        """Each as its `plain_key`."""
        return set(map(plain_key, self.train.rows.inputs if self.train else ()))

    @cached_property
    def texts(self) -> set[Input]:
        """Those of the data and the training split. Stored reviews may be about other data."""
        return {*self.data.dataset.inputs, *(self.train.dataset.inputs if self.train else ())}

    @cached_property
    def remote_servers(self) -> dict[str, str]:
        """By name, the models that read text on another machine."""
        own = [model.name for model in (self.original, *self.versus.values()) if model.is_costly]
        names = [*own, *self.judges, *([self.steer.name] if self.steer else [])]
        return {name: server for name in names if (server := remote_server(name, self.settings))}

    def storing_user(self) -> str:
        if self.user is None:
            raise ExplainerError("This is a public demo, which stores nothing and loads no other models.")
        return self.user

    @property
    def reviews(self) -> Reviews:
        return Reviews(self.storing_user(), self.classifier.labels)

    def needs_one_label(self, purpose: str) -> None:
        if self.classifier.multi_label:
            raise ExplainerError(
                f"{purpose} needs a model that gives each text one label, and this one is multi-label."
            )

    @cached_property
    def task(self) -> Task:
        return Task.of(self.classifier.labels, self.settings)

    def panel(self, names: Sequence[str], labels: Sequence[str] | None = None, *, of_edits: bool = False) -> Panel:
        """`labels` are for one label of a multi-label model.

        A split is never weighed on an edit, which was chosen to please one of the judges. Nor is it between two labels,
        where one always has over half.
        """
        task, judges = Task.of(labels or self.task.labels, self.settings), [self.judges[name] for name in names]
        gold = self.gold_sample if task == self.task else ()
        return Panel(judges, task, gold, weighs_ties=len(task.labels) > 2 and not of_edits)

    def panel_between(
        self, names: Sequence[str], labels: Sequence[str], in_play: Sequence[str], *, of_edits: bool = False
    ) -> Panel:
        """No judge tells dozens of labels apart, so there it chooses between the two in play, shown a row of each."""
        if len(labels) <= _MANY_LABELS or len(set(in_play)) != 2:
            return self.panel(names, labels, of_edits=of_edits)
        pair = sorted(map(self.classifier.label_index, in_play))
        hints, known = hints_of(self.classifier, self.examples), self.classifier.labels
        shown = tuple(next(iter(hints.examples(label)), "") for label in pair)
        task = replace(Task.of([known[label] for label in pair], self.settings), examples=shown)
        rows = [(text, known[gold]) for text, gold in self.examples if gold in pair and text.prose not in shown]
        gold = gold_sample(rows, self.settings.seed)
        return Panel([self.judges[name] for name in names], task, gold, needs_records=False)

    def split(self, name: SplitName) -> Split:
        if name == "data":
            return self.data
        if self.train is None:
            raise ExplainerError("No training split is loaded. Give one with --train, or upload it in the page.")
        return self.train

    @property
    def rows(self) -> Rows:
        return self.data.rows

    @property
    def is_paired(self) -> bool:
        return self.data.dataset.columns.pair is not None

    @property
    def fingerprint(self) -> str:
        """Tells whether a stored conversation's rows and labels still mean the same."""
        return repr((self.classifier.name, self.classifier.labels, self.data.dataset.fingerprint))


def load_workspace(
    settings: Settings,
    classifier: Classifier | None = None,
    *,
    trusted: bool = True,
    data: Dataset | None = None,
    train: Dataset | None = None,
) -> Workspace:
    """`data` and `train` stand in for the rows that the settings name."""
    for helper in (settings.steer, settings.fluency, settings.editor):
        if helper and helper.rpartition("/")[2] in _YARDSTICKS:
            raise ExplainerError(f"{helper} scores the benchmarks, so it may not help to choose edits.")
    editing_prompts(settings.prompts)
    devices.use(settings.device)
    progress.report("Reading the data")
    if data is None:
        data = load_dataset(settings.data, settings, settings.split) if settings.data else NO_DATA
    if train is None and settings.train:
        train = load_dataset(settings.train, replace(settings, id_column=None), _train_split(settings))
    given, settings = settings, suited(settings, data.inputs)
    llm = LLM(settings) if settings.llm else None
    classifier = classifier or load_classifier(settings, data.columns.pair is not None, trusted=trusted)
    if data is NO_DATA and {"negative", "positive"} <= set(map(name_key, classifier.labels)):
        data = load_dataset(DEMO_DATA, Settings())

    split = partial(split_of, classifier, settings)
    for label in settings.descriptions or ():
        if name_key(label) not in map(name_key, classifier.labels):
            raise ExplainerError(f"--describe names “{label}”, but the labels are {some_of(classifier.labels)}.")

    chosen, usual = (_judges(specs, settings, classifier) for specs in (settings.judges, DEFAULT_JUDGES))
    judges = chosen | {name: judge for name, judge in usual.items() if name not in chosen}
    if llm:
        judges.setdefault(llm.name, Judge("llm", settings))
    check_overrides(settings.relationships or {}, list(judges))
    steer = None
    if settings.steer:
        same = judges.get(model_name(settings.steer))
        steer = (
            same if same and settings.steer in (*settings.judges, *DEFAULT_JUDGES) else Judge(settings.steer, settings)
        )
    splits, paired, versus = (
        (split(data), split(train) if train else None),
        data.columns.pair is not None,
        dict[str, Classifier](),
    )
    for name, source in (settings.versus or {}).items():
        check_model_name(name, versus)
        versus[name] = load_beside(classifier, name, source, settings, paired, trusted=True)
    return Workspace(
        settings,
        classifier,
        *splits,
        judges,
        list(chosen),
        steer,
        llm,
        has_typed_model=not trusted,
        versus=versus,
        given=given,
    )


def check_model_name(name: str, taken: Iterable[str]) -> None:
    if not re.fullmatch(r"\w[\w.-]{0,39}", name):
        raise ExplainerError(f"“{name}” cannot name a model. Use one short word, such as v2.")
    if name_key(name) in map(name_key, [FIRST, *taken]):
        raise ExplainerError(f"“{name}” names a model already. Choose another name.")


def split_of(classifier: Classifier, settings: Settings, dataset: Dataset) -> Split:
    gold = match_gold(dataset, classifier.labels, classifier.multi_label, settings.label_map, classifier.codes)
    if gold.column != dataset.columns.label:
        dataset = replace(dataset, columns=replace(dataset.columns, label=gold.column))
    return Split(dataset, gold, classifier, is_cached=settings.cache)


def _train_split(settings: Settings) -> str | None:
    """A dataset with splits has one called train; a workbook's sheet is found as usual."""
    return None if str(settings.train).lower().endswith(".xlsx") else "train"


def _judges(specs: Sequence[str], settings: Settings, classifier: Classifier) -> dict[str, Judge]:
    short_names = {short: name for name in DEFAULT_JUDGES for short in _short_names(name)}
    judges = [Judge(short_names.get(spec, spec), settings, classifier) for spec in specs]
    return {judge.name: judge for judge in judges}


def _short_names(name: str) -> list[str]:
    model = name.rpartition("/")[2]
    return [model, model.split("-")[0], model.rpartition("-")[0]]
