"""What the buttons and menus inside the panes do. An action comes from the browser, so each is validated."""

from dataclasses import replace
from typing import Any

from explainer.apps.web.panes import rows, text
from explainer.apps.web.place import Place
from explainer.apps.web.workbench import Workbench
from explainer.core.errors import ExplainerError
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
    if "texts" in action:
        _on_current_text(bench, action)
        return
    call = to_call(action["operation"], action["values"])
    earlier = next((turn for turn in bench.turns if turn.uid == action.get("within")), None)
    if earlier and earlier.ids is not None:
        own = Filter.of_ids(earlier.ids)
        call = replace(call, filter=call.filter.narrowed(own) if call.filter else own)
    turn = bench.ready().do(action["say"], call)
    if action.get("opens_table") and turn.status == "ok":
        bench.ready().choose_rows(bench.ready().state.found)
        bench.ready().show_list([row["id"] for row in (turn.steps[0].result or {})["rows"]])
        bench.place.pane = "rows"


def _on_current_text(bench: Workbench, action: dict[str, Any]) -> None:
    """It is about what the box held at the click, which the server may not have heard of yet."""
    conversation, (subject, before) = bench.ready(), text.edit(bench, action)
    if action["operation"] == "what_if" and before:
        new = subject.source[subject.source.fields[-1]]
        conversation.do(f"Try my edit of {before}", to_call("what_if", before.as_arguments() | {"new": new}))
        conversation.point_at(subject)
    else:
        conversation.do(
            f"{action['say'].removesuffix('?')} for {subject}?", to_call(action["operation"], subject.as_arguments())
        )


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
        case {"do": "edit"}:
            text.edit(bench, action)
        case {"do": "revert"}:
            if before := text.origin(bench):
                conversation.point_at(before)
        case {"do": "resume"} if place.draft:
            conversation.point_at(Subject(source=place.draft))
        case {"do": "measure"}:
            bench.is_paused = False
        case _:
            raise ExplainerError("The page sent something that is not understood. Reload it.")
