import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from srdgen.build import build

HERE = Path(__file__).parent
REPOSITORY = HERE.parents[1]


@pytest.fixture
def project(tmp_path):
    """A small game with awkward names, to build and to break."""
    return Path(shutil.copytree(HERE / "project", tmp_path / "my gâme"))


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    return tmp_path_factory.mktemp("sites")


@pytest.fixture(scope="session")
def small_site(sites):
    return build(Path(shutil.copytree(HERE / "project", sites / "small")), pdf=False)[0]


@pytest.fixture(scope="session")
def shipped_site(sites):
    root = sites / "shipped"
    for folder in ("data", "templates/pages"):
        shutil.copytree(REPOSITORY / folder, root / folder)
    shutil.copy(REPOSITORY / "mkdocs.yml", root)
    return build(root, pdf=False, strict=True)[0]


@pytest.fixture(scope="session")
def served(sites):
    """The address of a file in `sites`. So each site is under a sub-path, as on GitHub Pages."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=sites)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield (
            lambda path: (
                f"http://127.0.0.1:{server.server_port}/{path.relative_to(sites).as_posix()}"
            )
        )
        server.shutdown()


@pytest.fixture(scope="session")
def framed(sites, served):
    """The address of a page that shows a file in a frame from another origin, as itch.io does."""

    def frame(path):
        inner = served(path).replace("127.0.0.1", "localhost")
        (sites / "frame.html").write_text(
            '<!doctype html><link rel="icon" href="data:,">'
            f'<iframe src="{inner}" width="340" height="600"></iframe>',
            encoding="utf-8",
        )
        return served(sites / "frame.html")

    return frame
