"""What a printer needs and Typst does not write: page boxes, blank leaves and plain black ink."""

from __future__ import annotations

import re
from collections.abc import Iterator
from io import BytesIO
from typing import cast

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, RectangleObject, StreamObject

from ...model.printing import PageSize
from ...problems import Mistake

# A string is matched too, so that nothing inside one is taken for a colour.
_COLOUR = re.compile(
    rb"\((?:\\.|[^\\()])*\)|(?P<space>/\w+)\s+(?P<use>cs|CS)\s+(?P<parts>[0-9. ]+?)\s+(?:scn|SCN)",
    re.DOTALL,
)
_WRONG_SIZE = (
    "The pages did not come out at the book's size. Compare your own files in "
    "templates/theme/paper/ with the theme's, style.typ first."
)


def finished(pdf: bytes, trim: PageSize, bleed: float, pad_to: int = 1) -> bytes:
    """`pdf` ready for a press, with blank pages added up to a multiple of `pad_to`.

    Its pages must be of the size `trim`, with `bleed` all round.
    """
    writer = PdfWriter(clone_from=PdfReader(BytesIO(pdf)), keep_initial_header=True)
    width, height = trim.width + 2 * bleed, trim.height + 2 * bleed
    for page in writer.pages:
        if abs(page.mediabox.width - width) + abs(page.mediabox.height - height) > 0.1:
            raise Mistake(_WRONG_SIZE)
        page.pop("/Annots", None)
        if contents := page.get("/Contents"):
            _use_black_ink(page, contents.get_object(), set())
    for _ in range(-len(writer.pages) % pad_to):
        writer.add_blank_page(width, height)
    for page in writer.pages:
        page.mediabox = page.cropbox = page.bleedbox = RectangleObject((0, 0, width, height))
        page.trimbox = RectangleObject((bleed, bleed, width - bleed, height - bleed))
    writer.write(output := BytesIO())
    return output.getvalue()


def _use_black_ink(owner: DictionaryObject, stream: StreamObject, seen: set[int]) -> None:
    """Turn each black and grey that `stream` paints into DeviceGray.

    Typst gives them a colour profile, and a press would then mix them from all four inks. `owner`
    is the page, form or pattern that has the stream's resources.
    """
    resources = _entry(owner, "/Resources")
    spaces = _entry(resources, "/ColorSpace")

    def plain(found: re.Match[bytes]) -> bytes:
        parts = (found["parts"] or b"").split()
        if len(set(parts)) != 1 or not _profile_channels(spaces, found["space"].decode()):
            return found[0]
        return b" %s %s" % (parts[0], b"g" if found["use"] == b"cs" else b"G")

    stream.set_data(_COLOUR.sub(plain, stream.get_data()))
    _entry(owner, "/Group").pop("/CS", None)  # or what is in the group is blended as RGB
    for inner in _streams(resources):
        if id(inner) in seen:
            continue
        seen.add(id(inner))
        if inner.get("/Subtype") != "/Image":
            _use_black_ink(inner, inner, seen)
        elif _profile_channels(inner, "/ColorSpace") == 1:
            inner[NameObject("/ColorSpace")] = NameObject("/DeviceGray")


def _entry(owner: DictionaryObject, key: str) -> DictionaryObject:
    return cast(DictionaryObject, owner[key]) if key in owner else DictionaryObject()


def _streams(resources: DictionaryObject) -> Iterator[StreamObject]:
    for kind in ("/XObject", "/Pattern"):
        found = (each.get_object() for each in _entry(resources, kind).values())
        yield from (each for each in found if isinstance(each, StreamObject))


def _profile_channels(owner: DictionaryObject, key: str) -> int:
    """1 if the colour space at `key` is a grey profile, 3 if it is an RGB one, and otherwise 0."""
    space = _entry(owner, key)
    if not isinstance(space, ArrayObject) or space[0] != "/ICCBased":
        return 0
    channels = int(space[1].get_object()["/N"])
    return channels if channels in (1, 3) else 0
