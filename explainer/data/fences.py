"""Rows inside Markdown fences, as a chat assistant hands a table over."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from explainer.core.errors import ExplainerError
from explainer.core.text import counted, shortened

_FENCE = re.compile(r"```\w*")
_FEW_LINES = 6


def _placed(file: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is inside a fence. Without one near the top, all are."""
    lines = iter(file)
    top = list(islice(lines, _FEW_LINES))
    start = next((at for at, line in enumerate(top) if _FENCE.fullmatch(line.strip())), None)
    if start is None or any('"' in line or "\t" in line for line in top[:start]):
        yield from ((line, True) for line in chain(top, lines))
        return
    opened, is_inside, is_in_a_cell = "", False, False
    for line in chain(top, lines):
        if _FENCE.fullmatch(line.strip()) and not is_in_a_cell:
            opened, line = "" if opened else line.strip(), "\n"
            # A fence for another language holds no rows.
            is_inside = opened in ("```", top[start].strip())
        is_in_a_cell ^= is_inside and line.replace('\\"', "").count('"') % 2 == 1
        yield line, is_inside


def unfenced(file: Iterable[str]) -> Iterator[str]:
    """The lines outside are blank, so that the others keep their numbers."""
    return (line if is_inside else "\n" for line, is_inside in _placed(file))


def fence_warnings(file: Iterable[str]) -> list[str]:
    """A few lines outside are a greeting. More may be rows."""
    outside = list(
        islice((line.strip() for line, is_in in _placed(file) if not is_in and line.strip()), 2 * _FEW_LINES)
    )
    if len(outside) == 2 * _FEW_LINES:
        raise ExplainerError(
            "It has a Markdown fence (```) near the top, and many lines outside that. Remove the fence, or those lines."
        )
    named = "; ".join(f"“{shortened(line, 40)}”" for line in outside)
    return [f"Not read, being outside the Markdown fence: {counted(len(outside), 'line')}, {named}."] if outside else []
