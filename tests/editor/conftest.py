import pytest
from editing import editor_of, example


@pytest.fixture
def browse(chromium):
    """Opens a view of an editor. Any script's error or outside request then fails the test."""
    contexts, faults = [], []

    def hear(said):
        is_refusal = said.text.startswith("Failed to load resource")  # as of a mistake in the data
        if said.type == "error" and not is_refusal:
            faults.append(said.text)

    def watch(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(f"outside request: {request.url}")

    def open_view(editor, address="", *, beside=None, **options):
        """A page that is `beside` another is a second tab of the same browser."""
        if not beside:
            contexts.append(
                chromium.new_context(viewport={"width": 1280, "height": 720}, **options)
            )
        page = (beside.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", hear)
        page.on("request", watch)
        page.goto(editor.url + address)
        return page

    yield open_view
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """An editor of the blank example, which a module's tests share."""
    with editor_of(example("blank", tmp_path_factory.mktemp("games"))) as editor:
        yield editor
