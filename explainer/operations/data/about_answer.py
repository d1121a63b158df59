from typing import Literal

from pydantic import Field

from explainer.answers.verdicts import judges_offer
from explainer.core.blocks import Block, Text
from explainer.core.errors import ExplainerError
from explainer.core.turns import Option, Turn, option
from explainer.engine.operation import OPERATIONS, Arguments, Context, operation
from explainer.engine.result import Result


class AboutAnswerArguments(Arguments):
    aspect: Literal["meaning", "trust"] = Field("meaning", description="What it means, or how far to rely on it.")


@operation("about_answer", "About", "none", ["What does that mean?"], is_finding=False)
def about_answer(context: Context, arguments: AboutAnswerArguments) -> Result:
    """Say what the last answer means, or how far to rely on it."""
    answers = [
        turn
        for turn in context.turns
        if turn.status == "ok" and turn.steps and "aspect" not in (turn.steps[-1].result or {})
    ]
    if not answers:
        raise ExplainerError("There is no answer to speak of yet. Name a row, or type a text, and ask about it.")
    turn = answers[-1]
    said = turn.meaning or _described(turn) if arguments.aspect == "meaning" else turn.trust or _limits(turn)
    caveats = [block for block in turn.blocks if isinstance(block, Text) and block.tone == "warning"]
    blocks: list[Block] = [Text(text=said), *(caveats if arguments.aspect == "trust" else [])]
    return Result(
        data={"question": turn.question, "aspect": arguments.aspect, "says": said},
        blocks=blocks,
        options=_checks(context) if arguments.aspect == "trust" else turn.options,
    )


def _described(turn: Turn) -> str:
    purpose = OPERATIONS[turn.steps[-1].operation].description
    return " ".join([f"That answer was to {purpose[0].lower()}{purpose[1:]}", *_lines(turn, "plain")[:1]])


def _limits(turn: Turn) -> str:
    about = f"the rows where {turn.filter}" if turn.filter else "what is loaded here"
    return " ".join(
        [f"That answer was worked out from {about}, and says nothing of other data.", *_lines(turn, "note")]
    )


def _lines(turn: Turn, tone: str) -> list[str]:
    return [block.text for block in turn.blocks if isinstance(block, Text) and block.tone == tone]


def _checks(context: Context) -> list[Option]:
    scores = [option("How often is the model right?", "score"), option("Is it calibrated?", "calibration")]
    return [*judges_offer(context.memory), *(scores if context.workspace.rows.has_gold.any() else [])]
