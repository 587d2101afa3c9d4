"""Changes to a text, each by its offsets."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...problems import Document
from ...read.files import unfenced


class Edit(NamedTuple):
    """`text` takes the place of what is from `start` to `end`."""

    start: int
    end: int
    text: str


def applied(text: str, edits: Iterable[Edit]) -> str:
    """`edits` are in order."""
    pieces, at = [], 0
    for edit in edits:
        pieces += [text[at : edit.start], edit.text]
        at = max(at, edit.end)
    return "".join(pieces) + text[at:]


def past_any_fence(document: Document, edits: Iterable[Edit]) -> list[Edit]:
    """`edits` count from the text that is left without its ``` lines, and the result from all."""
    text = unfenced(document).text
    shift = document.text.find(text.lstrip("\n")) - text.find(text.lstrip("\n"))
    return [Edit(start + shift, end + shift, new) for start, end, new in edits]
