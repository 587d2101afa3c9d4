"""Slots: words that hold the places of values in Markdown while it is converted to HTML.

Marks can span a value, as in "**{name}**", so the text around the values must be converted whole.
A slot is a plain word, so that Markdown treats it as it would the text that will fill it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

SLOT = r"srdslot(\d+)x"
"""The pattern of a slot. Its group is the slot's number."""

_SLOT = re.compile(SLOT)
_TAG_OR_SLOT = re.compile(rf"<[^<>]*>|{SLOT}")


def slot(number: int) -> str:
    return f"srdslot{number}x"


def with_slots(pieces: Sequence[str]) -> str:
    """`pieces` as one text, with a slot between each and the next."""
    return pieces[0] + "".join(slot(at) + piece for at, piece in enumerate(pieces[1:]))


def fill_slots(text: str, filling: Callable[[int], str]) -> str:
    """`text` with `filling(number)` in place of each slot."""
    return _SLOT.sub(lambda found: filling(int(found[1])), text)


def fill_html(html: str, in_text: Callable[[int], str], in_tag: Callable[[int], str]) -> str:
    """As `fill_slots`, but a slot inside a tag, where no HTML may go, is filled by `in_tag`.

    >>> fill_html(with_slots(['<img alt="', '"> ', ""]), "<b>{}</b>".format, str)
    '<img alt="0"> <b>1</b>'
    """

    def filled(found: re.Match[str]) -> str:
        return in_text(int(found[1])) if found[1] else fill_slots(found[0], in_tag)

    return _TAG_OR_SLOT.sub(filled, html)
