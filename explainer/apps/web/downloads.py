"""Files on their way to a browser. They never lie in Gradio's file cache, which every visitor can read."""

import secrets
import threading
from pathlib import Path

from cachetools import TTLCache
from starlette.responses import FileResponse, PlainTextResponse, Response

ROUTE = "/explainer-download/"
_SECONDS = 60

_offered: TTLCache[str, tuple[str, Path | bytes]] = TTLCache(1_000, _SECONDS)
_lock = threading.Lock()


def offer(name: str, content: Path | bytes) -> str:
    """An address that nobody can guess, and that works once."""
    token = secrets.token_urlsafe(32)
    with _lock:
        _offered[token] = name, content
    return f".{ROUTE}{token}"


def reply(address: str) -> Response:
    with _lock:
        name, content = _offered.pop(address.rpartition(ROUTE)[2], ("", None))
    if isinstance(content, bytes):
        return Response(content, headers={"Content-Disposition": f'attachment; filename="{name}"'})
    return FileResponse(content, filename=name) if content else PlainTextResponse("Gone", status_code=410)
