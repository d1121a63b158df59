"""Arrays that are slow to compute and safe to lose."""

import io
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from explainer.errors import ExplainerError
from explainer.resources import home
from explainer.store.files import write_whole

_FORMAT = 1


def cached_array(name: str, key: str, compute: Callable[[], np.ndarray]) -> np.ndarray:
    """One file a name, so the cache cannot grow. A missing, stale or damaged file is computed again."""
    path = home() / "cache" / f"{name}.v{_FORMAT}.npz"
    with suppress(Exception), np.load(path) as stored:
        if str(stored["key"]) == key:
            return stored["array"]
    array = compute()
    content = io.BytesIO()
    np.savez(content, key=key, array=array)
    with suppress(ExplainerError):
        write_whole(path, content.getvalue())
    return array
