"""When two spellings are the same name."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

MOST_NAMES = 2**15
"""The size for a cache of what is worked out from a name: more than the largest book has."""


@lru_cache(maxsize=MOST_NAMES)
def folded(name: str) -> str:
    """`name` without the differences of case and spacing that do not make it another name.

    >>> folded("  Angry   DOG")
    'angry dog'
    """
    return re.sub(r"\s+", " ", unicodedata.normalize("NFC", name)).strip().casefold()


@lru_cache(maxsize=4096)
def spelling(key: str) -> str:
    """`key` without the differences of case and spacing that do not make it another key.

    >>> spelling("Roll Tables")
    'roll_tables'
    """
    return re.sub(r"[\s_-]+", "_", key.strip().casefold())


@lru_cache(maxsize=MOST_NAMES)
def searchable(text: str) -> str:
    """`text` without case, accents or odd spacing.

    >>> searchable("Géant  Vert")
    'geant vert'
    """
    letters = unicodedata.normalize("NFKD", " ".join(text.casefold().split()))
    return re.sub(r"[\u0300-\u036f]", "", letters)


def readable(name: str) -> str:
    """A name from the data, as a heading.

    >>> readable("full-chart")
    'Full chart'
    """
    words = name.replace("_", " ").replace("-", " ").strip()
    return words[:1].upper() + words[1:]


def numbered(name: str, form: str = "{}-{}") -> Iterator[str]:
    """`name`, and then the names to try in turn if that is taken.

    >>> next(each for each in numbered("hag") if each not in ("hag", "hag-2"))
    'hag-3'
    """
    yield name
    for number in count(2):
        yield form.format(name, number)
