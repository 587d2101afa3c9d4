"""The e-book's pictures, each as PNG, JPEG or GIF, which every reading system shows.

An SVG is drawn as it is for paper. That leaves behind its scripts, its fonts and whatever its
editor put in it, any of which would make the book invalid.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from ...cache.codec import digest
from ...problems import Place, ProblemError
from ..content.pictures import Picture, opened, picture_bytes, unprintable
from ..content.resources import Resources
from ..typesetting.compiler import open_compiler
from ..typesetting.culprits import damaged_pictures
from ..typesetting.launching import TypstFailed
from .markup import attribute, tag

if TYPE_CHECKING:
    from PIL.Image import Image
    from pypdfium2 import PdfPage  # type: ignore[import-untyped]

_LONGEST_SIDE = 1400  # pixels, of a drawn SVG
_MOST_ENLARGED = 16
_PIXELS_IN_A_POINT = 96 / 72
_MEANINGLESS_NAME = re.compile(
    r"(?:img|image|dscn?|pxl|photo|picture|screenshot|pasted image|untitled|)[\d .]*|[\da-f ]{16,}",
    re.IGNORECASE,
)


class PictureFile(NamedTuple):
    name: str
    content: bytes
    style: str = ""  # a rule for the style sheet


class Pictures:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._by_name: dict[str, Picture] = {}
        self._shown: dict[Picture, str] = {}  # the name of each one's file

    def figure(self, path: str, description: str, place: Place | None, style: str = "") -> str:
        """For the picture at `path` in the book."""
        name = self._resources.use_picture(path, place)
        return tag("figure", self.image(name, description), style) if name else ""

    def image(self, name: str, description: str | None, width: str = "") -> str:
        """`name` is from `Resources.use_picture`. An empty description is for an ornament."""
        file = self.file_name(name)
        if description is None:
            description = description_of(self._by_name[name].source)
            description = description or self._resources.settings.words["picture"]
        size = f' style="width: {width}"' if width else ""
        return f'<img src="{file}" alt="{attribute(description)}"{size}/>'

    def file_name(self, name: str) -> str:
        if name not in self._by_name:
            self._by_name = {each.name: each for each in self._resources.pictures.values()}
        if (picture := self._by_name[name]) not in self._shown:
            suffix = PurePosixPath(name).suffix.replace(".svg", ".png")
            if suffix == ".webp":
                suffix = ".jpg" if _is_photograph(self._content(picture)) else ".png"
            self._shown[picture] = f"picture-{list(self._by_name).index(name)}{suffix}"
        return self._shown[picture]

    def files(self) -> Iterator[PictureFile]:
        """Those that have been shown."""
        drawings = [each for each in self._shown if each.name.endswith(".svg")]
        for picture, name in self._shown.items():
            if picture.name.endswith(".webp"):
                yield PictureFile(name, self._converted(picture, name))
            elif not picture.name.endswith(".svg"):
                yield PictureFile(name, self._content(picture))
        if drawings:
            yield from self._drawn(drawings)

    def _content(self, picture: Picture) -> bytes:
        return picture_bytes(self._resources.root, picture.source)

    def _converted(self, picture: Picture, name: str) -> bytes:
        from PIL.ImageOps import exif_transpose  # slow to import

        content = self._content(picture)
        try:
            return self._encoded(name, content, lambda: exif_transpose(opened(content)))
        except OSError:
            raise ProblemError([unprintable(picture.source, picture.place)]) from None

    def _encoded(self, name: str, rests_on: object, make: Callable[[], Image]) -> bytes:
        """The file `name`. Encoding a picture is slow, so it is kept in the cache."""
        store, suffix = self._resources.store, PurePosixPath(name).suffix
        key = f"picture {digest(rests_on, suffix)}"
        if (content := store.get(key)) is None:
            store.put(key, content := _saved(make(), suffix))
        return content

    def _drawn(self, drawings: Sequence[Picture]) -> Iterator[PictureFile]:
        """With more pixels than their size needs, so each has a rule that gives its size."""
        import pypdfium2  # slow to import

        with open_compiler(self._resources) as compiler:
            try:
                pdf = compiler.draw(drawings)
            except TypstFailed:
                raise ProblemError(list(damaged_pictures(drawings, compiler))) from None
            with pypdfium2.PdfDocument(pdf.path) as pages:
                for at, (drawing, page) in enumerate(zip(drawings, pages, strict=True)):
                    name = self._shown[drawing]
                    content = self._encoded(name, [pdf.path.name, at], partial(_rendered, page))
                    pixels = round(page.get_width() * _PIXELS_IN_A_POINT)
                    yield PictureFile(name, content, f'img[src="{name}"] {{ width: {pixels}px; }}')


def _rendered(page: PdfPage) -> Image:
    scale = min(_MOST_ENLARGED, _LONGEST_SIDE / max(page.get_size()))
    image: Image = page.render(scale).to_pil()
    return image


def description_of(source: str) -> str:
    """What a picture's file name says of it, if anything.

    >>> description_of("art/the_old-mill.png"), description_of("IMG_2041.jpg")
    ('The old mill', '')
    """
    words = re.sub(r"[-_\s]+", " ", PurePosixPath(source).stem).strip()
    if source.startswith("data:") or _MEANINGLESS_NAME.fullmatch(words):
        return ""
    return words[0].upper() + words[1:]


def _is_photograph(webp: bytes) -> bool:
    """Whether it is lossy and opaque. As a PNG, it would be ten times the size."""
    kind, has_alpha = webp[12:16], webp[20] & 0x10
    return kind == b"VP8 " or (kind == b"VP8X" and not has_alpha and b"VP8L" not in webp)


def _saved(image: Image, suffix: str) -> bytes:
    file = BytesIO()
    if suffix == ".jpg":
        image.convert("RGB").save(file, "JPEG", quality=90)
    else:
        image.save(file, "PNG")
    return file.getvalue()
