"""An LLM's tool calls as validated requests."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from explainer.core.errors import ExplainerError
from explainer.core.resources import prompt_file
from explainer.engine.operation import CONFIRM
from explainer.engine.tools import langchain_tools, to_call
from explainer.language.request import Reading, Request
from explainer.models.llm.client import LLM
from explainer.models.llm.failures import LLMFailure

_MOST_CALLS = 5


def ask_llm(
    llm: LLM, question: str, quotations: Mapping[str, str], labels: Sequence[str], last: Request | None, near: list[str]
) -> Reading:
    """The LLM sees the question with its quotations masked, and no row, so no text can trigger an operation."""
    texts = dict(quotations)
    facts = {"labels": labels, "last": last and _as_tool_call(last, labels, texts), "near": near}
    system = prompt_file("llm")["route"].format_map({k: json.dumps(v, ensure_ascii=False) for k, v in facts.items()})
    reply = llm.reply(system, question, langchain_tools(str))
    if reply.invalid_tool_calls or not 0 < len(reply.tool_calls) <= _MOST_CALLS:
        raise LLMFailure(f"The LLM {llm.name} chose no usable operation.")

    for call in reply.tool_calls:
        # Only the user says yes.
        call["args"].pop(CONFIRM, None)
        call["args"] = _with_strings(call["args"], lambda name: texts.get(name, name))
    try:
        requests = [Request.of(to_call(call["name"], call["args"])) for call in reply.tool_calls]
    except ExplainerError as error:
        raise LLMFailure(f"The LLM {llm.name} made a call that is not valid: {error}") from error
    own = [request.text[field] for request in requests if request.text for field in request.text.fields]
    if any(text not in question and text not in texts.values() for text in own):
        raise LLMFailure(f"The LLM {llm.name} made up a text that is not in the question.")
    return Reading(requests=requests, notes=[f"Understood with the help of {llm.name}."])


def _as_tool_call(request: Request, labels: Sequence[str], texts: dict[str, str]) -> dict[str, Any]:
    """Anything longer than a name is masked, and added to `texts`."""

    def hidden(text: str) -> str:
        texts[name := f"TEXT_{len(texts) + 1}"] = text
        return name

    def masked(value: str) -> str:
        return value if value in labels or re.fullmatch(r"[\w<>=-]{1,40}", value) else hidden(value)

    where = {"where": request.filter.model_dump(exclude_defaults=True)} if request.filter else {}
    args = _with_strings(request.args | where, masked)
    if request.text:
        args |= {field: hidden(request.text[field]) for field in request.text.fields}
    return {"name": request.operation, "args": args}


def _with_strings(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _with_strings(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_strings(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
