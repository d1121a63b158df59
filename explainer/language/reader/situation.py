"""What a turn can refer back to, and what a request means once that is filled in."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from explainer.core.resources import routing
from explainer.core.text import Input, name_key
from explainer.data.filters import WRONG, Condition, Filter
from explainer.engine.call import described_rows, spelled
from explainer.engine.operation import CONFIRM, OPERATIONS
from explainer.language.models_meant import ModelsMeant
from explainer.language.request import Request

# These follow from the rest of a request, so two readings that differ only in them are one.
_IMPLIED = {CONFIRM, "within", "different", "using", "format", "only"}
_GO_WITHOUT_SAYING = [("predict", "count", 1), ("score", "average", "macro")]
_SEARCHES = ("mistakes", "slices", "suspects", "compare")
# On rows that were chosen for being right or wrong, their answers are foregone.
_MEASURES = ("score", "calibration", "threshold", "slices", "compare")
_OF_CONFIDENCE = ("calibration", "threshold")


@dataclass(frozen=True)
class Situation:
    last: Request | None = None
    selection: Filter | None = None
    focus: Filter | Input | None = None
    picked: Filter | None = None
    """The rows that an answer picked out, which are known only once it has run."""
    models: ModelsMeant = field(default_factory=ModelsMeant)

    @property
    def those(self) -> Filter | None:
        if self.last and self.last.operation == "mistakes" and not (self.picked and "model" in self.last.args):
            return Filter.of(WRONG).narrowed(self.searched)
        return self.picked or self.selection

    @property
    def searched(self) -> Filter | None:
        return (self.last and self.last.filter) or self.selection

    def searches_again(self, request: Request) -> bool:
        """Then "those" are the rows that were searched: among its own finds, a search could only find them all."""
        last, name = self.last, request.operation
        if last is None or last.operation not in _SEARCHES or last.is_about_one_text or "number" in last.args:
            return False
        if name != "compare" and request.args.get("model") != last.args.get("model"):
            return False
        if name == "slices":
            return last.operation == "mistakes" or (last.operation == name and request.filter is not None)
        return name == last.operation

    def selection_for(self, request: Request) -> Filter | None:
        is_another_model = request.args.get("model", self.models.current) != self.models.current
        if self.selection is None or request.operation not in _MEASURES or is_another_model:
            return self.selection
        foregone = ("correct", "confidence") if request.operation in _OF_CONFIDENCE else ("correct",)
        groups = [[one for one in group if one.subject not in foregone] for group in self.selection.groups]
        return Filter(groups=groups) if all(groups) else None

    def with_models(self, requests: Sequence[Request]) -> list[Request]:
        return self.models.filled(requests, self.last)

    def meant(self, request: Request) -> Request:
        """With its text or rows written out. With neither, it is about all rows, or with "this" an unknown text."""
        pointer = request.pointer
        about: Filter | Input | None = request.text or request.filter
        is_one, those = False, self.searched if self.searches_again(request) else self.those
        if OPERATIONS[request.operation].is_about_nothing(request.args):
            about = None
        elif request.filter and pointer == "those" and request.filter.named_ids is None:
            about = request.filter.narrowed(those)
        elif not request.names_rows and pointer != "all":
            is_one = self._means_one(request)
            about = self.focus if is_one else those if pointer == "those" else self.selection_for(request)
        return request.model_copy(
            update={
                "text": about if isinstance(about, Input) else None,
                "filter": about if isinstance(about, Filter) else None,
                "pointer": "this" if is_one and not about else None if about else "all",
            }
        )

    def _means_one(self, request: Request) -> bool:
        scope, pointer = OPERATIONS[request.operation].scope, request.pointer
        if scope != "either":
            return scope == "text" and not (pointer == "those" and self.those)
        if routing(request.operation).get("usually") == "many":
            return pointer == "this" or bool(self.focus and request.args.keys() & {"value", "edit"} and not pointer)
        wants_many = pointer in ("many", "those") or request.args.keys() & {"random", "sort", "count"}
        return not wants_many and bool(self.focus or pointer)

    def after(self, request: Request) -> "Situation":
        meant, scope = self.meant(request), OPERATIONS[request.operation].scope
        if request.operation == "reset":
            # In "drop the filter and ask that again", the rest of the last question still counts.
            last = self.last and self.last.model_copy(update={"filter": None})
            kept = Situation(last, focus=self.focus) if request.args.get("what") == "selection" else Situation()
            return replace(kept, models=self.models)
        if request.args.get("among", "train" if request.operation == "unlearn" else None) == "train":
            # The ids of training rows would name other rows of the data.
            return self
        if meant.is_about_one_text:
            return replace(self, last=meant, focus=meant.text or meant.filter)
        keeps_rows = scope in ("none", "text") or meant.ordinal is not None
        if keeps_rows:
            return replace(self, last=meant)
        return replace(self, last=meant, selection=meant.filter, picked=None)

    def identity(self, requests: Sequence[Request]) -> Hashable:
        """The same for readings that would get the same answers."""
        return tuple(_identity(request, self.models) for request in self.each_meant(requests))

    def described(self, requests: Sequence[Request]) -> str:
        return "; then ".join(map(_described, self.each_meant(requests)))

    def each_meant(self, requests: Sequence[Request]) -> Iterator[Request]:
        situation = self
        for request in self.with_models(requests):
            yield situation.meant(request)
            situation = situation.after(request)


def _described(request: Request) -> str:
    about = described_rows(request.text, request.filter)
    if request.ordinal is not None:
        about = f"{f'number {request.ordinal + 1}' if request.ordinal >= 0 else 'the last'} in the list"
    is_about_nothing = OPERATIONS[request.operation].is_about_nothing(request.args) or request.pointer == "this"
    return spelled(request.operation, request.args, None if is_about_nothing else about)


def _identity(request: Request, models: ModelsMeant) -> Hashable:
    name, fields = request.operation, OPERATIONS[request.operation].arguments.model_fields
    implied = _IMPLIED | ({"of"} if name in ("judge", "export_table") else set())
    args = {
        key: _plain(value)
        for key, value in request.args.items()
        if key not in implied and (key not in fields or value != fields[key].default)
        if (name, key, value) not in _GO_WITHOUT_SAYING and not models.goes_without_saying(request, key)
    }
    if name == "score" and "by" in args and args.get("metric") == "accuracy":
        del args["metric"]
    groups = [_with_wrong_said(group) for group in request.filter.groups] if request.filter else [[]]
    lists_mistakes = name in ("show", "count") and args.keys() <= {"count", "model"}
    if name == "mistakes" or (lists_mistakes and all(WRONG in group for group in groups)):
        name, groups = "mistakes", [[one for one in group if one != WRONG] for group in groups]
    ids = request.filter.named_ids if request.filter else None
    rows = _plain(ids) if ids else frozenset(frozenset(map(_condition, group)) for group in merged(groups))
    text = request.text and _plain(request.text.joined)
    return name, frozenset(args.items()), rows, text, request.ordinal, request.pointer == "this"


def _with_wrong_said(group: list[Condition]) -> list[Condition]:
    """Billing rows that were not predicted as billing are the wrong ones."""
    gold = [one.values for one in group if one.subject == "gold" and not one.negated and len(one.values) == 1]
    return [WRONG if one.subject == "predicted" and one.negated and one.values in gold else one for one in group]


def merged(groups: list[list[Condition]]) -> list[list[Condition]]:
    """ "Phone or email" is one condition with two values, however it was written."""
    first = groups[0][0] if groups[0] else None
    if first is None or first.negated or first.test not in ("is", "contains"):
        return groups
    if any([one.model_copy(update={"values": first.values}) for one in group] != [first] for group in groups):
        return groups
    return [[first.model_copy(update={"values": [value for group in groups for value in group[0].values]})]]


def _condition(one: Condition) -> Hashable:
    return one.subject, one.test, one.column, one.negated, _plain(one.values)


def _plain(value: object) -> Hashable:
    if isinstance(value, list):
        return frozenset(map(_plain, value))
    return float(value) if isinstance(value, int | float) else name_key(str(value)).strip(" .!?")
