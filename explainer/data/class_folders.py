"""A folder for each class, with a file for each text."""

from collections.abc import Iterator
from pathlib import Path

from explainer.core.errors import ExplainerError
from explainer.data.encodings import encoding_of, opened
from explainer.data.table import Table, from_records

PREFERRED_SPLITS = ("validation", "valid", "val", "dev", "test", "train")


def holds_classes(folder: Path) -> bool:
    return any(sum(bool(next(_texts(own), None)) for own in _folders(top)) > 1 for top in (folder, *_folders(folder)))


def read_classes(folder: Path, split: str | None, encoding: str | None, part: int | None) -> Iterator[Table]:
    splits = {own.name.lower(): own for own in _folders(folder) if any(next(_texts(c), None) for c in _folders(own))}
    format = "a folder a class"
    if splits:
        name = (split or "").lower() or next((name for name in PREFERRED_SPLITS if name in splits), None)
        if name not in splits and (split or len(splits) > 1):
            raise ExplainerError(f"Choose one of its splits with --split: {', '.join(splits)}.")
        folder = splits[name or next(iter(splits))]
        format += f", split “{folder.name}”"

    def record(path: Path) -> dict[str, str]:
        try:
            with opened(path, encoding or encoding_of(path)) as file:
                return {"text": file.read(), "label": path.parent.name, "file": f"{path.parent.name}/{path.name}"}
        except ExplainerError as error:
            raise ExplainerError(f"{path.parent.name}/{path.name}: {error}") from error

    return from_records((record(path) for own in _folders(folder) for path in sorted(_texts(own))), format, part)


def _folders(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_dir() and not path.name.startswith((".", "__")))


def _texts(folder: Path) -> Iterator[Path]:
    paths = (path for path in folder.iterdir() if path.suffix.lower() in (".txt", ".eml", ""))
    return (path for path in paths if path.is_file() and not path.name.startswith("."))
