"""Where a job may write: never over its inputs or someone else's file, and never beside another run."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings
from explainer.models.classifiers.loading import model_path

_READ_BYTES = 2**20


@contextmanager
def claimed(out: Path, files: Mapping[Path, bytes | None], settings: Settings, *inputs: Path) -> Iterator[None]:
    """Hold `out`, a folder or the one file. Each of `files` may be replaced only if it holds that sign of ours."""
    is_folder = out not in files
    lock = out / ".explainer.lock" if is_folder else (real := out.resolve()).with_name(f".{real.name}.lock")
    # Beside the output, so that every user and every spelling of its path meets the same lock.
    held = FileLock(lock, blocking=False, mode=0o666)
    try:
        for path, sign in files.items():
            check_file(path, sign, settings, *inputs)
        lock.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=lock.parent).close()
        held.acquire()
    except Timeout as error:
        raise ExplainerError(f"Another run is writing {out}. Wait for it, or choose another --out.") from error
    except OSError as error:
        raise ExplainerError(f"{out} could not be written: {error.strerror}.") from error
    try:
        yield
    finally:
        with suppress(OSError):
            lock.unlink()
        held.release()


def check_file(path: Path, sign: bytes | None, settings: Settings, *others: Path) -> None:
    if not path.exists():
        return
    models = [settings.model, *(settings.versus or {}).values(), *settings.judges]
    inputs = {
        "the data": [Path(own).expanduser() for own in (settings.data, settings.train) if own],
        "a model": [model_path(str(own)) for own in models if isinstance(own, str | Path)],
        "an input": [Path(own).expanduser() for own in (settings.prompts, *others) if own],
    }
    for what, paths in inputs.items():
        if any(own.exists() and own.samefile(path) for own in paths):
            raise ExplainerError(f"That would overwrite {what} in {path}. Choose another name.")
    try:
        with path.open("r+b") as file:
            start = file.read(_READ_BYTES)
    except OSError as error:
        raise ExplainerError(f"{path} could not be written: {error.strerror}.") from error
    if sign and start and sign not in start:
        raise ExplainerError(f"{path} was not written by this command, and is left as it is. Choose another name.")
