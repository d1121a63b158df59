"""A reading as the moves that the network makes: symbols, and places in the question.

"Recall of billing on phone tickets" is: do score, metric="recall", 2, target, 4, where value is, end. It names
no label or column, so it holds for any task. A place comes before the symbol for its role, which the words around it
then decide.
"""

import json
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import chain
from typing import Any

from explainer.data.filters import Condition, Filter
from explainer.engine.operation import CONFIRM, OPERATIONS, choices
from explainer.language.reader.situation import Situation, merged
from explainer.language.reader.spans import NAMES, Kind, Spans
from explainer.language.request import Request

Move = str | int
Part = list[Move]
"""Any places, and then a symbol."""
DO, KEEP, WHERE, NTH = "do ", "keep ", "where ", "nth "
END, TO, OR, UNKNOWN = "end", "to", "or", "unknown"
TEXT, WHOLE_TURN, THIS, ALL_ROWS = "the text", "the whole turn", "this one", "all rows"
THOSE, AMONG, SWAPPING, IMPLIED_COLUMN = "those rows", "among those", "swapping", "implied column"
SUBJECT_KINDS: dict[str, Kind] = {
    "id": "id",
    "text": "words",
    "gold": "label",
    "predicted": "label",
    "confidence": "share",
    "value": "value",
}
_ARGUMENT_KINDS: dict[str, Kind] = {
    "target": "label",
    "against": "label",
    "by": "column",
    "model": "model",
    "other": "model",
    "precision": "share",
    "coverage": "share",
    "at": "share",
    "budget": "share",
}
_METHODS = ("method", "versus", "methods")
_OWN_GROUPS = ("gold", "predicted", "length", "confidence")


def kind_of(operation: str, name: str) -> Kind:
    field = OPERATIONS[operation].arguments.model_fields.get(name)
    is_number = field and field.annotation in (int, float, int | None)
    return _ARGUMENT_KINDS.get(name, "number" if is_number else "words")


def constant(name: str, value: Any) -> str:
    return f"{name}={json.dumps(value)}"


def written(requests: Sequence[Request], spans: Spans, situation: Situation) -> list[Move]:
    moves: list[Move] = []
    for request in requests:
        meant = situation.meant(request)
        about, arguments = _about(meant, spans, situation), sorted(_arguments(meant, spans, situation), key=_place)
        moves += [DO + request.operation, *chain.from_iterable(merge(about, arguments, key=_place))]
        situation = situation.after(request)
    return [*moves, END]


def _place(part: Part) -> int:
    return next((move for move in part if isinstance(move, int)), -1)


def _pointed(kind: Kind, value: Any, spans: Spans, *, guess: bool = True) -> list[Move]:
    span = spans.find(kind, value, guess=guess)
    if span is None and guess and kind in NAMES:
        # A name that the task lacks is pointed at all the same, so that the chat can ask about it.
        span = spans.find("words", value[1] if kind == "value" else value)
    return [UNKNOWN] if span is None else [span[0]] if span[0] == span[1] else [span[0], TO, span[1]]


def _arguments(request: Request, spans: Spans, situation: Situation) -> Iterator[Part]:
    fields = OPERATIONS[request.operation].arguments.model_fields
    for name, given in sorted(request.args.items()):
        if name in (CONFIRM, "within", "only"):
            continue
        kind, values = kind_of(request.operation, name), given if isinstance(given, list) else [given]
        is_choice = name in _METHODS or isinstance(given, bool) or (name in fields and choices(fields[name].annotation))
        is_choice = is_choice or (name == "by" and given in _OWN_GROUPS)
        is_said = not is_choice and all(spans.find(kind, value, guess=False) for value in values)
        if not is_said and name in fields and given == fields[name].default:
            continue
        if not is_said and situation.last and situation.last.args.get(name) == given:
            yield [KEEP + name]
            continue
        for value in values:
            places = [UNKNOWN] if is_choice else _pointed(kind, value, spans)
            if places != [UNKNOWN]:
                yield [*places, name]
            elif is_choice or kind in ("number", "share", "words"):
                yield [constant(name, value)]
            elif name != "other":
                yield [UNKNOWN, name]


