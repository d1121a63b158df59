"""Files that answers make: exports, reports and fine-tuned models."""

import hashlib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from boltons.fileutils import atomic_save

from explainer.core.errors import ExplainerError
from explainer.core.resources import home


def user_folder(user: str) -> Path:
    """A login name may hold anything, so it is hashed."""
    return home() / "files" / (hashlib.sha256(user.encode()).hexdigest()[:12] if user else "local")


def new_path(user: str, stem: str, suffix: str = "") -> Path:
    return user_folder(user) / f"{stem}-{datetime.now():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:4]}{suffix}"


def write_whole(path: Path, content: bytes) -> None:
    with writing_whole(path) as file:
        file.write(content)


@contextmanager
def writing_whole(path: Path) -> Iterator[BinaryIO]:
    """A reader never finds half a file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # What lies outside the data folder is made to be shared.
        mode = 0o600 if path.is_relative_to(home()) else 0o644
        whole = path.with_stem(f"{path.stem}-{uuid.uuid4().hex[:6]}")
        with atomic_save(str(whole), file_perms=mode, part_file=f".{uuid.uuid4().hex}.part") as file:
            yield file
    except OSError as error:
        raise ExplainerError(f"{path} could not be written: {error.strerror}.") from error
    try:
        whole.replace(path)
    except OSError as error:
        # As on Windows, while another program has it open.
        raise ExplainerError(
            f"{path} could not be replaced ({error.strerror}), so the result is in {whole}."
        ) from error
