"""Listens on this computer alone: for the editor on one port, and for the book on another.

A book can hold any script. On a port of its own it is another origin to the browser, so it can
neither read the editor's address nor call it.
"""

from __future__ import annotations

import errno
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from starlette.types import Receive, Scope, Send

from ..problems import Mistake
from .guard import LOOPBACK, Address, Guard
from .routes import editor_app
from .routes.book import book_app
from .session import Desk

USUAL_PORTS = range(8100, 8120)
"""The first that is free is taken. Browsers keep unsaved text by port, so it should not vary."""


@contextmanager
def running(folder: Path, root: Path | None, port: int | None, budget: int = 1) -> Iterator[str]:
    """Serve the project at `root`, or offer to start one in `folder`. Gives the address."""
    with _listening(port) as editor_socket, _listening(0) as book_socket:
        sockets = [editor_socket, book_socket]
        editor, book = (Address(each.getsockname()[1]) for each in sockets)
        desk = Desk(folder, root, budget)
        try:
            apps = {
                editor.port: Guard(editor_app(desk, book), editor, _editor_headers(book)),
                book.port: Guard(book_app(desk), book, _book_headers(editor)),
            }

            async def by_port(scope: Scope, receive: Receive, send: Send) -> None:
                await apps[scope["server"][1]](scope, receive, send)

            server = uvicorn.Server(
                uvicorn.Config(
                    by_port,
                    lifespan="off",
                    ws="none",
                    proxy_headers=False,
                    log_config=None,
                    log_level="error" if os.environ.get("SRDGEN_DEBUG") else "critical",
                )
            )
            thread = threading.Thread(target=server.run, args=(sockets,), daemon=True)
            thread.start()
            try:
                yield str(editor)
            finally:
                server.should_exit = True
                desk.news.close()
                thread.join(timeout=1)  # long enough for any write that is under way
        finally:
            desk.close()


def _listening(port: int | None) -> socket.socket:
    for each in (*USUAL_PORTS, 0) if port is None else (port,):
        try:
            return socket.create_server((LOOPBACK, each))
        except OSError as error:
            is_taken = error.errno == errno.EADDRINUSE
            reason = "is taken by another program" if is_taken else f"is barred ({error.strerror})"
    raise Mistake(f'Port {each} {reason}. Leave out "--port", and a free one is found.')


def _editor_headers(book: Address) -> dict[str, str]:
    policy = (
        "default-src 'self'",
        "style-src 'self' 'unsafe-inline'",  # both libraries write their own
        "img-src 'self' data: blob:",
        "font-src 'self' data:",
        f"frame-src {book.origins[0]}",
        "frame-ancestors 'none'",
        "form-action 'none'",
        "base-uri 'none'",
    )
    return {
        "Cache-Control": "no-cache",
        "Content-Security-Policy": "; ".join(policy),
        "Cross-Origin-Opener-Policy": "same-origin",
    }


def _book_headers(editor: Address) -> dict[str, str]:
    return {
        "Cache-Control": "no-cache",
        "Content-Security-Policy": f"frame-ancestors {' '.join(editor.origins)}",
        "Cross-Origin-Resource-Policy": "cross-origin",
    }
