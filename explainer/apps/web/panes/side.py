"""The side panel, and the bar at the top."""

from datetime import datetime
from pathlib import Path

from explainer.answers.verdicts import short_name
from explainer.apps.web.controls import button
from explainer.apps.web.workbench import Workbench
from explainer.core.blocks import heading, note
from explainer.core.render import html
from explainer.core.render.markup import literal, tag
from explainer.core.text import counted, listed, shortened
from explainer.engine.checks import remote_warnings
from explainer.engine.models import models, name_of, title_of
from explainer.session.conversation import Conversation
from explainer.session.sources import Sources
from explainer.store.history import UNTITLED, Summary

_LISTED = 200


def bar(user: str) -> str:
    views = "".join(
        button(title, {"do": "view", "view": view}, f"button view to-{view}")
        for view, title in (("side", "Menu"), ("chat", "Chat"), ("bench", "Workbench"))
    )
    who = tag("span", literal(user), "user") + button("Log out", {"do": "logout"}, "button") if user else ""
    return tag(
        "div", f"<h1>Explainer</h1>{views}{button('Light or dark', {'do': 'theme'}, 'button theme')}{who}", "bar-top"
    )


def loaded(conversation: Conversation) -> str:
    workspace, memory = conversation.workspace, conversation.state.memory
    data = f"{workspace.data.dataset.name}, {counted(len(workspace.rows), 'row')}" if len(workspace.rows) else "none"
    others = [name for name in models(workspace, memory) if name != name_of(workspace, memory)]
    return html.blocks(
        [
            *remote_warnings(workspace),
            heading("Model"),
            note(title_of(workspace, memory) if others else workspace.classifier.name),
            *([note(f"Also here: {listed(others)}")] if others else []),
            heading("Data"),
            note(data),
            *([note(f"Pinned for the report: {counted(len(memory.pinned), 'answer')}")] if memory.pinned else []),
        ]
    )


def judges(conversation: Conversation) -> list[tuple[str, str]]:
    return [(short_name(name), name) for name in conversation.workspace.judges]


def conversations(bench: Workbench) -> tuple[list[tuple[str, str]], str | None]:
    """The user's latest, and this one's title. One without a question or a name is not listed."""
    summaries = [one for one in (bench.history.summaries() if bench.history else []) if one.title != UNTITLED]
    own = next((one for one in summaries if one.id == bench.id), None)
    shown = [one for at, one in enumerate(summaries) if at < _LISTED or one is own]
    return [(_caption(one), one.id) for one in shown], own.title if own else None


def _caption(summary: Summary) -> str:
    options = Sources.model_validate_json(summary.sources).options if summary.sources else {}
    about = [shortened(Path(own).name, 30) for name in ("data", "model") if (own := options.get(name))]
    return " · ".join([summary.title, *about, f"{datetime.fromisoformat(summary.updated).astimezone():%Y-%m-%d %H:%M}"])
