"""Keeping a user's text from being read as a chat model's own markers."""

from typing import Any


def unmarked(content: str, tokenizer: Any) -> str:
    """A text that spells out an end-of-turn marker must not end the turn."""
    for marker in tokenizer.all_special_tokens:
        content = content.replace(marker, f"{marker[0]} {marker[1:]}")
    return content
