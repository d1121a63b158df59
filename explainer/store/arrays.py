"""Arrays that are slow to compute and safe to lose."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from explainer.resources import home

_FORMAT = 1


def cached_array(name: str, key: str, compute: Callable[[], np.ndarray]) -> np.ndarray:
    """One file a name, so the cache cannot grow. A missing, stale or damaged file is computed again."""
    path = home() / "cache" / f"{name}.v{_FORMAT}.npz"
    with suppress(Exception), np.load(path) as stored:
        if str(stored["key"]) == key:
            return stored["array"]
    array = compute()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(handle, "wb") as file:
            np.savez(file, key=key, array=array)
        Path(draft).replace(path)
    return array
