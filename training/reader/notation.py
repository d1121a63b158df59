"""The files in turns/, whose form writing.md describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from explainer.core.resources import prompt_file
from explainer.engine.operation import OPERATIONS, choices
from explainer.engine.workspace import FIRST
from explainer.language.names import Names, code_key
from explainer.language.parse import ACTS, CONDITIONS, KEPT, Parse, Pointed
from explainer.methods.attribution.method import ATTRIBUTORS
from explainer.methods.counterfactuals.method import GENERATORS

ALL_KEPT, PARTIAL = "all kept", "partial"
"""Choices that only the notation has: `^` alone, and `?`."""
_OUTCOMES = ("wrong", "right", "false_positives", "false_negatives", "true_positives", "true_negatives")
_FLAGS = {name: ("outcome", name) for name in _OUTCOMES} | {
    "corrected": ("corrected", "true"),
    "unsure": ("sureness", "unsure"),
    "sure": ("sureness", "sure"),
    "short": ("size", "short"),
    "long": ("size", "long"),
    "training": ("split", "train"),
    KEPT: (ALL_KEPT, "true"),
    "?": (PARTIAL, "true"),
}
_ABOUT = ("this", "those", "same", "rest", "reverse", "all", "last", "next", "random", "edit", "turn")
_UNTYPED = {
    "by": ["gold", "predicted", "length", "confidence"],
    "concept": ["gender", "names", "age"],
    "before": ["START"],
    "model": ["NEW", "OLD", "OTHER", "BOTH"],
    "split": ["train", "data"],
    **{name: ["1", "2", "3"] for name in ("count", "top")},
    **{name: ["ALL"] for name in ("on", "off", "only")},
}
_PART = re.compile(r'(?:[^\s"]|"[^"]*")+')
_ASSIGNMENT = re.compile(r"(\w+)(!=|>=|<=|=|>|<)(.+)")
_VALUE = re.compile(r'(\|?|\.\.)((?:"[^"]*"|(?!\.\.)[^|"])+)')
_ROWS = 1_000


@dataclass(frozen=True)
class Turn:
    said: str
    parses: list[Parse]


@dataclass(frozen=True)
class Block:
    names: Names
    turns: list[Turn]
    follows: list[Parse] | None
    """None in a conversation. Otherwise each turn follows one of these, or with none stands alone."""


def blocks(path: Path) -> Iterator[Block]:
    names, block = Names([]), None
    for number, line in enumerate([*path.read_text(encoding="utf-8").splitlines(), ""], 1):
        is_opening = line.startswith("> ") and " => " not in line
        if block and (is_opening or not line.strip() or line.startswith("# labels:")):
            yield block
            block = None
        try:
            if line.startswith("# labels:"):
                names = _task(line)
            elif is_opening:
                readings = [] if line.strip() == "> anything" else line[2:].split(" | ")
                block = Block(names, [], [parse_of(reading, None) for reading in readings])
            elif line.strip():
                said, reading = line.rsplit(" => ", 1)
                block = block or Block(names, [], None)
                block.turns.append(Turn(said, [parse_of(step, said) for step in reading.split(" ; ")]))
        except ValueError as error:
            raise ValueError(f"{path.name}, line {number}: {error}") from error


def _task(line: str) -> Names:
    parts = {name: own.strip().split(", ") for name, _, own in (part.partition(":") for part in line[2:].split(" | "))}
    labels, models, first = parts.pop("labels"), parts.pop("models", []), parts.pop("ids", ["0"])[0]
    ids = []
    if code := re.fullmatch(r"(.*\D)(\d+)", first):
        ids = [f"{code[1]}{int(code[2]) + at:0{len(code[2])}}" for at in range(_ROWS)]
    return Names(
        labels,
        {name: [] if values in (["numbers"], ["dates"]) else values for name, values in parts.items()},
        ids=set(ids),
        codes={code_key(one): one for one in ids},
        models=[FIRST, *filter(None, models)],
        judges=["facebook/bart-large-mnli", "google/flan-t5-base"],
    )


@cache
def arguments_of(operation: str) -> dict[str, tuple[list[str], bool]]:
    """For each, the values that need not be typed, and whether it may be copied from the turn."""
    if operation in ACTS:
        return {"what": (list(prompt_file("replies")["cannot"]), False)} if operation == "cannot" else {}
    if operation not in OPERATIONS.all:
        raise ValueError(f"there is no operation {operation}")
    found = {"model": (_UNTYPED["model"], True), "split": (_UNTYPED["split"], False)}
    for name, field in OPERATIONS[operation].arguments.model_fields.items():
        listed = ["true"] if field.annotation is bool else choices(field.annotation)
        methods = [*ATTRIBUTORS.all, *GENERATORS.all] if name in ("method", "versus") else []
        found[name] = (listed, False) if listed else (_UNTYPED.get(name, methods), True)
    return found


def parse_of(reading: str, said: str | None) -> Parse:
    """Without `said`, nothing is looked for."""
    operation, *parts = _PART.findall(reading)
    arguments, about, chosen, pointed = arguments_of(operation), "", dict[str, str](), list[Pointed]()
    link, sense = "and", "plain"
    for part in parts:
        if part == "or":
            link = "or"
        elif part == "of":
            sense = "whole"
        elif part in _FLAGS:
            chosen.update([_FLAGS[part]])
        elif part[0] == "@" and (part[1:] in _ABOUT or part[1:].isdecimal()) and not about:
            about = part[1:]
        elif part[0] == KEPT and part[1:] in arguments:
            chosen[part[1:]] = KEPT
        elif part in arguments and arguments[part][0] == ["true"]:
            chosen[part] = "true"
        elif (found := _ASSIGNMENT.fullmatch(part)) and found[1] in (*arguments, *CONDITIONS, "text"):
            name, sign, values = found.groups()
            untyped, may_be_copied = arguments.get(name, ([], True))
            if values.strip('"') in untyped and not (values.isdecimal() and said and _places(values, said)):
                chosen[name] = values.strip('"')
                continue
            if not may_be_copied:
                raise ValueError(f"{name} must be one of {', '.join(untyped)}")
            joints, typed = zip(*_VALUE.findall(values), strict=True)
            test = "between" if ".." in joints else "is" if sign in ("=", "!=") else sign
            first = Pointed(name, 0, 0, test, link, "negated" if sign == "!=" else sense)
            for at, value in enumerate(typed):
                pointed.append(_found(replace(first, link="also") if at else first, value.strip('"'), said, pointed))
            link = "and"
        else:
            raise ValueError(f"{part} is not understood")
    return Parse(operation, about, chosen, tuple(pointed))


def _found(one: Pointed, value: str, said: str | None, taken: list[Pointed]) -> Pointed:
    if said is None:
        return one
    for start, end in _places(value, said):
        if not any(start < other.end and other.start < end for other in taken):
            return replace(one, start=start, end=end)
    raise ValueError(f"{one.role}={value} is not copied from the turn")


def _places(value: str, said: str) -> list[tuple[int, int]]:
    before = r"(?<![\d.])" if value[0].isdigit() else r"(?<![^\W_])" if value[0].isalnum() else ""
    after = r"(?!\.?\d)" if value[-1].isdigit() else r"(?![^\W_])" if value[-1].isalnum() else ""
    return [found.span() for found in re.finditer(before + re.escape(value) + after, said, re.IGNORECASE)]
