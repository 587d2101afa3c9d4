"""Fixtures for the tests that use a real browser."""

import os
import shutil
from pathlib import Path

import pytest

SIZES = {"phone": {"width": 360, "height": 740}, "desktop": {"width": 1280, "height": 900}}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
# A browser trusts this computer's own names as it does https. It does not trust this one.
PLAIN_HOST = "rules.test"


def axe_faults(page, within=None):
    """What axe finds against accessibility. A page in a frame is left to its own tests."""
    from axe_playwright_python.sync_playwright import Axe

    report = Axe().run(page, within, {"iframes": False, "preload": False}).response
    return [
        (fault["id"], node["html"]) for fault in report["violations"] for node in fault["nodes"]
    ]


@pytest.fixture(scope="session")
def plain_host():
    return PLAIN_HOST


@pytest.fixture(scope="session")
def program():
    """The path of a program, by any of its names. Without it, a test is skipped, but not in CI."""

    def find(*names):
        if not (path := next(filter(None, map(shutil.which, names)), None)):
            reason = f"There is no {names[0]} on PATH, so the site is not tried with it."
            (pytest.fail if os.environ.get("SRDGEN_REQUIRE_BROWSER") else pytest.skip)(reason)
        return path

    return find


@pytest.fixture(scope="session")
def chromium(program):
    local = ["--no-proxy-server", f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"]
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path  # there after "playwright install chromium"
        if not Path(path).exists():
            # The shell has no window or toolbar to draw, so a page costs a third of the work.
            path = program("chromium-headless-shell", "chromium", "chromium-browser")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET + local)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens an address. Any error, dialog or outside request then fails the test."""
    contexts, faults = [], []

    def is_outside(address):
        ours = (f"http://{host}:" for host in ("127.0.0.1", "localhost", PLAIN_HOST))
        return not address.startswith(("file:", "data:", "about:", *ours))

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(address, size="phone", **options):
        contexts.append(chromium.new_context(viewport=SIZES[size], **options))
        contexts[-1].route(is_outside, refuse)
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(address)
        return page

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []
