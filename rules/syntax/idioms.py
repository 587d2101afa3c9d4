"""Advice on dice that are written as other rollers write them: how to write the same roll here."""

from __future__ import annotations

import re

DASHED = re.compile(r"([0-9]{1,9})[-–—]([0-9]{1,9})")
"""A range as books print it, which in a formula would be a subtraction."""

_TEST = r"(?P<comparison><=|>=|<|>|=)?(?P<number>[0-9]+)?"
_MODIFIER = re.compile(rf"(?P<kind>[A-Za-z]+){_TEST}(?P<more>[A-Za-z!][\w!<>=]*)?")
_SIMPLE = re.compile(r"(?P<count>[0-9]*)[dD](?P<sides>[0-9]+)")

_OURS = (
    'Dice can be followed by "kh", "kl", "dh" or "dl" to keep or drop, "r" or "ro" to reroll, '
    'and "!" or "!!" to explode.'
)


def foreign_modifier(dice: str, rest: str) -> str:
    """What to say of `rest`, which is joined to the end of `dice` and is none of our modifiers.

    >>> foreign_modifier("4d6", "rr1 + 2")
    'To reroll for as long as it takes, write "4d6r1".'
    """
    found = _MODIFIER.match(rest)
    if not found:
        return _OURS
    kind, number = found["kind"].lower(), found["number"]
    comparison = "" if found["comparison"] in (None, "=") else found["comparison"]
    test = f"{comparison}{number}" if number else ""
    more = found["more"] or ""  # further modifiers, which the advice must keep
    if kind in ("x", "e"):
        return f'To explode, write "{dice}!{test}{more}".'
    if kind == "rr" and number:
        return f'To reroll for as long as it takes, write "{dice}r{test}{more}".'
    if kind == "d" and number:
        return (
            f'To drop the lowest, write "{dice}dl{number}{more}". '
            f'To roll for the number of dice, write "({dice})d{number}{more}".'
        )
    if more:
        return _OURS
    simple = _SIMPLE.fullmatch(dice)
    if kind in ("cs", "cf") and number:
        return f'To count those dice, write "count({dice} {comparison or "=="} {number})".'
    if kind in ("s", "sa", "sd") and not number:
        return f'Sorting does not change the odds. Write "{dice}".'
    if simple and kind == "xo":
        sides = simple["sides"]
        explodes = f"count(first {comparison or '=='} {number or sides})"
        return f'To explode only once, write "(first + ({explodes})d{sides} where first = {dice})".'
    if simple and number and kind in ("min", "mi", "max", "ma"):
        die = f"{'max' if kind.startswith('mi') else 'min'}(d{simple['sides']}, {number})"
        return f'To limit each die, write "sum({die} for n in 1..{simple["count"] or 1})".'
    return _OURS


def joined_bracket(number: str, inner: str) -> str:
    """What to say of `4(d4 + 1)`, which some rollers repeat and others multiply."""
    return (
        f'"{number}({inner})" has two readings. To roll it {number} times, write '
        f'"{sum_of_rolls(inner, number)}". To multiply one roll, write "{number} * ({inner})".'
    )


def sum_of_rolls(roll: str, times: str) -> str:
    """The formula for the sum of several rolls, with a counter that hides none of their names.

    >>> sum_of_rolls("d4 + n", "3")
    'sum(d4 + n for nn in 1..3)'
    """
    words, counter = re.findall(r"\w+", roll), "n"
    while counter in words:
        counter += "n"
    return f"sum({f'({roll})' if 'where' in words else roll} for {counter} in 1..{times})"
