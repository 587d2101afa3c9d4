"""The chance of each row of a roll table, which must have one row for each result."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, groupby
from math import inf

from ..dice.bounds import Number
from ..dice.distribution import as_amounts
from ..dice.graph import Value
from ..dice.odds import Odds, odds_of
from ..dice.operations import Amount
from ..dice.questions import unrolling
from ..model.keyed_table import KeyedTable, Row
from ..problems import Problem, ProblemError

_MOST_RUNS = 8  # in a message
_MOST_PLACES = 4


def row_chances(spec: KeyedTable, roll: Value) -> list[Amount]:
    """The chance of each row, when the table is rolled on with `roll`."""
    ends = [abs(int(end)) for row in spec.rows for each in row.results for end in each if end]
    odds = odds_of(unrolling(roll)[0], max(ends, default=0) + 2)
    _refuse_gaps_and_overlaps(spec, odds)
    return [sum(odds.between(*each.ends) for each in row.results) for row in spec.rows]


def _refuse_gaps_and_overlaps(spec: KeyedTable, odds: Odds[object]) -> None:
    results = sorted(as_amounts(odds.roll).numbers)
    tails = odds.roll.inexact
    ranges = [each for row in spec.rows for each in row.results]

    def positions(row: Row) -> list[range]:
        ends = (each.ends for each in row.results)
        return [range(bisect_left(results, low), bisect_right(results, high)) for low, high in ends]

    # Count the rows of each result: mark where each row starts and stops, and add up the marks.
    changes = [0] * (len(results) + 1)
    for covered in (each for row in spec.rows for each in positions(row)):
        changes[covered.start] += 1
        changes[covered.stop] -= 1
    row_counts = list(accumulate(changes[:-1]))
    is_endless = any(tail.high == inf for tail in tails)
    faults = []
    if gaps := _runs(results, [count == 0 for count in row_counts], is_endless):
        faults.append(f"a gap at {gaps}, where no row says what happens")
    if overlaps := _runs(results, [count > 1 for count in row_counts], is_endless):
        faults.append(f"an overlap at {overlaps}, where two rows do")
    if not faults and is_endless and all(each.high is not None for each in ranges):
        faults.append("no row for its endless high results")
    sinks_endlessly = any(tail.low == -inf for tail in tails)
    if not faults and sinks_endlessly and all(each.low is not None for each in ranges):
        faults.append("no row for its endless low results")
    if faults:
        shared = [0, *accumulate(count > 1 for count in row_counts)]
        places = [
            row.place
            for row in spec.rows
            if any(shared[each.stop] > shared[each.start] for each in positions(row))
        ]
        advice = "Give each result exactly one row" + (', such as "12+".' if tails else ".")
        message = f'The roll table "{spec.id}" has {", and ".join(faults)}. {advice}'
        raise ProblemError([Problem(message, spec.place, also=tuple(places[:_MOST_PLACES]))])


def _runs(results: Sequence[Number], marked: Sequence[bool], is_endless: bool) -> str:
    """The marked results, with neighbours joined: "5, 8–10"."""
    runs = []
    for is_marked, pairs in groupby(zip(results, marked, strict=True), key=lambda pair: pair[1]):
        if is_marked:
            run = [result for result, _ in pairs]
            first, last = str(run[0]), str(run[-1])
            if is_endless and run[-1] == results[-1]:
                runs.append(f"{first}+")
            else:
                runs.append(first if len(run) == 1 else f"{first}–{last}")
    return ", ".join(runs if len(runs) <= _MOST_RUNS else [*runs[:_MOST_RUNS], "…"])
