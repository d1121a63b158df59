"""Reading the arguments that an operation's routing file, or else its types, give rules for."""

from functools import cache, partial
from typing import Any, get_origin

import regex

from explainer.core.resources import prompt_file, routing
from explainer.engine.operation import Operation, choices
from explainer.engine.workspace import Workspace
from explainer.language.intents import vocabulary
from explainer.language.request import Pointer
from explainer.language.scan import COLUMN, LABEL, QUOTE, Found, Scan, expanded
from explainer.language.spellings import value_named
from explainer.language.tokenizer import plain_words


def apply_rules(
    scan: Scan, operation: Operation, workspace: Workspace, values: dict[str, list[Any]]
) -> tuple[dict[Any, int], Pointer | None]:
    """Add to `values`. A named group is an argument; a rule's other keys set one outright.

    Returns where each value set outright stands in the question, and the pointer if a rule set one.
    """
    positions: dict[Any, int] = {}
    pointer = None
    own = routing(operation.name)
    shared = [rule for name in own.get("include", []) for rule in prompt_file("arguments")[name]]
    for rule in shared + own.get("arguments", []) if own else _declared_rules(operation):
        if any(values.get(name) for name in rule.get("unless", "").split()):
            continue
        pattern = expanded(rule["when"], term_names=_term_names(), judge_names=_judge_names(workspace))
        for found in scan.take(pattern, accept=partial(_meets, rule, workspace)):
            for name in found.groups:
                values[name] += captured(operation, found, name)
            for name, value in rule.items():
                if name == "pointer":
                    pointer = value
                elif name not in ("when", "unless", "unknown", "holding"):
                    values[name].append(value)
                    positions[value] = found.tokens[0].start
    return positions, pointer


def is_list(operation: Operation, name: str) -> bool:
    fields = operation.arguments.model_fields
    return name in fields and get_origin(fields[name].annotation) is list


def captured(operation: Operation, found: Found, name: str) -> list[Any]:
    tokens = found.groups[name]
    if is_list(operation, name):
        return list(found.literals(name))
    if (name in ("target", "against") and tokens[0].word == LABEL) or (name == "by" and tokens[0].word == COLUMN):
        return [tokens[0].value]
    if name in ("precision", "coverage", "at"):
        number = float(tokens[0].word)
        return [round(number / 100, 12) if number > 1 or len(tokens) > 1 else number]
    is_number = operation.arguments.model_fields[name].annotation in (int, int | None)
    is_mended = name == "term" and tokens[0].word != QUOTE
    return [int(tokens[0].word) if is_number else found.words(name) if is_mended else found.literal(name)]


def _judge_names(workspace: Workspace) -> str:
    words = {word for name in workspace.judges for word in plain_words(name) if word.isalnum()}
    return "|".join(sorted(word for word in words if len(word) > 2 or word == "t5"))


def _declared_rules(operation: Operation) -> list[dict[str, Any]]:
    """From its arguments' types alone: a choice by its own name, a switch by the argument's, a number after it."""
    rules: list[dict[str, Any]] = []
    for name, field in operation.arguments.model_fields.items():
        spoken = name.replace("_", " ")
        rules += [{"when": regex.escape(value.replace("_", " ")), name: value} for value in choices(field.annotation)]
        if field.annotation is bool:
            rules.append({"when": spoken, name: True})
        elif field.annotation in (int, int | None):
            rules.append({"when": rf"{spoken}(?: [=:]| of)? (?P<{name}>\d+)"})
    return rules


def _meets(rule: dict[str, Any], workspace: Workspace, found: Found) -> bool:
    grouped = [token for tokens in found.groups.values() for token in tokens]
    if rule.get("unknown") and any(token.word in vocabulary() for token in grouped):
        return False
    # "By phone" is a filter, where "by channel" makes groups.
    if "by" in found.groups and value_named([token.word for token in grouped], workspace.data.dataset):
        return False
    return all(rule["holding"] in (token.value or "").lower() for token in grouped) if "holding" in rule else True


@cache
def _term_names() -> str:
    names = [
        name
        for term, entry in prompt_file("glossary").items()
        for name in (term.replace("_", " "), *entry.get("also", []))
    ]
    return "(?:" + "|".join(f"{name.replace(' ', ' (?:- )?')}s?" for name in sorted(names, key=len, reverse=True)) + ")"
