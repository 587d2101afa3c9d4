"""A Troll program as a tree. The parser rewrites some forms as others: `3d6` as `3#d6`."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ..dice.budget import TooMuchWork, blame
from ..problems import Document, Mistake, Place, suggest
from ..syntax.tree import Excerpt
from .values import Value

MAX_NAMES = 100

BINDERS = frozenset(("let", "foreach", "repeat", "accumulate"))
"""These have two parts. Their name is bound in the second, to what the first gives."""

_RANDOM = frozenset(("d", "z", "?", "choose", "pick", "call", "repeat", "accumulate"))


class ProgramExcerpt(Excerpt):
    """An excerpt whose source is a whole document, so that its place needs no search."""

    @classmethod
    def of(cls, document: Document, start: int, end: int) -> ProgramExcerpt:
        return cls(document.text, Place(document), start, end)

    @property
    def place(self) -> Place:
        return self.source_place.document.place(self.start, self.end)


@dataclass(eq=False, slots=True)
class Expression:
    """A node of the tree. Its `form` is the operator as Troll writes it, or one of these:

    - `constant`, `name`, `let`, `negate`, `stack` (the infix quote);
    - `any`, around each condition: 1 if its part holds anything, and otherwise 0.

    `value` is a constant's value. For a loop, it is the condition's result on which the loop goes
    on: 1 for `while` and 0 for `until`. `chance` is that of a `?`.
    """

    form: str
    at: Excerpt
    parts: tuple[Expression, ...] = ()
    name: str = ""
    value: Value = ()
    chance: Fraction = Fraction(0)
    free: tuple[str, ...] = field(init=False)
    """The names that it takes from outside, in the order of their first use."""
    is_random: bool = field(init=False)

    def __post_init__(self) -> None:
        uses = [part.free for part in self.parts]
        if self.form in BINDERS:
            uses[1] = tuple(name for name in uses[1] if name != self.name)
        elif self.form in ("name", "~"):
            uses.insert(0, (self.name,))
        self.free = tuple({name: None for names in uses for name in names})
        self.is_random = self.form in _RANDOM or any(part.is_random for part in self.parts)
        if len(self.free) > MAX_NAMES:
            raise self.at.mistake(
                f"This uses more than {MAX_NAMES} names at once. Move some into a function."
            )

    def blamed(self, mistake: Mistake) -> Mistake:
        """`mistake`, pointing here. But too much work is blamed only on a part that has dice."""
        is_bystander = isinstance(mistake, TooMuchWork) and not self.is_random
        return mistake if is_bystander else blame(mistake, self.at)


class Function(NamedTuple):
    parameters: tuple[str, ...]
    body: Expression


def function_for(call: Expression, functions: dict[str, Function]) -> Function:
    """The function that `call` names. In Troll a wrong call is a mistake only if it is reached."""
    if call.name not in functions:
        advice = suggest(call.name, functions) or f' Define it: "function {call.name}(x) = …".'
        raise Mistake(f'There is no function "{call.name}".{advice}')
    function = functions[call.name]
    if (wanted := len(function.parameters)) != len(call.parts):
        values = "1 value" if wanted == 1 else f"{wanted} values"
        raise Mistake(f'"{call.name}" takes {values}, but this gives it {len(call.parts)}.')
    return function


def unbound(name: str) -> Mistake:
    """The mistake of using a name that has no value."""
    hint = f'Give it one with "{name} := 3;", or a default with "{name} ~ 3", or set it.'
    if len(name) > 1 and name[-1] in "dDzZ":
        hint += f' For dice, leave a space: "{name[:-1]} {name[-1]}6".'
    return Mistake(f'"{name}" has no value. {hint}')
