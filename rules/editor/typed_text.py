"""Text and names as they come from the browser, made fit for a data file."""

from __future__ import annotations

import re

from ..model.collection import Collection, Entry
from ..problems import Mistake
from ..read.entries import MAX_NAME
from ..read.slugs import slug

_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def without_invisibles(text: str) -> str:
    """Text from a PDF or a word processor has odd line breaks, and signs that YAML forbids."""
    return _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text))


def tidied_name(typed: str, noun: str, longest: int = MAX_NAME) -> str:
    name = " ".join(without_invisibles(typed).split())
    if not name:
        raise Mistake(f"Every {noun} needs a name. Type one.")
    if len(name) > longest:
        raise Mistake(f"A name may have at most {longest} characters. Shorten it.")
    return name


def entry_name(collection: Collection, typed: str, renamed: Entry | None = None) -> str:
    """One that no entry has, except perhaps the one that is being `renamed`."""
    name = tidied_name(typed, collection.noun)
    if (other := collection.find(slug(name))) and other is not renamed:
        raise Mistake(f'Another {collection.noun} is called "{other.name}". Choose another name.')
    return name
