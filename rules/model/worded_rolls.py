"""A roll with words beside it, such as "2d6 bite".

Words that might change the roll, as in "2d6 halved", are never set aside in this way.
"""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple

from ..syntax.parser import parsed
from ..syntax.tree import Call

_LONGEST = 300

_START = re.compile(r"[-+−–]?(?:\d|d[\d%])", re.I)
DICE = re.compile(r"(?<![^\W\d])d[\d%]", re.I)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+\b")
# "1.000" is a thousand in German and one in English. "d6 or by weapon" starts as a formula does.
_DOUBTFUL = re.compile(r"^[1-9]\d{0,2}\.\d{3}$|\s(?:or|and)\s")
_STATED_AVERAGE = re.compile(r"\d+\s*\([^()]*\)")
_CURRENCY = re.compile(r"[$£€¥₽¤]\s?(?=\d)")
_JOINED_UNIT = re.compile(r"[\d,./]*\d(?=['’\"″′$£€¥]|[cgmps]\b|(?![dx])[^\W\d_]{2})", re.I)
_NOTE = re.compile(r"\([^()]*(?:[^\W\d]|['’\"″′])[^()]*\)|\[[^\[\]]+\]")
_SECOND_NUMBER = re.compile(r"\([-+−–]?\d{1,3}\)")  # as in "18 (+4)" and "15 (11)"
_PROSE = re.compile(r"(?:[^\W\d]|[\s.,;:'’\"″′*†&$£€¥]|(?<=\w)[-/](?=\w))*")
_ARITHMETIC = re.compile(
    r"\W*(?:[dkrx]|[kd][hl]|ro|and|or|not|if|then|else|where|plus|minus|less|times|divided|over"
    r"|per|half|halved|twice|thrice|doubled?|tripled?|squared|keep|drop|reroll|explod\w+"
    r"|highest|lowest|best|worst|(?:dis)?advantage|with (?:dis)?advantage"
    r"|dozen|hundred|thousand|million)\b(?![-'’])",
    re.I,
)
_WORDS_FIRST = re.compile(r"([^\W\d][^()]*?)\s+\(([^(),;]+)(?:[,;]([^()]*))?\)([^()]*)")


class WordedRoll(NamedTuple):
    roll: str
    words: str


def worded_roll(text: str, called: Container[str] | None = None) -> WordedRoll | None:
    """The roll in `text` and the words beside it, unless `text` is a formula.

    `bite (d8)` also parses as a call. It counts as words only if `called`, the names that can be
    called, is given and lacks `bite`.

    >>> [worded_roll(text, ()).roll for text in ("2d6 bite", "1,000 gp", "30'", "bite (d8)")]
    ['2d6', '1000', '30', 'd8']
    >>> [worded_roll(text, ["max"]) for text in ("2 claws 1d4", "3 x", "d6 + luck", "max (d8)")]
    [None, None, None, None]
    """
    if len(text) > _LONGEST:
        return None
    if formula := parsed(text):
        if not isinstance(formula, Call) or called is None or formula.name in called:
            return None
    elif sign := _CURRENCY.match(text):
        return _roll_first(f"{text[sign.end() :]} {sign[0]}")
    return _roll_first(text) if _START.match(text) else _words_first(text)


def _roll_first(text: str) -> WordedRoll | None:
    """For text such as "2d6 bite": the shortest start that is a roll, with only words after it."""
    unit = _JOINED_UNIT.match(text)
    ends = [unit.end()] if unit else []
    for end in (*ends, *(space.start() for space in re.finditer(r"\s+", text))):
        roll, words = text[:end], text[end:].strip()
        roll = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), roll)
        is_roll = parsed(roll) or (_STATED_AVERAGE.fullmatch(roll) and DICE.search(roll))
        if is_roll and not _DOUBTFUL.search(roll) and _are_only_words(words):
            return WordedRoll(roll, words)
    return None


def _words_first(text: str) -> WordedRoll | None:
    """For text such as "bite (d8, poison)"."""
    if not (found := _WORDS_FIRST.fullmatch(text)):
        return None
    words, roll, *more = (part.strip() for part in found.groups(""))
    # In "Flight (24), Poison" the number belongs to only one of several things.
    is_roll = _START.match(roll) and parsed(roll) and (DICE.search(roll) or "," not in text)
    if is_roll and all(map(_are_only_words, (words, *more))):
        inside, after = more
        rest = (words, inside and f"({inside})", after)
        return WordedRoll(roll, " ".join(filter(None, rest)))
    return None


def _are_only_words(text: str) -> bool:
    """A note in brackets may have numbers, as in "15 (17 with a shield)". Nothing may have dice."""
    if _SECOND_NUMBER.fullmatch(text):
        return True
    is_prose = _PROSE.fullmatch(_NOTE.sub(" ", text))
    return bool(is_prose) and not DICE.search(text) and not _ARITHMETIC.match(text)
