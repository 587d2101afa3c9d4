"""The e-book's pictures, each as PNG, JPEG or GIF, which every reading system shows.

An SVG is drawn as it is for paper. That leaves behind its scripts, its fonts and whatever its
editor put in it, any of which would make the book invalid.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from ...problems import Place, ProblemError
from ..content.pictures import Picture, picture_bytes, unprintable
from ..content.resources import Resources
from ..typesetting.compiler import TypstFailed, open_compiler
from ..typesetting.culprits import damaged_pictures
from .markup import attribute, tag

if TYPE_CHECKING:
    from PIL.Image import Image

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
            path = PurePosixPath(name)
            suffix = ".png" if path.suffix == ".svg" else path.suffix
            if suffix == ".webp":
                suffix = ".jpg" if _is_photograph(self._content(picture)) else ".png"
            self._shown[picture] = f"picture-{path.stem}{suffix}"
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
        import PIL.Image  # slow to import
        from PIL.ImageOps import exif_transpose

        try:
            with PIL.Image.open(BytesIO(self._content(picture))) as image:
                return _saved(exif_transpose(image) or image, name)
        except OSError:
            raise ProblemError([unprintable(picture.source, picture.place)]) from None

    def _drawn(self, drawings: Sequence[Picture]) -> Iterator[PictureFile]:
        """With more pixels than their size needs, so each has a rule that gives its size."""
        import pypdfium2  # type: ignore[import-untyped]  # slow to import

        with open_compiler(self._resources) as compiler:
            try:
                pdf = compiler.draw(drawings)
            except TypstFailed:
                raise ProblemError(list(damaged_pictures(drawings, compiler))) from None
            with pypdfium2.PdfDocument(pdf.path) as pages:
                for drawing, page in zip(drawings, pages, strict=True):
                    name, (width, height) = self._shown[drawing], page.get_size()
                    scale = min(_MOST_ENLARGED, _LONGEST_SIDE / max(width, height))
                    pixels = round(width * _PIXELS_IN_A_POINT)
                    content = _saved(page.render(scale).to_pil(), name)
                    yield PictureFile(name, content, f'img[src="{name}"] {{ width: {pixels}px; }}')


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


def _saved(image: Image, name: str) -> bytes:
    file = BytesIO()
    if name.endswith(".jpg"):
        image.convert("RGB").save(file, "JPEG", quality=90)
    else:
        image.save(file, "PNG")
    return file.getvalue()
