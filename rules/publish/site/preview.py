"""The live preview: MkDocs' own server, which here has a page that reloads for every address."""

from __future__ import annotations

import errno
import mimetypes
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

from mkdocs.livereload import LiveReloadServer

from ...book.model import BESTIARY, Book
from ...problems import Mistake, Problem
from .addresses import address
from .notices import lost_page, problems_page, warnings_bar
from .preview_site import PreviewSite
from .watching import ProjectObserver

_LOOPBACK = "127.0.0.1"
_MOST_SUGGESTED = 3
_BLANK = "blank.html"
_QUIET_SECONDS = 0.01  # after a change, for those that the watcher found along with it
_TYPES = {".js": "application/javascript", ".gz": "application/gzip"}  # Windows may say otherwise


@dataclass(frozen=True)
class _Response:
    status: str
    headers: list[tuple[str, str]]
    body: bytes


class Preview(LiveReloadServer):
    """Serves a site to this computer alone, and calls `rebuild` when a file in `root` changes.

    `folder` is for its own use.
    """

    allow_reuse_address = os.name != "nt"  # there, it would let two servers share a port

    def __init__(self, rebuild: Callable[[], None], port: int, root: Path, folder: Path) -> None:
        super().__init__(rebuild, _LOOPBACK, port, str(folder))
        self._listen(port)  # now, so that a taken port is told before a long build
        self.url = f"http://{_LOOPBACK}:{self.server_port}/"
        self.build_delay = _QUIET_SECONDS
        self._site = PreviewSite(folder / "none")
        self._problems: Sequence[Problem] = ()
        self._titles: dict[str, str] = {}  # of the last good book's pages, by address
        self._newest: list[str] = []  # the addresses that were last added to it
        self._watched_elsewhere: set[Path] = set()
        (folder / _BLANK).touch()
        self.observer = ProjectObserver()  # type: ignore[assignment]
        self.watch(str(root))
        self.observer.start()

    def show_book(self, book: Book, site: PreviewSite, problems: Sequence[Problem]) -> None:
        """The site that was shown before is deleted."""
        titles = {address(path): page.title for path, page in book.pages.items()}
        titles |= {address(entry.path): entry.name for entry in book.entries}
        if self._titles and (added := titles.keys() - self._titles):
            self._newest = sorted(added)[:_MOST_SUGGESTED]
        self._titles = titles
        self._site, earlier = site, self._site
        self.show_problems(problems)
        earlier.delete()

    def show_problems(self, problems: Sequence[Problem]) -> None:
        """Errors take the place of every page. Warnings alone go at the foot of each."""
        self._problems = problems

    def watch_also(self, paths: set[Path]) -> None:
        """Watch these besides the project, in place of those that were given last."""
        paths = set(filter(Path.exists, paths))
        for path in self._watched_elsewhere - paths:
            self.unwatch(str(path))
        for path in paths - self._watched_elsewhere:
            self.watch(str(path))
        self._watched_elsewhere = paths

    def serve_request(
        self, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        if environ["PATH_INFO"].startswith("/livereload/"):
            return super().serve_request(environ, start_response)
        response = self._response(environ)
        start_response(response.status, response.headers)
        return [response.body]

    def server_bind(self) -> None:
        pass  # `_listen` has done it

    def handle_error(self, request: Any, client_address: Any) -> None:
        pass  # a browser has hung up

    def _listen(self, port: int) -> None:
        try:
            super().server_bind()
            self.server_activate()
        except OSError as error:
            self.server_close()
            is_taken = error.errno == errno.EADDRINUSE
            reason = "is taken by another program" if is_taken else f"is barred ({error.strerror})"
            other = port + 1 if 1024 <= port < 65535 else 8001
            raise Mistake(f'Port {port} {reason}. Try "srdgen serve --port {other}".') from None

    def _response(self, environ: WSGIEnvironment) -> _Response:
        reloader = self._reloader(environ)  # first, so that it is never newer than its page
        site, problems = self._site, self._problems
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="ignore").removeprefix("/")
        path += "index.html" if path.endswith("/") or not path else ""
        is_page = path.endswith(".html")
        is_for_reading = is_page or "text/html" in environ.get("HTTP_ACCEPT", "")
        if is_for_reading and any(problem.severity == "error" for problem in problems):
            return _html("200 OK", _encoded(problems_page(problems)), reloader)
        additions = (_encoded(warnings_bar(problems)) if problems else b"") + reloader
        if (content := site.read(path)) is not None:
            return _html("200 OK", content, additions) if is_page else _file(path, content)
        if site.read(f"{path}/index.html") is not None:  # it is a folder
            return _Response("302 Found", [("Location", f"/{quote(path)}/")], b"")
        return _html("404 Not Found", _encoded(lost_page(self._ways_on(path))), additions)

    def _reloader(self, environ: WSGIEnvironment) -> bytes:
        """MkDocs waits for any build under way, and gives a script that reloads after the next."""
        blank = environ | {"PATH_INFO": f"/{_BLANK}"}
        return b"".join(super().serve_request(blank, lambda *response: None))

    def _ways_on(self, path: str) -> dict[str, str]:
        """The pages that are new, those with an address like `path`, the bestiary, and home."""
        titles, lost = self._titles, quote(path)
        by_name = {_file_name(each): each for each in titles}
        alike = get_close_matches(_file_name(lost), by_name, _MOST_SUGGESTED)
        addresses = [*self._newest, *map(by_name.__getitem__, alike), address(BESTIARY)]
        return {each: titles[each] for each in (*addresses, "index.html") if each in titles}


def _file_name(address: str) -> str:
    return PurePosixPath(address).stem


def _encoded(html: str) -> bytes:
    return html.encode(errors="replace")


def _file(path: str, content: bytes) -> _Response:
    kind = _TYPES.get(PurePosixPath(path).suffix) or mimetypes.guess_type(path)[0]
    return _Response("200 OK", [("Content-Type", kind or "application/octet-stream")], content)


def _html(status: str, page: bytes, addition: bytes) -> _Response:
    """`page`, with `addition` at the end of its body."""
    start, end_tag, rest = page.rpartition(b"</body>")
    body = start + addition + end_tag + rest if end_tag else page + addition
    return _Response(status, [("Content-Type", "text/html"), ("Cache-Control", "no-store")], body)
