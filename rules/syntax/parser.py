"""Text to a formula tree, by recursive descent. The methods run from loosest to tightest."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeVar

from ..problems import Mistake, Place
from .dice_terms import DICE_WORD, DIE, OPENING, DiceParser
from .idioms import joined_bracket
from .tree import (
    Attribute,
    Axis,
    Call,
    Formula,
    If,
    ListOf,
    Literal,
    Loop,
    Name,
    Operation,
    Range,
    Repeated,
    Where,
)

MAX_NESTING = 40
KEYWORDS = frozenset(
    ("if", "then", "else", "and", "or", "not", "in", "for", "where", "true", "false")
)

_WORD = re.compile(r"[^\W\d]\w*")
_NUMBER = re.compile(r"([0-9]+(?:\.[0-9]+)?|\.[0-9]+)(%?)")
_TEXT = re.compile(r"\"[^\"]*\"|'[^']*'")
_COMPARISON = re.compile(r"==|!=|<=|>=|[<>≤≥≠]|in\b|not\s+in\b")
_OR, _AND, _CLOSING = re.compile(r"or\b"), re.compile(r"and\b"), re.compile(r"\)")
_SUM = re.compile(r"[-+]")
_PRODUCT = re.compile(r"[*/]|[xX](?=\s*[0-9])")
_ATTRIBUTE = re.compile(r"\.([^\W\d]\w*)")
_NAMING = re.compile(r"([^\W\d]\w*)\s*=(?!=)")
# A number, some dice or a name, with nothing after it that could continue a formula.
_LONE_ATOM = re.compile(
    r"(?:[0-9]+|[0-9]*d[0-9]+!*(?:k[hl][0-9]+)?|(?!not|if)[a-z_]+)(?:[,)\]]|\Z)"
)
_SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!=", "x": "*", "X": "*"}
_LEFT_OVER = {
    "=": 'To compare two things, write "==".',
    ")": "This bracket closes nothing.",
    "%": 'A percentage is a number and its sign, with no space: "50%".',
    ",": 'Write a decimal with a point, "0.5", and a large number with no commas.',
    "&": 'Write "and".',
    "|": 'Write "or".',
}

_Parsed = TypeVar("_Parsed")


def parse(text: str, place: Place | None = None) -> Formula:
    """The formula in `text`, which was read from `place`.

    >>> parse("2d6 + 1").operator
    '+'
    """
    parser = _Parser(text, place)
    return parser.whole(parser.formula)


def parsed(text: str, place: Place | None = None) -> Formula | None:
    """The formula in `text`, or None if it is not one."""
    try:
        return parse(text, place)
    except Mistake:
        return None


def parse_within(text: str, place: Place | None, start: int, end: int) -> Formula:
    """The formula in `text[start:end]`."""
    parser = _Parser(text, place, start, end)
    return parser.whole(parser.formula)


def parse_axis(text: str, place: Place | None = None) -> Axis:
    """A table's rows or columns, such as `actor in 3..72 by 3`."""
    parser = _Parser(text, place)
    return parser.whole(parser.axis)


def name_fault(name: str) -> str | None:
    """Why a user may not give `name` to a constant, step, input or stat, if there is a reason."""
    if not _WORD.fullmatch(name):
        tidy = re.sub(r"\W+", "_", name).strip("_").lower()
        example = tidy if _WORD.fullmatch(tidy) else "attack_bonus"
        return f'"{name}" cannot be used in a formula. Use letters, digits and "_": "{example}".'
    if DICE_WORD.fullmatch(name):
        return f'"{name}" would be read as dice. Choose another name, such as "roll_{name}".'
    if name in KEYWORDS or name in ("result", "outcome"):
        return f'"{name}" already has a meaning in formulas. Choose another name.'
    return None


