"""Fights beside icepool's absorbing chain: python benchmarks/fights.py

The table is every duel from strength 3 to 72. Many of its cells have the same two targets, so
icepool is timed both ways: a chain for each cell, and a chain for each distinct pair of targets.
"""

from __future__ import annotations

import sys
import time
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import icepool
from srdgen.formula.engine import Engine
from srdgen.formula.parser import parse
from srdgen.project import OpenProject
from timing import best_time, forget_ours, print_table

GAME = OpenProject(Path(__file__).parent.parent).game
SCORES = range(3, 73, 3)


def our_table() -> list[Any]:
    engine, cell = Engine(GAME), parse("chance(melee(fighter(a), fighter(b)).win)")
    return [engine.answer(cell, {"a": a, "b": b}) for a in SCORES for b in SCORES]


def their_duel(our_target: int, their_target: int) -> Fraction:
    def one_round(ours: int, theirs: int, our_roll: int, their_roll: int) -> tuple[int, int]:
        if ours and theirs and our_roll <= our_target:
            theirs = max(0, theirs - our_roll)
        if ours and theirs and their_roll <= their_target:
            ours = max(0, ours - their_roll)
        return ours, theirs

    def step(state: tuple[int, int], *rolls: int) -> tuple[int, int]:
        return one_round(*state, *rolls)

    ending = icepool.map(step, (6, 6), icepool.d12, icepool.d12, repeat="inf", star=False)
    return ending.marginals[1].probability(0)


def their_table(duel: Any) -> list[Fraction]:
    def target(a: int, b: int) -> int:
        return (24 * a + a + b) // (2 * (a + b))

    return [duel(target(a, b), target(b, a)) for a in SCORES for b in SCORES]


def main() -> None:
    our_time, ours = best_time(our_table, forget_ours)
    rows = [["The 24 × 24 duels", "Seconds", "srdgen is this many times as fast"]]
    rows.append(["srdgen", f"{our_time:.2f}", ""])
    for name, duel in (("each cell", their_duel), ("each pair of targets", cache(their_duel))):
        their_time, theirs = best_time(lambda duel=duel: their_table(duel), lambda: None, 0.001)
        if ours != theirs:
            sys.exit("The answers differ")
        rows.append([f"icepool, {name}", f"{their_time:.2f}", f"{their_time / our_time:.1f}"])
    print_table(rows)
    print()
    for sides in ('"4 human", "12 goblin"', '"troll hd=36", "orc hd=36"'):
        forget_ours()
        start = time.process_time()
        win = Engine(GAME).answer(parse(f"chance(melee({sides}).win)"))
        low, high = (float(getattr(win, end, win)) for end in ("low", "high"))
        print(f"melee({sides}): {low:.2%} to {high:.2%}, in {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    main()
