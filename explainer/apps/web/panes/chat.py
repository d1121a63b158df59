"""The chat's messages, and the line under them."""

from pathlib import Path
from typing import Any

from explainer.answers.options import ADVISE, HELP
from explainer.answers.report.sections import findings
from explainer.apps.web import understood
from explainer.apps.web.controls import button, call, pressing
from explainer.apps.web.form import in_page_words
from explainer.apps.web.links import AnswerLinks
from explainer.apps.web.workbench import Workbench
from explainer.core.blocks import Block, File, Text, note, warning
from explainer.core.render import html
from explainer.core.render.markup import literal, tag
from explainer.core.text import counted, shortened
from explainer.core.turns import Option, Turn, menu, option
from explainer.language.saying import value_of
from explainer.session.conversation import Conversation

_WELCOME = "Ask why a text gets its label, and for the smallest edit that changes it. Name a row, or type a text."
_FEW_VALUES = 12


def messages(bench: Workbench) -> list[dict[str, Any]]:
    """The welcome, then a question and an answer for each turn. Only the last answer offers next questions."""
    out = [_said(tag("div", html.blocks([Text(text=_WELCOME), *map(_for_page, bench.opening)]), "answer welcome"))]
    for turn in (turns := bench.turns):
        line = None
        if bench.conversation and turn is turns[-1]:
            line, listed = understood.line(turn, bench.conversation), menu(turn.options)
            # Its buttons stand in for the numbered list.
            turn = turn.model_copy(update={"blocks": [block for block in turn.blocks if block != listed]})
        turn = turn.model_copy(update={"blocks": list(map(_for_page, turn.blocks))})
        out += [_asked(turn.question), _said(html.answer(turn, AnswerLinks(turn), line))]
    asking = [work for work in bench.running if work.question is not None]
    for work in asking:
        out.append(_asked(shortened(work.question or "", 2_000)))
        out += [_said(tag("div", html.blocks(work.job.early), "early"))] if work.job.early else []
    if bench.obstacle:
        out.append(_said(tag("div", html.blocks([warning(bench.obstacle)]), "obstacle")))
    elif bench.conversation and not asking:
        out[-1]["content"] += _buttons(turns[-1] if turns else None, bench.conversation)
    return out


def _for_page(block: Block) -> Block:
    is_advice = isinstance(block, Text) and block.tone in ("note", "warning") and "--" in block.text
    return (
        block.model_copy(update={"text": in_page_words(block.text)}) if is_advice and isinstance(block, Text) else block
    )


def _buttons(turn: Turn | None, conversation: Conversation) -> str:
    options, rows = turn.options if turn else starters(conversation), []
    for kind, lead in (("next", ""), ("reading", "" if turn and turn.status == "clarify" else "Or did you mean:")):
        if own := [button(literal(one.say), pressing(one), "button option") for one in options if one.kind == kind]:
            rows.append(tag("div", tag("span", lead, "note") * bool(lead) + "".join(own), f"options {kind}"))
    return "".join(rows)


def _asked(question: str) -> dict[str, Any]:
    return {"role": "user", "content": html.question(question)}


def _said(content: str) -> dict[str, Any]:
    return {"role": "assistant", "content": content}


def starters(conversation: Conversation) -> list[Option]:
    workspace = conversation.workspace
    rows, dataset = workspace.rows, workspace.data.dataset
    if not len(rows):
        return [option("Which model is this?", "about_model"), HELP]
    first, second = rows[:2].ids[0], rows[:2].ids[-1]
    fails, spread = (
        option("Where does the model fail?", "slices"),
        option("How are the predictions distributed?", "predict"),
    )
    overall = [ADVISE, fails] if rows.has_gold.any() else [spread]
    if "edit_type" in dataset.table.columns:
        overall = [option("Which concepts matter most?", "concept_effect")]
    elif workspace.versus:
        overall += [
            option(f"Is {name} better than the original?", "compare", other=name) for name in list(workspace.versus)[:1]
        ]
    elif rows.has_gold.any():
        few = [name for name, cells in dataset.other_columns.items() if 1 < len(set(cells[:500])) <= _FEW_VALUES]
        overall += [option(f"Accuracy by {name}", "score", metric="accuracy", by=name) for name in few[:1]]
    why = option(f"Why this label for row {first}?", "attribute", rows=[first])
    return [why, option(f"What would flip row {second}?", "counterfactual", rows=[second]), *overall, HELP]


def feedback(bench: Workbench) -> list[str | None]:
    return [None, *({1: "Like", -1: "Dislike"}.get(bench.ratings.get(turn.uid, 0)) for turn in bench.turns)]


def selection(conversation: Conversation) -> str:
    state = conversation.state
    chosen = f"{counted(state.selected, 'row')} where {state.selection}" if state.selection else "all rows"
    chosen = shortened(chosen, 160) + (f", by {value_of('metric', state.metric)}" if state.metric else "")
    model = ""
    if state.memory.adjustments.model:
        back = call("Switch back to the original model", "use_model", which="original")
        model = button(literal(f"Model: {conversation.names.current_model} ×"), back, "button chip", title=back["say"])
    last = findings(conversation.turns[-1:])
    pin = button("Pin this answer", call("Pin that", "pin"), title="Keep it for the report") if last else ""
    return tag("div", html.blocks([note(f"Selection: {chosen}")]) + model + pin, "pager")


def latest_file(bench: Workbench) -> Path | None:
    paths = [block.path for turn in bench.turns for block in turn.blocks if isinstance(block, File)]
    return Path(paths[-1]) if paths else None


def offers_review(conversation: Conversation) -> bool:
    steps = [step for turn in conversation.turns[-1:] for step in turn.steps if step.result]
    return any({"suspects", "for_review"} & set(step.result or ()) for step in steps) and bool(
        (memory := conversation.state.memory).suspects or memory.training_suspects
    )
