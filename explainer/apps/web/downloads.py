"""Files on their way to a browser. They never lie in Gradio's file cache, which every visitor can read."""

import secrets
import threading
from pathlib import Path

from cachetools import TTLCache

ROUTE = "/explainer-download/"
_SECONDS = 60

_offered: TTLCache[str, Path] = TTLCache(1_000, _SECONDS)
_lock = threading.Lock()


def offer(path: Path) -> str:
    """An address that nobody can guess, and that works once."""
    token = secrets.token_urlsafe(32)
    with _lock:
        _offered[token] = path
    return f".{ROUTE}{token}"


def taken(address: str) -> Path | None:
    with _lock:
        return _offered.pop(address.rpartition(ROUTE)[2], None)
