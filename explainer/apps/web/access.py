"""Who may use the page, and the routes of Gradio's that it has no use for."""

import hmac
import os
import re
import uuid
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse

from explainer.apps.web import downloads
from explainer.core.addresses import is_loopback
from explainer.core.errors import ExplainerError

# The page serves no files, and these routes would also fetch and relay URLs.
# Under a prefix they may stand anywhere in the path.
_CLOSED = re.compile(r"/gradio_api/(?:file|proxy)|/(?:file|proxy)=|(?<!/assets)(?<!/static)/file/")
_NOT_LOCAL = (
    "Forbidden. Without a login, Explainer answers only to this machine's own names. "
    "Behind a proxy, start it with --url ADDRESS, and --auth FILE or --public."
)
_POLICY = "img-src 'self' data: blob:; media-src 'none'; object-src 'none'; form-action 'self'"


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    public: bool = False
    passwords: dict[str, str] = field(default_factory=dict, repr=False)
    url: str | None = None
    """Where browsers reach it, behind a proxy."""

    @classmethod
    def checked(cls, host: str, auth_file: str | None, public: bool, url: str | None = None) -> "Access":
        if url and not re.fullmatch(r"/[\w./-]*|https?://[^/?#@\s]+(/[\w./-]*)?", url):
            raise ExplainerError("--url is the page's address, such as https://example.org/explainer, or a path.")
        if url and not url.startswith("/") and not is_loopback(urlsplit(url).hostname or ""):
            exposed: str | None = url
        else:
            exposed = None if is_loopback(host) else host
        try:
            text = (
                Path(auth_file).read_text(encoding="utf-8-sig") if auth_file else os.environ.get("EXPLAINER_AUTH", "")
            )
        except (OSError, UnicodeError) as error:
            # The name is not repeated, in case a password was typed in its place.
            raise ExplainerError("--auth must name a readable text file of user:password lines.") from error
        logins = [line.strip().partition(":") for line in text.splitlines() if line.strip()]
        if not all(user and password for user, _, password in logins) or (auth_file and not logins):
            raise ExplainerError("Each login must be a line of the form user:password.")
        if exposed and not (logins or public):
            raise ExplainerError(
                f"Serving on {exposed} lets other machines in. Give logins with --auth FILE or EXPLAINER_AUTH, "
                "or start a demo without loading and history with --public."
            )
        return cls(host, public, {user: password for user, _, password in logins}, url and url.rstrip("/"))

    def admits(self, user: str, password: str) -> bool:
        return user in self.passwords and hmac.compare_digest(self.passwords[user].encode(), password.encode())


class Guard:
    """ASGI middleware in front of Gradio."""

    def __init__(self, app: Callable[..., Awaitable[None]], access: Access) -> None:
        # By this a tab that was left open sees that the server is another.
        self._start = uuid.uuid4().hex
        self._app, self._prefix = app, urlsplit(access.url or "").path
        # Without a login, a web page could reach this server by pointing its own name at loopback.
        self._local_names_only = not access.passwords and not access.public

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        host = urlsplit("//" + Headers(scope=scope).get("host", "")).hostname or ""
        if _CLOSED.search(scope["path"]):
            return await PlainTextResponse("Forbidden", status_code=403)(scope, receive, send)
        if self._local_names_only and not is_loopback(host):
            return await PlainTextResponse(_NOT_LOCAL, status_code=403)(scope, receive, send)
        if self._prefix and f"{scope['path']}/".startswith(f"{self._prefix}/"):
            # Some proxies pass the prefix on, and others strip it.
            scope = scope | {"path": scope["path"].removeprefix(self._prefix) or "/", "raw_path": None}

        if downloads.ROUTE in scope["path"]:
            return await downloads.reply(scope["path"])(scope, receive, send)

        async def send_with_policy(message: Any) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = _POLICY
                MutableHeaders(scope=message)["X-Explainer-Start"] = self._start
            await send(message)

        return await self._app(scope, receive, send_with_policy)
