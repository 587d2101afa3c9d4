"""How a line of Markdown reads, once its marks are gone."""

from __future__ import annotations

import re
from html import unescape

from .wikilinks import without_links

_MARKS = re.compile(
    r"""
      \\(?P<escaped>[!-/:-@\[-`{-~])
    | (?P<ticks>`+) (?P<code>.+?) (?P=ticks)
    | <!--.*?--> | %%.*?%% | ^\#{1,6}\ +
    | (?P<entity>&\#?\w+;)
    | !?\[ (?P<link>(?:\\.|[^\[\]\\])*) \] \([^()\n]*\)
    | (?P<stars>\*{1,3}|~~|==) (?=[^\s*]) (?P<starred>.{1,2000}?) (?<![\s\\]) (?P=stars)
    | (?<!\w) (?P<lines>_{1,3}) (?=[^\s_]) (?P<lined>.{1,2000}?) (?<![\s\\]) (?P=lines) (?!\w)
    """,
    re.VERBOSE | re.MULTILINE,
)


def reading_of(markdown: str) -> str:
    r"""`markdown` as plain text: no emphasis, link addresses, comments or escapes.

    >>> reading_of(r"A **[[Ember|hot]]** [scroll](spells.md) of 2 * 3 \*stars\* &amp; `_code_`")
    'A hot scroll of 2 * 3 *stars* & _code_'
    """

    def unmarked(found: re.Match[str]) -> str:
        if inner := found["link"] or found["starred"] or found["lined"]:
            return reading_of(inner)
        return found["escaped"] or found["code"] or unescape(found["entity"] or "")

    return _MARKS.sub(unmarked, without_links(markdown))
