"""The current text: its prediction and highlights under each model, and its edits with their verdicts."""

import json
from collections.abc import Iterator
from typing import Any

from explainer.answers import display
from explainer.answers.verdicts import judged
from explainer.apps.web.controls import button, call
from explainer.apps.web.links import WordLinks
from explainer.apps.web.workbench import Workbench
from explainer.core import background
from explainer.core.blocks import Block, Diff, Highlights, Text, heading
from explainer.core.render import html
from explainer.core.render.markup import literal, tag
from explainer.core.text import Input
from explainer.engine.execute import execute
from explainer.engine.memory import Memory, ShownEdit, Subject
from explainer.engine.models import models, name_of, with_model
from explainer.engine.tools import to_call
from explainer.engine.workspace import Workspace

_EDITS = 3


def origin(bench: Workbench) -> Subject | None:
    """What the current text was before it was edited in its panel."""
    focus = bench.conversation.state.focus if bench.conversation else None
    return bench.place.edited if focus and focus.row_id is None and focus.source == bench.place.draft else None


def title(bench: Workbench) -> str:
    focus, before = bench.ready().state.focus, origin(bench)
    name = f"{before}, as you edited it" if before else focus or "click a row, or type one here"
    edited, offer = bench.place.edited, ""
    if before:
        offer = button("Undo my changes", {"do": "revert"})
    elif edited and bench.place.draft != edited.source:
        offer = button(literal(f"Back to my edit of {edited}"), {"do": "resume"})
    steps = _next_steps(focus, before) if focus else ""
    shown = {
        "texts": [focus.source[name] if focus else "" for name in ("text", "text_pair")],
        "origin": (own := before or focus) and own.model_dump(mode="json"),
    }
    line = html.blocks([heading(f"Current text: {name}")]) + offer
    return tag("div", line, "pager", **{"data-current": json.dumps(shown)}) + steps


def edit(bench: Workbench, action: dict[str, Any]) -> tuple[Subject, Subject | None]:
    """Makes what the boxes hold the current text. Returns that, and what it is an edit of."""
    conversation, (first, *rest) = bench.ready(), map(str, action["texts"])
    typed = Input(first, rest[0] if conversation.workspace.is_paired and rest else None).checked()
    # The browser says what was in the box when the typing began, since an answer may have moved on from that.
    before = Subject.model_validate(action["origin"]) if action.get("origin") else None
    if before and before.source == typed:
        if origin(bench):
            bench.place.draft = typed
        conversation.point_at(before)
        return before, None
    bench.place.edited, bench.place.draft = before, typed
    conversation.point_at(Subject(source=typed))
    return Subject(source=typed), before


def draw(bench: Workbench) -> Iterator[str]:
    """The labels at once, then the highlights, then the verdicts."""
    conversation = bench.ready()
    workspace, memory, focus = conversation.workspace, conversation.state.memory, conversation.state.focus
    if focus is None:
        yield ""
        return
    current = name_of(workspace, memory)
    names = [current, *[name for name in models(workspace, memory) if name != current][-1:]]
    key = ("text", focus, before := origin(bench), workspace, *names, *memory.judges_on, None, *memory.edits)
    if key not in bench.drawn:
        for is_explained in (False, True):
            parts = [
                _reading(workspace, memory, focus, name if len(names) > 1 else None, is_explained) for name in names
            ]
            colours = html.blocks([block for part in parts for block in part[1:]], WordLinks())
            yield html.blocks([part[0] for part in parts]) + colours
        source, verdicts = (before or focus).source, ""
        edits = [one for one in memory.edits.values() if one.source == source and one.text != focus.source][::-1][
            :_EDITS
        ]
        for one in [*_as_edit(workspace, before, focus), *edits]:
            lead = heading("Your edit" if one.text == focus.source else "An edit from the chat")
            difference = Diff(pieces=display.diff(one.source, one.text), caption=f"{one.old} → {one.new}")
            with background.answering():
                verdicts += html.blocks([lead, judged(workspace, memory, one)[1], difference])
        # The verdicts stand above what may have to be scrolled to.
        bench.drawn[key] = html.blocks([part[0] for part in parts]) + verdicts + colours
    yield bench.drawn[key]


def _reading(workspace: Workspace, memory: Memory, focus: Subject, name: str | None, is_explained: bool) -> list[Block]:
    """Its label in a sentence, and then its colours."""

    def blocks_of(operation: str, kind: type) -> list[Any]:
        call = to_call(operation, focus.as_arguments() | {"model": name})
        return [block for block in execute(workspace, call, memory).blocks if isinstance(block, kind)]

    said = next(block.text for block in blocks_of("predict", Text) if block.text.endswith("."))
    blocks: list[Block] = [Text(text=f"{name}: " * bool(name) + said)]
    # An LLM is paid by the call, and an explanation takes many.
    if is_explained and not with_model(workspace, memory, name or workspace.model_name).classifier.is_costly:
        blocks += [*[heading(name or "")] * bool(name), *blocks_of("attribute", Highlights)]
    return blocks


def _as_edit(workspace: Workspace, before: Subject | None, focus: Subject) -> list[ShownEdit]:
    classifier = workspace.classifier
    if before is None or classifier.multi_label:
        return []
    old, new = (classifier.labels[at] for at in classifier.labels_of([before.source, focus.source]))
    return [ShownEdit(source=before.source, text=focus.source, labels=classifier.labels, old=old, new=new)]


def _next_steps(focus: Subject, before: Subject | None) -> str:
    steps = {
        "Why?": ("Why this label?", "attribute"),
        "Flip it": ("What would flip the label?", "counterfactual"),
        "Ask the judges": ("What do the judges say?", "judge"),
    }
    last = focus.source.fields[-1]
    if before and before.source.with_field(last, focus.source[last]) == focus.source:
        steps["Keep this edit"] = ("Try my edit", "what_if")
    buttons = (button(name, call(*step) | {"do": "current"}, "button") for name, step in steps.items())
    return tag("div", "".join(buttons), "chips")
