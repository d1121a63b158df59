"""A call put into words, part by part, so that the page can offer to change each."""

from dataclasses import dataclass
from string import Formatter
from typing import Any

from explainer.core.resources import prompt_file
from explainer.core.text import listed, quoted, shortened
from explainer.data.filters import Filter
from explainer.engine.call import Call
from explainer.engine.operation import OPERATIONS

ABOUT = "about"
_LONGEST_VALUE = 60


@dataclass(frozen=True)
class Part:
    words: str
    name: str = ""
    """What it says: an argument, "model", or ABOUT for the text or rows."""


def sentence(call: Call, size: int | None = None) -> str:
    return "".join(part.words for part in parts(call, size))


def parts(call: Call, size: int | None = None) -> list[Part]:
    operation, args, saying = OPERATIONS[call.operation], call.args, prompt_file("saying")
    own = saying["operations"].get(call.operation, {})
    about = None if operation.is_about_nothing(args) else call.about(size)
    templates = [words for case, words in own.get("if", {}).items() if _holds(case, call)]
    template = next(iter(templates), own.get("says") or operation.description[:-1] + ", for {about}" * bool(about))
    found, said = (
        list[Part](),
        {name for case in own.get("if", {}) if "=" in case and _holds(case, call) for name in case.split("=")[:1]},
    )
    for words, name, unsaid, _ in Formatter().parse(template):
        found.append(Part(words))
        if name:
            value = about if name == ABOUT else value_of(name, args[name]) if name in args else unsaid
            found.append(Part(value or "", name))
            said.add(name)
    for name, value in args.items():
        usual = own.get(
            name, saying["arguments"].get(name, f"with {name.replace('_', ' ')}" + " {}" * (value is not True))
        )
        phrase = usual.get(value, "") if isinstance(usual, dict) else usual.format(value_of(name, value))
        if name not in said and phrase and value is not False:
            found += [Part(", "), Part(phrase, name)]
    return [part for part in found if part.words]


def value_of(name: str, value: Any) -> str:
    saying = prompt_file("saying")
    if isinstance(value, dict):
        return str(Filter.model_validate(value))
    if isinstance(value, list) and value and isinstance(value[0], list):
        return "; ".join(map(listed, value))
    if name in saying["shares"]:
        return f"{100 * value:g}%"
    values = [shortened(str(one), _LONGEST_VALUE) for one in (value if isinstance(value, list) else [value])]
    if name in saying["quoted"]:
        return quoted(values)
    return listed([saying["values"].get(name, {}).get(one, one) for one in values])


def _holds(case: str, call: Call) -> bool:
    """A case is "one" text, "some" chosen rows, an argument's name, or NAME=VALUE."""
    name, is_valued, value = case.partition("=")
    if name in ("one", "some"):
        return call.is_about_one if name == "one" else call.filter is not None
    return name in call.args and (not is_valued or str(call.args[name]).lower() == value)
