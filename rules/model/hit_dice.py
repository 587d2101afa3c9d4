"""Hit dice as bestiaries write them. They are not arithmetic: `1-1` is one die, minus one."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from ..problems import Mistake

MAX_HIT_DICE = 1000
_LONGEST = 200  # characters

_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "⁄": "/", "*": " ", "∗": " ", "†": " "}
    | {"½": " 1/2", "⅓": " 1/3", "¼": " 1/4", "¾": " 3/4", "⅙": " 1/6", "⅛": " 1/8"}
    | dict(zip("０１２３４５６７８９＋－／", "0123456789+-/", strict=True))
)
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_UNIT = r"(?: ?(?:hd|hit ?dic?e))?"
_DICE = re.compile(
    rf"(?P<dice>-?\d{{1,9}}(?:[.,]\d{{1,2}}|\.\d{{3,9}}| ?/ ?[1-9]\d{{0,8}})?|\.\d{{1,9}}){_UNIT}"
    rf"(?: ?(?P<sign>[-+]) ?(?P<bonus>\d{{1,9}}))?{_UNIT}",
    re.ASCII,
)
_POINTS = re.compile(
    r"(?:(?P<dice>\d{0,3})d(?P<sides>[1-9]\d{0,2}) ?(?P<bonus>[-+] ?\d{1,9})?|(?P<flat>\d{1,9}))"
    r"(?P<unit> ?(?:hps?|hit ?points?))?",
    re.ASCII,
)
_AVERAGE_FIRST = re.compile(r"(\d{1,9}) ?(?:hp ?)?\((\d{1,3}d\d[^()]*)\)", re.ASCII | re.I)
_HALF_MORE = re.compile(r"^(\d{1,3}) 1/2\b", re.ASCII)


@dataclass(frozen=True)
class HitDice:
    """So many dice and a bonus.

    `sides` is the game's to choose, unless the text gave them, as `3d8+2` and `1d2 hit points`
    do. `1 hp` is no dice and a bonus of one.
    """

    dice: Fraction
    bonus: int = 0
    sides: int | None = None


@lru_cache(maxsize=1024)
def read_hit_dice(text: str) -> HitDice | None:
    """The hit dice in `text`, or None for a range or a word: nothing is guessed.

    >>> read_hit_dice("2 + 2*")
    HitDice(dice=Fraction(2, 1), bonus=2, sides=None)
    >>> read_hit_dice("4-6") is None
    True
    """
    if len(text) > _LONGEST:
        return None
    if both := _AVERAGE_FIRST.fullmatch(text.strip()):
        return _with_average(int(both[1]), read_hit_dice(both[2]))
    plain = " ".join(_NOTE.sub(" ", text).translate(_PLAIN).lower().split())
    if (points := _POINTS.fullmatch(plain)) and (points["sides"] or points["unit"]):
        return _as_hit_points(points)
    if not (found := _DICE.fullmatch(_HALF_MORE.sub(r"\1.5", plain))):
        return None
    count = found["dice"].replace(",", ".").replace(" ", "")
    if "/" in count and not count.startswith(("0/", "1/", "-")) and count not in ("2/3", "3/4"):
        return None  # "6/8" is more likely two sizes of the creature
    dice, bonus = _number_of_dice(count), int(found["bonus"] or 0)
    if found["sign"] == "-":
        return None if bonus > dice else HitDice(dice, -bonus)  # "4-6" is a range
    return HitDice(dice, bonus)


def _as_hit_points(points: re.Match[str]) -> HitDice:
    """Hit dice that are written as the hit points themselves: `3d8+2`, or `1 hp`."""
    if points["flat"]:
        if not int(points["flat"]):
            raise Mistake('A creature needs at least "1 hp".')
        return HitDice(Fraction(0), int(points["flat"]))
    bonus = int((points["bonus"] or "0").replace(" ", ""))
    return HitDice(_number_of_dice(points["dice"] or "1"), bonus, int(points["sides"]))


def _number_of_dice(text: str) -> Fraction:
    dice = Fraction(text)
    if dice <= 0:
        raise Mistake('Hit dice must be above 0. For a tiny creature write "1/2" or "1 hp".')
    if dice > MAX_HIT_DICE:
        raise Mistake(f"Hit dice may be at most {MAX_HIT_DICE:,}.")
    return dice


def _with_average(number: int, dice: HitDice | None) -> HitDice | None:
    """`13 (3d8)` and `3 (3d8)` are both 3d8. Any other number before it leaves a doubt."""
    if dice is None or dice.sides is None:
        return None
    average = dice.dice * (dice.sides + 1) / 2 + dice.bonus
    return dice if number == dice.dice or abs(number - average) < 1 else None
