"""One printed value that a program keeps in parts, such as `{number: 8, unit: hour}`."""

from __future__ import annotations

from collections.abc import Mapping

from ...book.prices import COINS
from ..records import Tree, Value
from ..vocabulary import SIX_SCORES, plain, short_form
from .codes import SKILLS
from .phrases import phrase

_Parts = Mapping[str, str]

_COUNTED_UNITS = ("action", "turn", "round", "minute", "hour", "day", "week", "year", "mile")
_UNITS = (*_COUNTED_UNITS, "feet", "miles")
_COMPONENTS = ("v", "s", "m", "r")
_ADDED_TO_A_ROLL = {*SIX_SCORES, *map(plain, SKILLS.values()), "fortitude", "reflex", "will"}


def as_printed(tree: Tree, key: str) -> str | None:
    """The value that `tree` spells out, if it has a known shape. `key` is what it stands under.

    >>> as_printed({"number": "2", "denomination": "6", "types": ["fire"]}, "base")
    '2d6 fire'
    >>> as_printed({"type": "hour", "amount": "8"}, "duration")
    '8 hours'
    """
    if not tree:
        return None
    if key == "components" and tree.keys() <= set(_COMPONENTS):
        return ", ".join(_component(*pair) for pair in tree.items())
    if key == "skills" and tree.keys() <= SKILLS.keys():
        return ", ".join(_trained_skill(*pair) for pair in tree.items())
    if any(isinstance(value, dict) for value in tree.values()):
        return None
    parts = {name: phrase(value) for name, value in tree.items()}
    if key in ("price", "cost") and parts.keys() <= set(COINS):
        return ", ".join(f"{number} {coin}" for coin, number in parts.items())
    readings = (_dice, _quantity, _reach, _duration, _sense, _score)
    return next(filter(None, (read(parts) for read in readings)), None)


def with_signs(tree: Tree, key: str) -> Tree:
    """Saves and skills that are added to a roll, as in "DEX +4"."""
    is_a_list_of_them = plain(key).endswith(("save", "saves", "savingthrows", "skill", "skills"))
    numbers = [each for each in tree.values() if isinstance(each, str) and each.isdigit()]
    are_added = 2 * sum(short_form(name) in _ADDED_TO_A_ROLL for name in tree) > len(tree)
    if not (is_a_list_of_them and are_added):
        return tree
    return {name: f"+{each}" if each in numbers else each for name, each in tree.items()}


def _has_just(parts: _Parts, *needed: str, maybe: tuple[str, ...] = ()) -> bool:
    return set(needed) <= parts.keys() <= {*needed, *maybe}


def _dice(parts: _Parts) -> str | None:
    if _has_just(parts, "number", "denomination", maybe=("bonus", "types")):
        if not parts["denomination"].isdigit():
            return None
        bonus = f"+{parts['bonus']}".replace("+-", "-") if "bonus" in parts else ""
        return f"{parts['number']}d{parts['denomination']}{bonus} {parts.get('types', '')}".strip()
    if _has_just(parts, "dice", "die", "damageType"):
        return f"{parts['dice']}{parts['die']} {parts['damageType']}"
    if _has_just(parts, "damage", "damageType", maybe=("category",)):
        return " ".join(parts[key] for key in ("damage", "category", "damageType") if key in parts)
    return None


def _quantity(parts: _Parts) -> str | None:
    amount = next((key for key in ("number", "amount", "value") if key in parts), "")
    units = ("unit", "units", "denomination", *(["type"] if parts.get("type") in _UNITS else []))
    unit = next((key for key in units if key in parts), "")
    if not _has_just(parts, amount, unit, maybe=("condition",)):
        return None
    word = "bonus action" if parts[unit] == "bonus" else parts[unit]
    plural = "s" if word in _COUNTED_UNITS and parts[amount] != "1" else ""
    return ", ".join(filter(None, [f"{parts[amount]} {word}{plural}", parts.get("condition")]))


def _reach(parts: _Parts) -> str | None:
    if not _has_just(parts, "type", "distance"):
        return None
    shape, distance = parts["type"], parts["distance"]
    return distance if shape == "point" else f"{distance.replace(' feet', '-foot')} {shape}"


def _duration(parts: _Parts) -> str | None:
    if not _has_just(parts, "type", "duration", maybe=("concentration",)):
        return None
    start = "concentration, up to " if "concentration" in parts else ""
    return start + parts["duration"] if parts["type"] == "timed" else None


def _sense(parts: _Parts) -> str | None:
    if not _has_just(parts, "acuity", "type", maybe=("range",)):
        return None
    return " ".join(parts[key] for key in ("acuity", "type", "range") if key in parts)


def _score(parts: _Parts) -> str | None:
    is_proficient = _has_just(parts, "value", "proficient") and parts["proficient"] == "1"
    return f"{parts['value']} (proficient)" if is_proficient else None


def _component(letter: str, value: Value) -> str:
    words = value.get("text", value) if isinstance(value, dict) else value
    return letter.upper() if value == "true" else f"{letter.upper()} ({phrase(words)})"


def _trained_skill(code: str, value: Value) -> str:
    """A tabletop stores how many times the proficiency bonus counts, and not the total."""
    times = phrase(value.get("value", value) if isinstance(value, dict) else value)
    remark = {"1": "", "2": " (expertise)", "0.5": " (half)"}.get(times, f" {times}")
    return SKILLS[code] + remark
