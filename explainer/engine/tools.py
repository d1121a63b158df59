"""Calls from plain values, and each operation as a LangChain tool."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, ValidationError, create_model

from explainer.core.errors import ExplainerError
from explainer.core.text import Input
from explainer.core.turns import PlainCall
from explainer.data.filters import Filter
from explainer.engine.call import Call
from explainer.engine.operation import CONFIRM, OPERATIONS, Operation


class _Rows(BaseModel):
    rows: list[int | str] | None = Field(None, description="Row ids.")


class _Filter(BaseModel):
    where: Filter | None = Field(None, description="A filter on the rows.")


class _Text(BaseModel):
    text: str | None = Field(None, description="A text of the user's own, in place of a row.")
    text_pair: str | None = Field(None, description="The second text, for a model that reads pairs.")


class _Model(BaseModel):
    model: str | None = Field(None, description="The name of a loaded model. By default the current one.")


class _Page(BaseModel):
    skip: int = Field(0, ge=0)
    confirm: bool = False


_ABOUT: dict[str, list[type[BaseModel]]] = {
    "none": [_Model],
    "text": [_Rows, _Filter, _Text, _Model],
    "rows": [_Rows, _Filter, _Model],
    "either": [_Rows, _Filter, _Text, _Model],
}


def schema_of(operation: Operation) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (field.annotation, field)
        for model in _ABOUT[operation.scope]
        for name, field in model.model_fields.items()
    }
    return create_model(operation.name, __base__=operation.arguments, __doc__=operation.description, **fields)


def to_call(name: str, values: Mapping[str, Any]) -> Call:
    """The one way in for the Python API, the tools, buttons and what a reader made of a turn."""
    operation = OPERATIONS[name]
    about = {field for model in _ABOUT[operation.scope] for field in model.model_fields} | {"skip"}
    about |= {CONFIRM} - operation.arguments.model_fields.keys()
    given = {key: value for key, value in values.items() if value is not None}
    arguments = operation.parse({key: value for key, value in given.items() if key not in about})
    try:
        ids, where, own = (
            _Rows.model_validate(given).rows,
            _Filter.model_validate(given).where,
            _Text.model_validate(given),
        )
        model, page = _Model.model_validate(given).model, _Page.model_validate(given)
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
    return Call(
        name,
        arguments,
        text,
        selection,
        model,
        is_named=bool(text or selection),
        skip=page.skip,
        is_agreed=page.confirm,
    )


def restored(plain: PlainCall) -> Call:
    call = to_call(plain.operation, plain.arguments)
    return replace(call, is_named=call.is_named and plain.is_named)


def langchain_tools(run: Callable[[Call], str]) -> list[Any]:
    from langchain_core.tools import StructuredTool

    def tool(operation: Operation) -> Any:
        def call(**values: Any) -> str:
            return run(to_call(operation.name, values))

        # As JSON schema, so that LangChain passes on only the arguments that were given.
        schema = schema_of(operation).model_json_schema()
        return StructuredTool(name=operation.name, description=operation.description, args_schema=schema, func=call)

    return [tool(operation) for operation in OPERATIONS.all.values()]
