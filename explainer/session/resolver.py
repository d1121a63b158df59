"""From a reading to calls: what "it", "those", "the first one" and "same for v2" stand for. All pure."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from explainer.core.blocks import RowId
from explainer.core.errors import ExplainerError, NeedsAnswer
from explainer.core.text import Input, counted
from explainer.data.filters import Condition, Filter
from explainer.engine.call import Call
from explainer.engine.operation import OPERATIONS, Operation
from explainer.engine.tools import restored
from explainer.engine.workspace import FIRST
from explainer.language.names import Names
from explainer.language.reading import Reading
from explainer.session.state import State

IdsOf = Callable[[Filter | None, str | None], list[RowId]]
"""The rows that a filter chooses, under a model."""
_OF_THE_LAST_ROWS = ("those", "same", "rest", "reverse")


def resolve(reading: Reading, state: State, names: Names, ids_of: IdsOf) -> list[Call]:
    """One call, or one for each model named. Raises NeedsAnswer where it points at nothing."""
    operation, about = OPERATIONS[reading.operation], _about(reading, state)
    earlier = _earlier(reading, about, state)
    reading = reading.model_copy(update={"where": _with_columns(reading.where, earlier, names)})
    args = _arguments(reading, about, earlier, state)
    models = _models(reading, earlier, state, names)
    if "other" in operation.arguments.model_fields:
        named = [name for name in models if name and (name != names.current_model or len(models) > 1)]
        args |= {"other": named[-1]} if named and "BOTH" not in reading.models else {}
        models = [named[0] if len(named) > 1 and "BOTH" not in reading.models else None]
    calls = []
    for model in models:
        call = Call(operation.name, operation.parse(args), model=model)
        if not operation.is_about_nothing(call.args):
            call = _with_subject(call, reading, about, earlier, state, ids_of)
        calls.append(_for_its_label(call))
    return calls


def _for_its_label(call: Call) -> Call:
    """Among the rows of one gold label, precision or F1 says nothing, so that label is scored against the rest."""
    metric, rows = call.args.get("metric"), call.filter
    if metric in (None, "accuracy") or "target" not in type(call.arguments).model_fields or not rows:
        return call
    gold = [one for one in rows.conditions if one.subject == "gold"]
    if len(gold) != 1 or len(rows.groups) > 1 or gold[0].negated or len(gold[0].values) != 1:
        return call
    arguments = OPERATIONS[call.operation].parse({"target": gold[0].values[0]} | call.arguments.given)
    return replace(call, arguments=arguments, filter=rows.without("gold"))


def _about(reading: Reading, state: State) -> str:
    """The reading's mark, with "this" wherever the current text is meant."""
    scope, about, last = OPERATIONS[reading.operation].scope, reading.about, state.followed
    if reading.text or (reading.where and reading.where.named_ids and about in ("", "this", "same")):
        return ""
    if about == "same" and scope != "rows" and not reading.where and last and last.is_about_one:
        return "this"
    if about == "this" and (
        reading.where or (scope == "rows" and not (state.focus and state.focus.row_id is not None))
    ):
        return ""
    is_unsaid = not about or (about in _OF_THE_LAST_ROWS and not (state.rows or state.found or state.pending))
    return "this" if scope == "text" and is_unsaid and not reading.where else about


def _earlier(reading: Reading, about: str, state: State) -> Call | None:
    """The question whose rows and model this one points back at."""
    last, operation = state.followed, OPERATIONS[reading.operation]
    if operation.name in state.latest and operation.parse(reading.args).continues:
        return restored(state.latest[operation.name])
    if about in ("this", "edit") or (reading.about == "same" and not about):
        return last if last and last.is_about_one else None
    if about in ("", "all", "turn", "random"):
        return None
    if state.pending and state.pending.call and not state.pending.awaiting and about == "same":
        return last
    if state.pending and not state.pending.awaiting and about in _OF_THE_LAST_ROWS:
        raise NeedsAnswer("Which rows do you mean? The last question was not answered, so it picked none out.", "rows")
    return restored(state.rows) if state.rows else None


