"""Buttons inside drawn HTML. assets/page.js sends each one's action to the server."""

import json
from typing import Any

from explainer.apps.web.form import in_page_words
from explainer.core.blocks import warning
from explainer.core.progress import Progress
from explainer.core.render import html
from explainer.core.render.markup import literal, tag
from explainer.core.turns import Option


def button(content: str, action: dict[str, Any], css: str = "link", **attributes: str) -> str:
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    return tag("button", content, css, type="button", **{"data-act": json.dumps(action)}, **named)


def call(say: str, operation: str, **values: Any) -> dict[str, Any]:
    """A turn whose meaning is known. `say` stands in the chat as its question."""
    return {"do": "call", "say": say, "operation": operation, "values": values}


def pressing(option: Option) -> dict[str, Any]:
    return {"do": "call", "say": option.say, "option": option.model_dump(mode="json")}


def among(*conditions: dict[str, Any]) -> dict[str, Any]:
    return {"groups": [list(conditions)]}


def working(update: Progress) -> str:
    amount = f' value="{update.done}" max="{update.total}"' if update.total else ""
    return tag(
        "div", f'<progress aria-label="Progress"{amount}></progress>{literal(str(update))}', "working", role="status"
    )


def fault(message: str | None) -> str:
    return tag("div", html.blocks([warning(in_page_words(message))]), role="alert") if message else ""
