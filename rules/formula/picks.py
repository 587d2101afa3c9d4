"""One of several meanings, as a key picks it: a table's row, or a card that is drawn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..dice.bounds import Bounds
from ..dice.budget import blame, spend
from ..dice.graph import Fail, Node, Value, pick
from ..dice.rows import RowKeys
from ..problems import Mistake
from ..syntax.tree import Formula
from .context import deferred
from .meanings import Compound, Meaning, as_value


def picked(
    key: Value, options: Sequence[Meaning], use: Formula, keys: RowKeys | None = None
) -> Meaning:
    """The option that `key` picks. By default their keys are 1, 2, 3 and so on."""
    keys = keys or RowKeys.numbered(len(options))
    if not isinstance(key, Node | Bounds):
        try:
            return options[keys.position(key)]
        except Mistake as mistake:
            raise blame(mistake, use.at) from None
    spend(5 * len(options))
    values = [each for each in options if isinstance(each, Value)]
    if len(values) == len(options):
        return pick(key, values, keys, use.at)
    return Picked(key, options, keys)


def part_of(option: Meaning, name: str, use: Formula) -> Meaning:
    """`option.name`, which is a mistake if the option is a plain value."""
    if not isinstance(option, Compound):
        raise use.at.mistake(f'This is one value, so it has no ".{name}".')
    return option.part(name, use)


@dataclass
class Picked(Compound):
    """One of the `options`, as the roll `key` will decide.

    Whatever is asked of it is asked of each option. A mistake in one counts only if it can come up.
    """

    key: Value
    options: Sequence[Meaning]
    keys: RowKeys

    def each(self, action: Callable[[Meaning], Meaning], use: Formula) -> Meaning:
        """What `action` gives for the option that comes up."""

        def acted_on(option: Meaning) -> Meaning:
            return option if isinstance(option, Fail) else deferred(lambda: action(option))

        results = list(map(acted_on, self.options))
        failures = [each for each in results if isinstance(each, Fail)]
        if len(failures) == len(results):
            raise failures[0].mistake
        return picked(self.key, results, use, self.keys)

    def part(self, name: str, use: Formula) -> Meaning:
        return self.each(lambda option: part_of(option, name, use), use)

    def whole(self, use: Formula) -> Meaning:
        return self.each(lambda option: as_value(option, use), use)
