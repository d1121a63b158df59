"""The table of rows. Its filters are the conversation's selection."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, get_args

import numpy as np

from explainer.answers.display import outcome
from explainer.apps.web.controls import button
from explainer.apps.web.place import SortColumn
from explainer.apps.web.workbench import Workbench
from explainer.core.blocks import note
from explainer.core.render import html
from explainer.core.render.markup import literal, tag
from explainer.core.text import percent, shortened
from explainer.data.filters import Condition, Filter
from explainer.engine.selection import kept_selection
from explainer.models.rows import Rows
from explainer.session.conversation import Conversation

PAGE = 20
_FEW_VALUES, _COLUMN_FILTERS = 30, 4
_OUTCOMES = ("right", "wrong")


def in_view(bench: Workbench) -> tuple[Rows, Rows]:
    """The selected rows in the table's order, and those on its page."""
    conversation, place = bench.ready(), bench.place
    selection = conversation.state.selection
    rows = _ordered(kept_selection(conversation.workspace, selection), place.order)
    rows, last = rows[::-1] if place.is_descending else rows, max(len(rows) - 1, 0) // PAGE
    place.page, place.paged = min(place.page, last) if place.paged == str(selection) else 0, str(selection)
    return rows, rows[place.page * PAGE :][:PAGE]


def draw(bench: Workbench) -> Iterator[str]:
    conversation = bench.ready()
    if not len(conversation.workspace.rows):
        yield html.blocks([note("No data is loaded.")])
        return
    (rows, page), focus = in_view(bench), conversation.state.focus
    lines = [tag("tr", "".join(_header(order, bench) for order in get_args(SortColumn)))]
    for at, (row_id, source, gold) in enumerate(zip(page.ids, page.inputs, page.gold_names, strict=True)):
        is_current, pick = focus is not None and focus.row_id == row_id, {"do": "pick", "row": str(row_id)}
        mark = outcome(gold, page.label_names[at])
        cells = {
            "id": button(literal(f"{'▶ ' * is_current}{row_id}"), pick, id=f"row-{at}", aria_label=f"Row {row_id}"),
            "text": literal(shortened(source.joined, 160)),
            "gold": literal(gold or "–"),
            "predicted": literal(f"{page.label_names[at]} ({percent(page.confidence[at])}){mark}"),
        }
        drawn = (tag("td", cell, "prose" * (name == "text"), **{"data-name": name}) for name, cell in cells.items())
        lines.append(tag("tr", "".join(drawn), "pickable current" if is_current else "pickable"))
    table = tag("div", tag("table", "".join(lines)), "table texts") if len(page) else ""
    yield _filters(conversation) + _pager(bench.place.page, len(rows)) + table


@lru_cache(maxsize=8)
def _ordered(rows: Rows, order: SortColumn) -> Rows:
    if order == "id" or not len(rows):
        return rows
    if order == "text":
        texts = [source.text[:80].lower() for source in rows.inputs]
        return rows[np.array(sorted(range(len(rows)), key=texts.__getitem__))]
    return rows[np.argsort(rows.gold.argmax(axis=1) if order == "gold" else rows.confidence, kind="stable")]


def _header(order: SortColumn, bench: Workbench) -> str:
    way = "none" if bench.place.order != order else "descending" if bench.place.is_descending else "ascending"
    arrow, by = (
        {"none": "", "ascending": " ↑", "descending": " ↓"}[way],
        {"id": "place in the file", "predicted": "confidence"},
    )
    sort = button(
        order + arrow, {"do": "sort", "order": order}, id=f"sort-{order}", title=f"Sort by {by.get(order, order)}"
    )
    return tag("th", sort, **{"aria-sort": way})


def _pager(page: int, total: int) -> str:
    def turn(title: str, step: int) -> str:
        off = {} if 0 <= (page + step) * PAGE < total else {"aria_disabled": "true"}
        return button(title, {"do": "page", "step": step}, "button", id=f"page-{title.lower()}", **off)

    place = f"{page * PAGE + 1:,} to {min((page + 1) * PAGE, total):,} of {total:,}" if total else "No row matches"
    return tag("div", turn("Previous", -1) + tag("span", literal(place), role="status") + turn("Next", 1), "pager")


def _conditions(selection: Filter | None) -> list[Condition]:
    """Those that hold of every selected row."""
    return [one for one in selection.groups[0] if all(one in group for group in selection.groups)] if selection else []


def _kind(condition: Condition) -> str | None:
    """The control that could have set it."""
    is_plain = len(condition.values) == 1 and not condition.negated and condition.test in ("is", "contains")
    return (
        f"{condition.subject} {condition.column or ''}".strip() if is_plain or condition.subject == "correct" else None
    )


def _value(condition: Condition) -> str:
    return _OUTCOMES[condition.negated] if condition.subject == "correct" else str(condition.values[0])


def searched(selection: Filter | None) -> str:
    return next((_value(one) for one in _conditions(selection) if _kind(one) == "text"), "")


def _filters(conversation: Conversation) -> str:
    workspace, selection = conversation.workspace, conversation.state.selection
    labels, chosen = (
        workspace.classifier.labels,
        {_kind(one): _value(one) for one in _conditions(selection) if _kind(one)},
    )
    menus: dict[str, tuple[str, Any]] = {"predicted": ("Predicted", labels)}
    if workspace.rows.has_gold.any():
        menus = {"gold": ("Gold", labels), **menus, "correct": ("Outcome", _OUTCOMES)}
    few = {name: set(cells[:2_000]) - {""} for name, cells in workspace.data.dataset.other_columns.items()}
    few = {name: values for name, values in few.items() if 1 < len(values) <= _FEW_VALUES}
    menus |= {f"column {name}": (name, sorted(few[name])) for name in list(few)[:_COLUMN_FILTERS]}
    drawn = []
    for number, (kind, (title, values)) in enumerate(menus.items()):
        options = "".join(
            tag(
                "option",
                literal(shortened(value, 30) or "any"),
                value=value,
                **{"selected": ""} if value == chosen.get(kind, "") else {},
            )
            for value in dict.fromkeys(["", *values, chosen.get(kind, "")])
        )
        drawn.append(
            tag("label", literal(title) + tag("select", options, id=f"filter-{number}", **{"data-filter": kind}))
        )
    chips = [
        button(
            literal(f"{shortened(str(one), 80)} ×"),
            {"do": "drop", "condition": str(one)},
            "button chip",
            aria_label=f"Remove: {one}",
        )
        for one in _conditions(selection)
    ]
    if selection and len(selection.groups) > 1:
        chips = [
            button(literal(f"{shortened(str(selection), 120)} ×"), {"do": "drop", "condition": None}, "button chip")
        ]
    return tag("div", "".join(drawn), "filters") + tag("div", "".join(chips), "chips")


def filtered(selection: Filter | None, kind: str, value: str) -> Filter | None:
    """With one control's condition in place of the one that it showed."""
    subject, _, column = kind.partition(" ")
    parts: dict[str, Any] = {
        "values": [value],
        "test": "contains" if subject == "text" else "is",
        "column": column or None,
    }
    parts = {"negated": value == "wrong"} if subject == "correct" else parts
    old = next((str(one) for one in _conditions(selection) if _kind(one) == kind), "")
    rest = without(selection, old)
    return Filter.of(Condition.model_validate({"subject": subject, **parts})).narrowed(rest) if value else rest


def without(selection: Filter | None, condition: str | None) -> Filter | None:
    groups = [[one for one in group if str(one) != condition] for group in selection.groups] if selection else [[]]
    return Filter(groups=groups) if condition is not None and all(groups) else None
