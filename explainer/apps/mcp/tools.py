"""Each operation's declaration as a tool. An agent reads all of them with every request, so they are kept short."""

from typing import Any

from mcp.types import Tool, ToolAnnotations
from pydantic import BaseModel, Field

from explainer.core.resources import prompt_file
from explainer.data.filters import Condition
from explainer.engine.operation import CONFIRM, OPERATIONS, Operation, choices
from explainer.engine.tools import schema_of

PAGE = "page"


class PageArguments(BaseModel):
    answer: int = Field(description="Which result.")
    field: str = Field(description="Which of its lists.")
    skip: int = Field(0, ge=0, description="How many items to pass over.")


def instructions() -> str:
    said: str = prompt_file("agent")["instructions"]
    for name in ("subject", "test"):
        said = said.replace(f"@{name}s", ", ".join(choices(Condition.model_fields[name].annotation)))
    return said


def tools(may_ask: bool) -> list[Tool]:
    """`may_ask` is for a served model, where any operation may want a yes before it sends many texts."""
    paging = Tool(
        name=PAGE,
        description=prompt_file("agent")[PAGE],
        input_schema=_terse(PageArguments.model_json_schema()),
        annotations=ToolAnnotations(read_only_hint=True),
    )
    return [*(_tool(operation, may_ask) for operation in OPERATIONS.all.values()), paging]


def _tool(operation: Operation, may_ask: bool) -> Tool:
    schema = _terse(schema_of(operation).model_json_schema())
    del schema["description"]
    if "where" in (properties := schema["properties"]):
        properties["where"] = {"type": "object", "description": prompt_file("agent")["where"]}
        del schema["$defs"]
    for own in properties.values():
        if own.pop("$ref", None):
            own |= {"type": "object", "description": f"A filter, as in `where`. {own['description']}"}
    if operation.scope != "none":
        properties["skip"] = {"type": "integer", "description": "For the next page of a list."}
        if may_ask:
            properties.setdefault(CONFIRM, {"type": "boolean", "description": "The user agreed to what this asked."})
    # Nothing is ever overwritten, and a relabelling can be taken back.
    hints = ToolAnnotations(read_only_hint=operation.cost in ("quick", "slow"), destructive_hint=False)
    description = operation.description + " It can take a minute or more." * (operation.cost == "slow")
    return Tool(name=operation.name, description=description, input_schema=schema, annotations=hints)


def _terse(schema: dict[str, Any]) -> dict[str, Any]:
    """Without titles, and without saying of each optional argument that it may be null."""
    schema.pop("title")
    for own in schema["properties"].values():
        own.pop("title", None)
        if own.get("default", "") is None:
            del own["default"]
            kinds = [kind for kind in own.pop("anyOf") if kind != {"type": "null"}]
            own |= kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
    return schema
