"""`srdgen pdf interior` and `srdgen pdf cover`: a printer's two files."""

from __future__ import annotations

from typing import NamedTuple

from ..book.model import Book
from ..model.game import Game
from ..model.printing import INCH, MM, PageSize
from ..problems import Mistake, Problem
from ..publish.content.resources import Resources
from .common import counted

_NO_BLEED = (
    "This cover has no bleed, so trimming may leave a white edge. "
    'Add "bleed: 3mm" or "bleed: 0.125in" to the "print" section, as your printer asks.'
)


class Printed(NamedTuple):
    pdf: bytes
    warnings: list[Problem]
    about: str = ""  # what to say of it, once it is written


def interior(book: Book, resources: Resources, bleed: float, in_colour: bool) -> Printed:
    from ..publish.press.interior import print_interior, trim_size  # slow to import

    pdf, pages, warnings = print_interior(book, resources, bleed, in_colour)
    about = f"It has {counted(pages, 'page')} of {_size(trim_size(resources.settings), bleed)}."
    return Printed(pdf, [*book.problems, *warnings], about)


def cover(game: Game, resources: Resources, spine: float, bleed: float) -> Printed:
    from ..publish.press.cover import print_cover  # slow to import
    from ..publish.press.interior import trim_size

    pdf, warnings = print_cover(game, resources, spine, bleed)
    if not bleed:
        warnings.append(Problem(_NO_BLEED, game.print.place, "warning"))
    width, height = trim_size(resources.settings)
    return Printed(pdf, warnings, f"It is {_size(PageSize(2 * width + spine, height), bleed)}.")


def missing_spine(book: Book, resources: Resources) -> Mistake:
    from ..publish.press.cover import likely_spine  # slow to import
    from ..publish.press.interior import print_interior

    pages = print_interior(book, resources, 0, in_colour=False).pages
    spine = likely_spine(pages)
    return Mistake(
        f"A cover needs the width of its spine. Ask your printer for that of {pages} pages, which "
        f"is the interior's length. On common white paper it is about {spine / MM:.1f}mm "
        f"({spine / INCH:.3f}in), so for a proof add --spine {spine / MM:.1f}mm. "
        "A stapled book has --spine 0."
    )


def _size(trim: PageSize, bleed: float) -> str:
    millimetres = " x ".join(f"{round(side / MM, 1):g}" for side in trim)
    inches = " x ".join(f"{round(side / INCH, 3):g}" for side in trim)
    around = f"{round(bleed / MM, 1):g} mm of" if bleed else "no"
    return f"{millimetres} mm ({inches} in) when trimmed, with {around} bleed"
