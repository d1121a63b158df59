"""A tab's state as the values of the page's components."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from explainer.apps.web.tab import Tab
from explainer.core.blocks import Block, File, Text, heading, note, warning
from explainer.core.errors import ExplainerError
from explainer.core.progress import Progress
from explainer.core.render import html
from explainer.core.render.markup import literal, tag
from explainer.core.text import counted, listed, shortened
from explainer.engine.checks import remote_warnings
from explainer.engine.models import models, name_of, title_of
from explainer.operations.shared.verdicts import short_name
from explainer.session.conversation import Conversation

_ROWS_TO_PICK = 500
_WELCOME = "Ask why a text gets its label, and for the smallest edit that changes it. Name a row, or type a text."


def messages(tab: Tab, waiting: str | None = None) -> list[dict[str, Any]]:
    """The welcome, then a question and an answer for each turn. Only the last answer offers next questions."""
    conversation = tab.conversation
    opening = [Text(text=_WELCOME), *(_quiet(line) for line in tab.report), *tab.graph]
    welcome = tag("div", html.blocks(opening), "answer welcome")
    out: list[dict[str, Any]] = [{"role": "assistant", "content": welcome}]
    turns = conversation.turns if conversation else []
    for turn in turns:
        out += [
            {"role": "user", "content": html.question(turn.question)},
            {"role": "assistant", "content": html.answer(turn)},
        ]
    if waiting is not None:
        out.append({"role": "user", "content": html.question(waiting)})
    elif conversation:
        out[-1]["options"] = [{"value": text} for text in (turns[-1].suggestions if turns else _starters(conversation))]
    return out


def _quiet(line: Text) -> Text:
    return note(line.text) if line.tone == "plain" else line


def _starters(conversation: Conversation) -> list[str]:
    rows = conversation.workspace.rows
    if not len(rows):
        return ["Which model is this?", "What can I ask?"]
    first, second = rows.ids[0], rows.ids[min(1, len(rows) - 1)]
    overall = "Where does the model fail?" if rows.has_gold.any() else "How are the predictions distributed?"
    if "edit_type" in conversation.workspace.data.dataset.table.columns:
        overall = "Which concepts matter most?"
    return [f"Why this label for row {first}?", f"What would flip row {second}?", overall, "What can I ask?"]


def feedback(tab: Tab) -> list[str | None]:
    turns = tab.conversation.turns if tab.conversation else []
    return [None, *({1: "Like", -1: "Dislike"}.get(tab.ratings.get(turn.uid, 0)) for turn in turns)]


def panel(conversation: Conversation) -> str:
    workspace, focus = conversation.workspace, conversation.state.focus
    data = f"{workspace.data.dataset.name}, {counted(len(workspace.rows), 'row')}" if len(workspace.rows) else "none"
    memory = conversation.state.memory
    others = [name for name in models(workspace, memory) if name != name_of(workspace, memory)]
    current = "Current text" if not focus or focus.row_id is None else f"Current row: {focus.row_id}"
    return html.blocks(
        [
            *remote_warnings(workspace),
            heading("Model"),
            note(title_of(workspace, memory) if others else workspace.classifier.name),
            *([note(f"Also here: {listed(others)}")] if others else []),
            heading("Data"),
            note(data),
            heading(current),
            note(shortened(focus.source.joined, 200) if focus else "none yet"),
        ]
    )


def selection(conversation: Conversation) -> str:
    state = conversation.state
    chosen = f"{counted(state.selected, 'row')} where {state.selection}" if state.selection else "all rows"
    return html.blocks([note(f"Selection: {shortened(chosen, 240)}")])


def latest_file(conversation: Conversation) -> Path | None:
    paths = [block.path for turn in conversation.turns for block in turn.blocks if isinstance(block, File)]
    return Path(paths[-1]) if paths else None


def offers_review(conversation: Conversation) -> bool:
    steps = [step for turn in conversation.turns[-1:] for step in turn.steps if step.result]
    return any(step.operation == "suspects" for step in steps) and bool(conversation.state.memory.suspects)


def row_choices(conversation: Conversation) -> list[tuple[str, str]]:
    rows = conversation.workspace.rows[:_ROWS_TO_PICK]
    return [(f"{i}: {shortened(source.joined, 70)}", str(i)) for i, source in zip(rows.ids, rows.inputs, strict=True)]


def judge_choices(conversation: Conversation) -> list[tuple[str, str]]:
    return [(short_name(name), name) for name in conversation.workspace.judges]


def stored_choices(conversation: Conversation) -> list[tuple[str, str]]:
    # A history that cannot be read is reported with the next answer.
    with suppress(ExplainerError):
        summaries = conversation.history.summaries() if conversation.history else []
        return [(f"{summary.updated[:10]} {summary.title}", summary.id) for summary in summaries]
    return []


def working(update: Progress, early: Sequence[Block] = ()) -> str:
    amount = f' value="{update.done}" max="{update.total}"' if update.total else ""
    bar = tag("div", f"<progress{amount}></progress>{literal(str(update))}", "working", role="status")
    return tag("div", html.blocks(early), "early") + bar if early else bar


def fault(message: str | None) -> str:
    return tag("div", html.blocks([warning(message)]), role="alert") if message else ""
