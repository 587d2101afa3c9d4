import doctest
import importlib

import pytest
from support import ROOT

SOURCES = [
    path for path in sorted((ROOT / "rules").rglob("*.py")) if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_examples_in_the_source(path):
    name = ".".join(["srdgen", *path.relative_to(ROOT / "rules").with_suffix("").parts])
    failed, tried = doctest.testmod(importlib.import_module(name.removesuffix(".__init__")))
    assert tried and not failed
