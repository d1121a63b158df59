"""Writes docs/operations.md from the operations' own declarations. `python tasks.py docs` runs it."""

from pathlib import Path

from explainer.engine.operation import SPLIT, choices
from explainer.operations.data.help import in_reading_order

PAGE = Path(__file__).parent / "operations.md"
_OPENING = """# Operations

Each operation is a question in the chat, a call of `Explainer.run` and a tool for LangChain and MCP. Those about texts
or rows also work with `explainer run`, where an argument is a flag. Every one takes `model`, the name of a loaded
model, and those on rows take `split`, which is `data` or `train`. Defaults are in brackets, and
[Results](results.md) lists the fields that are returned. This page is written by `python tasks.py docs`.
"""
_ABOUT = {
    "none": "",
    "text": " About one text.",
    "rows": " About many rows.",
    "either": " About one text or many rows.",
}


def reference() -> str:
    lines, group = [_OPENING], None
    for operation in in_reading_order():
        if operation.group != group:
            group = operation.group
            lines.append(f"## {group}\n")
        lines += [f"### `{operation.name}`\n", f"{operation.description}{_ABOUT[operation.scope]}\n"]
        lines.append(f"> {operation.examples[0]}\n")
        fields = {name: own for name, own in operation.arguments.model_fields.items() if own.description != SPLIT}
        if fields:
            for name, field in fields.items():
                default = "" if field.default in (None, [], False) else f" ({field.default})"
                options = ", ".join(f"`{choice}`" for choice in choices(field.annotation))
                lines.append(f"- `{name}`{default}: {field.description}{f' One of {options}.' if options else ''}")
            lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
