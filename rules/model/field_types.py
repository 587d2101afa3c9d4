"""The types of field, and the one parser of what people type for each."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import gcd

from ..problems import Mistake, suggest
from ..syntax.digit_dice import sides_notation
from ..syntax.idioms import DASHED
from ..syntax.parser import parse, parsed
from ..syntax.tree import Excerpt, Formula, Unreadable
from .fields import Field, FieldType, FieldValue, Typed
from .hit_dice import read_hit_dice
from .names import folded
from .worded_rolls import worded_roll

UNKNOWN = "?"

_USUAL_SIDES = (3, 4, 6, 8, 10, 12, 20, 100)

_DICE = r"(\d{0,2})d([1-9]\d{0,2})(?: ?([-+−]) ?(\d{1,3}))?"
PLAIN_ROLL = re.compile(rf"[-+]?\d{{1,6}}|{_DICE}", re.A | re.I)
"""A number, or simple dice. Nothing can go wrong with these later."""

_ALTERNATIVES = re.compile(rf"(?:{PLAIN_ROLL.pattern})\s+(?:or|and)\s", re.I)
_WITH_AVERAGE = re.compile(rf"(\d{{1,6}}(?:\.5)?)\s*\(\s*({_DICE})\s*\)", re.I)
_RANGE = re.compile(r"(\d{1,6})\s*[-–—]\s*(\d{1,6})(\s*[+x×]\s*\d{1,6})?")
_SOME_DICE = re.compile(r"\d*d[\d%][\d\s!%dhklrx×+−-]*", re.I)
_FRACTION = re.compile(r"(\d{1,6}) ?/ ?([1-9]\d{0,5})", re.A)
_WORDS = re.compile(r"(?=.*[^\W\d]{2})[\w .,'’]+|\d+['’]")
_ROLLS_AMONG_WORDS = re.compile(r"[\dd]{1,9} [^\W\d]{2}[\w .,()'’]{0,80}?\d[\w .,()'’+]{0,80}")
_OWN_HIT_DICE = re.compile(r"[\d½⅓¼¾⅙⅛*]\s*(?:hd|hit ?dic?e)\b", re.I)


class _Text(FieldType):
    name, example, is_text, may_be_empty = "text", "any text", True, True

    def parse(self, typed: Typed, field: Field, fields: Mapping[str, Field]) -> FieldValue:
        return FieldValue(typed.text, place=typed.place)


class _Choice(FieldType):
    """Each choice is a number or dice if all of them are, and otherwise each is text."""

    name, example, is_text = "choice", "one of its choices", True

    def parse(self, typed: Typed, field: Field, fields: Mapping[str, Field]) -> FieldValue:
        wanted = folded(typed.text)
        for choice in field.choices:
            if folded(choice) == wanted:
                is_roll = not field.many and all(map(PLAIN_ROLL.fullmatch, field.choices))
                formula = parse(choice, typed.place) if is_roll else None
                return FieldValue(choice, formula, place=typed.place, names=(choice,))
        advice = suggest(typed.text, field.choices) or ' Add it to "choices:", or choose another.'
        raise Mistake(f'"{typed.text}" is not one of the choices.{advice}')


class _Entry(FieldType):
    """A link to an entry. That the entry exists is checked once every collection is read."""

    name, example, is_text, may_be_empty = "entry", "the name of an entry", True, True

    def parse(self, typed: Typed, field: Field, fields: Mapping[str, Field]) -> FieldValue:
        return FieldValue(typed.text, place=typed.place, names=(typed.text,))

    def of_number(self, number: int | Fraction, at: Excerpt) -> FieldValue:
        raise at.mistake("This is a link to an entry, so it cannot be given a number.")


class _List(FieldType):
    """A list of items with fields of their own. Only a data file can give those, not text."""

    name, example, is_text, may_be_empty = "list", "a list of items", True, True

    def parse(self, typed: Typed, field: Field, fields: Mapping[str, Field]) -> FieldValue:
        raise Mistake(f'"{field.name}" is a list, which can be given only in a data file.')

    def of_number(self, number: int | Fraction, at: Excerpt) -> FieldValue:
        raise at.mistake("This is a list, so it cannot be given a number.")


class _HitDice(FieldType):
    name, example = "hit dice", "3, 3+1 or 1/2"

    def parse(self, typed: Typed, field: Field, fields: Mapping[str, Field]) -> FieldValue:
        if typed.text == UNKNOWN:
            return _unknown(typed)
        if (hit_dice := read_hit_dice(typed.text)) is None:
            typed.warn(
                f'"{typed.text}" is not one number of hit dice, so it is shown with no odds. '
                f"To get them, write a number such as {self.example}."
            )
        return FieldValue(typed.text, hit_dice=hit_dice, place=typed.place)

    def of_number(self, number: int | Fraction, at: Excerpt) -> FieldValue:
        return FieldValue(str(number), hit_dice=read_hit_dice(str(number)))


class _Roll(FieldType):
    """A number, dice or any formula. It may have words beside it, as "2d6 bite" has."""

    name, example = "roll", "12 or 2d6"

    def parse(self, typed: Typed, field: Field, fields: Mapping[str, Field]) -> FieldValue:
        if PLAIN_ROLL.fullmatch(typed.text):
            return FieldValue(typed.text, typed.as_formula(), place=typed.place)
        if typed.text == UNKNOWN:
            return _unknown(typed)
        if _is_several(typed.text):
            first, *others = (part.strip() for part in typed.text.split("/"))
            division = " / ".join([f"({first})", *others])
            return _several(typed, f'add them with "+". To divide, write "{division}"')
        if _ALTERNATIVES.match(typed.text):
            return _several(typed, 'make it a "type: list"')
        if _OWN_HIT_DICE.search(typed.text) and not _is_formula(typed.text):
            return self._from_own_hit_dice(typed, field, fields)
        worded = _with_words(typed, field, fields)
        return worded or FieldValue(typed.text, _roll(typed), place=typed.place)

    def _from_own_hit_dice(
        self, typed: Typed, field: Field, fields: Mapping[str, Field]
    ) -> FieldValue:
        """For "2 HD": the field's default, rolled with these hit dice in place of the entry's."""
        if field.default is None or not _uses_hit_dice(field, fields):
            raise Mistake(
                f'"{typed.text}" needs a default for {field.name} that is rolled from hit dice. '
                f"Write a number or dice, such as {self.example}."
            )
        value = HIT_DICE.parse(typed, field, fields)
        return replace(value, formula=field.default.formula) if value.hit_dice else value


ROLL, HIT_DICE, TEXT = _Roll(), _HitDice(), _Text()
CHOICE, ENTRY, LIST = _Choice(), _Entry(), _List()
FIELD_TYPES: Mapping[str, FieldType] = {
    each.name: each for each in (ROLL, HIT_DICE, TEXT, CHOICE, ENTRY, LIST)
}


def _unknown(typed: Typed) -> FieldValue:
    typed.warn("this is not known, so odds that need it are left out.")
    return FieldValue(UNKNOWN, place=typed.place)


def _several(typed: Typed, other_advice: str) -> FieldValue:
    typed.warn(
        f'"{typed.text}" looks like several values, so it is shown with no odds. '
        f"Give each its own stat, or {other_advice}."
    )
    return FieldValue(typed.text, place=typed.place)


@lru_cache(maxsize=1024)  # a bestiary has the same few texts many times
def _is_formula(text: str) -> bool:
    return parsed(text) is not None


def _is_several(text: str) -> bool:
    """Whether its slashes separate values, as for claw/claw/bite, and do not mean division.

    >>> [_is_several(text) for text in ("1d4/1d6", "30/60/90", "2d6/2", "3/2")]
    [True, True, False, False]
    """
    _, *others = parts = [part.strip() for part in text.split("/")]
    shapes = (PLAIN_ROLL, _SOME_DICE, DASHED)
    if not others or not all(any(shape.fullmatch(part) for shape in shapes) for part in parts):
        return False
    if (ends := DASHED.fullmatch(others[0])) and PLAIN_ROLL.fullmatch(parts[0]):
        return ends[1] == "1"  # "d6/2-3" halves a die, but nobody divides by 1
    return len(others) > 1 or not others[0].isdigit()


def _with_words(typed: Typed, field: Field, fields: Mapping[str, Field]) -> FieldValue | None:
    """The value of a roll with words, such as "2d6 bite", if that is what was typed."""
    if not (worded := worded_roll(typed.text, typed.called)) or _is_several(worded.roll):
        return None
    roll, name = worded.roll, worded.words
    if name in fields and name != field.name and not fields[name].type.is_text:
        typed.warn(f'"{typed.text}" counts as {roll}. To add the {name}, write "{roll} + {name}".')
    formula = _roll(replace(typed, text=roll, as_formula=lambda: parse(roll, typed.place)))
    return FieldValue(typed.text, formula, place=typed.place, has_words=True)


def _roll(typed: Typed) -> Formula:
    """The formula for a roll as bestiaries write one, which is not always as a formula reads."""
    text = typed.text
    if (ends := _RANGE.fullmatch(text)) and int(ends[1]) < int(ends[2]):
        dice = _dice_for(int(ends[1]), int(ends[2]))
        if ends[3]:
            dice = f"({dice}){ends[3]}"
        raise Mistake(f'"{text}" would be a subtraction. For a range, write dice: "{dice}".')
    if (pair := _FRACTION.fullmatch(text)) and gcd(int(pair[1]), int(pair[2])) > 1:
        typed.warn(  # "30/60" is not in lowest terms, so it is more likely a pair of speeds
            f'"{text}" is read as {pair[1]} divided by {pair[2]}. If it is two values, give each '
            f'its own stat. If not, write "{Fraction(text.replace(" ", ""))}".'
        )
    if stated := _WITH_AVERAGE.fullmatch(text):
        shown, dice, count, sides, sign, bonus = stated.groups()
        average = Fraction(int(count or 1) * (int(sides) + 1), 2)
        average += int(bonus or 0) * (1 if sign == "+" else -1)
        if abs(Fraction(shown) - average) >= 1:
            typed.warn(f"{dice} averages {float(average):g}, not {shown}. The dice are used.")
        return parse(dice, typed.place)
    if _ROLLS_AMONG_WORDS.fullmatch(text) and not parsed(text):
        raise Mistake(
            f'"{text}" has more than one number, so it is not clear which counts. Give each its '
            'own stat, or give the stat "type: list" or "type: text".'
        )
    if _WORDS.fullmatch(text) and not parsed(text):
        raise Mistake(
            f'"{text}" is not a number or dice. Put words under "notes:", '
            'or give the stat "type: text".'
        )
    return typed.as_formula()


def _dice_for(low: int, high: int) -> str:
    """The dice that a bestiary most likely means by a range.

    >>> _dice_for(2, 8), _dice_for(2, 7), _dice_for(1, 66)
    ('2d4', 'd6+1', 'd(66)')
    """
    sides = high - low + 1
    if sides not in _USUAL_SIDES and low > 1 and high % low == 0 and high // low in _USUAL_SIDES:
        return f"{low}d{high // low}"
    return f"d{sides_notation(str(sides))}{low - 1:+}".removesuffix("+0")


def _uses_hit_dice(field: Field, fields: Mapping[str, Field]) -> bool:
    """Whether the field's default leads to hit dice, perhaps through other defaults."""
    reached = [field]
    for each in reached:
        formula = each.default.formula if each.default else None
        if each.type is HIT_DICE or isinstance(formula, Unreadable):
            return True
        used = formula.names if formula else ()
        reached += [
            other for other in fields.values() if other.name in used and other not in reached
        ]
    return False
