"""Text files with a row on each line, where a label may stand beside the text."""

import re
from collections.abc import Iterator
from pathlib import Path

from explainer.data.delimited import SAMPLE_CHARACTERS, is_table, read_delimited
from explainer.data.encodings import opened
from explainer.data.fences import unfenced
from explainer.data.table import Table, from_records

_FAST_TEXT = re.compile(r"(?<!\S)__label__(\S+?)(?:\s*,(?=\s)|(?!\S))")
_LABEL = r"(?P<label>[\w+-]+(?: [\w-]+)?)"
_EDGES = [
    *(re.compile(rf"(?P<text>.+?)\s*{mark}\s*{_LABEL}") for mark in (",", ";", r"\|", "@")),
    *(re.compile(rf"{_LABEL}\s*{mark}\s*(?P<text>.+)") for mark in (",", ";", r"\|")),
    re.compile(r"(?P<label>[+-]?[0-9])\s+(?P<text>.+)"),
]
_LEAST_LINES = 4


def read_lines(path: Path, encoding: str, known: set[str], part: int | None) -> Iterator[Table]:
    with opened(path, encoding) as file:
        sample = [line.strip() for line in unfenced(file.readlines(SAMPLE_CHARACTERS)) if line.strip()]
    is_fast_text = 2 * sum(bool(_FAST_TEXT.search(line)) for line in sample) > len(sample)
    if not is_fast_text and is_table("\n".join(sample), known):
        yield from read_delimited(path, encoding, known, part)
        return
    edge = next((edge for edge in _EDGES if _parts_labels(edge, sample)), None)

    def record(line: str) -> dict[str, object] | str:
        if is_fast_text:
            return {"text": _FAST_TEXT.sub("", line).strip(), "label": _FAST_TEXT.findall(line)}
        return found.groupdict() if edge and (found := edge.fullmatch(line.strip())) else line.rstrip("\r\n")

    format = "fastText" if is_fast_text else "a text and its label a line" if edge else "a text a line"
    with opened(path, encoding) as file:
        yield from from_records(map(record, unfenced(file)), f"{format}, {encoding}", part)


def _parts_labels(edge: re.Pattern[str], lines: list[str]) -> bool:
    """Every line has the same shape, and the would-be labels recur."""
    found = [edge.fullmatch(line) for line in lines]
    labels = {one["label"] for one in found if one}
    return len(found) >= _LEAST_LINES and all(found) and 2 * len(labels) <= len(found)
