"""The editing prompts, with the user's own laid over them, and the tags that keep a text apart from them."""

import re
from os import PathLike
from pathlib import Path
from string import Formatter
from typing import Any

import yaml

from explainer.core.errors import ExplainerError, first_line
from explainer.core.resources import prompt_file
from explainer.core.text import listed
from explainer.models.llm.client import Reply

OPENING, CLOSING = "<new>", "</new>"
_TAGS = r"(?=\s*/?\s*(?:new|text|context|think|thinking|reasoning)\b)"
_REFUSAL = re.compile(r"\W*(?:i'?m sorry|sorry|i (?:can['’]?t|cannot|won['’]t|am unable|am not able)|as an ai)\b", re.I)


def editing_prompts(own_file: str | PathLike[str] | None) -> dict[str, Any]:
    shipped = prompt_file("editing")
    if own_file is None:
        return dict(shipped)
    try:
        own = yaml.safe_load(Path(own_file).expanduser().read_text(encoding="utf-8-sig"))
        if not isinstance(own, dict):
            raise ValueError("it must hold lines of the form name: prompt")
        for name, value in own.items():
            _check(name, value, shipped)
    except (OSError, ValueError, yaml.YAMLError) as error:
        cause = error.strerror if isinstance(error, OSError) else first_line(error)
        raise ExplainerError(f"The prompts in {Path(own_file).name} cannot be used: {cause}.") from error
    return shipped | {name: shipped[name] | value if isinstance(value, dict) else value for name, value in own.items()}


def _check(name: str, value: Any, shipped: dict[str, Any]) -> None:
    if name not in shipped:
        raise ValueError(f"there is no prompt “{name}”, only {listed(list(shipped))}")
    if not _has_shape(value, shipped[name]):
        raise ValueError(f"“{name}” must have the form that it has in prompts/editing.yaml")
    if isinstance(value, str):
        allowed = _placeholders(shipped[name])
        if unknown := sorted(_placeholders(value) - allowed):
            known = listed([f"{{{placeholder}}}" for placeholder in sorted(allowed)]) or "none"
            raise ValueError(f"“{name}” has no placeholder {{{unknown[0]}}}; it has {known}")
        if missing := sorted(allowed & {"input", "text"} - _placeholders(value)):
            raise ValueError(f"“{name}” must hold {{{missing[0]}}}, or the LLM would not see the text")


def _has_shape(value: Any, model: Any) -> bool:
    if type(value) is not type(model):
        return False
    if isinstance(model, dict):
        return all(key in model and _has_shape(item, model[key]) for key, item in value.items())
    if isinstance(model, list) and isinstance(model[0], dict):
        return all(_has_shape(item, model[0]) and len(item) == len(model[0]) for item in value)
    return not isinstance(model, list) or (len(value) == len(model) and all(isinstance(item, str) for item in value))


def _placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def escaped(text: str) -> str:
    return re.sub(f"<{_TAGS}", "&lt;", text, flags=re.I)


def tagged(text: str) -> str:
    return f"{OPENING}{escaped(text)}{CLOSING}"


def new_text(reply: Reply) -> tuple[str | None, str]:
    """The text in <new> tags, or None and what was wrong. The fallbacks are those of FIZLE's scripts."""
    if reply.is_refusal:
        return None, "a refusal"
    closed = [text for text in re.findall(r"<new>((?:(?!<new>).)*?)</new>", reply.text, re.I | re.S) if text.strip()]
    # "between <new> and </new>" is the instruction repeated, not an answer.
    closed = [text for text in closed if text.strip() != "and"]
    if not closed and reply.is_cut_off:
        return None, "cut off"
    unclosed = re.search(r"<new>(?!.*</new>)(.+)", reply.text, re.I | re.S)
    bracketed = re.search(r"<([^<>]+\s[^<>]*[^<>/])>", reply.text)
    found = closed[-1] if closed else next((match[1] for match in (unclosed, bracketed) if match), "")
    text = re.sub(r"</?(?:text|new)>", "", found, flags=re.I).strip()
    if not text:
        return None, "a refusal" if _REFUSAL.match(reply.text) else "not in <new> tags"
    return re.sub(f"&lt;{_TAGS}", "<", text, flags=re.I), ""


def is_refusal(text: str, source: str) -> bool:
    """A refusal can stand inside the tags, above all when the reply was begun for the model."""
    copied = set(text.split()) & set(source.split())
    return bool(_REFUSAL.match(text)) and 2 * len(copied) < len(text.split())
