"""A picture's kind and size, from its first bytes. Many a ".png" is really a JPEG."""

from __future__ import annotations

import re
from base64 import b64decode
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote_to_bytes

from ...cache.codec import digest
from ...problems import Mistake, Place, Problem

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 100_000_000  # Typst takes about 800 MB to print a picture of this size

_KINDS = {
    "png": re.compile(rb"\x89PNG\r\n"),
    "jpg": re.compile(rb"\xff\xd8\xff"),
    "gif": re.compile(rb"GIF8[79]a"),
    "webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    "svg": re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=<).*?<svg\b", re.DOTALL),
}
_INSIDE_SVG = re.compile(rb"""data:[\w/+.-]*;base64,([^"']*)""")


class Picture(NamedTuple):
    """`source` is a path in the project, or a "data:" address, as a word processor exports it."""

    name: str  # of its copy, for Typst; no other picture has a say in it, so cached runs still hold
    source: str
    place: Place | None
    pixels: int
    is_cut_short: bool


def picture_at(root: Path, source: str, place: Place | None, budget: int) -> Picture:
    """Raises a Mistake if it is of no known kind or too large. Only Typst knows if it decodes."""
    try:
        content = picture_bytes(root, source)
    except OSError as error:
        raise Mistake(f"{named(source)} cannot be read: {error.strerror}.", place) from None
    if not (kind := _kind(content)):
        raise Mistake(unprintable(source, place).message, place)
    try:
        pixels = sum(map(_pixels, rasters(content)))
    except (OSError, ValueError):
        raise Mistake(unprintable(source, place).message, place) from None
    if pixels > MOST_PIXELS * budget:
        raise Mistake(
            f"{named(source)} is too large to print: it has {pixels:,} pixels, and the limit is "
            f"{MOST_PIXELS * budget:,}. Save a smaller copy: 4,000 pixels across is plenty. "
            f"Or allow it with --budget {-(-pixels // MOST_PIXELS)}.",
            place,
        )
    is_cut_short = kind == "jpg" and _is_jpeg_cut_short(content)
    return Picture(f"/pictures/{digest(source)}.{kind}", source, place, pixels, is_cut_short)


def picture_bytes(root: Path, source: str) -> bytes:
    if not source.startswith("data:"):
        return (root / source).read_bytes()
    kind, _, content = source.partition(",")
    return _decoded(content.encode()) if kind.endswith(";base64") else unquote_to_bytes(content)


def unprintable(source: str, place: Place | None) -> Problem:
    is_svg = source.lower().endswith(".svg")
    hint = " An SVG must hold its pictures, and not link to them." if is_svg else ""
    return Problem(
        f"{named(source)} cannot be printed: it is damaged, or of another kind. "
        f"Save it again as PNG, JPEG, GIF, WebP or SVG.{hint}",
        place,
    )


def cut_short(picture: Picture) -> Problem:
    message = "is cut short, so part of it may be blank. Download it or save it again."
    return Problem(f"{named(picture.source)} {message}", picture.place, "warning")


def named(source: str) -> str:
    return "This picture" if source.startswith("data:") else f'The picture "{source}"'


def _decoded(base64: bytes) -> bytes:
    try:
        return b64decode(base64 + b"==")
    except ValueError:
        return b""


def _kind(content: bytes) -> str | None:
    return next((kind for kind, signature in _KINDS.items() if signature.match(content)), None)


def rasters(content: bytes) -> Iterator[bytes]:
    """The picture itself, or those that an SVG holds."""
    if _kind(content) == "svg":
        for held in _INSIDE_SVG.findall(content):
            yield from rasters(_decoded(held))
    elif _kind(content):
        yield content


def _pixels(raster: bytes) -> int:
    """As its header claims. Nothing is decoded."""
    with opened(raster) as image:
        return image.width * image.height


def _is_jpeg_cut_short(content: bytes) -> bool:
    """Typst prints such a file without complaint, so it is decoded here, at its smallest scale."""
    with opened(content) as image:
        image.draft("L", (1, 1))
        try:
            image.load()
        except OSError:
            return True
    return False


def opened(raster: bytes) -> Image:
    import PIL.Image  # slow to import

    PIL.Image.MAX_IMAGE_PIXELS = None  # our own limit has a better message
    return PIL.Image.open(BytesIO(raster), formats=("PNG", "JPEG", "GIF", "WEBP"))
