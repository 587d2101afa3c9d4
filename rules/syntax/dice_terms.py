"""The part of the parser that reads dice terms, such as `4d6r1kh3`."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from fractions import Fraction

from ..problems import Mistake
from .digit_dice import digit_faces
from .idioms import foreign_modifier
from .scanner import Scanner
from .tree import DiceModifier, DiceTerm, Excerpt, Formula, ListOf, Literal

MAX_DIGITS = 1000

DICE_WORD = re.compile(r"[dD](?:[0-9]+|[fF])(?:(?:[kd][hl]|k|ro?)[0-9]*)*(?:x[0-9]*)?", re.I)
"""A die with no number before it, which might otherwise be taken for a name."""

DIE = re.compile(r"[dD](?=[0-9%(\[fF])")
OPENING = re.compile(r"\(")

_EQUALS = re.compile("==")
_MODIFIER_START = re.compile("[kdr!]", re.I)
_FACES = re.compile(r"[0-9]+|[%fF]")
_KEEP = re.compile(r"[kd][hl]|k", re.I)
_REROLL = re.compile(r"(ro?)(<=|>=|<|>|==?)?(?=[0-9(])", re.I)
_EXPLODE = re.compile(r"(!!?)(?:(<=|>=|<|>|)(?=[0-9(]))?")
_DIGITS = re.compile(r"[0-9]+")
_WORD = re.compile(r"\s*(\w+)")
_DROP = re.compile(r"[dD]([1-3])(?![0-9])")
# A letter that starts neither a keyword nor a multiplication, as the "x" of "d6x10" does.
_LETTER = re.compile(r"(?![xX]\s*[0-9]|(?:and|or|in|not|if|then|else|for|where|by)\b)[A-Za-z]")


class DiceParser(Scanner, ABC):
    """A term's count, faces and modifiers may be formulas, which the whole parser reads."""

    @abstractmethod
    def atom(self) -> Formula: ...

    @abstractmethod
    def bracketed(self) -> Formula: ...

    @abstractmethod
    def list_of(self, start: int) -> ListOf: ...

    def number(self, start: int, digits: str, *, percent: bool = False) -> Literal:
        if len(digits) > MAX_DIGITS:
            raise self.since(start).mistake(f"A number may have at most {MAX_DIGITS:,} digits.")
        if digits.isdigit() and not percent:
            return Literal(self.since(start), int(digits))
        value = Fraction(digits) / (100 if percent else 1)
        return Literal(self.since(start), value.numerator if value.denominator == 1 else value)

    def dice_after(self, count: Formula, start: int) -> Formula:
        """The dice term that `count` begins, or just `count` if no "d" is joined to it."""
        if not self.take_joined(DIE):
            return count
        faces = self.faces()
        modifiers: list[DiceModifier] = []
        while self.peek(_MODIFIER_START) and (modifier := self.modifier(start, count)):
            modifiers.append(modifier)
        at = self.since(start)
        if self.ahead == self.position and self.peek(_LETTER):
            advice = foreign_modifier(at.text, self.text[self.position : self.end])
            raise self.mistake(f'"{self.upcoming()}" means nothing after these dice. {advice}')
        if sum(modifier.kind.startswith("!") for modifier in modifiers) > 1:
            raise at.mistake('Dice can explode only one way. Keep one "!" or "!!".')
        for kind, comparison, number in modifiers:
            if kind[0] == "!" and isinstance(number, Literal):
                _refuse_impossible_explosion(at, comparison, number.value, faces)
        return DiceTerm(at, count, faces, tuple(modifiers))

    def faces(self) -> Formula:
        start = self.position
        if not (faces := self.take_joined(_FACES)):
            return self.list_of(start) if self.accept("[") else self.joined_number() or self.atom()
        at = self.since(start)
        if faces[0] in "fF":
            return ListOf(at, (Literal(at, -1), Literal(at, 0), Literal(at, 1)))
        if digits := digit_faces(faces[0]):
            return ListOf(at, tuple(Literal(at, int(each)) for each in digits))
        return Literal(at, 100) if faces[0] == "%" else self.number(start, faces[0])

    def joined_number(self) -> Formula | None:
        """Digits or a formula in brackets, with no space before them. None if there is neither."""
        start = self.position
        if digits := self.take_joined(_DIGITS):
            return self.number(start, digits[0])
        return self.bracketed() if self.take_joined(OPENING) else None

    def modifier(self, dice_start: int, count: Formula) -> DiceModifier | None:
        """The next modifier of the term that began at `dice_start` with this `count`, if any."""
        start = self.position
        if keep := self.take_joined(_KEEP):
            kind = keep[0].lower().ljust(2, "h")  # "k" alone is "kh"
            return DiceModifier(kind, "==", self.joined_number() or Literal(self.since(start), 1))
        # "4d6d1" drops the lowest die. But "4d6d8" may mean "(4d6)d8", so it is left to be refused.
        drop = self.peek(_DROP) if self.ahead == self.position else None
        if (
            drop
            and isinstance(count, Literal)
            and isinstance(count.value, int)
            and int(drop[1]) < count.value
        ):
            self.take(_DROP)
            return DiceModifier("dl", "==", Literal(self.since(start), int(drop[1])))
        if reroll := self.take_joined(_REROLL):
            comparison = (reroll[2] or "").lstrip("=") or "=="
            return DiceModifier(reroll[1].lower(), comparison, self.joined_number())
        if not (explode := self.take_joined(_EXPLODE)):
            return None
        if explode[2] is not None:
            return DiceModifier(explode[1], explode[2] or "==", self.joined_number())
        if self.text.startswith("=", self.position) and not self.peek(_EQUALS):
            raise self.ambiguous_explosion(dice_start, start, explode[1])
        return DiceModifier(explode[1], "==", None)

    def ambiguous_explosion(self, dice_start: int, sign_start: int, sign: str) -> Mistake:
        """`d6!=3` may explode on a 3, or explode and then be compared, or say "is not 3"."""
        dice = self.text[dice_start:sign_start]
        word = _WORD.match(self.text, self.position + 1, self.end)
        other = word[1] if word else "3"
        face = other if other.isdigit() else f"({other})"
        return self.since(dice_start).mistake(
            f'This has more than one reading. Write "{dice}{sign}{face}" to explode on that '
            f'face, "{dice}{sign} == {other}" to compare, or "{dice} != {other}" for "is not".'
        )


def _refuse_impossible_explosion(
    at: Excerpt, comparison: str, number: object, faces: Formula
) -> None:
    """`d6!>=8` names faces that a d6 lacks, so a comparison must have been meant."""
    if isinstance(faces, ListOf) and digit_faces(faces.at.text):
        faces = faces.items[-1]
    sides = faces.value if isinstance(faces, Literal) else None
    if not isinstance(number, int) or not isinstance(sides, int) or comparison[0] == "<":
        return
    if number + (comparison == ">") > sides:
        dice = at.text[: at.text.rindex("!") + 1]
        raise at.mistake(
            f'"{at.text}" sets the faces that explode, and the die has none of them. '
            f'To compare, add spaces: "{dice} {comparison} {number}".'
        )