def _arguments(reading: Reading, about: str, earlier: Call | None, state: State) -> dict[str, Any]:
    fields, last = OPERATIONS[reading.operation].arguments.model_fields, state.followed
    is_aside_again = not state.pending and next(reversed(state.latest), "") == reading.operation
    source = restored(state.latest[reading.operation]) if is_aside_again else last
    # "The same for v2" changes the model and nothing else.
    keeps_all = about == "same" and reading.models and not reading.args and last and last.operation == reading.operation
    args = {
        name: value
        for name, value in (source.args if source else {}).items()
        if (keeps_all or name in reading.kept) and name in fields
    }
    args |= reading.args
    if "metric" in fields and state.metric:
        args.setdefault("metric", state.metric)
    is_inherited = about in _OF_THE_LAST_ROWS and earlier is not None and earlier.is_on_training_rows
    if split := reading.split or "train" * is_inherited:
        args |= {"split": split} if "split" in fields else {}
    return args


def _models(reading: Reading, earlier: Call | None, state: State, names: Names) -> list[str | None]:
    last = state.followed
    if not reading.models:
        source = last if "model" in reading.kept else earlier
        is_of_none = OPERATIONS[reading.operation].scope == "none" and "model" not in reading.kept
        return [None if source is None or is_of_none else _model_of(source)]
    if len(names.models) == 1 and {"NEW", "OTHER", "BOTH"} & set(reading.models):
        raise ExplainerError(
            "There is no second model yet. Load one, as in “load owner/model as v2”, or fine-tune one."
        )
    before = (last and _model_of(last)) or names.current_model
    meanings = {
        "NEW": names.models[-1:],
        "OLD": [FIRST],
        "OTHER": [name for name in names.models if name != before][-1:],
        "BOTH": names.models,
    }
    return [name for said in reading.models for name in meanings.get(said, [said])]


def _model_of(call: Call) -> str | None:
    """After a comparison, "it" is the model that was being judged."""
    return call.args.get("other") or call.model


def _with_subject(call: Call, reading: Reading, about: str, earlier: Call | None, state: State, ids_of: IdsOf) -> Call:
    if reading.text:
        return replace(call, text=reading.text, is_named=True)
    if about == "edit" and state.memory.latest_edits and OPERATIONS[call.operation].scope != "rows":
        return replace(call, text=state.memory.edits[state.memory.latest_edits[0]].text, is_named=True)
    if about == "this" or (about == "edit" and OPERATIONS[call.operation].scope != "rows"):
        if state.focus is None:
            if "blanks" in call.args:
                return replace(call, text=Input(call.args["blanks"]))
            raise NeedsAnswer("Which row or text do you mean? Give a row's id, or a text in quotation marks.", "rows")
        return _of_one(call, state.focus.source if state.focus.row_id is None else state.focus.row_id, False)
    rows = _rows(call, reading, about, earlier, state, ids_of)
    if about.isdecimal() or about in ("last", "next"):
        is_listed = state.listed is not None and not reading.where
        return _of_one(call, _at(about, state.listed or [] if is_listed else ids_of(rows, call.model), state), True)
    if about == "random" and (ids := ids_of(rows, call.model)):
        return _of_one(call, random.Random(f"{state.focus} {len(state.latest)}").choice(ids), True)
    if "within" in type(call.arguments).model_fields and reading.where and "within" not in call.args:
        whole = _rows(call, reading.model_copy(update={"where": None}), about, earlier, state, ids_of)
        if whole and about != "same" and rows == reading.where.narrowed(whole):
            call = replace(call, arguments=OPERATIONS[call.operation].parse(call.arguments.given | {"within": whole}))
    return replace(call, filter=rows, is_named=reading.where is not None)


def _of_one(call: Call, thing: RowId | Input, is_named: bool) -> Call:
    if isinstance(thing, Input):
        return replace(call, text=thing, is_named=is_named)
    return replace(call, filter=Filter.of_ids([thing]), is_named=is_named)


def _at(place: str, items: list[Any], state: State) -> RowId | Input:
    at = -1 if place == "last" else 0 if place == "next" else int(place) - 1
    held = [own for own in (state.focus.row_id, state.focus.source) if own in items] if state.focus else []
    at += items.index(held[0]) + 1 if place == "next" and held else 0
    if not -len(items) <= at < len(items):
        raise ExplainerError(f"There is no such place in the list: it has {counted(len(items), 'item')}.")
    return items[at]


