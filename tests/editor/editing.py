"""A running editor, and the ways in which tests reach it."""

import json
import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from srdgen.editor.server import running
from support import ROOT, eventually

_open = build_opener(ProxyHandler({})).open


def fetch(url, body=None, **headers):
    """The status, the body and the headers. Write a header's hyphens as underscores."""
    request = Request(url, body, {name.replace("_", "-"): each for name, each in headers.items()})
    try:
        response = _open(request, timeout=60)
    except HTTPError as refusal:
        response = refusal
    with response:
        return response.status, response.read(), response.headers


@dataclass
class Editor:
    root: Path
    url: str

    def get(self, route, status=200, **query):
        return self._call(f"{route}?{urlencode(query)}", None, status)

    def post(self, route, value=None, status=200):
        return self._call(route, json.dumps(value or {}).encode(), status)

    def settled(self):
        """The project's state, once the preview has caught up with what the editor knows."""

        def state():
            project = self.get("project/state")["project"]
            return not project["is_building"] and project

        return eventually(state, 120)

    def page(self, address):
        return fetch(self.settled()["book"] + address)[1].decode()

    def text(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def _call(self, route, body, status):
        found, content, _ = fetch(f"{self.url}api/{route}", body, Content_Type="application/json")
        assert found == status, content
        return json.loads(content)


@contextmanager
def editor_of(root, port=0):
    """It costs a second or two, so share one among a module's tests."""
    is_project = (root / "mkdocs.yml").exists()
    with running(root, root if is_project else None, port) as url:
        yield Editor(root, url)


def example(name, folder):
    return Path(shutil.copytree(ROOT / "examples" / name, folder / name))


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)
