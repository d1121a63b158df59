"""A workbench as the values of the page's components, of which a tab is sent only those that changed."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import gradio as gr

from explainer.apps.web import controls
from explainer.apps.web.form import options_in
from explainer.apps.web.layout import Layout
from explainer.apps.web.panes import chat, review, rows, side, text
from explainer.apps.web.workbench import Workbench
from explainer.core.errors import ExplainerError
from explainer.core.render import html

Values = dict[Any, Any]


@dataclass
class Tab:
    """What one browser tab shows."""

    conversation: str = ""
    changes: int | None = None
    """How many of its conversation's changes it has seen."""
    faults: dict[str, str] = field(default_factory=dict)
    sent: dict[Any, int] = field(default_factory=dict)
    uploads: set[str] = field(default_factory=set)
    """Gradio's temporary copies."""
    _updates: int = 0
    _sent_in: dict[Any, int] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def news(self, present: Callable[[], Values], counter: Any) -> Values:
        """Numbered, since the updates of two requests can overtake each other, which only the browser can tell."""
        with self._lock:
            values = present()
            marks = {component: hash(repr(value)) for component, value in values.items()}
            # Gradio takes an update apart as it sends it, so each is a copy.
            changed = {
                component: dict(value) if isinstance(value, dict) else value
                for component, value in values.items()
                if self.sent.get(component) != marks[component]
            }
            if not changed:
                return {}
            self._updates += 1
            self.sent |= marks
            self._sent_in |= dict.fromkeys(changed, self._updates)
            return changed | {counter: gr.update(value=self._updates)}

    def drop_uploads(self) -> None:
        while self.uploads:
            Path(self.uploads.pop()).unlink(missing_ok=True)

    def doubt(self, first_update: int) -> None:
        """What that update and the later ones changed is news again."""
        with self._lock:
            for component, update in self._sent_in.items():
                if update >= first_update:
                    self.sent.pop(component, None)


def passing(ui: Layout, bench: Workbench, tab: Tab) -> Values:
    """What changes while work runs."""
    busy = {work.area: controls.working(work.progress) for work in reversed(bench.running) if work.is_noticeable}
    values: Values = {box: busy.get(area) or controls.fault(tab.faults.get(area)) for area, box in ui.status.items()}
    values |= {pane: bench.panes.get(name, "") for name, pane in ui.panes.items()}
    values |= {ui.chat: gr.update(value=chat.messages(bench), feedback_value=chat.feedback(bench))}
    return values | {ui.conversation: bench.id, ui.bar: side.bar(bench.user)} | _review(ui, bench)


def whole(ui: Layout, bench: Workbench, tab: Tab) -> Values:
    values: Values = {ui.save: gr.update(visible=chat.latest_file(bench) is not None)}
    settings = bench.loaded.workspace.settings if bench.loaded else bench.start.settings
    values |= {ui.options[name]: own for name, own in options_in(settings).items()}
    values[ui.tabs] = gr.update(selected=bench.place.pane)
    try:
        choices, title = side.conversations(bench)
        values |= {ui.stored: gr.update(choices=choices, value=title and bench.id), ui.title: title or ""}
        values |= dict.fromkeys((ui.export, ui.delete), gr.update(visible=bool(title)))
        values |= _of_conversation(ui, bench)
    except ExplainerError as error:
        tab.faults["stored"] = str(error)
    return values | passing(ui, bench, tab)


def _of_conversation(ui: Layout, bench: Workbench) -> Values:
    if (conversation := bench.conversation) is None:
        hidden = dict.fromkeys((ui.clear, ui.to_review, *ui.texts), gr.update(visible=False))
        return (
            hidden
            | dict.fromkeys((ui.loaded, ui.selection, ui.text_title), "")
            | {ui.judges: gr.update(choices=[], value=[])}
        )
    state = conversation.state
    return {
        ui.loaded: side.loaded(conversation),
        ui.judges: gr.update(choices=side.judges(conversation), value=state.memory.judges_on),
        ui.selection: chat.selection(conversation),
        ui.clear: gr.update(visible=bool(state.selection or state.metric)),
        ui.to_review: gr.update(visible=bench.history is not None and chat.offers_review(conversation)),
        ui.search: rows.searched(state.selection),
        ui.text_title: text.title(bench),
        # assets/page.js fills them from the title, since only it knows whether someone is typing.
        ui.texts[0]: gr.update(visible=True),
        ui.texts[1]: gr.update(visible=conversation.workspace.is_paired),
    }


def _review(ui: Layout, bench: Workbench) -> Values:
    item = next(iter(bench.waiting), None)
    labels = (item.choices or bench.conversation.base.classifier.labels) if bench.conversation and item else ()
    offer = item and review.proposed(item)
    return {
        ui.key: item.key if item else "",
        ui.mending: gr.update(value=review.words(bench, item) if item else "", visible=bool(item and not item.is_row)),
        ui.label: gr.update(
            choices=[(f"{n} · {name}", name) for n, name in enumerate(labels, 1)], value=None, visible=bool(item)
        ),
        ui.accept: gr.update(
            value=f"Keep {offer}" if item and item.is_row else f"Accept as {offer}", visible=bool(offer)
        ),
        ui.outcome: html.blocks(bench.outcome),
    }
