"""Text files, whatever their encoding."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from explainer.core import limits
from explainer.core.errors import ExplainerError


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
