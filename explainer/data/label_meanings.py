"""Which of the model's labels each value in the data stands for."""

import re
from collections.abc import Mapping, Sequence

from explainer.core.errors import ExplainerError
from explainer.core.text import listed, name_key, quoted, some_of
from explainer.data.table import whole_number

UNLABELLED = {"", "-1", "-", "nan", "n/a", "na", "null", "none"}
TRUTH = {"false": "0", "true": "1", "no": "0", "yes": "1"}
_SIGNS = {"-1": "neg", "0": "neu", "1": "pos"}


def key(value: str) -> str:
    return name_key(whole_number(value.strip().removeprefix("+"))).removesuffix(".")


def meanings(
    values: set[str],
    labels: Sequence[str],
    codes: Sequence[str],
    class_names: Sequence[str],
    mapping: Mapping[str, str],
) -> tuple[dict[str, int], list[str]]:
    """By the user's mapping, then by name, then by number. `codes` are the model's own names, before --labels."""
    keys = {key(label): at for at, label in enumerate(labels)}
    if unknown := [label for label in mapping.values() if key(label) not in keys]:
        raise ExplainerError(f"--label-map names {quoted(unknown)}, but the model's labels are {some_of(labels)}.")
    names = {value: value for value in values} | {str(at): key(name) for at, name in enumerate(class_names)}
    meaning = {value: keys[name] for value, name in names.items() if name in keys}
    meaning |= {key(value): keys[key(label)] for value, label in mapping.items()}
    rest = names.keys() - meaning.keys() - (UNLABELLED - {"-1"})
    guessed = {value: at for value in rest if (at := _by_short_form(names[value], keys)) is not None}
    own = {key(code): at for at, code in enumerate(codes)}
    if rest and not guessed and (rest <= own.keys() or (rest - {"-1"} <= own.keys() and len(rest) > 2)):
        guessed = {value: own[value] for value in rest & own.keys()}
    elif not guessed and (not meaning or mapping):
        signed = {} if class_names or mapping else _by_sign(rest, list(keys))
        guessed = signed or _by_rating(rest, labels) or _by_place(rest, list(keys), bool(mapping))
    shown = listed([f"{value} as {labels[at]}" for value, at in sorted(guessed.items())][:8])
    mapped = listed([f"{value} as {label}" for value, label in mapping.items()])
    notes = [f"The label map reads {mapped}."] * bool(mapping)
    return meaning | guessed, notes + [f"Labels are read so: {shown}. --label-map overrides that."] * bool(guessed)


def _by_short_form(name: str, keys: Mapping[str, int]) -> int | None:
    """As pos stands for positive."""
    alike = [at for own, at in keys.items() if 3 in (len(own), len(name)) and own[:3] == name[:3] and name.isalpha()]
    return alike[0] if len(alike) == 1 else None


def _by_sign(values: set[str], keys: list[str]) -> dict[str, int]:
    """-1 is a class beside 1 alone, or with 0 for a third class. Elsewhere it marks a row without a label."""
    if not {"-1", "1"} <= values <= _SIGNS.keys() or any(own.isdecimal() for own in keys):
        return {}
    starts = [own[:3] for own in keys]
    if all(_SIGNS[value] in starts for value in values):
        return {value: starts.index(_SIGNS[value]) for value in values}
    return {value: at for at, value in enumerate(sorted(values, key=int))} if len(values) == len(keys) else {}


def _by_rating(values: set[str], labels: Sequence[str]) -> dict[str, int]:
    """Labels such as "4 stars" carry their own numbers."""
    numbers = [re.findall(r"[0-9]+", label) for label in labels if not re.match(r"(?i)label|class", label)]
    places = {own[0]: at for at, own in enumerate(numbers) if len(own) == 1}
    fits = len(places) == len(labels) and values - {"-1"} <= places.keys()
    return {value: places[value] for value in values - {"-1"}} if fits else {}


def _by_place(values: set[str], keys: list[str], is_partly_mapped: bool) -> dict[str, int]:
    numbers = {value: TRUTH.get(value, value) if len(keys) == 2 else value for value in values}
    classes = {value: int(number) for value, number in numbers.items() if re.fullmatch(r"[0-9]{1,6}", number)}
    if not classes or any(own.isdecimal() for own in keys):
        return {}
    first = min(1, *classes.values()) if max(classes.values()) == len(keys) and not is_partly_mapped else 0
    # A 1 to 5 rating is not the numbering of two classes, so numbers count only when nearly all of them fit.
    if sum(number - first >= len(keys) for number in classes.values()) > (first == 0 and 0 in classes.values()):
        return {}
    return {value: number - first for value, number in classes.items() if number - first < len(keys)}
