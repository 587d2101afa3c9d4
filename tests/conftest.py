"""How the tests are run. Each file goes whole to one worker, so its fixtures are built once."""

import gc

import pytest
from browsers import chromium, plain_host, program, visit  # noqa: F401
from srdgen.cache.signing import SECRET_FOLDER

# These start first, so that no core is left waiting for a long file at the end.
SLOW = (
    "tests/test_install.py",
    "tests/site/",
    "tests/editor/",
    "tests/paper/",
    "tests/release/",
    "tests/test_docs",
)


@pytest.fixture(scope="session", autouse=True)
def new_user(tmp_path_factory):
    """With a secret of their own, tests find nothing in a cache that they did not fill."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(SECRET_FOLDER, str(tmp_path_factory.mktemp("user")))
        patch.setenv("SRDGEN_CORES", "1")  # other tests are using the rest
        yield


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(SLOW))


def pytest_collection_finish():
    gc.set_threshold(20_000, 20, 20)  # as the command line does
    gc.freeze()  # the modules and the tests stay to the end, so need not be searched for cycles
