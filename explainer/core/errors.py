"""The faults that reach a user as one plain message."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


class ExplainerError(Exception):
    """A fault that the user can mend. The message names the cause."""


class NeedsAnswer(ExplainerError):
    """Something is missing. The message is the question to ask, and the reply fills `argument`."""

    def __init__(self, question: str, argument: str) -> None:
        super().__init__(question)
        self.argument = argument


class TextFault(ExplainerError):
    """A model failed on one text, which whoever knows the rows can name."""

    def __init__(self, message: str, source: object) -> None:
        super().__init__(message)
        self.source = source


class Stopped(BaseException):
    """The user pressed Stop. Like KeyboardInterrupt, it passes through libraries that catch Exception."""


def check_format(what: object, found: int, newest: int) -> None:
    if found > newest:
        raise ExplainerError(f"{what} has format {found}, from a newer Explainer. Upgrade to open it.")


def is_out_of_memory(error: BaseException) -> bool:
    """PyTorch has a class for it on CUDA alone."""
    signs = ("out of memory", "can't allocate memory", "not enough memory", "alloc_failed", "invalid buffer size")
    is_named = type(error).__name__ in ("OutOfMemoryError", "MemoryError")
    return is_named or (isinstance(error, RuntimeError) and any(sign in str(error).lower() for sign in signs))


def message(error: Exception) -> str:
    """What to tell the user. Another error's own words may hold a path or a key, so they go to the log alone."""
    if isinstance(error, ExplainerError):
        return str(error)
    if is_out_of_memory(error):
        return "Memory ran out. Close other programs, or try another --device."
    logging.getLogger("explainer").error("Unexpected failure", exc_info=error)
    return f"That failed with an unexpected {type(error).__name__}; the log has the details."


@contextmanager
def users_code(what: str) -> Iterator[None]:
    """Whatever it raises fails the request alone, even an attempt to end the process."""
    try:
        yield
    except SystemExit as error:
        raise ExplainerError(f"{what} called sys.exit({error.code!r}) and gave no answer.") from error
    except ExplainerError:
        raise
    except Exception as error:
        raise ExplainerError(f"{what} failed with {type(error).__name__}: {first_line(error)}") from error


@contextmanager
def needing(extra: str, what: str) -> Iterator[None]:
    """Around the import of a package that comes with an extra."""
    try:
        yield
    except ImportError as error:
        raise ExplainerError(
            f'{what} needs another package. In Explainer\'s folder, run: pip install ".[{extra}]"'
        ) from error


def first_line(error: BaseException) -> str:
    """The gist of a library's error, short enough for a chat message."""
    lines = str(error).strip().splitlines()
    return lines[0][:300] if lines else type(error).__name__
