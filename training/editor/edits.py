"""The files in edits/ and marks/, whose forms writing.md and marking.md describe."""

import random
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from explainer.core.text import Span
from explainer.models.hints import Hints

FOLDER = Path(__file__).parent
_CHANGE = re.compile(r"\[([^\[\]]*?)=>([^\[\]]*?)\]")
_PAIR = " || "


@dataclass(frozen=True)
class Written:
    """A text with its changes marked."""

    old: str
    new: str
    pieces: tuple[tuple[str, str], ...]
    """Before and after. They are the same between the changes."""
    context: str = ""
    is_first: bool = False
    marks: str = ""

    @classmethod
    def of(cls, line: str) -> "Written":
        old, new, text, *marks = line.split("\t")
        first, is_pair, second = text.partition(_PAIR)
        is_first = bool(is_pair and _CHANGE.search(first))
        text, context = (second, first) if is_pair and not is_first else (first, second)
        parts = _CHANGE.split(text)
        pieces = [(parts[at], parts[at + (at % 3 == 1)]) for at in range(len(parts)) if at % 3 != 2]
        words = (" ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", label).lower().split()) for label in (old, new))
        return cls(next(words), next(words), tuple(pieces), context, is_first, "".join(marks))

    @property
    def changes(self) -> list[int]:
        return [at for at, (before, after) in enumerate(self.pieces) if before != after]

    def text(self, changed: Collection[int] = ()) -> str:
        return "".join(piece[at in changed] for at, piece in enumerate(self.pieces))

    @property
    def source(self) -> str:
        return self.text()

    @property
    def edit(self) -> str:
        return self.text(self.changes)

    def reversed(self) -> "Written":
        pieces = tuple((after, before) for before, after in self.pieces)
        return Written(self.new, self.old, pieces, self.context, self.is_first)

    def half_done(self, chance: random.Random) -> "Written":
        """With some of its changes made already, so that the rest are left over."""
        made = chance.sample(self.changes, chance.randrange(1, len(self.changes)))
        pieces = tuple((piece[at in made], piece[1]) for at, piece in enumerate(self.pieces))
        return Written(self.old, self.new, pieces, self.context, self.is_first)

    def place(self, at: int) -> Span:
        start = sum(len(before) for before, _ in self.pieces[:at])
        return Span(start, start + len(self.pieces[at][0]))


@dataclass(frozen=True)
class Task:
    file: str
    name: str
    lines: list[Written]

    @cached_property
    def hints(self) -> Hints:
        sound = [line for line in self.lines if not line.marks]
        return Hints([*((one.source, one.old) for one in self.lines), *((one.edit, one.new) for one in sound)])

    @cached_property
    def labels(self) -> list[str]:
        return sorted({label for line in self.lines for label in (line.old, line.new)})

    @property
    def is_of_subjects(self) -> bool:
        return self.file.startswith(("intents", "news", "start")) and not self.lines[0].context


def tasks_in(*folders: Path) -> list[Task]:
    """A task may have lines in several folders, under the same names of file and task."""
    lines: dict[tuple[str, str], list[Written]] = defaultdict(list)
    for path in (path for folder in folders for path in sorted(folder.glob("*.tsv"))):
        name = ""
        for line in filter(str.strip, path.read_text(encoding="utf-8").splitlines()):
            if line.startswith("# "):
                name = line[2:]
            else:
                lines[path.stem, name].append(Written.of(line))
    return [Task(*key, own) for key, own in lines.items()]
