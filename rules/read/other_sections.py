"""The sections that the format does not name: collections' entries, anchors, and slips."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..model.names import spelling
from ..problems import closest, suggest
from ..syntax.parser import name_fault
from . import keys
from .reader import Pair, Reader
from .tree import Items, Pairs, Text, YamlNode


def section_for(reader: Reader, pair: Pair, collections: Sequence[str]) -> str | None:
    """The section under which to read `pair`, whose key is not one of the format's.

    That is the collection of its name, if there is one. A section that only holds anchors gives
    None. Any other is an error, and gives the section that was probably meant, or None.
    """
    key, node = pair
    if spelling(key.value) in collections:
        return spelling(key.value)
    has_anchor = holds_anchor(node)
    if has_anchor and re.match(keys.ANCHOR_SECTION, key.value):
        return None
    known = [*keys.SECTIONS, *collections]
    meant, advice = closest(key.value, known), suggest(key.value, known)
    if has_anchor and not meant:
        advice = f' To keep anchors in it, call it "x-{key.value}".'
    elif _may_be_entries(pair) and not (meant and _is_small_slip(key.value, meant)):
        meant, reader.complete = None, False
        advice = (
            f' To make it a collection, add "collections: {{{key.value}: {{}}}}" to a data file.'
            ' If these are creatures, call it "creatures".'
        )
    elif not meant:
        reader.complete = False
    reader.error(f'There is no section "{key.value}".{advice}', key.place)
    return meant


def holds_anchor(node: YamlNode) -> bool:
    """Whether `node` or anything inside it has a YAML anchor, `&name`."""
    place = node.place
    if place.document.lines[place.line - 1][place.column - 1 :].startswith("&"):
        return True
    if isinstance(node, Text):
        return False
    below = [value for _, value in node.pairs] if isinstance(node, Pairs) else node.items
    return any(map(holds_anchor, below))


def _may_be_entries(pair: Pair) -> bool:
    """Whether a section looks like the entries of a collection that was not declared."""
    key, node = pair
    if name_fault(spelling(key.value)):
        return False
    if isinstance(node, Pairs):  # each under its name
        return not closest(key.value, keys.SECTIONS) and all(
            isinstance(fields, Pairs) for _, fields in node.pairs
        )
    return isinstance(node, Items)


def _is_small_slip(typed: str, meant: str) -> bool:
    """Whether one is the other misspelt, as "creaturs" is and "treasures" is not."""
    from rapidfuzz.distance import OSA  # slow to import, and only errors need it

    most_slips = 1 if len(meant) < 8 or typed[0] != meant[0] else 2
    return OSA.distance(spelling(typed), meant) <= most_slips
