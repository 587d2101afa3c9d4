"""The distribution of the state in which some rounds end."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import inf

from ...problems import Mistake
from ..bounds import Bounds
from ..cache import remember
from ..distribution import Distribution, tally
from ..instructions import Result
from ..questions import PRECISIONS
from ..tails import Depth
from .chains import Chain
from .graphs import Rounds
from .long_fractions import common_total, exact_sum
from .states import AT_START, Ending, Explorer, StateSpace, Values, percentage
from .tallies import Tallies


def endings(
    rounds: Rounds, carried: Sequence[Result], asked: Sequence[str], depth: Depth
) -> Distribution[Values]:
    """The joint distribution of the `asked` names, after the last round."""
    explorer = Explorer(rounds, carried, asked, depth)
    space = explorer.space()
    if space.shortfall == inf:  # what was not followed would spoil any closer bounds
        depth = depth._replace(bits=min(depth.bits, PRECISIONS[0]))

    def solve() -> Distribution[Values]:
        chain = space.chain()
        if chain.traps:
            raise _never_ends(rounds, explorer, space, chain)
        found = Tallies(space, chain).endings(depth) if explorer.tallies else _plain(space, chain)
        order = [[*explorer.reported, *explorer.tallies].index(name) for name in asked]
        return _weighted((tuple(values[at] for at in order), chance) for values, chance in found)

    key = (endings, explorer.key, (explorer.tallies and depth[:2]) or None)
    return remember(key, solve, Distribution.size)


def _never_ends(rounds: Rounds, explorer: Explorer, space: StateSpace, chain: Chain) -> Mistake:
    """The mistake for rounds that can get stuck, with how often and in which state."""
    ends = chain.solved(lambda solver: solver.ends(AT_START))
    stuck = Fraction(sum(ends.get(state, 0) for state in chain.traps))
    likeliest = space.values[max(chain.traps, key=lambda state: ends.get(state, 0))]
    shown = {each.value: each.name for each in rounds.shown_state}
    state = [
        f"{shown[node]} is {_said(value)}"
        for name, value in zip(explorer.names, likeliest, strict=True)
        if (node := rounds.variables[name].node) in shown
    ]
    where = f"once {' and '.join(state)}, " if state else ""
    return Mistake(
        f'"{rounds.name}" never ends {percentage(stuck)} of the time: {where}its "until" can no '
        'longer hold. Add that case to "until", or a limit such as "or rounds == 100".'
    )


def _said(value: Result) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_said, value))}]"
    if isinstance(value, Bounds):
        return f"{value.low} or more" if value.high == inf else f"{value.high} or less"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def _plain(space: StateSpace, chain: Chain) -> list[Ending]:
    """The endings of rounds with no tallies. The last has any chance that is left over."""
    ends = chain.solved(lambda solver: solver.ends(AT_START))
    found = [(space.ends[end], chance) for end, chance in ends.items() if end in space.ends]
    return [*found, (space.any_end(), 1 - exact_sum(chance for _, chance in found))]


def _weighted(found: Iterable[Ending]) -> Distribution[Values]:
    """Chances as a distribution, over their least common denominator."""
    ratios = [(values, *chance.as_integer_ratio()) for values, chance in found if chance]
    total = common_total(bottom for _, _, bottom in ratios)
    return tally(((values, top * (total // bottom)) for values, top, bottom in ratios), total)
