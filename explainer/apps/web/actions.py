"""What the buttons and menus inside the panes do. An action comes from the browser, so each is validated."""

from dataclasses import replace
from typing import Any

from explainer.apps.web.panes import rows, text
from explainer.apps.web.place import Place
from explainer.apps.web.workbench import Workbench
from explainer.core.errors import ExplainerError
from explainer.core.text import Input
from explainer.core.turns import Option
from explainer.data.filters import Filter
from explainer.engine.memory import Subject
from explainer.engine.tools import to_call

AREAS = {"edit": "text", "revert": "text", "resume": "text", "measure": "overview"}
"""Where an action's fault is shown, when that is not by the table."""


def run_call(bench: Workbench, action: dict[str, Any]) -> None:
    if "option" in action:
        bench.ready().press(Option.model_validate(action["option"]))
        return
    call = to_call(action["operation"], action["values"])
    earlier = next((turn for turn in bench.turns if turn.uid == action.get("within")), None)
    if earlier and earlier.ids is not None:
        own = Filter.of_ids(earlier.ids)
        call = replace(call, filter=call.filter.narrowed(own) if call.filter else own)
    bench.ready().do(action["say"], call)


def pick(bench: Workbench, row_id: str) -> None:
    conversation = bench.ready()
    conversation.point_at(Subject.first_of(conversation.workspace.data.named([row_id])))


def adjust(bench: Workbench, action: dict[str, Any]) -> None:
    conversation, place = bench.ready(), bench.place
    selection = conversation.state.selection
    match action:
        case {"do": "filter", "kind": str(kind), "value": str(value)}:
            conversation.choose_rows(rows.filtered(selection, kind, value.strip()))
        case {"do": "drop", "condition": condition}:
            conversation.choose_rows(rows.without(selection, condition))
        case {"do": "sort", "order": order}:
            place.is_descending = place.order == order and not place.is_descending
            place.order, place.page = Place(order=order).order, 0
        case {"do": "page", "step": int(step)}:
            place.page = max(place.page + step, 0)
        case {"do": "edit", "texts": [str(first), *rest]}:
            text.edit(
                bench, Input(first, str(rest[0]) if conversation.workspace.is_paired and rest else None).checked()
            )
        case {"do": "revert"}:
            if before := text.origin(bench):
                conversation.point_at(before)
        case {"do": "resume"} if place.draft:
            conversation.point_at(Subject(source=place.draft))
        case {"do": "measure"}:
            bench.is_paused = False
        case _:
            raise ExplainerError("The page sent something that is not understood. Reload it.")
