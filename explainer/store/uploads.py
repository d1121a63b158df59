"""Files that a user uploaded, kept for as long as one of their conversations is about them."""

import hashlib
import shutil
from collections.abc import Iterable
from pathlib import Path

from explainer.store.files import user_folder, writing_whole


def keep(user: str, upload: str) -> str:
    """Under its own name, in a folder named after its contents."""
    with Path(upload).open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        file.seek(0)
        if not (path := user_folder(user) / "uploads" / digest / Path(upload).name).exists():
            with writing_whole(path) as kept:
                shutil.copyfileobj(file, kept)
    return str(path)


def discard(user: str, paths: Iterable[str]) -> None:
    """Any that is not an upload of this user's is left alone."""
    for path in map(Path, paths):
        if path.parent.parent == user_folder(user).resolve() / "uploads":
            path.unlink(missing_ok=True)