def _rows(call: Call, reading: Reading, about: str, earlier: Call | None, state: State, ids_of: IdsOf) -> Filter | None:
    operation, own = OPERATIONS[call.operation], reading.where
    if about == "all" or (own and own.named_ids and about != "those"):
        return own
    selection = None if call.is_on_training_rows else _inherited(state.selection, None, call, ids_of)
    if earlier is None and not (about == "those" and state.found):
        return _changed(selection, own)
    asked, model = (earlier.filter, earlier.model) if earlier else (None, None)
    if call.arguments.continues or about == "same":
        return _changed(_unless_foregone(asked, operation), own)
    if about == "reverse":
        return _changed(asked and Filter(groups=[list(map(_reversed, group)) for group in asked.groups]), own)
    # A search that is asked for again looks among the rows that it searched, and not among its own finds.
    is_again = earlier is not None and earlier.operation == call.operation and operation.measures_errors
    found = None if is_again else state.found
    found = found or (state.examples if operation.scope != "rows" and about == "those" else None)
    if found and call.model == model and found != _unless_foregone(found, operation):
        found = None
    if about == "rest" and (found or asked):
        found, asked = (found.opposite(), asked) if found else (_rest_of(asked, state.selection), selection)
    picked = found if found and found.named_ids else _narrowed(asked, found)
    return _narrowed(_inherited(picked, model, call, ids_of), own)


def _inherited(rows: Filter | None, picked_by: str | None, call: Call, ids_of: IdsOf) -> Filter | None:
    """Rows that one model's answers picked out stay the same rows under another."""
    if rows and rows.needs_predictions and call.model != picked_by and (ids := ids_of(rows, picked_by)):
        return Filter.of_ids(ids)
    return _unless_foregone(rows, OPERATIONS[call.operation])


def _unless_foregone(rows: Filter | None, operation: Operation) -> Filter | None:
    return rows.without("correct") if rows and operation.measures_errors else rows


def _narrowed(rows: Filter | None, own: Filter | None) -> Filter | None:
    return own.narrowed(rows) if own else rows


def _changed(rows: Filter | None, own: Filter | None) -> Filter | None:
    """The turn's conditions replace those on the same things, and add to the others."""
    if not rows or not own:
        return own or rows
    groups = [group for fresh in own.groups for group in rows.swapped(fresh).groups]
    return Filter(groups=[group for at, group in enumerate(groups) if group not in groups[:at]])


def _rest_of(rows: Filter | None, selection: Filter | None) -> Filter | None:
    lasting = selection.conditions if selection else []
    groups = [[one for one in group if one not in lasting] or group for group in rows.groups] if rows else []
    return Filter(groups=groups).opposite() if groups else None


def _reversed(one: Condition) -> Condition:
    other = {"gold": "predicted", "predicted": "gold"}.get(one.subject, one.subject)
    return one.model_copy(update={"subject": other})


def _with_columns(where: Filter | None, earlier: Call | None, names: Names) -> Filter | None:
    """In "and fewer than 3?", the number is of what the last one was, or else of the only column of numbers."""
    if where is None or all(one.column or one.subject != "column" for one in where.conditions):
        return where
    before = earlier.filter.conditions if earlier and earlier.filter else []
    known = [(one.subject, one.column) for one in before if one.values and not isinstance(one.values[0], str)]
    known = [own for own in known if own[0] != "id"] or [
        ("column", name) for name in names.numeric if len(names.numeric) == 1
    ]
    if not known:
        raise ExplainerError("Say which column that number is about, as in “rows with more than 3 stars”.")
    subject, column = known[-1]

    def named(one: Condition) -> Condition:
        if one.column or one.subject != "column":
            return one
        is_percent = subject == "confidence" and float(one.values[0]) > 1
        values = [float(value) / 100 for value in one.values] if is_percent else one.values
        return one.model_copy(update={"subject": subject, "column": column, "values": values})

    return Filter(groups=[list(map(named, group)) for group in where.groups])
