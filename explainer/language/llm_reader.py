"""An LLM as the reader: its tool calls become readings, which are resolved and validated like any other."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from explainer.core.errors import ExplainerError
from explainer.core.resources import prompt_file
from explainer.core.turns import Turn
from explainer.engine.operation import CONFIRM, OPERATIONS
from explainer.engine.tools import schema_of, to_call
from explainer.language.mentions import quotations
from explainer.language.names import Names
from explainer.language.parse import ACTS
from explainer.language.reading import Reading
from explainer.models.llm.client import LLM
from explainer.models.remote.failures import ServerFailure

_MOST_CALLS, _TURNS_SENT, _LONGEST_QUESTION = 6, 20, 600
_NO_OPERATION = "no_operation"
# What the user alone may supply: texts of their own, and the names of files and of models to load.
_TYPED = ("text", "text_pair", "out", "file", "source", "other", "add", "words")


class _Pointing(BaseModel):
    about: Literal["this", "those", "same", "rest", "all", "edit", "random", "next", "last"] | None = Field(
        None, description="What the question points at, if it does."
    )
    place: int | None = Field(None, ge=1, description="A place in the last list, from 1.")


@cache
def _tools() -> list[dict[str, Any]]:
    pointing, tools = _Pointing.model_json_schema()["properties"], []
    for operation in OPERATIONS.all.values():
        schema = schema_of(operation).model_json_schema()
        schema["properties"].pop(CONFIRM, None)
        schema["properties"] |= pointing if operation.scope != "none" else {}
        tools.append(schema)
    kinds = [*(act for act in ACTS if act != "cannot"), *prompt_file("replies")["cannot"]]
    kind = {"kind": {"type": "string", "enum": kinds}}
    described = {"title": _NO_OPERATION, "description": prompt_file("llm")[_NO_OPERATION]}
    return [*tools, described | {"type": "object", "properties": kind, "required": ["kind"]}]


def read_by_llm(
    llm: LLM, question: str, turns: Sequence[Turn], names: Names, state: Mapping[str, Any]
) -> list[Reading]:
    """It is sent no row and no answer, and a name in place of each text, so no text can ask for an operation."""
    texts: dict[str, str] = {}

    def hidden(text: str) -> str:
        return next((name for name, own in texts.items() if own == text), None) or _added(texts, text)

    def told(turn: Turn) -> dict[str, Any]:
        own = [
            value
            for call in turn.calls
            for name, value in call.arguments.items()
            if name in ("text", "text_pair", "new")
        ]
        calls = [{"name": call.operation, "args": _shortened(call.arguments)} for call in turn.calls]
        said = _masked(turn.question, hidden)
        own += texts.values()
        for text in filter(None, own):
            said = said.replace(text, hidden(text)) if len(text.split()) > 1 else said
        return {"question": said, "calls": _with_strings(calls, lambda text: hidden(text) if text in own else text)}

    facts = {"labels": names.labels, "columns": names.columns, "models": names.models, "judges": names.judges, **state}
    sent = {**facts, "earlier": [told(turn) for turn in turns[-_TURNS_SENT:]], "question": _masked(question, hidden)}
    reply = llm.reply(prompt_file("llm")["read"], json.dumps(sent, ensure_ascii=False), _tools())
    if reply.invalid_tool_calls or not 0 < len(reply.tool_calls) <= _MOST_CALLS:
        raise ServerFailure(f"The LLM {llm.name} chose no usable operation.")
    typed = "\n".join([question, *(turn.question for turn in turns), *texts.values(), *names.models])
    try:
        return [
            _reading(call["name"], _with_strings(call["args"], lambda name: texts.get(name, name)), typed)
            for call in reply.tool_calls
        ]
    except (ExplainerError, ValidationError) as error:
        raise ServerFailure(
            f"The LLM {llm.name} made a call that is not valid: {str(error).splitlines()[0]}"
        ) from error


def _reading(name: str, args: dict[str, Any], typed: str) -> Reading:
    if name == _NO_OPERATION:
        kind = args.get("kind")
        if kind in prompt_file("replies")["cannot"]:
            return Reading(operation="cannot", args={"what": kind})
        if kind not in ACTS:
            raise ExplainerError(f"“{kind}” is no kind of turn.")
        return Reading(operation=kind, args={"what": "general"} if kind == "cannot" else {})
    pointing = _Pointing(about=args.pop("about", None), place=args.pop("place", None))
    # Only the user says yes.
    call = to_call(name, {key: value for key, value in args.items() if key != CONFIRM})
    for value in (args[key] for key in _TYPED if args.get(key)):
        if any(str(one) not in typed for one in (value if isinstance(value, list) else [value])):
            raise ExplainerError("it made up a text that you did not type.")
    return Reading(
        operation=name,
        args=call.arguments.given,
        about=str(pointing.place or pointing.about or ""),
        where=call.filter,
        text=call.text,
        models=[call.model] if call.model else [],
    )


def _added(texts: dict[str, str], text: str) -> str:
    texts[name := f"TEXT_{len(texts) + 1}"] = text
    return name


def _masked(question: str, hidden: Callable[[str], str]) -> str:
    for start, end in reversed(quotations(question)):
        question = f'{question[:start]}"{hidden(question[start + 1 : end - 1])}"{question[end:]}'
    return question if len(question) <= _LONGEST_QUESTION else f'"{hidden(question)}"'


def _shortened(value: Any) -> Any:
    """An answer may have picked out thousands of ids."""
    if isinstance(value, dict):
        return {key: _shortened(item) for key, item in value.items()}
    return [*map(_shortened, value[:12]), *["…"] * (len(value) > 12)] if isinstance(value, list) else value


def _with_strings(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _with_strings(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_strings(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
