"""Which encoding a text file has, without holding the file in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from explainer.errors import ExplainerError

# Among all encodings, a few accents in English text are guessed wrongly. --encoding names any other.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman", "cp1251",
    "cp932", "gb18030", "cp949",
)  # fmt: skip
_SAMPLE_BYTES = 2**20


def encoding_of(path: Path) -> str:
    import chardet

    sample = _sample(path)
    if encoding := chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS)["encoding"]:
        return encoding.lower()
    raise ExplainerError("It is not a text file, or its encoding needs naming with --encoding.")


def _sample(path: Path) -> bytes:
    """The file's start, and the later lines that tell encodings apart: those beyond ASCII, and those beyond UTF-8."""
    with path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES)
        if b"\0" in start:
            # UTF-16 and UTF-32 cannot be cut at a newline's byte.
            return start
        start += file.readline()
        kept = {True: bytearray(), False: bytearray()}
        for line in file:
            if not line.isascii() and len(own := kept[line.decode(errors="ignore").encode() == line]) < _SAMPLE_BYTES:
                own += line
    return start + kept[True] + kept[False]


@contextmanager
def opened(path: Path, encoding: str) -> Iterator[TextIO]:
    """Past any byte-order mark, and with line ends as they are."""
    with path.open(encoding=encoding, newline="") as file:
        if file.read(1) != "\ufeff":
            file.seek(0)
        yield file


def read_text(path: Path) -> str:
    with opened(path, encoding_of(path)) as file:
        return file.read()
