"""Lets a request in only if it is for this server, from its own page, and has the token.

Any web page can send requests to this computer. The Host check stops one whose name has been
pointed here, the Origin check stops one that posts a form, and the token stops other users of
the computer. The token is the first part of every address, and is never a cookie, since browsers
share cookies between ports.
"""

from __future__ import annotations

import secrets
from collections.abc import Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
MOST_MEGABYTES = 100

_NOT_LET_IN = 'This is not the editor\'s address. Use the one that "srdgen edit" printed last.'
_EVERY_RESPONSE = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "Origin-Agent-Cluster": "?1",  # a process of its own, so that a busy page holds up no typing
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Address:
    """A port, and a token for it that is new in each run."""

    def __init__(self, port: int) -> None:
        self.port, self.token = port, secrets.token_urlsafe(16)
        self.origins = [f"http://{host}:{port}" for host in (LOOPBACK, "localhost")]

    def __str__(self) -> str:
        return f"{self.origins[0]}/{self.token}/"


class Guard:
    """`app` sees paths without the token. Its responses gain the `headers` that they lack."""

    def __init__(self, app: ASGIApp, address: Address, headers: Mapping[str, str]) -> None:
        self._app, self._address = app, address
        self._headers = {**_EVERY_RESPONSE, **headers}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
            await send(message)

        inner = scope | {"root_path": f"/{self._address.token}"}  # type: ignore[operator]
        await (self._refusal(scope) or self._app)(inner, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        origin = f"http://{headers.get('host')}"
        token = scope["path"].removeprefix("/").partition("/")[0]
        is_let_in = (
            origin in self._address.origins
            and headers.get("origin", origin) == origin
            and secrets.compare_digest(token.encode(), self._address.token.encode())
            and "service-worker" not in headers  # one would outlive this run, and meet the next
        )
        if not is_let_in:
            return PlainTextResponse(_NOT_LET_IN, 403)
        is_too_long = int(headers.get("content-length", 0)) > MOST_MEGABYTES * 2**20
        if is_too_long or "transfer-encoding" in headers:
            return PlainTextResponse(f"This is over the limit of {MOST_MEGABYTES} MB.", 413)
        return None
