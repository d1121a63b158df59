"""Who may use the page, and the routes of Gradio's that it has no use for."""

import hmac
import os
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import FileResponse, PlainTextResponse

from explainer.apps.web import downloads
from explainer.core.addresses import is_loopback
from explainer.core.errors import ExplainerError

# The page serves no files, and these routes would also fetch and relay URLs.
_CLOSED = ("/gradio_api/file", "/gradio_api/proxy", "/file=", "/file/", "/proxy=")
_POLICY = "img-src 'self' data: blob:; media-src 'none'; object-src 'none'; form-action 'self'"


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    public: bool = False
    passwords: dict[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def checked(cls, host: str, auth_file: str | None, public: bool) -> "Access":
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
        if not (is_loopback(host) or logins or public):
            raise ExplainerError(
                f"Serving on {host} lets other machines in. Give logins with --auth FILE or EXPLAINER_AUTH, "
                "or start a demo without loading and history with --public."
            )
        return cls(host, public, {user: password for user, _, password in logins})

    def admits(self, user: str, password: str) -> bool:
        return user in self.passwords and hmac.compare_digest(self.passwords[user].encode(), password.encode())


class Guard:
    """ASGI middleware in front of Gradio."""

    def __init__(self, app: Callable[..., Awaitable[None]], access: Access) -> None:
        self._app = app
        # Without a login, a web page could reach this server by pointing its own name at loopback.
        self._local_names_only = not access.passwords and not access.public

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        host = urlsplit("//" + Headers(scope=scope).get("host", "")).hostname or ""
        if scope["path"].startswith(_CLOSED) or (self._local_names_only and not is_loopback(host)):
            return await PlainTextResponse("Forbidden", status_code=403)(scope, receive, send)

        if downloads.ROUTE in scope["path"]:
            path = downloads.taken(scope["path"])
            reply = FileResponse(path, filename=path.name) if path else PlainTextResponse("Gone", status_code=410)
            return await reply(scope, receive, send)

        async def send_with_policy(message: Any) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = _POLICY
            await send(message)

        return await self._app(scope, receive, send_with_policy)
