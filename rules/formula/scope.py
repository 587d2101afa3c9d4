"""Local names and what they stand for.

Each is worked out when it is first used, so they may be written in any order.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from ..syntax.tree import Formula, If

_Value = TypeVar("_Value")


class Scope(Generic[_Value]):
    """Some names. `values` are known already, and each of `formulas` joins them when needed.

    `results` are the formulas that the names are there for, such as the body before a `where`.
    `labels` are what a roll calls the names, if not just as they are spelt.
    """

    def __init__(
        self,
        parent: Scope[_Value] | None = None,
        formulas: Mapping[str, Formula] | None = None,
        values: Mapping[str, _Value] | None = None,
        results: Sequence[Formula] = (),
        labels: Mapping[str, str] | None = None,
    ) -> None:
        self.results, self._labels = results, labels
        self.parent = parent
        self.formulas = formulas or {}
        self.values = dict(values) if values else {}
        self._defining: list[str] = []  # the names being worked out, innermost last

    def __iter__(self) -> Iterator[str]:
        """Every name in sight."""
        yield from self.values
        yield from self.formulas
        yield from self.parent or ()

    def holder(self, name: str) -> Scope[_Value] | None:
        """The scope that gives `name` its meaning here.

        In its own formula a name means the outer one, if there is one: `{sides: sides}`.
        """
        if name in self.values:
            return self
        if name not in self.formulas:
            return self.parent and self.parent.holder(name)
        if self.parent and name in self._defining and self.is_defining(name):
            return self.parent.holder(name) or self
        return self

    def is_defining(self, name: str) -> bool:
        """Whether the formula that is being worked out just now is that of `name`."""
        return bool(self._defining) and self._defining[-1] == name

    def label_of(self, formula: Formula) -> str:
        """What a roll calls `formula`, which is within the name that is being worked out.

        It takes that name's label if it is the name's whole formula, or a branch of its "if".
        """
        name = self._defining[-1] if self._defining else ""
        if name not in self.formulas or not _is_branch(formula, self.formulas[name]):
            return ""
        return name.replace("_", " ") if self._labels is None else self._labels.get(name, "")

    @contextmanager
    def defining(self, name: str) -> Iterator[None]:
        """Within this block, act as if the formula of `name` were being worked out."""
        self._defining.append(name)
        try:
            yield
        finally:
            self._defining.pop()

    def get(
        self, name: str, use: Formula, work_out: Callable[[Formula, Scope[_Value]], _Value]
    ) -> _Value:
        """The value of one of this scope's own names. `use` is where it is needed."""
        if name not in self.values:
            if name in self._defining:
                raise use.at.mistake(circle([*self._defining[self._defining.index(name) :], name]))
            self._defining.append(name)
            try:
                self.values[name] = work_out(self.formulas[name], self)
            finally:
                self._defining.pop()
        return self.values[name]


def _is_branch(formula: Formula, whole: Formula) -> bool:
    if isinstance(whole, If):
        return _is_branch(formula, whole.then) or _is_branch(formula, whole.otherwise)
    return formula is whole


def circle(names: list[str]) -> str:
    """The message for names that are each defined by the next."""
    return (
        f"This goes round in a circle: {' → '.join(names)}. Define one of them without the rest. "
        'For dice that roll again, use "!" or "r".'
    )
