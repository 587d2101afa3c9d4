"""Tokens to a tree, by precedence climbing."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import TypeAlias, TypeVar

from ..problems import Document, Mistake
from ..syntax.tree import Excerpt
from .tokens import Token, tokens_of
from .trampoline import Task, run
from .tree import Expression, Function
from .values import LARGEST, Text, Value

MAX_DIGITS = 100

_Result = TypeVar("_Result")
_Parsing: TypeAlias = Task[Expression, _Result]

# The levels of precedence, from the loosest to the tightest.
_JOIN, _RANGE, _DROP, _UNION, _ADD, _TIMES, _NEGATE, _WORD, _FILTER, _REPEAT, _DIE = range(1, 12)

# Each operator's own level, and the loosest level of operator that its right operand may contain.
_INFIX = {
    **dict.fromkeys(("||", "|>", "<|", "<>"), (_JOIN, _JOIN)),
    "..": (_RANGE, _DROP),
    **dict.fromkeys(("drop", "keep", "pick", "--"), (_DROP, _UNION)),
    **dict.fromkeys(("@", "&"), (_UNION, _UNION)),
    **dict.fromkeys(("+", "-"), (_ADD, _TIMES)),
    **dict.fromkeys(("*", "/", "mod"), (_TIMES, _NEGATE)),
    "'": (_WORD, _REPEAT),
    **dict.fromkeys(("=", "=/=", "<", ">", "<=", ">="), (_FILTER, _FILTER)),
    "#": (_REPEAT, _REPEAT),
    **dict.fromkeys(("d", "z"), (_DIE, _REPEAT)),
}
_FOLDING_WORDS = ("sum", "count", "min", "max", "minimal", "maximal", "choose", "different", "sgn")
_WORDS = (*_FOLDING_WORDS, "median", "least", "largest", "!", "%1", "%2", "'")
# The loosest level of operator that each prefix's operand may contain.
_PREFIX = {"-": _WORD, **dict.fromkeys(_WORDS, _FILTER), "d": _DIE + 1, "z": _DIE + 1}
_JOINS = re.compile(r"(\|\||\|>|<\||<>)")


def parse(document: Document) -> tuple[Expression, dict[str, Function]]:
    """The main expression, and the functions."""
    parser = _Parser(document)
    return run(parser.program()), parser.functions


class _Parser:
    def __init__(self, document: Document) -> None:
        self.tokens = tokens_of(document)
        self.position = 0
        self.functions: dict[str, Function] = {}

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def take(self, *kinds: str) -> Token | None:
        if (token := self.next).kind not in kinds:
            return None
        self.position += 1
        return token

    def expect(self, kind: str, advice: str = "") -> None:
        if not self.take(kind):
            raise self.missing(f'"{kind}"', advice)

    def missing(self, what: str, advice: str = "") -> Mistake:
        found, before = self.next, self.tokens[max(0, self.position - 1)]
        if (before.kind, found.kind) == ("name", "number") and before.at.end == found.at.start:
            advice = 'A name has only letters, and dice need a space: "N d6".'
        where = "at the end" if found.kind == "end" else f'before "{found.text[:40]}"'
        return found.at.mistake(f"{what} is missing {where}. {advice}".strip())

    def since(self, start: Excerpt) -> Excerpt:
        """The text from `start` to the last token that was taken."""
        return start._replace(end=self.tokens[self.position - 1].at.end)

    def name(self) -> str:
        if token := self.take("name"):
            return token.text
        if self.next.text.isalpha():
            raise self.next.at.mistake(
                f'"{self.next.text}" already has a meaning in Troll. Choose another name.'
            )
        raise self.missing("A name")

    def program(self) -> _Parsing[Expression]:
        yield from self.definitions()
        if self.next.kind == "end":
            raise self.next.at.mistake('There is nothing to roll. Add a line such as "sum 3d6".')
        main = yield self.expression()
        yield from self.definitions()
        if self.next.kind in (")", "}", "]"):
            raise self.next.at.mistake("This bracket closes nothing.")
        if self.next.kind == ";":
            raise self.next.at.mistake('A ";" only follows a naming, as in "x := d6; x + x".')
        if self.next.kind != "end":
            raise self.missing('A sign such as "+"', "A program is one expression.")
        return main

    def definitions(self) -> _Parsing[None]:
        while keyword := self.take("function", "compositional"):
            name = self.name()
            self.expect("(")
            definition = self.function() if keyword.kind == "function" else self.fold(name)
            self.functions.setdefault(name, (yield from definition))

    def function(self) -> _Parsing[Function]:
        parameters = [self.name()]
        while self.take(","):
            parameters.append(self.name())
        self.expect(")")
        self.expect("=", 'Write "function twice(x) = 2 * x".')
        return Function(tuple(parameters), (yield self.expression()))

    def fold(self, name: str) -> _Parsing[Function]:
        """A `compositional` function, rewritten as one that takes the lowest and calls itself."""
        empty = yield self.expression()
        each = self.folding_operator("-", "d", "z", *_FOLDING_WORDS)
        join = self.folding_operator("+", "*", "@")
        self.expect(")")

        def applied(token: Token, *parts: Expression) -> Expression:
            form = {"name": "call", "-": "negate"}.get(token.kind, token.kind)
            return Expression(form, token.at, parts, token.text)

        at, parameter = each.at, "the collection"  # no program can write this name
        whole = Expression("name", at, name=parameter)
        lowest = Expression("min", at, (whole,))
        rest = Expression("call", at, (Expression("--", at, (whole, lowest)),), name)
        return Function(
            (parameter,), _if(at, whole, applied(join, applied(each, lowest), rest), empty)
        )

    def folding_operator(self, *kinds: str) -> Token:
        self.expect(",")
        if token := self.take("name", *kinds):
            return token
        raise self.missing("A function's name", f"These will do too: {' '.join(kinds)}")

    def expression(self, loosest: int = 0, stops: tuple[str, ...] = ()) -> _Parsing[Expression]:
        """An expression with no operator that is looser than `loosest`, or is among `stops`."""
        first = self.next
        left = yield self.operand()
        # The sign that would be ambiguous next, as the second is in `1..2..3`.
        ambiguous = "'" if first.kind in _WORDS else None
        while (sign := self.next.kind) in _INFIX and sign not in stops:
            level, right_level = _INFIX[sign]
            if level < loosest:
                break
            if sign == ambiguous:
                raise self.next.at.mistake(f'Put brackets round what comes before this "{sign}".')
            self.take(sign)
            right = yield self.expression(right_level)
            left = _infix(sign, self.since(first.at), left, right)
            ambiguous = sign if sign == ".." else None
        return left

    def operand(self) -> _Parsing[Expression]:
        token = self.next
        if self.tokens[min(self.position + 1, len(self.tokens) - 1)].kind == ":=":
            return (yield from self.naming())
        if self.take(*_PREFIX):
            return (yield from self.prefixed(token))
        if self.take("if", "foreach", "repeat", "accumulate"):
            return (yield from self.control(token))
        if self.take("("):
            inner = yield self.expression()
            self.expect(")")
            return inner
        form, name = token.kind, ""
        parts: list[Expression] = []
        if self.take("{"):
            form, parts = "@", [] if self.take("}") else (yield from self.several("}"))
        elif self.take("["):
            form, parts = "pair", (yield from self.several("]"))
            if len(parts) != 2:
                raise self.since(token.at).mistake('A pair has two parts. A collection is "{…}".')
        elif self.take("call"):
            name = self.name()
            self.expect("(")
            parts = yield from self.several(")")
        elif self.take("name"):
            name = token.text
            if self.take("~"):
                form, parts = "~", [(yield self.expression(_REPEAT))]
        else:
            return self.literal()
        return Expression(form, self.since(token.at), tuple(parts), name)

    def several(self, closing: str) -> _Parsing[list[Expression]]:
        """Expressions with commas between them, up to the `closing` bracket."""
        parts = [(yield self.expression())]
        while self.take(","):
            parts.append((yield self.expression()))
        self.expect(closing)
        return parts

    def naming(self) -> _Parsing[Expression]:
        start, name = self.next.at, self.name()
        self.expect(":=")
        value = yield self.expression()
        at = self.since(start)
        self.expect(";", 'Write "x := d6; x + x".')
        return Expression("let", at, (value, (yield self.expression())), name)

    def prefixed(self, token: Token) -> _Parsing[Expression]:
        parts = []
        if token.kind in ("least", "largest"):
            parts.append((yield self.expression(stops=("d", "z", "-", "'"))))
        parts.append((yield self.expression(_PREFIX[token.kind])))
        at = self.since(token.at)
        if token.kind == "!":
            return _if(at, parts[0], _constant(at, ()), _constant(at, 1))
        return Expression("negate" if token.kind == "-" else token.kind, at, tuple(parts))

    def control(self, token: Token) -> _Parsing[Expression]:
        """An `if` or a loop, whose first word is `token`."""
        if token.kind == "if":
            condition = yield self.expression()
            self.expect("then", 'Write "if … then … else …".')
            then = yield self.expression()
            self.expect("else", 'Every "if" needs one, such as "else 0".')
            otherwise = yield self.expression()
            return _if(self.since(token.at), condition, then, otherwise)
        name = self.name()
        self.expect("in" if token.kind == "foreach" else ":=")
        first = yield self.expression()
        words = ("do",) if token.kind == "foreach" else ("while", "until")
        if not (word := self.take(*words)):
            raise self.missing(" or ".join(f'"{each}"' for each in words))
        second = yield self.expression()
        if word.kind != "do":
            second = Expression("any", second.at, (second,))
        goes_on_at = int(word.kind == "while")
        return Expression(token.kind, self.since(token.at), (first, second), name, goes_on_at)

    def literal(self) -> Expression:
        token = self.next
        if self.take("string"):
            *pieces, last = _JOINS.split(token.text[1:-1])
            text = _constant(token.at, Text((last,)))
            while pieces:
                join, left = pieces.pop(), _constant(token.at, Text((pieces.pop(),)))
                text = Expression(join, token.at, (left, text))
            return text
        if self.take("?"):
            if not (chance := self.take("fraction")):
                raise self.missing("A chance below 1", 'Write it as in "?0.25".')
            if len(chance.text) > MAX_DIGITS:
                raise chance.at.mistake(f"A chance may have at most {MAX_DIGITS} digits.")
            return Expression("?", self.since(token.at), chance=Fraction(chance.text))
        if self.take("number"):
            digits = token.text.lstrip("0") or "0"
            if len(digits) > MAX_DIGITS or int(digits) > LARGEST:
                raise token.at.mistake(f"Troll's numbers go up to {LARGEST:,}.")
            return _constant(token.at, int(digits))
        if token.kind == "fraction":
            raise token.at.mistake('Numbers are whole, except a chance such as "?0.25".')
        advice = 'Troll compares with "=" and "=/=".' if token.kind == "=" else ""
        raise self.missing('A number, a name or dice such as "d6"', advice)


def _constant(at: Excerpt, value: Value) -> Expression:
    return Expression("constant", at, value=value)


def _if(at: Excerpt, condition: Expression, then: Expression, otherwise: Expression) -> Expression:
    return Expression("if", at, (Expression("any", condition.at, (condition,)), then, otherwise))


def _infix(sign: str, at: Excerpt, left: Expression, right: Expression) -> Expression:
    if sign in ("d", "z"):
        return Expression("#", at, (left, Expression(sign, at, (right,))))
    if sign == "&":
        return _if(at, left, right, _constant(at, ()))
    if sign in ("drop", "keep"):  # as in a comparison, the dice that are filtered come last
        return Expression(sign, at, (right, left))
    return Expression("stack" if sign == "'" else sign, at, (left, right))
