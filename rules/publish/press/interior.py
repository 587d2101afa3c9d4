"""interior.pdf: the rulebook at its trim size, with bleed and a gutter."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

from pypdf import PdfReader

from ...book.model import Book
from ...model.printing import INCH, PAGE_SIZES, PageSize
from ...problems import Problem
from ..content.resources import PrintSettings, Resources
from ..paper.jobs import book_jobs
from ..paper.printing import print_jobs
from .finishing import finished
from .resolution import coarse_pictures

# Amazon KDP's least inside margin is 1/8 inch more than its least outside margin, and grows by
# another 1/8 inch after each of these page counts.
_GUTTER_STEPS = (150, 300, 500, 700)
_GUTTER_STEP = INCH / 8
_BLACK = "#000000"


class Interior(NamedTuple):
    pdf: bytes
    pages: int
    warnings: list[Problem]


def trim_size(settings: PrintSettings) -> PageSize:
    return settings.size or PAGE_SIZES[settings.paper]


def gutter_for(pages: int) -> float:
    """How much wider the inside margin is than the outside one.

    >>> [gutter_for(pages) / INCH for pages in (24, 150, 151, 828)]
    [0.125, 0.125, 0.25, 0.625]
    """
    return _GUTTER_STEP * (1 + bisect_left(_GUTTER_STEPS, pages))


def print_interior(book: Book, resources: Resources, bleed: float, in_colour: bool) -> Interior:
    """A wider gutter may make more pages, so a thick book is laid out until the two agree."""
    settings, trim = resources.settings, trim_size(resources.settings)
    job = book_jobs(book, ["rulebook"], resources)[0]
    colour = settings.colour if in_colour else _BLACK
    gutter, pages = 0.0, 0
    while gutter < gutter_for(pages):
        gutter = gutter_for(pages)
        size = PageSize(trim.width - gutter, trim.height)
        job = replace(job, name="interior", data=job.data | {"bleed": bleed, "gutter": gutter})
        narrowed = replace(resources, settings=replace(settings, size=size, colour=colour))
        pdfs, warnings = print_jobs([job], narrowed)
        pages = len(PdfReader(BytesIO(pdfs[job.name])).pages)
        pages += -pages % book.print.pad_to
    warnings += coarse_pictures(pdfs[job.name], resources)
    return Interior(finished(pdfs[job.name], trim, bleed, book.print.pad_to), pages, warnings)
