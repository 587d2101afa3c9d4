"""The editor lets nobody else in."""

import gc
import socket
from contextlib import suppress
from socket import AF_INET
from urllib.parse import urlsplit

import pytest
from editing import editor_of, fetch
from srdgen.problems import Mistake
from support import eventually, make_project

# It tries all that a page could, and is even given the token, which a real one has no way to learn.
PRYING_PAGE = """
# Home

<script>
window.pry = async (editor) => {
  const got = {};
  const attempt = async (name, run) => {
    try { got[name] = await run() } catch { got[name] = "refused" }
  };
  const post = { method: "POST", mode: "no-cors" };
  await attempt("parent", () => parent.location.href);
  await attempt("storage", () => parent.localStorage.length);
  await attempt("read", async () => (await fetch(`${editor}api/project/state`)).text());
  await attempt("navigate", () => { top.location = "about:blank" });
  await attempt("worker", () => navigator.serviceWorker.register("assets/srdgen.js"));
  await fetch(`${editor}api/project/undo`, post).catch(() => {});
  parent.postMessage({ href: `${editor}api/project/state`, isReady: true }, "*");
  got.clues = [document.referrer, document.cookie, window.name, ...Object.values(localStorage)];
  got.clues.push(...location.ancestorOrigins, document.documentElement.outerHTML);
  return got;
};
</script>
"""


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    root = make_project(tmp_path_factory.mktemp("game"), "constants: {step: 1}\n")
    (root / "templates/pages/index.md").write_text(PRYING_PAGE, encoding="utf-8")
    with editor_of(root) as running:
        running.settled()
        yield running


@pytest.fixture(params=["editor", "book"])
def url(request, editor):
    return editor.url if request.param == "editor" else editor.settled()["book"]


def origin_of(url):
    return f"http://{urlsplit(url).netloc}"


def test_it_listens_on_loopback_only(editor):
    ports = {urlsplit(each).port for each in (editor.url, editor.settled()["book"])}
    sockets = [each for each in gc.get_objects() if type(each) is socket.socket]
    bound = []
    for each in sockets:
        with suppress(OSError):  # it is closed or, on Windows, has no address yet
            if each.family == AF_INET:
                bound.append(each.getsockname())
    assert {each for each in bound if each[1] in ports} == {("127.0.0.1", port) for port in ports}


@pytest.mark.parametrize(
    "path", ["", "index.html", "main.js", "api/project/state", "wrong/", "%C3%A9/index.html"]
)
def test_nothing_is_served_without_the_token(url, path):
    assert fetch(url)[0] == 200
    status, body, _ = fetch(f"{origin_of(url)}/{path}")
    assert status == 403
    assert urlsplit(url).path.strip("/").encode() not in body


def test_the_books_token_does_not_open_the_editor(editor):
    book = editor.settled()["book"]
    assert fetch(origin_of(editor.url) + urlsplit(book).path)[0] == 403
    assert fetch(f"{book}api/project/state")[0] == 404


@pytest.mark.parametrize("host", ["rules.test:{}", "127.0.0.1.rules.test:{}", "127.0.0.1", ""])
def test_another_host_is_refused(url, host):
    port = urlsplit(url).port
    assert fetch(url, Host=f"localhost:{port}")[0] == 200
    assert fetch(url, Host=host.format(port))[0] == 403


def test_another_origin_is_refused(editor):
    for origin in ("http://rules.test", "null", origin_of(editor.settled()["book"])):
        assert fetch(f"{editor.url}api/project/undo", b"", Origin=origin)[0] == 403
        assert fetch(f"{editor.url}api/project/state", Origin=origin)[0] == 403
    assert fetch(f"{editor.url}api/project/state", Origin=origin_of(editor.url))[0] == 200


@pytest.mark.parametrize("up", ["../", "%2e%2e/", "..%2f", "..%5c"])
def test_no_address_leads_out_of_what_is_served(editor, url, up):
    secret = (editor.root / "mkdocs.yml").as_posix().partition("/")[2]
    for path in (f"{up * 12}{secret}", f"/{secret}", f"libraries/aggrid/{up}aggrid.py"):
        assert fetch(url + path)[0] == 404


def test_a_huge_request_is_refused_unread(editor):
    assert fetch(f"{editor.url}api/project/undo", b"", Content_Length=str(2**30))[0] == 413


def test_no_other_page_may_frame_the_editor(editor):
    assert "frame-ancestors 'none'" in fetch(editor.url)[2]["Content-Security-Policy"]


def test_a_script_in_a_previewed_page_cannot_reach_the_editor(editor, chromium):
    editor.post("constants/try", {"name": "step", "text": "2"})
    editor.post("constants/keep", {"names": ["step"]})
    editor.settled()
    with chromium.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.goto(f"{editor.url}#/publish")
        frame = page.wait_for_selector("iframe:not(.loading)").content_frame()
        got = frame.evaluate("editor => pry(editor)", editor.url)
        assert page.url == f"{editor.url}#/publish"
        assert page.get_attribute(".open-page", "href").startswith(editor.settled()["book"])
    assert urlsplit(editor.url).path.strip("/") not in " ".join(got.pop("clues"))
    assert set(got.values()) == {"refused"}
    assert editor.text("data/game.yaml") == "constants: {step: 2}\n"
    editor.post("project/undo")  # so the page's call would have had something to take back
    eventually(lambda: editor.text("data/game.yaml") == "constants: {step: 1}\n")


def test_a_taken_port_is_told(editor):
    port = urlsplit(editor.url).port
    with pytest.raises(Mistake, match=f"Port {port} is taken"), editor_of(editor.root, port):
        pass
