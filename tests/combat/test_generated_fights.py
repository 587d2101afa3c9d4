"""Generated fights: both solvers, the simulator and the narrator, held to brute force."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import prod, sqrt
from random import Random
from typing import NamedTuple

import pytest
import referee
from srdgen.ask.engine import Engine
from srdgen.ask.fights import FightQuestion
from srdgen.combat.plain import odds, solver, steps
from srdgen.combat.plain.sides import Attack, Build, Group, PlainSide, lineups
from srdgen.project import OpenProject
from support import ask, make_project

GAME = """
stats: {hp: 1, might: 0, armour: 0, weapon: {default: 1, rolled: each use}}
fights:
  f:
    hit_points: creature.hp
    damage: max(0, attacker.weapon + attacker.might - defender.armour)
creatures: [{name: Ant}, {name: Bee}, {name: Cat}, {name: Dog}]
"""
SEEDS = range(15)
SIZES = [(2, 3), (1, 2), (3, 2), (2, 1), (2, 2)]


class Case(NamedTuple):
    """Each side is a list of groups, and a group is a number, a name and a creature."""

    ours: list
    theirs: list

    def creatures(self):
        return [[each for number, _, each in side for _ in range(number)] for side in self]

    def texts(self):
        return [
            [
                f"{number} {name} "
                + " ".join(f"{stat}=d{list(faces)}" for stat, faces in each._asdict().items())
                for number, name, each in side
            ]
            for side in self
        ]

    def formula(self, starts):
        ours, theirs = (str(side).replace("'", '"') for side in self.texts())
        return f"f({ours}, {theirs}, starts={starts})"


def random_side(random, names, can_be_immune):
    def stat(values):
        """Mostly fixed, and otherwise rolled, with one value twice as likely as the other."""
        usual, other = random.sample(values, 2)
        return (usual,) if random.random() < 0.8 else (usual, usual, other)

    def creature():
        weapon = tuple(random.choices(range(4), k=random.randint(2, 3)))
        return referee.Creature(stat(range(1, 5)), stat([0, 1]), stat([0, 1]), weapon)

    groups = [(random.randint(1, 2), name, creature()) for name in names[: random.randint(1, 2)]]
    if can_be_immune:
        groups[-1] = (1, groups[-1][1], groups[-1][2]._replace(armour=(0, 9)))
    return groups


@cache
def generated(seed):
    """A small fight between groups, and its true odds with each side starting.

    Either side can win, but it is lopsided: changing the sides or who starts changes the odds.
    Every third fight can end in a stalemate.
    """
    random = Random(seed)
    while True:
        names = (["ant", "bee"], ["cat", "dog"])
        case = Case(*(random_side(random, each, can_be_immune=seed % 3 == 0) for each in names))
        ours, theirs = case.creatures()
        ways = prod(len(c.hp) * len(c.might) * len(c.armour) for c in ours + theirs)
        if (len(ours), len(theirs)) != SIZES[seed % len(SIZES)] or not 3 <= ways <= 12:
            continue
        first = referee.odds(ours, theirs, starts=1)
        win, loss = (first.averages()[part] for part in ("win", "loss"))
        if min(win, loss, abs(win - loss)) > 0.05:
            second = referee.odds(ours, theirs, starts=2)
            if abs(win - second.averages()["win"]) > 0.02:
                return case, {1: first, 2: second}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return OpenProject(make_project(tmp_path_factory.mktemp("game"), GAME)).game


@pytest.fixture(params=["fast path", "general solver"])
def each_solver(request, monkeypatch):
    monkeypatch.setattr(steps, "MOST_MOVES", 0 if request.param == "fast path" else 10**6)
    if request.param == "general solver":
        monkeypatch.setattr(odds, "MOST_FAST_WORK", 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_solvers_match_brute_force(game, each_solver, seed):
    (case, truths), engine = generated(seed), Engine(game)
    for starts, truth in truths.items():
        fight, expected = case.formula(starts), truth.averages()
        assert {part: ask(f"average({fight}.{part})", engine) for part in expected} == expected
        unhurt = max(ours for ours, _ in truth.left)
        chance = sum(chance for (ours, _), chance in truth.left.items() if ours == unhurt)
        assert ask(f"chance({fight}.hp_left == {unhurt})", engine) == chance


@pytest.mark.parametrize("seed", range(40))
def test_fast_path_matches_the_general_solver_on_longer_fights(seed):
    random = Random(seed)

    def attack():
        damages = sorted(random.sample(range(1, 7), random.choice([0, 1, 2, 3, 3])))
        hits = tuple((damage, random.randint(1, 3)) for damage in damages)
        miss = random.randint(0 if hits else 1, 4)
        return Attack(miss + sum(weight for _, weight in hits), miss, hits)

    def side(size, foes):
        groups = (Group(1, (Build(random.randint(1, 7), at, 1),), 1) for at in range(size))
        return PlainSide(
            tuple(groups), tuple(tuple(attack() for _ in range(foes)) for _ in range(size))
        )

    def in_fractions(solution):
        weights = {**solution.weights, "rounds": solution.rounds}
        return {key: Fraction(weight, solution.total) for key, weight in weights.items()}

    sizes = random.randint(1, 3), random.randint(1, 4)
    sides, starts = (side(*sizes), side(*reversed(sizes))), 1 + seed % 2
    [(lineup, _)] = lineups(*sides)
    fast = solver.solve(lineup, solver.exact_mass(lineup), starts)
    general = steps.solve_by_steps(*sides, starts, bits=0)
    assert in_fractions(fast) == in_fractions(general)
    assert sum(general.weights.values()) == general.total
    assert min(fast.longest, general.longest) >= Fraction(general.rounds, general.total)


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_simulator_matches_brute_force(game, monkeypatch, seed):
    monkeypatch.setattr(odds, "MOST_PAIRINGS", 0)
    (case, truths), engine, starts = generated(seed), Engine(game), 1 + seed % 2
    for part, exact in truths[starts].averages().items():
        estimate = ask(f"average({case.formula(starts)}.{part})", engine)
        assert estimate.is_estimate
        assert abs(estimate.mean - exact) <= estimate.high - estimate.low, part  # 3.9 deviations


def refereed(story, case):
    """Check that each blow of a story is the one that was due, and give how the story ends."""
    weapons = [each.weapon for side in case.creatures() for each in side]
    members = [
        referee.Member(side, tracks["HP"], int(stats["Might"]), int(stats["Armour"]), weapon)
        for (side, _, stats, tracks), weapon in zip(story.cast, weapons, strict=True)
    ]
    names, points = [name for _, name, _, _ in story.cast], [each.hp for each in members]
    blows, round, last_hit = iter(story.blows), 0, 0
    while story.blows and round < story.blows[-1].round:
        round += 1
        for at, attacker in enumerate(members):
            if points[at] and (foe := referee.target(members, points, attacker)) is not None:
                blow = next(blows)
                [attack] = blow.attacks
                assert (blow.round, attack.attacker) == (round, names[at])
                assert blow.defender == names[foe]
                assert blow.damage in referee.damages(attacker, members[foe])
                points[foe] = max(0, points[foe] - blow.damage)
                assert blow.left == {"HP": points[foe]}
                last_hit = round if blow.damage else last_hit
    assert next(blows, None) is None
    assert list(referee.one_round(members, tuple(points))) == [tuple(points)], "it stopped early"
    ours, theirs = referee.totals(members, points)
    assert story.winner == (0 if ours and theirs else 1 if ours else 2)
    assert round <= last_hit + (story.winner == 0)
    return ours, theirs


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_narrator_follows_the_rules_and_matches_brute_force(game, seed):
    (case, truths), random, plays = generated(seed), Random(seed), 150
    fight = FightQuestion(Engine(game), game.fights["f"], case.texts(), {})
    endings = Counter(refereed(fight.play(random), case) for _ in range(plays))
    assert set(endings) <= set(truths[1].left)
    seen = referee.Odds(Counter({left: n / plays for left, n in endings.items()}), 0).averages()
    for part in ("win", "loss", "stalemate"):
        chance = truths[1].averages()[part]
        assert abs(seen[part] - chance) <= 3.5 * sqrt(chance * (1 - chance) / plays), part
