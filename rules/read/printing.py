"""The `print` section."""

from __future__ import annotations

from ..model.printing import INCH, MM, CoverPicture, PageSize, PrintSpec
from ..problems import Mistake
from . import keys
from .lengths import parse_length, parse_page_size
from .reader import Pair, Reader, Record

_SMALLEST = PageSize(100 * MM, 140 * MM)
_LONGEST_SIDE = 432 * MM
_MOST_BLEED = INCH / 2
_MOST_PADDING = 64


def read_print(reader: Reader, pairs: list[Pair]) -> PrintSpec:
    if not pairs:
        return PrintSpec()
    section = reader.record(pairs, keys.PRINT, 'the "print" section', pairs[0][0].place)
    return PrintSpec(
        size=section.parsed("size", _size),
        bleed=section.parsed("bleed", _bleed) or 0,
        cover=_picture(section, "cover"),
        back=_picture(section, "back"),
        pad_to=section.whole_number("pad_to", 1, _MOST_PADDING) or PrintSpec.pad_to,
        contents_depth=section.whole_number("contents_depth", 0, 3),
        columns=section.whole_number("columns", 1, 2) or PrintSpec.columns,
        place=section.place,
    )


def _size(typed: str) -> PageSize:
    size = parse_page_size(typed)
    is_too_small = size.width < _SMALLEST.width or size.height < _SMALLEST.height
    if is_too_small or max(size) > _LONGEST_SIDE:
        raise Mistake(
            f'A book cannot be laid out at "{typed}". The smallest page is 100mm x 140mm '
            "(4in x 5.6in), and no side may be over 432mm (17in)."
        )
    return size


def _bleed(typed: str) -> float:
    if (bleed := parse_length(typed)) > _MOST_BLEED:
        raise Mistake(f'A bleed of "{typed}" is too wide. Printers ask for 3mm or 0.125in.')
    return bleed


def _picture(section: Record, key: str) -> CoverPicture | None:
    path = section.reader.picture(section.get(key), f"the {key}")
    return CoverPicture(path, section.nodes[key].place) if path else None
