"""Where an answer's file goes. The page names no paths: the browser saves its files from the user's folder."""

from pathlib import Path

from explainer.core.errors import ExplainerError
from explainer.engine.workspace import Workspace
from explainer.store.files import new_path


def own_path(workspace: Workspace, name: str) -> Path:
    if folder := workspace.folder:
        if not (path := (folder / name).resolve()).is_relative_to(folder):
            raise ExplainerError(f"Files are kept inside {folder}, and “{name}” is outside it. Give a plain name.")
        return path
    if not workspace.is_trusted:
        raise ExplainerError("The page takes no paths. Use `explainer ask` or the Python API to name a file.")
    return Path(name).expanduser()


def destination(workspace: Workspace, out: str | None, stem: str, suffix: str = "") -> Path:
    """Never something that exists."""
    user = workspace.storing_user()
    path = own_path(workspace, out) if out else new_path(user, stem, suffix)
    path = workspace.folder / path.name if workspace.folder and not out else path
    if path.exists():
        raise ExplainerError(f"{path} exists already, and is left as it is. Choose another name.")
    return path
