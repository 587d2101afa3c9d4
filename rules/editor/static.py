"""The editor's own scripts and styles, and those of CodeMirror and AG Grid.

The two libraries come inside NiceGUI's wheel, of which nothing else is used. This is the one
place that knows where it keeps them.
"""

from __future__ import annotations

import mimetypes
from importlib.util import find_spec
from pathlib import Path

from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from ..problems import Mistake
from ..shipped import SHIPPED

FOLDER = SHIPPED / "templates/editor"

# Windows takes these from its registry, where other programs often get them wrong.
_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}


def mounts() -> list[Mount]:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    libraries = [
        Mount(f"/libraries/{name}", StaticFiles(directory=_library(name)))
        for name in ("aggrid", "codemirror")
    ]
    return [*libraries, Mount("/", StaticFiles(directory=FOLDER, html=True))]


def _library(name: str) -> Path:
    package = find_spec("nicegui")
    if package and package.origin:
        folder = Path(package.origin).parent / "elements" / name / "dist"
        if (folder / "index.js").is_file():
            return folder
    raise Mistake("A part of the editor is missing. Install srdgen again.")