class _Parser(DiceParser):
    nesting = 0

    def whole(self, rule: Callable[[], _Parsed]) -> _Parsed:
        """What `rule` reads, which must be all of the text."""
        result = rule()
        if found := self.upcoming():
            rest = " ".join(self.source[self.ahead : self.end].split())[:40]
            advice = _LEFT_OVER.get(found, 'A sign such as "+" or "*" may be missing before it.')
            raise self.mistake(f'"{rest}" is left over after the formula. {advice}')
        return result

    def expect(self, sign: str, advice: str = "") -> None:
        if not self.accept(sign):
            found = self.upcoming()
            where = f'before "{found}"' if found else "at the end"
            advice = _LEFT_OVER["="] if found == "=" else advice
            raise self.mistake(f'"{sign}" is missing {where}. {advice}'.strip())

    def new_name(self, advice: str) -> str:
        word = self.peek(_WORD)
        fault = name_fault(word[0]) if word else advice
        if fault or not word:
            raise self.mistake(fault or advice)
        self.take(_WORD)
        return word[0]

    def formula(self) -> Formula:
        start = self.ahead
        body = self.expression()
        names = self.named_rolls()
        return Where(self.since(start), body, names) if names else body

    def named_rolls(self) -> dict[str, Formula]:
        """The names after a `where`, if one is next."""
        names: dict[str, Formula] = {}
        more = self.accept("where")
        while more:
            if self.upcoming() in names:
                raise self.mistake(f'"{self.upcoming()}" is named twice. Rename one.')
            if self.upcoming() in ("given", "by"):
                raise self.mistake(f'Put "{self.upcoming()}=…" before "where".')
            name = self.new_name('After "where" comes a name, as in "where x = d6".')
            self.expect("=", 'Name a roll as in "where x = d6".')
            names[name] = self.expression()
            more = self.accept(",")
        return names

    def expression(self) -> Formula:
        if self.peek(_LONE_ATOM):  # a short cut: most arguments are one of these
            return self.atom()
        return self.nested(self.choice)

    def nested(self, rule: Callable[[], Formula]) -> Formula:
        """What `rule` reads, held to the limit on nesting so that Python's stack is safe."""
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.mistake(
                f"This is nested past the limit of {MAX_NESTING} deep. Split it into steps."
            )
        result = rule()
        self.nesting -= 1
        return result

    def choice(self) -> Formula:
        # A loop, so that a long ladder of "else if" is not deep nesting.
        branches = []
        start = self.ahead
        while self.accept("if"):
            condition = self.expression()
            self.expect("then", 'Write "if … then … else …".')
            branches.append((start, condition, self.expression()))
            self.expect("else", 'Every "if" needs one, such as "else 0".')
            start = self.ahead
        last = self.left_to_right(_OR, self.conjunction)
        for start, condition, then in reversed(branches):
            last = If(self.since(start), condition, then, last)
        return last

    def left_to_right(self, operators: re.Pattern[str], operand: Callable[[], Formula]) -> Formula:
        """Operands joined by `operators` of one precedence: `a - b - c` is `(a - b) - c`."""
        start = self.ahead
        left = operand()
        while found := self.take(operators):
            operands = (left, operand())
            left = Operation(self.since(start), _SPELLINGS.get(found[0], found[0]), operands)
        return left

    def conjunction(self) -> Formula:
        return self.left_to_right(_AND, self.negation)

    def negation(self) -> Formula:
        start = self.ahead
        if not self.accept("not"):
            return self.comparison()
        operand = self.nested(self.negation)
        return Operation(self.since(start), "not", (operand,))

    def comparison(self) -> Formula:
        start = self.ahead
        left = self.range()
        if not (found := self.take(_COMPARISON)):
            return left
        operands = (left, self.range())
        if self.peek(_COMPARISON):
            raise self.mistake('Comparisons do not chain. Write "x in 1..6", or use "and".')
        at = self.since(start)
        if found[0].startswith("not"):
            return Operation(at, "not", (Operation(at, "in", operands),))
        return Operation(at, _SPELLINGS.get(found[0], found[0]), operands)

    def range(self) -> Formula:
        start = self.ahead
        first = self.sum()
        if not self.accept(".."):
            return first
        last = self.sum()
        step = self.sum() if self.accept("by") else None
        return Range(self.since(start), first, last, step)

    def sum(self) -> Formula:
        return self.left_to_right(_SUM, self.product)

    def product(self) -> Formula:
        return self.left_to_right(_PRODUCT, self.signed)

    def signed(self) -> Formula:
        start = self.ahead
        if sign := self.take(_SUM):
            operand = self.nested(self.signed)
            return Operation(self.since(start), "negate", (operand,)) if sign[0] == "-" else operand
        value = self.atom()
        while attribute := self.take_joined(_ATTRIBUTE):
            value = Attribute(self.since(start), value, attribute[1])
        if self.accept("of"):  # not among the KEYWORDS, since no name could stand here
            body = self.nested(self.signed)
            return Repeated(self.since(start), value, body)
        return value

    def atom(self) -> Formula:
        start = self.ahead
        if number := self.take(_NUMBER):
            literal = self.number(start, number[1], percent=bool(number[2]))
            self.refuse_loose_count(literal, start)
            return self.dice_after(literal, start)
        if self.accept("("):
            return self.dice_after(self.bracketed(), start)
        if self.accept("["):
            return self.list_of(start)
        if self.take(_TEXT):
            return Literal(self.since(start), self.source[start + 1 : self.position - 1])
        if not (word := self.peek(_WORD)):
            raise self.no_value()
        if DICE_WORD.fullmatch(word[0]) or (word[0] in "dD" and self.peek(DIE)):
            self.go_to(start)
            return self.dice_after(Literal(self.since(start), 1), start)
        if word[0] == "if":
            return self.expression()
        if word[0] in KEYWORDS - {"true", "false"}:
            raise self.no_value()
        self.take(_WORD)
        if word[0] in KEYWORDS:
            return Literal(self.since(start), word[0] == "true")
        return self.call(word[0], start) if self.accept("(") else Name(self.since(start), word[0])

    def refuse_loose_count(self, count: Literal, start: int) -> None:
        """Refuse a number straight before a bracket or a die, as in `4(d4 + 1)` and `2 d6`."""
        if self.take_joined(OPENING):
            inner = self.bracketed()
            raise self.since(start).mistake(joined_bracket(count.at.text, inner.at.text))
        if self.ahead > self.position and (die := self.peek(_WORD)) and DICE_WORD.fullmatch(die[0]):
            raise self.mistake(f'Write dice with no space in them: "{count.at.text}{die[0]}".')

    def no_value(self) -> Mistake:
        found = self.upcoming()
        if found in ('"', "'"):
            return self.mistake("This text has no closing quote.")
        where = f'before "{found}"' if found else "at the end"
        return self.mistake(f'A number, a name or dice such as "2d6" must come {where}.')

    def bracketed(self) -> Formula:
        inner = self.formula()
        self.expect(")")
        return inner

    def list_of(self, start: int) -> ListOf:
        items = [self.expression()]
        while self.accept(","):
            items.append(self.expression())
        self.expect("]")
        return ListOf(self.since(start), tuple(items))

    def call(self, name: str, start: int) -> Formula:
        arguments: list[Formula] = []
        keywords: dict[str, Formula] = {}
        axes: list[Axis] = []
        more = not self.peek(_CLOSING)
        while more:
            # In "chance(x = 3)" the "=" is a slip for "==", which `expect` will point out.
            if (keyword := self.peek(_NAMING)) and (keywords or arguments or name != "chance"):
                if keyword[1] in keywords:
                    raise self.mistake(f'"{keyword[1]}" is given twice. Remove one.')
                self.take(_NAMING)
                keywords[keyword[1]] = self.expression()
            elif keywords or axes:
                raise self.mistake('This needs a name, as in "dc=15", or must come earlier.')
            else:
                arguments.append(self.expression())
                while len(arguments) == 1 and self.accept("for"):
                    axes.append(self.axis())
            more = self.accept(",")
        names = self.named_rolls()
        self.expect(")")
        at = self.since(start)
        if axes and keywords.keys() - {"by"}:
            raise at.mistake('Only "by=…" may follow "for … in …".')
        call = (
            Loop(at, name, arguments[0], tuple(axes), keywords.get("by"))
            if axes
            else Call(at, name, tuple(arguments), keywords)
        )
        return Where(at, call, names) if names else call

    def axis(self) -> Axis:
        advice = 'Write a name and what it runs over, as in "n in 1..6".'
        name = self.new_name(advice)
        self.expect("in", advice)
        items = self.range()
        return Axis(name, items, self.expression() if self.accept("if") else None)
