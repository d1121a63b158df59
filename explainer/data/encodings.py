"""Text files, whatever their encoding."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from explainer.core import limits
from explainer.core.errors import ExplainerError

_FENCE = re.compile(r"```\w*")
_PREAMBLE_LINES = 6


def encoding_of(path: Path) -> str:
    import chardet

    with path.open("rb") as file:
        start = file.read(limits.UPLOAD_BYTES)
    if encoding := chardet.detect(start, max_bytes=len(start) + 1)["encoding"]:
        return encoding.lower()
    raise ExplainerError("It is not a text file, or its encoding needs naming with --encoding.")


@contextmanager
def opened(path: Path, encoding: str) -> Iterator[TextIO]:
    """Past any byte-order mark, and with line ends as they are."""
    try:
        with path.open(encoding=encoding, newline="") as file:
            if file.read(1) != "\ufeff":
                file.seek(0)
            yield file
    except UnicodeDecodeError as error:
        raise ExplainerError(f"Not all of it is {encoding}. Save it as UTF-8, or name its --encoding.") from error


def read_text(path: Path) -> str:
    with opened(path, encoding_of(path)) as file:
        return file.read()


def unfenced(file: Iterable[str]) -> Iterator[str]:
    """The lines inside a Markdown fence, as a chat assistant hands a table over. Without one, all lines."""
    lines = iter(file)
    top = list(islice(lines, _PREAMBLE_LINES))
    start = next((at for at, line in enumerate(top) if _FENCE.fullmatch(line.strip())), None)
    if start is None or any('"' in line or "\t" in line for line in top[:start]):
        yield from chain(top, lines)
        return
    # Blank, so that lines keep their numbers.
    yield from ["\n"] * (start + 1)
    is_in_a_cell = False
    for line in chain(top[start + 1 :], lines):
        if line.strip() == "```" and not is_in_a_cell:
            return
        is_in_a_cell ^= line.replace('\\"', "").count('"') % 2 == 1
        yield line
