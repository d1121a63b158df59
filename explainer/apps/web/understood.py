"""The line of what was understood, with a menu on each part that can be changed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from explainer.apps.web.controls import button, pressing
from explainer.core.errors import ExplainerError
from explainer.core.render.markup import literal, tag
from explainer.core.turns import Option, Turn
from explainer.data.filters import Condition, Filter
from explainer.engine.call import Call
from explainer.engine.operation import OPERATIONS, choices
from explainer.engine.tools import restored
from explainer.language.names import Names
from explainer.language.saying import ABOUT, parts, sentence, value_of
from explainer.methods.attribution.method import ATTRIBUTORS
from explainer.methods.counterfactuals.method import GENERATORS
from explainer.session.conversation import Conversation

_FEW = 12
_NUMBERS = {
    "count": (1, 3, 5, 10, 20),
    "top": (3, 5, 10, 20),
    "precision": (0.9, 0.95, 0.99),
    "coverage": (0.5, 0.8, 0.9),
}


def line(turn: Turn, conversation: Conversation) -> str:
    """A call that changes something is not run again with a part changed, since that would not undo it."""
    if len(turn.calls) != 1 or OPERATIONS[(call := restored(turn.calls[0])).operation].cost not in ("quick", "slow"):
        return literal(turn.understood)
    size = len(conversation.workspace.rows) if turn.ids is None else len(turn.ids)
    own, shown = parts(call, None if call.is_on_training_rows and turn.ids is None else size), ""
    for part in own:
        shown += _menu(part.words, changes(call, part.name, conversation)) if part.name else literal(part.words)
    if "model" not in [part.name for part in own] and (others := changes(call, "model", conversation)):
        shown += ", " + _menu(f"with the model {conversation.names.current_model}", others)
    return shown


def changes(call: Call, name: str, conversation: Conversation) -> dict[str, Call]:
    """The call with each other value of one part, by the words for that value."""
    call, names, operation = replace(call, skip=0), conversation.names, OPERATIONS[call.operation]
    if name == ABOUT:
        return {
            (other := replace(call, text=None, filter=rows)).about(): other for rows in _other_rows(call, conversation)
        }
    if name == "model":
        is_of_one_model = operation.scope != "none" and "other" not in operation.arguments.model_fields
        others = [model for model in names.models if model != (call.model or names.current_model)]
        return {model: replace(call, model=model) for model in others if is_of_one_model}
    given, found = call.arguments.given, {}
    for value in [*(own for own in _values(call, name, names) if own != given.get(name)), *[None] * (name in given)]:
        arguments = {key: own for key, own in (given | {name: value}).items() if own is not None}
        try:
            found["leave this out" if value is None else value_of(name, value)] = replace(
                call, arguments=operation.parse(arguments)
            )
        except ExplainerError:
            continue
    return found


def _values(call: Call, name: str, names: Names) -> list[Any]:
    if name in ("target", "against"):
        return list(names.labels)
    if name == "by":
        return [*names.columns, "gold", "predicted", "length", "confidence"]
    if name in ("method", "versus"):
        return next(list(own.all) for own in (ATTRIBUTORS, GENERATORS) if call.args[name] in (*own.all, "auto"))
    return [*choices(type(call.arguments).model_fields[name].annotation), *_NUMBERS.get(name, ())]


def _other_rows(call: Call, conversation: Conversation) -> list[Filter | None]:
    state, rows = conversation.state, call.filter
    if OPERATIONS[call.operation].scope == "text":
        listed = [own for own in state.listed or [] if isinstance(own, int | str)]
        return [Filter.of_ids([own]) for own in listed if Filter.of_ids([own]) != rows]
    others = [None, state.selection]
    if rows and not rows.named_ids:
        fewer = [[[c for c in group if c != one] for group in rows.groups] for one in rows.conditions]
        others += [*(Filter(groups=groups) for groups in fewer if all(groups)), rows.opposite()]
        others += [
            rows.swapped([c.model_copy(update={"values": [value]})])
            for c in rows.conditions
            for value in _alike(c, conversation.names)
        ]
    return [own for own in others if _unordered(own) != _unordered(rows) or call.text]


def _unordered(rows: Filter | None) -> list[list[str]]:
    return sorted(sorted(map(str, group)) for group in rows.groups) if rows else []


def _alike(condition: Condition, names: Names) -> Sequence[str]:
    own = names.labels if condition.subject in ("gold", "predicted") else names.columns.get(condition.column or "", ())
    return own if len(own) <= _FEW else ()


def _menu(words: str, others: dict[str, Call]) -> str:
    if not others:
        return literal(words)
    items = "".join(
        button(literal(said), pressing(Option(say=sentence(call), calls=[call.plain])), "button")
        for said, call in others.items()
    )
    opener = button(literal(words), {"do": "menu"}, "link part", aria_expanded="false", title="Change this")
    return tag("span", opener + tag("span", items, "menu"), "changeable")
