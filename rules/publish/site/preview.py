"""The live preview: MkDocs' own server, with a page of problems in place of a broken book."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.livereload import LiveReloadServer

from ...book.model import Book
from ...problems import Mistake, Problem

_LOOPBACK = "127.0.0.1"
_POLL_SECONDS = 0.2
_MOST_SHOWN = 200
_PROBLEMS_FILE = ".problems.html"
_PROBLEMS_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>The book has problems</title>
<style>
body { font: 1rem/1.5 system-ui, sans-serif; margin: 2rem auto; max-width: 60rem; padding: 0 1rem }
section { background: #8882; border-left: 4px solid #d33; margin: 1rem 0; padding: .1rem 1rem }
section.warning { border-color: #c90 }
pre { overflow-x: auto }
</style>
<body><main>
<h1>The book has problems</h1>
<p>Mend them and save. Your page will come back by itself.</p>
PROBLEMS
</main></body>
</html>
"""


class Preview(LiveReloadServer):
    """Serves `folder` to this computer alone, and calls `rebuild` when a watched file changes."""

    allow_reuse_address = os.name != "nt"  # there, it would let two servers share a port

    def __init__(self, rebuild: Callable[[], None], port: int, folder: Path) -> None:
        super().__init__(rebuild, _LOOPBACK, port, str(folder), polling_interval=_POLL_SECONDS)
        self._problems_page = folder / _PROBLEMS_FILE
        try:
            super().server_bind()  # now, so that a taken port is told before a long build
            self.server_activate()
        except OSError as error:
            self.server_close()
            is_taken = error.errno == errno.EADDRINUSE
            reason = "is taken by another program" if is_taken else f"is barred ({error.strerror})"
            other = port + 1 if 1024 <= port < 65535 else 8001
            raise Mistake(f'Port {port} {reason}. Try "srdgen serve --port {other}".') from None
        self.url = f"http://{_LOOPBACK}:{self.server_port}/"

    def server_bind(self) -> None:
        pass

    def show(self, problems: Sequence[Problem]) -> None:
        """Show `problems` at every page's address; or with none, the book again."""
        if not problems:
            self._problems_page.unlink(missing_ok=True)
            return
        errors_first = sorted(problems, key=lambda problem: problem.severity)
        page = _PROBLEMS_PAGE.replace("PROBLEMS", "".join(map(_shown, errors_first[:_MOST_SHOWN])))
        self._problems_page.write_bytes(page.encode(errors="replace"))

    def serve_request(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if environ["PATH_INFO"].endswith(("/", ".html")):
            with self._epoch_cond:  # a rebuild under way may change the answer
                self._epoch_cond.wait_for(lambda: self._visible_epoch == self._wanted_epoch)
            if self._problems_page.exists():
                environ["PATH_INFO"] = f"/{_PROBLEMS_FILE}"
        return super().serve_request(environ, start_response)

    def handle_error(self, request: Any, client_address: Any) -> None:
        pass  # a browser has hung up


def watch_project(server: LiveReloadServer, root: Path, book: Book | None = None) -> None:
    """Not all of `root`, where the built site or a virtual environment may hold thousands."""
    server.watch(str(root), recursive=False)
    names = ["data", "templates"]
    if book:
        names += [*book.pictures.values(), *(p.place.document.name for p in book.pages.values())]
    for name in {name.partition("/")[0] for name in names}:
        if (root / name).is_dir():
            server.watch(str(root / name))


def _shown(problem: Problem) -> str:
    message, _, quoted = escape(str(problem)).partition("\n")
    lines = f'<pre tabindex="0">{quoted}</pre>' if quoted else ""
    return f'<section class="{problem.severity}"><p>{message}</p>{lines}</section>'
