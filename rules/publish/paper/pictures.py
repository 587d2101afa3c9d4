"""Whether a picture can be printed. Its first bytes tell, since many a ".png" is a JPEG."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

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
    name: str  # for the theme
    source: str  # in the project
    place: Place | None


def picture_at(root: Path, source: str, number: int, place: Place | None) -> Picture:
    try:
        with (root / source).open("rb") as file:
            start = file.read(_FIRST_BYTES)
    except OSError as error:
        raise Mistake(f'The picture "{source}" cannot be read: {error.strerror}.', place) from None
    for kind, signature in _KINDS.items():
        if signature.match(start):
            return Picture(f"/pictures/{number}.{kind}", source, place)
    raise Mistake(unprintable(source, place).message, place)


def unprintable(source: str, place: Place | None) -> Problem:
    return Problem(
        f'The picture "{source}" cannot be printed: it is damaged, or of another kind. '
        "Save it again as PNG, JPEG, GIF, WebP or SVG.",
        place,
    )
