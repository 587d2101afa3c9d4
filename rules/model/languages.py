"""What differs between languages: the order of the alphabet, plurals, and the way they run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from .names import MOST_NAMES, folded, searchable

# Letters that have their own place in an alphabet, each after the one before it. Any other accent
# is ignored in sorting.
_OWN_LETTERS = {
    **dict.fromkeys(("da", "nb", "nn", "no"), "z æ ø å"),
    **dict.fromkeys(("fi", "sv"), "z å ä ö"),
    **dict.fromkeys(("cs", "sk"), "c č, h ch, r ř, s š, z ž"),
    **dict.fromkeys(("hr", "sl"), "c č ć, d đ, s š, z ž"),
    "es": "n ñ",
    "hu": "o ö, u ü",
    "pl": "a ą, c ć, e ę, l ł, n ń, o ó, s ś, z ź ż",
    "ro": "a ă â, i î, s ș, t ț",
    "ru": "и й",
    "tr": "c ç, g ğ, h ı, o ö, s ş, u ü",
    "uk": "г ґ, е є, и і ї й",
}
_RIGHT_TO_LEFT = {"ar", "arc", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi"}
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"})
_DIGITS = 12  # numbers of up to this many sort by their value

# A plural's ending, and what takes its place in the singular.
_PLURALS = {
    "en": "s: es: ies:y ves:f ves:fe men:man i:us ae:a dice:die mice:mouse feet:foot teeth:tooth",
    "de": "e: en: er: n: nen: s:",
    "es": "s: es: ces:z",
    "fr": "s: x: aux:al",
    "it": "i:o i:e i:a i:io e:a chi:co ghi:go che:ca ghe:ga",
    "pt": "s: es: oes:ao aes:ao is:l ns:m",
}


@lru_cache(maxsize=MOST_NAMES)
def alphabetical(name: str, language: str) -> tuple[str, str]:
    """A key that sorts names as a dictionary in `language` does.

    >>> names = ["Zorn", "Ärger", "Level 10", "“Level 2”", "axe"]
    >>> sorted(names, key=lambda name: alphabetical(name, "de"))
    ['Ärger', 'axe', '“Level 2”', 'Level 10', 'Zorn']
    >>> sorted(names, key=lambda name: alphabetical(name, "sv"))[-2:]
    ['Zorn', 'Ärger']
    """
    key = _from_first_letter(name)
    for letter, place in _places(language).items():
        key = key.replace(letter, place)
    key = searchable(key).translate(_LIGATURES)
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(_DIGITS), key), name


def initial(name: str, language: str) -> str:
    """The letter that an index lists `name` under. It is empty for a number or a sign.

    >>> initial("élan", "fr"), initial("Ñu", "es"), initial("10-foot pole", "en")
    ('E', 'Ñ', '')
    """
    start = _from_first_letter(name)
    own = next((letter for letter in _places(language) if start.startswith(letter)), None)
    letter = own or searchable(start).translate(_LIGATURES)[:1]
    return letter.title() if letter.title() != letter else ""


def singulars(name: str, language: str) -> Iterator[str]:
    """What `name`, in small letters with no accents, may be the plural of.

    >>> "wolf" in singulars("wolves", "en"), "wall of coals" in singulars("walls of coals", "en")
    (True, True)
    """
    words = name.split()
    swaps = [swap.split(":") for swap in _PLURALS.get(_base(language), "s:").split()]
    for ending, singular in swaps:
        changed = [
            word.removesuffix(ending) + singular if word.endswith(ending) else word
            for word in words
        ]
        if changed != words:
            yield " ".join(changed)  # where adjectives agree, as in "loups noirs"
            for at, word in enumerate(changed):
                if word != words[at]:
                    yield " ".join([*words[:at], word, *words[at + 1 :]])


def _base(language: str) -> str:
    return re.split("[-_]", language)[0].lower()


def _from_first_letter(name: str) -> str:
    return re.sub(r"^[\W_]+", "", folded(name))


@cache
def _places(language: str) -> dict[str, str]:
    """For each letter with its own place, text that sorts there."""
    runs = [run.split() for run in _OWN_LETTERS.get(_base(language), "").split(",") if run]
    return {
        letter: first + chr(0x10F000 + at)
        for first, *later in runs
        for at, letter in enumerate(later)
    }


def direction(language: str) -> str:
    """
    >>> [direction(each) for each in ("en", "he", "az-Arab", "ar-Latn")]
    ['ltr', 'rtl', 'rtl', 'ltr']
    """
    base, *others = language.lower().split("-")
    if script := next((each for each in others if len(each) == 4), None):
        return "rtl" if script in ("arab", "hebr", "syrc", "thaa") else "ltr"
    return "rtl" if base in _RIGHT_TO_LEFT else "ltr"
