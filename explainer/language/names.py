"""The names in the user's model and data, and which of them some typed words mean."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial

import numpy as np
import regex
from rapidfuzz import fuzz
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from explainer.core.blocks import RowId
from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input, name_key
from explainer.data.dataset import Dataset
from explainer.data.dates import AmbiguousDate, dates_in
from explainer.data.numbers import AmbiguousNumber, numbers_in
from explainer.engine.workspace import FIRST, Workspace
from explainer.methods.attribution.method import ATTRIBUTORS
from explainer.methods.counterfactuals.method import GENERATORS
from explainer.models.classifiers.classifier import Classifier
from explainer.models.helpers.embedder import embedder

_FEW_VALUES, _LONGEST_VALUE, _SAMPLED_CELLS = 80, 60, 5_000
_STEM = 6
_SPELLED_ALIKE = 80
_MEANS_THE_SAME, _CLEAR_LEAD, _RELATED = 0.5, 0.06, 0.3
_SURE = 0.99

Stems = tuple[str, ...]


@lru_cache(maxsize=20_000)
def stems(name: str) -> Stems:
    """Enough of each word that “cancellations” and “cancel” are one."""
    words = regex.findall(r"\p{L}+|\d+", regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", name).casefold())
    return tuple(word if word.isdigit() or len(word) < 3 else word.removesuffix("s")[:_STEM] for word in words)


_FUNCTION_STEMS = {stem for word in ENGLISH_STOP_WORDS if len(word) < 5 for stem in stems(word)}


@dataclass(frozen=True, eq=False)
class Names:
    labels: Sequence[str]
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Each with its values, if it has few."""
    numeric: Sequence[str] = ()
    dated: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """The columns of dates or years, each with the years that it holds."""
    ids: Container[str] = ()
    codes: Mapping[str, str] = field(default_factory=dict)
    """Other spellings of ids such as T-1049."""
    models: Sequence[str] = (FIRST,)
    current_model: str = FIRST
    judges: Sequence[str] = ()
    is_multi_label: bool = False
    has_gold: bool = True
    usual_length: float = 0
    """The median number of words, which divides short texts from long ones."""
    label_of: Callable[[str], str | None] = lambda _: None
    """The label that the classifier is sure of for some words."""
    text_of: Callable[[RowId], str] = lambda _: ""

    @classmethod
    def of(cls, workspace: Workspace, models: Sequence[str], current_model: str) -> "Names":
        dataset = workspace.data.dataset
        cells = {name: own[:_SAMPLED_CELLS] for name, own in dataset.other_columns.items()}
        lengths = [len(source.prose.split()) for source in dataset.inputs[:_SAMPLED_CELLS]]
        return cls(
            labels=workspace.classifier.labels,
            text_of=lambda row_id: dataset.inputs[dataset.position(row_id)].prose,
            has_gold=any(split.gold.known.any() for split in (workspace.data, workspace.train) if split),
            columns={name: _few_values(own) for name, own in cells.items()},
            numeric=[name for name, own in cells.items() if _are_numbers(own)],
            dated={name: years for name, own in cells.items() if (years := _years(own))},
            ids=dataset,
            codes=_codes(dataset),
            models=models,
            current_model=current_model,
            judges=list(workspace.judges),
            is_multi_label=workspace.classifier.multi_label,
            label_of=partial(_sure_label, workspace.classifier),
            usual_length=float(np.median(lengths)) if lengths else 0,
        )

    @cached_property
    def values(self) -> list[str]:
        return list(dict.fromkeys(value for own in self.columns.values() for value in own))

    @cached_property
    def words(self) -> list[str]:
        spelled = " ".join([*self.labels, *self.columns, *self.values, *self.models])
        return list(dict.fromkeys(regex.findall(r"\p{L}{4,}", spelled.lower())))

    @cached_property
    def kinds(self) -> dict[Stems, set[str]]:
        """What each run of words may be: a whole name, or one word of a longer one."""
        judges = [part for name in self.judges for part in (name, *stems(name.rpartition("/")[2])[:1])]
        named: dict[str, Iterable[str]] = {
            "label": self.labels,
            "column": self.columns,
            "value": self.values,
            "model": self.models if len(self.models) > 1 else (),
            "judge": judges,
            "method": [*ATTRIBUTORS.all, *GENERATORS.all],
        }
        found: dict[Stems, set[str]] = {}
        for kind, names in named.items():
            for own in map(stems, names):
                found.setdefault(own, set()).add(kind)
                for stem in own if len(own) > 1 and kind in ("label", "column", "value") else ():
                    if stem not in _FUNCTION_STEMS and not stem.isdigit():
                        found.setdefault((stem,), set()).add(f"part of a {kind}")
        return found

    def row_id(self, typed: str) -> int | str:
        own = typed if typed in self.ids else self.codes.get(code_key(typed), typed)
        return int(own) if own.isdecimal() and (own == str(int(own)) or own not in self.ids) else own


