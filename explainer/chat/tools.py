"""Each operation as a LangChain tool, and an LLM's tool calls as validated requests."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel, Field, ValidationError, create_model

from explainer.chat.request import Reading, Request
from explainer.data.filters import Filter
from explainer.errors import ExplainerError
from explainer.models.llm import LLM, LLMFailure
from explainer.operations.operation import CONFIRM, OPERATIONS, Operation
from explainer.resources import prompt_file
from explainer.text import Input

_MOST_CALLS = 5


class _Rows(BaseModel):
    rows: list[int | str] | None = Field(None, description="Row ids.")


class _Filter(BaseModel):
    where: Filter | None = Field(None, description="A filter on the rows.")


class _Text(BaseModel):
    text: str | None = Field(None, description="A text of the user's own, in place of a row.")
    text_pair: str | None = Field(None, description="The second text, for a model that reads pairs.")


_ABOUT: dict[str, list[type[BaseModel]]] = {
    "none": [],
    "text": [_Rows, _Text],
    "rows": [_Rows, _Filter],
    "either": [_Rows, _Filter, _Text],
}


def _schema(operation: Operation) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (field.annotation, field)
        for model in _ABOUT[operation.scope]
        for name, field in model.model_fields.items()
    }
    return create_model(operation.name, __base__=operation.arguments, __doc__=operation.description, **fields)


def to_request(name: str, values: Mapping[str, Any]) -> Request:
    """The one way in for the Python API, the tools and an LLM's calls."""
    operation = OPERATIONS[name]
    about = {field for model in _ABOUT[operation.scope] for field in model.model_fields}
    given = {key: value for key, value in values.items() if value is not None}
    args = operation.parse({key: value for key, value in given.items() if key not in about}).model_dump(
        exclude_unset=True
    )
    try:
        ids, where, own = (
            _Rows.model_validate(given).rows,
            _Filter.model_validate(given).where,
            _Text.model_validate(given),
        )
    except ValidationError as error:
        problem = error.errors()[0]
        raise ExplainerError(f"{name} cannot take that as {problem['loc'][0]}. {problem['msg']}.") from error
    if ids == [] or (own.text is None and own.text_pair is not None):
        raise ExplainerError("Give at least one id in rows, and a text with each text_pair.")
    if own.text is not None and (ids or where):
        raise ExplainerError("Give rows or a text, not both.")
    selection = Filter.of_ids(ids) if ids else None
    selection = where.narrowed(selection) if where else selection
    text = None if own.text is None else Input(own.text, own.text_pair)
    return Request(operation=name, args=args, filter=selection, text=text)


def langchain_tools(run: Callable[[Request], str]) -> list[Any]:
    from langchain_core.tools import StructuredTool

    def tool(operation: Operation) -> Any:
        def call(**values: Any) -> str:
            return run(to_request(operation.name, values))

        # As JSON schema, so that LangChain passes on only the arguments that were given.
        schema = _schema(operation).model_json_schema()
        return StructuredTool(name=operation.name, description=operation.description, args_schema=schema, func=call)

    return [tool(operation) for operation in OPERATIONS.all.values()]


def ask_llm(llm: LLM, question: str, texts: Mapping[str, str], labels: tuple[str, ...]) -> Reading:
    """The LLM sees the question with its quotations masked, and no row, so no text can trigger an operation."""
    system = prompt_file("llm")["route"].format(labels=json.dumps(labels, ensure_ascii=False))
    reply = llm.reply(system, question, langchain_tools(str))
    if reply.invalid_tool_calls or not 0 < len(reply.tool_calls) <= _MOST_CALLS:
        raise LLMFailure(f"The LLM {llm.name} chose no usable operation.")

    def unmasked(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: unmasked(item) for key, item in value.items()}
        if isinstance(value, list):
            return [unmasked(item) for item in value]
        return texts.get(value, value) if isinstance(value, str) else value

    for call in reply.tool_calls:
        # Only the user says yes.
        call["args"].pop(CONFIRM, None)
    try:
        requests = [to_request(call["name"], unmasked(call["args"])) for call in reply.tool_calls]
    except ExplainerError as error:
        raise LLMFailure(f"The LLM {llm.name} made a call that is not valid: {error}") from error
    own = [request.text[field] for request in requests if request.text for field in request.text.fields]
    if any(text not in question and text not in texts.values() for text in own):
        raise LLMFailure(f"The LLM {llm.name} made up a text that is not in the question.")
    return Reading(requests=requests, notes=[f"Understood with the help of {llm.name}."])
