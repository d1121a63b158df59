"""A chat model's own markers: writing turns with them, and keeping a user's text from being read as one."""

from typing import Any

from jinja2 import TemplateError


def unmarked(content: str, tokenizer: Any) -> str:
    """A text that spells out an end-of-turn marker must not end the turn."""
    for marker in tokenizer.all_special_tokens:
        content = content.replace(marker, f"{marker[0]} {marker[1:]}")
    return content


def chat_text(tokenizer: Any, messages: list[dict[str, Any]], **options: bool) -> str:
    """Where a template refuses a system turn, the instruction opens the first question."""
    options |= {"enable_thinking": False}
    try:
        return tokenizer.apply_chat_template(messages, tokenize=False, **options)
    except TemplateError:
        if messages[0]["role"] != "system":
            raise
    instruction, first, *rest = messages
    joined = first | {"content": f"{instruction['content']}\n\n{first['content']}"}
    return tokenizer.apply_chat_template([joined, *rest], tokenize=False, **options)