def code_key(typed: str) -> str:
    return regex.sub(r"\W|_", "", typed.lower()).lstrip("0")


def spelled_like(typed: str, names: Iterable[str]) -> list[str]:
    """The names that fit best by their letters. Several means that the words do not tell them apart."""
    known, own = list(names), set(stems(typed))
    for is_same in (lambda name: name == typed, lambda name: name_key(name) == name_key(typed)):
        if found := list(filter(is_same, known)):
            return found
    telling = own - _FUNCTION_STEMS or own

    def fit(name: str) -> tuple[int, float]:
        whole = set(stems(name))
        theirs, letters = whole - _FUNCTION_STEMS or whole, fuzz.ratio(name_key(typed), name_key(name))
        if not own or not whole or _digits(typed) != _digits(name):
            return 0, 0
        if own == whole or telling == theirs:
            return 5 if own == whole else 4, letters
        if letters >= _SPELLED_ALIKE and len(own) == len(whole):
            return 3, letters
        if all(any(part.startswith(stem) for part in theirs) for stem in telling) and len(typed) > 2:
            return 2, 0
        return (1, len(theirs)) if whole <= own else (0, 0)

    fits = {name: fit(name) for name in known}
    best = max(fits.values(), default=(0, 0))
    return [name for name in known if fits[name] == best and best[0]]


def meant_by(typed: str, names: Sequence[str], label_of: Callable[[str], str | None]) -> tuple[str | None, list[str]]:
    """The name that clearly means the same, as lost_baggage does “missing luggage”; and the nearest few.

    Opposites have much the same embedding, so where that leaves it open, the classifier says which label “unhappy” is.
    """
    if not names:
        return None, []
    likeness = dict(zip(names, _vectors(tuple(names)) @ _vectors((typed,))[0], strict=True))
    nearest = [name for name in sorted(likeness, key=lambda name: -likeness[name])[:3] if likeness[name] >= _RELATED]
    best, second = [*sorted(likeness.values(), reverse=True), 0.0][:2]
    if best >= max(_MEANS_THE_SAME, second + _CLEAR_LEAD):
        return nearest[0], nearest
    label = label_of(typed) if nearest else None
    return label if label in nearest else None, nearest


def _sure_label(classifier: Classifier, typed: str) -> str | None:
    if classifier.is_costly or classifier.multi_label:
        return None
    try:
        chances = classifier.probabilities([Input(typed)])[0]
    except ExplainerError:
        return None
    return classifier.labels[int(chances.argmax())] if chances.max() >= _SURE else None


@lru_cache(maxsize=32)
def _vectors(texts: tuple[str, ...]) -> np.ndarray:
    return embedder(Settings().embedder)([text.replace("_", " ") for text in texts])


def _digits(name: str) -> list[str]:
    return regex.findall(r"\d+", name)


def _few_values(cells: Sequence[str]) -> list[str]:
    distinct = {cell.strip().casefold(): cell.strip() for cell in cells if regex.search(r"\p{L}", cell)}
    is_few = len(distinct) <= _FEW_VALUES and all(len(cell) <= _LONGEST_VALUE for cell in distinct)
    return sorted(distinct.values()) if is_few else []


def _are_numbers(cells: Sequence[str]) -> bool:
    try:
        return bool(2 * numbers_in(cells, "").notna().sum() > sum(map(bool, cells)))
    except AmbiguousNumber:
        return True


def _years(cells: Sequence[str]) -> list[int]:
    filled = list(set(cells) - {""})
    if all(regex.fullmatch(r"(?:19|20)\d\d", cell) for cell in filled):
        return sorted(map(int, filled))
    try:
        dates = dates_in(filled).dropna()
    except AmbiguousDate:
        # The filter itself then says what is wrong.
        return sorted({int(year) for cell in filled for year in regex.findall(r"\d{4}", cell)})
    return sorted(set(dates.dt.year)) if 2 * len(dates) > len(filled) else []


@lru_cache(maxsize=2)
def _codes(dataset: Dataset) -> dict[str, str]:
    """For T-1049, “t1049” and “1049”, where they name one row. A row's other codes count too."""
    spellings: dict[str, set[str]] = {}
    for row_id in (row_id for row_id in dataset.ids if isinstance(row_id, str) and not row_id.isdecimal()):
        for key in {row_id, *regex.findall(r"^\D+(\d+)$", row_id)}:
            spellings.setdefault(code_key(key), set()).add(row_id)
    for codes in dataset.code_columns.values():
        for code, own in zip(codes, dataset.ids, strict=True):
            spellings.setdefault(code_key(code), set()).add(str(own))
    return {key: next(iter(ids)) for key, ids in spellings.items() if len(ids) == 1}
