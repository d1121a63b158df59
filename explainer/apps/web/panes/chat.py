"""The chat's messages, and the line under them."""

from pathlib import Path
from typing import Any

from explainer.apps.web.controls import button, call
from explainer.apps.web.links import AnswerLinks
from explainer.apps.web.workbench import Workbench
from explainer.core.blocks import File, Text, note, warning
from explainer.core.render import html
from explainer.core.render.markup import tag
from explainer.core.text import counted, shortened
from explainer.operations.audit.shared.report_sections import findings
from explainer.session.conversation import Conversation

_WELCOME = "Ask why a text gets its label, and for the smallest edit that changes it. Name a row, or type a text."
_FEW_VALUES = 12


def messages(bench: Workbench) -> list[dict[str, Any]]:
    """The welcome, then a question and an answer for each turn. Only the last answer offers next questions."""
    out = [_said(tag("div", html.blocks([Text(text=_WELCOME), *bench.opening]), "answer welcome"))]
    for turn in (turns := bench.turns):
        out += [_asked(turn.question), _said(html.answer(turn, AnswerLinks(turn)))]
    asking = [work for work in bench.running if work.question is not None]
    for work in asking:
        out.append(_asked(shortened(work.question or "", 2_000)))
        out += [_said(tag("div", html.blocks(work.job.early), "early"))] if work.job.early else []
    if bench.obstacle:
        out.append(_said(tag("div", html.blocks([warning(bench.obstacle)]), "obstacle")))
    elif bench.conversation and not asking:
        offers = turns[-1].suggestions if turns else starters(bench.conversation)
        out[-1]["options"] = [{"value": text} for text in offers]
    return out


def _asked(question: str) -> dict[str, Any]:
    return {"role": "user", "content": html.question(question)}


def _said(content: str) -> dict[str, Any]:
    return {"role": "assistant", "content": content}


def starters(conversation: Conversation) -> list[str]:
    workspace = conversation.workspace
    rows, dataset = workspace.rows, workspace.data.dataset
    if not len(rows):
        return ["Which model is this?", "What can I ask?"]
    first, second = rows[:2].ids[0], rows[:2].ids[-1]
    overall = ["Where does the model fail?" if rows.has_gold.any() else "How are the predictions distributed?"]
    if "edit_type" in dataset.table.columns:
        overall = ["Which concepts matter most?"]
    elif workspace.versus:
        overall.append(f"Is {next(iter(workspace.versus))} better than the original?")
    elif rows.has_gold.any():
        few = [name for name, cells in dataset.other_columns.items() if 1 < len(set(cells[:500])) <= _FEW_VALUES]
        overall += [f"Accuracy by {name}" for name in few[:1]]
    return [f"Why this label for row {first}?", f"What would flip row {second}?", *overall, "What can I ask?"]


def feedback(bench: Workbench) -> list[str | None]:
    return [None, *({1: "Like", -1: "Dislike"}.get(bench.ratings.get(turn.uid, 0)) for turn in bench.turns)]


def selection(conversation: Conversation) -> str:
    state = conversation.state
    chosen = f"{counted(state.selected, 'row')} where {state.selection}" if state.selection else "all rows"
    last = findings(conversation.turns[-1:])
    pin = button("Pin this answer", call("Pin that", "pin"), title="Keep it for the report") if last else ""
    return tag("div", html.blocks([note(f"Selection: {shortened(chosen, 160)}")]) + pin, "pager")


def latest_file(bench: Workbench) -> Path | None:
    paths = [block.path for turn in bench.turns for block in turn.blocks if isinstance(block, File)]
    return Path(paths[-1]) if paths else None


def offers_review(conversation: Conversation) -> bool:
    steps = [step for turn in conversation.turns[-1:] for step in turn.steps if step.result]
    return any(step.operation == "suspects" for step in steps) and bool(conversation.state.memory.suspects)