def _about(request: Request, spans: Spans, situation: Situation) -> list[Part]:
    scope, rows = OPERATIONS[request.operation].scope, request.filter
    this: list[Part] = [] if scope == "text" else [[THIS]]
    if request.ordinal is not None:
        return [[f"{NTH}{request.ordinal}"], *(_filter(rows, spans, situation) if rows else [])]
    if request.text:
        if request.text.joined.strip(" .!?") == spans.question.strip(" .!?"):
            return [[WHOLE_TURN]]
        places = _pointed("words", request.text.joined, spans)
        return this if request.text == situation.focus else [[*places, TEXT]]
    if rows is None:
        clears = situation.selection and scope in ("rows", "either") and request.operation != "relabel"
        return this if request.pointer == "this" else [[ALL_ROWS]] if clears else []
    if rows == situation.focus and not _is_said(rows.groups[0], spans):
        return this
    if rows == situation.selection and not _is_said(rows.groups[0], spans):
        return []
    return _changed(rows, spans, situation) or _filter(rows, spans, situation)


def _is_said(conditions: list[Condition], spans: Spans) -> bool:
    """Whether the question itself names them, so that they need not be carried over."""
    moves = [move for one in conditions for move in _condition(one, spans, Situation(), guess=False)]
    return UNKNOWN not in moves and any(isinstance(move, int) for move in moves)


def _changed(rows: Filter, spans: Spans, situation: Situation) -> list[Part]:
    """As the rows in hand, narrowed or with one condition swapped."""
    if rows == situation.those and situation.those != situation.selection:
        return [[THOSE]]
    for symbol, old in ((AMONG, situation.those), (SWAPPING, situation.selection), (SWAPPING, situation.those)):
        if old is None or len(rows.groups) != len(old.groups):
            continue
        kept = [one for one in rows.groups[0] if one in old.groups[0]]
        fresh = [one for one in rows.groups[0] if one not in kept]
        if kept and fresh and not _is_said(kept, spans):
            result = Filter.of(*fresh).narrowed(old) if symbol == AMONG else old.swapped(fresh)
            if sorted(map(str, result.groups[0])) == sorted(map(str, rows.groups[0])):
                return [[symbol], *_filter(Filter.of(*fresh), spans, situation)]
    return []


def _filter(rows: Filter, spans: Spans, situation: Situation) -> list[Part]:
    parts: list[Part] = []
    ids = rows.named_ids or []
    if len(ids) > 2 and spans.find("id", ids[1]) is None and _is_a_run(ids):
        rows = Filter.of(Condition(subject="id", test="between", values=[ids[0], ids[-1]]))
    for group in merged(rows.groups):
        parts += [[OR]] if parts else []
        parts += sorted((_condition(one, spans, situation) for one in group), key=_place)
    return parts


def _is_a_run(ids: list[int | str]) -> bool:
    return isinstance(ids[0], int) and ids == list(range(ids[0], ids[0] + len(ids)))


def implied_column(spans: Spans, situation: Situation) -> str | None:
    """For a number that names none: the one in hand, or the only one that holds numbers."""
    held = [one.column for one in situation.selection.conditions] if situation.selection else []
    columns = [name for name in spans.numeric_columns if name in held] or spans.numeric_columns
    return columns[0] if len(columns) == 1 else None


def _condition(one: Condition, spans: Spans, situation: Situation, *, guess: bool = True) -> Part:
    is_value = one.subject == "column" and one.column not in spans.numeric_columns
    subject = "value" if is_value else one.subject
    moves: Part = []
    if subject == "column":
        places = _pointed("column", one.column, spans, guess=False)
        is_implied = places == [UNKNOWN] and implied_column(spans, situation) == one.column
        moves += [IMPLIED_COLUMN] if is_implied else _pointed("column", one.column, spans, guess=guess)
    values = [
        _pointed(SUBJECT_KINDS.get(subject, "number"), (one.column, value) if is_value else value, spans, guess=guess)
        for value in one.values[:12]
    ]
    moves += [UNKNOWN] if [UNKNOWN] in values else chain.from_iterable(sorted(values, key=_place))
    return [*moves, f"{WHERE}{'not ' * one.negated}{subject} {one.test}"]
