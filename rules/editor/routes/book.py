"""The book as it is previewed, and as it was published. Nothing on its port can change anything."""

from __future__ import annotations

import hashlib
import mimetypes

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from ..publisher import ADDRESS
from ..session import Desk
from ..static import FOLDER


def book_app(desk: Desk) -> Starlette:
    script = (FOLDER / "in-book.js").read_text(encoding="utf-8")
    addition = f"<script>{script}</script>".encode()

    def serve(request: Request) -> Response:
        path = request.path_params["path"]
        path += "index.html" if path.endswith("/") or not path else ""
        content = desk.session.preview.file(path) if desk.session else None
        if content is None:
            return HTMLResponse((FOLDER / "no-page.html").read_bytes() + addition, 404)
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        if kind == "text/html":
            start, end_tag, rest = content.rpartition(b"</body>")
            return HTMLResponse(start + addition + end_tag + rest if end_tag else rest + addition)
        tag = {"ETag": f'"{hashlib.sha256(content).hexdigest()}"'}
        if request.headers.get("if-none-match") == tag["ETag"]:
            return Response(status_code=304, headers=tag)
        return Response(content, media_type=kind, headers=tag)

    def serve_result(request: Request) -> Response:
        name, path = request.path_params["name"], request.path_params["path"]
        path += "index.html" if path.endswith("/") or not path else ""
        if not desk.session or not (file := desk.session.publisher.file(name, path)):
            return HTMLResponse((FOLDER / "no-page.html").read_bytes(), 404)
        return FileResponse(
            file, filename=file.name if "download" in request.query_params else None
        )

    results = Route(f"/{ADDRESS}/{{name}}/{{path:path}}", serve_result)
    return Starlette(routes=[results, Route("/{path:path}", serve)])
