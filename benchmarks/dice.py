"""Dice questions beside icepool: python benchmarks/dice.py

Our time includes parsing and checking. Every run is cold: our caches are emptied, and icepool is
imported afresh, outside the timing. Where an answer needs only so many explosions, icepool is
given just that depth. Where none is enough it keeps its default of 9, while ours goes on to
bounds 1e-20 apart.
"""

from __future__ import annotations

import importlib
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

from srdgen.dice.graph import Node
from srdgen.dice.questions import unrolling
from srdgen.dice.spans import Span
from srdgen.dice.tails import Depth
from srdgen.formula.engine import Engine
from srdgen.formula.library import Library
from srdgen.formula.parser import parse
from timing import best_time, forget_ours, print_table

MEDIAN = (
    "chance((if 20 in dice then median(dice) + burst else if 1 in dice then median(dice) - burst "
    "else median(dice)) >= 20) where dice = 3d20, burst = d6!"
)
CONTEST = "chance(d12 <= round(12 * a / (a + b))) where a = ceil({} / 3), b = ceil({} / 3)"

peer = SimpleNamespace()


def forget_theirs() -> None:
    for name in [name for name in sys.modules if name.startswith("icepool")]:
        del sys.modules[name]
    peer.ice = importlib.import_module("icepool")


def median_check(ice: Any) -> Fraction:
    @ice.multiset_function
    def read(dice: Any) -> Any:
        return dice[1:2].sum(), (dice & [20]).size(), (dice & [1]).size()

    burst = ice.d6.explode(depth=3)

    def total(middle: int, twenties: int, ones: int) -> Any:
        return middle + burst if twenties else middle - burst if ones else middle

    return read(ice.d20.pool(3)).map(total, star=True).probability(">=", 20)


def contest(ice: Any, actor: int, reactor: int) -> Fraction:
    levels = [((dice @ ice.d6) + 2) // 3 for dice in (actor, reactor)]
    target = ice.map(lambda a, b: (24 * a + a + b) // (2 * (a + b)), *levels)
    return (ice.d12 <= target).probability(True)


def successes(ice: Any) -> Fraction:
    die = ice.Die([0] * 7 + [1, 1, 1 + ice.Again], again_depth=9, again_end=0)
    return (30 @ die).probability(">=", 10)


CASES: list[tuple[str, str, Callable[[Any], Any]]] = [
    ("The median check's chance of 20 or more", MEDIAN, median_check),
    ("`contest(3d6, 1d6)`", CONTEST.format("3d6", "1d6"), lambda ice: contest(ice, 3, 1)),
    ("`contest(50d6, 50d6)`", CONTEST.format("50d6", "50d6"), lambda ice: contest(ice, 50, 50)),
    ("", "4d6kh3", lambda ice: ice.d6.highest(4, 3)),
    ("", "20d10kh5", lambda ice: ice.d10.highest(20, 5)),
    ("", "50d20kh25", lambda ice: ice.d20.highest(50, 25)),
    ("", "100d6", lambda ice: 100 @ ice.d6),
    ("", "median(15d20)", lambda ice: ice.d20.middle(15)),
    ("", "longest_run(12d10)", lambda ice: ice.d10.pool(12).largest_straight()),
    ("", "chance(count(30d10! >= 8) >= 10)", successes),
    (
        "",
        "chance(10d10!!kh5 >= 50)",
        lambda ice: ice.d10.explode(depth=4).highest(10, 5).probability(">=", 50),
    ),
    (
        "",
        "average(max(d8!, d6!))",
        lambda ice: ice.highest(ice.d8.explode(), ice.d6.explode()).mean(),
    ),
    (
        "",
        "chance(d6! >= d6!)",
        lambda ice: (ice.d6.explode() >= ice.d6.explode()).probability(True),
    ),
]


def ours(formula: str) -> Any:
    value = Engine(Library()).value(parse(formula))
    return unrolling(value)[0](Depth(1, 0)) if isinstance(value, Node) else value


def agree(our: Any, their: Any) -> bool:
    if isinstance(our, Span):
        return abs(our.low - their) < Fraction(1, 10**6)  # icepool has cut the tails off
    if isinstance(our, int | Fraction):
        return our == their
    chances = {outcome: Fraction(weight, our.total) for outcome, weight in our.weights.items()}
    return chances == {each: their.probability(each) for each in their if their.quantity(each)}


def start_up() -> float:
    times = []
    for _ in range(9):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "srdgen", "odds", "3d6"], check=True, capture_output=True
        )
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    rows, ratios = [["Question", "srdgen, ms", "icepool, ms", "Times as fast"]], []
    for name, formula, theirs in CASES:
        our_time, our = best_time(lambda formula=formula: ours(formula), forget_ours)
        their_time, their = best_time(lambda theirs=theirs: theirs(peer.ice), forget_theirs, 0.2)
        if not agree(our, their):
            sys.exit(f"The answers differ for {formula}")
        ratios.append(their_time / our_time)
        figures = (f"{1000 * our_time:.2f}", f"{1000 * their_time:.2f}", f"{ratios[-1]:.1f}")
        rows.append([name or f"`{formula}`", *figures])
    print_table([*rows, ["Geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}"]])
    print(f"\n`srdgen odds 3d6` takes {start_up():.2f} s from start to exit.")


if __name__ == "__main__":
    main()
