"""How a built-in function is declared."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ...problems import Problem
from ...syntax.tree import Call
from ..context import Context, Names
from ..meanings import Meaning

ANY_NUMBER = 10_000  # of arguments: more than a formula has room for


@dataclass(frozen=True)
class Function:
    """All that there is to know of one function, for checking, evaluating and explaining it."""

    name: str
    example: str
    help: str  # what it gives, as in "It gives the middle die."
    run: Callable[[Context, Call, Names], Meaning]
    fewest: int = 1  # arguments
    most: int = 1
    options: tuple[str, ...] = ()  # the names of further arguments, such as `given`
    last_name: str | None = None  # a name by which its last argument may be given
    check: Callable[[Call], Problem | None] | None = None  # for what shows without evaluating
    wording: str = ""  # how `srdgen odds` tells what it does with a pool; "{}" is a setting

    def fits(self, call: Call) -> bool:
        """Whether the call has the right number of arguments, by the right names."""
        count = len(call.arguments)
        most = self.most - 1 if self.last_name in call.keywords else self.most
        return (
            call.keywords.keys() <= {*self.options, self.last_name} and self.fewest <= count <= most
        )
