"""`srdgen serve`, with a browser that follows along."""

import re
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect
from srdgen.cli import srdgen


@pytest.fixture
def preview(project, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(project.parent))
    command = [sys.executable, "-m", "srdgen", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def test_the_preview_follows_edits_and_recovers(visit, project, preview):
    page = visit(preview + "bestiary/index.html")
    data = project / "data/more.yaml"
    data.write_text("creatures:\n  - {name: Newt, hd: 1, mihgt: <b>}\n", encoding="utf-8")
    expect(page.locator("main")).to_contain_text('Did you mean "might"?', timeout=30_000)
    expect(page.locator("pre")).to_contain_text("<b>")
    data.write_text("creatures:\n  - {name: Newt, hd: 1}\n", encoding="utf-8")
    expect(page.get_by_role("link", name="Newt")).to_be_visible(timeout=30_000)
    assert ".pdf" not in page.request.get(preview + "print.html").text()
    assert not (project / "site").exists()


def test_a_taken_port_is_told(project):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        done = CliRunner().invoke(srdgen, ["serve", "--port", port, "--project", str(project)])
    assert done.exit_code == 1
    assert f"Port {port} is taken" in done.stderr
