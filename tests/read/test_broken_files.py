"""Each file in broken/ gives just the messages in the text file beside it."""

from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "broken").glob("*.yaml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_message(read, path):
    told = "".join(f"{problem}\n" for problem in read(path.read_bytes()).problems)
    assert told
    assert told == path.with_suffix(".txt").read_text(encoding="utf-8")
