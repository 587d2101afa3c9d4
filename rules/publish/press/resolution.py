"""Pictures with too few pixels for the size at which they are printed, as the PDF itself shows."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, hypot
from typing import NamedTuple

import pypdfium2  # type: ignore[import-untyped]
from PIL import ImageChops, ImageStat
from PIL.Image import Image

from ...model.printing import INCH, MM
from ...problems import Problem
from ..content.pictures import Picture, named, opened, picture_bytes, rasters
from ..content.resources import Resources

LEAST_DPI = 300


class _Use(NamedTuple):
    pixels: tuple[int, int]
    dpi: int
    width: float
    image: pypdfium2.PdfImage


def coarse_pictures(pdf: bytes, resources: Resources) -> list[Problem]:
    """One warning for each such picture, about its largest use."""
    sources: dict[tuple[int, int], list[tuple[Picture, Image]]] = {}
    for picture in resources.pictures.values():
        for image in map(opened, rasters(picture_bytes(resources.root, picture.source))):
            sources.setdefault(image.size, []).append((picture, image))
    if not sources:
        return []
    warnings: dict[Picture, Problem] = {}
    with pypdfium2.PdfDocument(pdf) as document:
        for use in sorted(_uses(document), key=lambda use: use.dpi):
            if use.dpi < LEAST_DPI and use.pixels in sources:
                picture = _most_like(use, sources[use.pixels])
                warnings.setdefault(picture, _warning(picture, use))
    return list(warnings.values())


def _uses(document: pypdfium2.PdfDocument) -> Iterator[_Use]:
    for page in document:
        for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            matrix, form = image.get_matrix(), image.container
            while form:
                matrix, form = matrix.multiply(form.get_matrix()), form.container
            width, height = hypot(matrix.a, matrix.b), hypot(matrix.c, matrix.d)
            across, down = image.get_px_size()
            if width and height:
                dpi = round(min(across / width, down / height) * INCH)
                yield _Use((across, down), dpi, width, image)


def _most_like(use: _Use, candidates: list[tuple[Picture, Image]]) -> Picture:
    """A PDF does not name its pictures, so those of one size are told apart by their looks."""
    if len(candidates) == 1:
        return candidates[0][0]
    printed = _thumbnail(use.image.get_bitmap().to_pil())

    def difference(candidate: tuple[Picture, Image]) -> float:
        return sum(ImageStat.Stat(ImageChops.difference(printed, _thumbnail(candidate[1]))).sum)

    return min(candidates, key=difference)[0]


def _thumbnail(image: Image) -> Image:
    return image.resize((16, 16)).convert("RGB")


def _warning(picture: Picture, use: _Use) -> Problem:
    needed = ceil(use.width / INCH * LEAST_DPI)
    return Problem(
        f"{named(picture.source)} is printed {use.width / MM:.0f} mm wide, at {use.dpi} dpi, and "
        f"may look blurred. Printers ask for {LEAST_DPI} dpi. It is {use.pixels[0]:,} pixels "
        f"wide: use a copy of at least {needed:,}.",
        picture.place,
        "warning",
    )
