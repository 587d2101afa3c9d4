"""cover.pdf: the back, the spine and the front, on one page."""

from __future__ import annotations

from math import ceil

from ...model.game import Game
from ...model.printing import INCH, CoverPicture, PageSize
from ...problems import Problem
from ..content.pictures import named, opened, picture_bytes
from ..content.resources import Resources
from ..content.text import printable_line
from ..paper.jobs import Job
from ..paper.printing import print_jobs
from .finishing import finished
from .interior import trim_size
from .resolution import LEAST_DPI, coarse_pictures

_PAGE_THICKNESS = 0.002252 * INCH  # of Amazon KDP's white paper
_MOST_CROPPED = 0.15
_EXIF_ORIENTATION, _FIRST_SIDEWAYS = 0x0112, 5


def likely_spine(pages: int) -> float:
    return pages * _PAGE_THICKNESS


def print_cover(
    game: Game, resources: Resources, spine: float, bleed: float
) -> tuple[bytes, list[Problem]]:
    trim = trim_size(resources.settings)
    sides = {"front": game.print.cover, "back": game.print.back}
    pictures = list(filter(None, sides.values()))
    logo = None if game.print.cover else game.settings.logo
    words = {
        "subtitle": printable_line(game.settings.subtitle),
        "author": printable_line(game.settings.author),
    }
    data = {
        **resources.use_text(words, game.settings.place),
        **{side: each and resources.use_source(*each) for side, each in sides.items()},
        "logo": logo and resources.use_source(logo, game.settings.place),
        **trim._asdict(),
        "spine": spine,
        "bleed": bleed,
    }
    pdfs, warnings = print_jobs([Job("wraparound", data)], resources)
    pdf = pdfs["wraparound"]
    side = PageSize(trim.width + bleed, trim.height + 2 * bleed)
    warnings += filter(None, (_badly_cropped(picture, side, resources) for picture in pictures))
    warnings += coarse_pictures(pdf, resources)
    return finished(pdf, PageSize(2 * trim.width + spine, trim.height), bleed), warnings


def _badly_cropped(picture: CoverPicture, side: PageSize, resources: Resources) -> Problem | None:
    if resources.pictures[picture.path].name.endswith(".svg"):
        return None
    with opened(picture_bytes(resources.root, picture.path)) as image:
        is_sideways = image.getexif().get(_EXIF_ORIENTATION, 1) >= _FIRST_SIDEWAYS
        shape = image.height / image.width if is_sideways else image.width / image.height
    ratio = shape / (side.width / side.height)
    if (lost := 1 - min(ratio, 1 / ratio)) <= _MOST_CROPPED:
        return None
    width, height = (ceil(length / INCH * LEAST_DPI) for length in side)
    return Problem(
        f"{named(picture.path)} is not the shape of the cover, so {lost:.0%} of it is cut off. "
        f"One of {width:,} by {height:,} pixels would fit.",
        picture.place,
        "warning",
    )
