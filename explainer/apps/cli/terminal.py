"""Progress on standard error, and text that cannot steer the terminal."""

import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tqdm import tqdm

from explainer.core import progress
from explainer.core.blocks import Text
from explainer.core.progress import Job, Progress

_QUIET_SECONDS = 5
_BAR = "{l_bar}{bar}| {n_fmt}/{total_fmt} [{remaining} left]"


def printable(text: str) -> str:
    """A row may hold escape sequences, which a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda match: f"\\x{ord(match[0]):02x}", text)


def tell(message: str) -> None:
    tqdm.write(printable(message), file=sys.stderr)


def tell_report(lines: Sequence[Text]) -> None:
    for line in lines:
        tell(f"Warning: {line.text}" if line.tone == "warning" else line.text)


@contextmanager
def showing_progress() -> Iterator[None]:
    """A bar in a terminal; in a log, a line now and then."""
    bar = tqdm(file=sys.stderr, leave=False, disable=None, bar_format="{desc}")
    last_line = time.monotonic()

    def listener(update: Progress) -> None:
        nonlocal last_line
        if bar.disable:
            if time.monotonic() - last_line > _QUIET_SECONDS:
                last_line = time.monotonic()
                tell(str(update))
            return
        if printable(update.message) != bar.desc or update.done < bar.n:
            bar.bar_format = _BAR if update.total else "{desc}"
            bar.set_description_str(printable(update.message), refresh=False)
            bar.total = update.total or None
            bar.reset()
        if update.seconds_left is not None:
            bar.bar_format = _BAR.replace("{remaining}", tqdm.format_interval(update.seconds_left))
        bar.update(update.done - bar.n)

    with bar, progress.running(Job(listener)):
        yield
