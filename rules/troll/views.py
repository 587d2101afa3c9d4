"""Views: what a program wants to know of a collection, so that the rest is never worked out.

In `sum largest 3 (2 < A)`, A is seen through a view of three stages: over 2, largest 3, sum.

The first stages of a view are its *summary*, here "over 2, largest 3". The summary of a union
follows from the summaries of its parts: the largest 3 of `A @ B` are the largest 3 of the largest 3
of each. `merge` does that, and `finish` applies the remaining stages.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from math import inf
from typing import NamedTuple

from ..dice.bounds import Bounds
from ..dice.budget import spend
from ..dice.operations import COMPARISONS, among, maximum, minimum, negation
from .operators import FILTERS, STAGES, Setting, union
from .values import Value, amount, either_amount, elements, is_unknown, items, unknown

Stage = tuple[str, Setting]
"""A form from `STAGES`, and its setting."""

ENGINE_SIGNS = {"=": "==", "=/=": "!=", "<": "<", ">": ">", "<=": "<=", ">=": ">="}
"""Each of Troll's comparisons, as the dice engine spells it."""


class Chain(NamedTuple):
    """A view made of stages in order: some `filters`, at most one `core` stage, and the `rest`.

    The filters and the core are the summary.
    """

    filters: tuple[Stage, ...] = ()
    core: tuple[Stage, ...] = ()
    rest: tuple[Stage, ...] = ()

    @property
    def stages(self) -> tuple[Stage, ...]:
        return self.filters + self.core + self.rest

    @property
    def kind(self) -> str:
        """The form of the core stage, if there is one."""
        return self.core[0][0] if self.core else ""

    @property
    def chains(self) -> tuple[Chain, ...]:
        return (self,)

    @property
    def summary(self) -> Chain:
        return Chain(self.filters, self.core)

    def after(self, stage: Stage) -> Chain:
        """The view that takes `stage` first, and then goes on as this one does."""
        spend(10 + len(self.filters) + len(self.rest))
        if stage[0] in FILTERS:
            return Chain((stage, *self.filters), self.core, self.rest)
        if stage[0] == "median":  # a union's median does not follow from its parts' medians
            return Chain(rest=(stage, *self.stages))
        return Chain((), (stage,), self.stages)

    def of(self, value: Value) -> Value:
        """This view of `value`."""
        return _through(self.filters + self.core + self.rest, value)

    def merge(self, a: Value, b: Value) -> Value:
        """The summary of a union, from the summaries of its two parts."""
        kind = self.kind
        if kind in ("sum", "count"):
            return amount(a) + amount(b)
        spend(15)
        if is_unknown(a) or is_unknown(b):
            return a if is_unknown(a) else b
        if a == () or b == ():
            return b if a == () else a
        if kind in ("any", "max", "min"):
            extreme = minimum if kind == "min" else maximum
            return extreme(amount(a), amount(b))
        if type(a) is Bounds or type(b) is Bounds:
            return unknown()
        return _through(self.core, union(a, b))

    def finish(self, summary: Value) -> Value:
        """This view of a collection, from its summary."""
        return _through(self.rest, summary)


class Joint(NamedTuple):
    """Several views of one collection. It gives a tuple, or is unknown as a whole."""

    chains: tuple[Chain, ...]

    @property
    def summary(self) -> Joint:
        return Joint(tuple(chain.summary for chain in self.chains))

    def after(self, stage: Stage) -> Joint:
        return Joint(tuple(chain.after(stage) for chain in self.chains))

    def of(self, value: Value) -> Value:
        return together([chain.of(value) for chain in self.chains])

    def merge(self, a: Value, b: Value) -> Value:
        if type(a) is Bounds or type(b) is Bounds:
            return a if type(a) is Bounds else b
        return together(list(map(Chain.merge, self.chains, items(a), items(b))))

    def finish(self, summary: Value) -> Value:
        if type(summary) is Bounds:
            return summary
        return together(list(map(Chain.finish, self.chains, items(summary))))


View = Chain | Joint

WHOLE = Chain()
ANY = Chain(core=(("any", None),))
COUNT = Chain(core=(("count", None),))


def chain_of(stages: Sequence[Stage]) -> Chain:
    """The view that applies these stages in order.

    >>> chain_of([("<", 2), ("largest", 2), ("sum", None)]).of((1, 3, 4, 6))
    10
    """
    return reduce(Chain.after, reversed(stages), WHOLE)


def adds_up(view: View) -> bool:
    """Whether summaries merge by addition, which the engine does far faster."""
    return isinstance(view, Chain) and view.kind in ("sum", "count")


def together(values: Sequence[Value]) -> Value:
    """The tuple of `values`, or an unknown value if any of them is unknown."""
    spend(5 + 6 * len(values))
    return next(filter(is_unknown, values), None) or tuple(values)


def _through(stages: Sequence[Stage], value: Value) -> Value:
    """`value` after each of `stages`. `Bounds` is a collection of one number."""
    for position, (form, setting) in enumerate(stages):
        spend(12)
        if type(value) is not Bounds and type(setting) is not Bounds:
            value = STAGES[form](setting, elements(value))
        elif is_unknown(value):
            break
        elif form in FILTERS:
            value, doubt = _filter_with_bounds(form, setting, value)
            if doubt:
                return _if_kept(doubt, stages[position + 1 :], value)
        elif form in ("count", "any"):
            value = 1
        elif setting == 0:  # the largest or least 0; any other stage leaves one number as it is
            value = ()
    return value


def _filter_with_bounds(form: str, setting: Setting, value: Value) -> tuple[Value, Bounds | None]:
    """A filter that meets an open tail: what may pass it, and any condition left unknown."""
    faces: Sequence[Value] = (value,) if type(value) is Bounds else elements(value)
    if not isinstance(setting, frozenset):
        spend(40 * len(faces))
        verdicts = [COMPARISONS[ENGINE_SIGNS[form]](setting, face) for face in faces]
    else:
        spend(40 * len(setting))
        is_listed = among(amount(value), *setting)
        verdicts = [is_listed if form == "keep" else negation(is_listed)]
    kept = tuple(face for face, verdict in zip(faces, verdicts, strict=True) if verdict)
    doubt = next((verdict for verdict in verdicts if type(verdict) is Bounds), None)
    return kept[0] if len(kept) == 1 else kept, doubt


def _if_kept(doubt: Bounds, stages: Sequence[Stage], value: Value) -> Value:
    """What `stages` make of a value that may or may not have passed a filter."""
    if type(value) is tuple or len(stages) != 1 or stages[0][0] not in ("sum", "count", "any"):
        return unknown(doubt.shortfall or inf)
    return either_amount(doubt, _through(stages, value), 0)
