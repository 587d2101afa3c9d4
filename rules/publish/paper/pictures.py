"""Whether a picture can be printed. Its first bytes tell, since many a ".png" is a JPEG."""

from __future__ import annotations

import re
from base64 import b64decode
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from ...problems import Mistake, Place, Problem

_KINDS = {
    "png": re.compile(rb"\x89PNG\r\n"),
    "jpg": re.compile(rb"\xff\xd8\xff"),
    "gif": re.compile(rb"GIF8[79]a"),
    "webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    "svg": re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=<).*<svg\b", re.DOTALL),
}
_FIRST_BYTES = 8192


class Picture(NamedTuple):
    """`source` is a path in the project, or a "data:" address, as a word processor exports it."""

    name: str  # for the theme
    source: str
    place: Place | None


def picture_at(root: Path, source: str, number: int, place: Place | None) -> Picture:
    try:
        start = picture_bytes(root, source, _FIRST_BYTES)
    except OSError as error:
        raise Mistake(f'The picture "{source}" cannot be read: {error.strerror}.', place) from None
    for kind, signature in _KINDS.items():
        if signature.match(start):
            return Picture(f"/pictures/{number}.{kind}", source, place)
    raise Mistake(unprintable(source, place).message, place)


def picture_bytes(root: Path, source: str, most: int = -1) -> bytes:
    if not source.startswith("data:"):
        with (root / source).open("rb") as file:
            return file.read(most)
    kind, _, content = source.partition(",")
    try:
        return b64decode(content + "==") if kind.endswith(";base64") else unquote_to_bytes(content)
    except ValueError:
        return b""


def unprintable(source: str, place: Place | None) -> Problem:
    picture = "This picture" if source.startswith("data:") else f'The picture "{source}"'
    return Problem(
        f"{picture} cannot be printed: it is damaged, or of another kind. "
        "Save it again as PNG, JPEG, GIF, WebP or SVG.",
        place,
    )
