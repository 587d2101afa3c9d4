"""Names that serve as addresses and as file names, on any system."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from functools import lru_cache

from ..model.names import MOST_NAMES, folded

MAX_BYTES = 80

DEVICES = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9¹²³]", re.I)
"""Names that Windows keeps for itself, with any suffix."""

_FRONT_PAGES = ("index", "readme")


@lru_cache(maxsize=MOST_NAMES)
def slug(name: str) -> str:
    """An address that depends on the name alone, so that it never moves.

    Where the address loses part of the name, a digest of the whole tells it from its neighbours.

    >>> slug("Angry dog"), slug("Леший"), slug("Troll"), slug("Troll*")
    ('angry-dog', 'леший', 'troll', 'troll-4307d5')
    """
    whole = folded(name)
    words = "".join(each if _is_kept(each) else " " for each in re.sub("['’]", "", whole)).split()
    readable = "-".join(words).encode()[:MAX_BYTES].decode(errors="ignore").rstrip("-")
    is_taken = readable in _FRONT_PAGES or DEVICES.fullmatch(readable)
    if readable and readable.replace("-", " ") == whole and not is_taken:
        return readable
    digest = hashlib.sha256(whole.encode(errors="replace")).hexdigest()[:6]
    return f"{readable}-{digest}" if readable else digest


def id_fault(name: str) -> str | None:
    """Why `name` cannot be the id of a table, if there is a reason."""
    if not all(_is_kept(each) or each in "-_" for each in name) or name.startswith("-"):
        example = "-".join(re.findall(r"\w+", name.lower())) or "hit-chart"
        return f'"{name}" becomes a file name. Use letters, digits, "-" and "_": "{example}".'
    if DEVICES.fullmatch(name):
        return f'Windows cannot store a file called "{name}". Try "{name}-table".'
    if len(name.encode()) > MAX_BYTES:
        return f"This becomes a file name, of at most {MAX_BYTES} bytes. Shorten it."
    return None


def _is_kept(character: str) -> bool:
    # Many scripts write their vowels as marks, which `isalpha` leaves out.
    return character.isalpha() or unicodedata.category(character) in ("Nd", "Mn", "Mc")
