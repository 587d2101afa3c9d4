"""Plain fights, with only hit points and damage: their odds, their sides and their mistakes."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
import referee
from srdgen.ask.engine import Engine
from srdgen.ask.fights import FightQuestion
from srdgen.combat.plain import odds, steps
from srdgen.dice.bounds import Bounds
from srdgen.problems import ProblemError
from srdgen.project import OpenProject
from support import agrees, ask, cases, make_project, shipped

GAME = """
stats: {hp: 4, armour: 0, weapon: {default: d4, rolled: each use}, grip: 0}
fights:
  brawl:
    hit_points: creature.hp
    damage: max(0, attacker.weapon + attacker.grip - defender.armour)
  raw:
    hit_points: creature.hp
    damage: attacker.weapon - defender.armour
creatures:
  - {name: Rat}
  - {name: Wall, armour: 9}
  - {name: Steady, weapon: 0, grip: d4}
  - {name: Lucky, weapon: d4!}
  - {name: Wild, weapon: d4! - d4!}
  - {name: Hardy, hp: d2!}
"""


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return OpenProject(make_project(tmp_path_factory.mktemp("game"), GAME)).engine


def creature(hp=(4,), might=(0,), weapon=(1, 2, 3, 4)):
    return referee.Creature(hp, might, (0,), weapon)


def chance_to_win(ours, theirs):
    return referee.odds([ours], [theirs]).averages()["win"]


@pytest.mark.parametrize("case", cases("fights.json"), ids=lambda case: case["formula"])
def test_case_is_exact(case):
    assert ask(case["formula"], shipped().engine) == Fraction(case["exact"])


def test_a_stat_is_rolled_once_unless_it_says_each_use(engine):
    once = chance_to_win(creature(might=(1, 2, 3, 4), weapon=(0,)), creature())
    each_use = chance_to_win(creature(), creature())
    assert ask('chance(brawl("steady", "rat").win)', engine) == once
    assert ask('chance(brawl("rat", "rat").win)', engine) == each_use != once


def test_going_second_keeps_each_side_its_own_inputs():
    engine = shipped().engine
    second = ask('chance(melee("human", "2 goblin", foe_hp=1, starts=2).win)', engine)
    assert second == ask('chance(melee("2 goblin", "human", hp=1, foe_hp=6).loss)', engine)


def test_exploding_damage(engine):
    capped = chance_to_win(creature(weapon=(1, 2, 3) * 4 + (5,) * 4), creature(hp=(5,)))
    assert ask('chance(brawl("lucky", "rat hp=5").win)', engine) == capped
    # The difference of two d4! is 0 with a chance of 3 × (1/16 + 1/256 + …), which is 1/5.
    hits = ask('chance(brawl("wild", "rat hp=1 weapon=4").win)', engine)
    assert agrees(hits, Fraction(2, 5))


def test_exploding_hit_points(engine):
    # It needs two blows, so it wins unless its d2! is 1.
    win = ask('chance(brawl("hardy weapon=2", "rat weapon=1").win)', engine)
    assert agrees(win, Fraction(1, 2))
    win = ask('chance(brawl("hardy weapon=1", "rat weapon=1").win)', engine)
    assert agrees(win, Fraction(1, 4))  # with four blows to strike, it needs 5 or more


def test_sides_that_cannot_hurt_each_other_are_a_stalemate(engine, monkeypatch):
    assert ask('chance(brawl("wall", "2 wall").stalemate)', engine) == 1
    assert ask('chance(brawl("wall", ["rat", "wall"]).stalemate)', engine) == 1
    story = FightQuestion(
        engine, engine.game.fights["brawl"], (["wall"], ["rat", "wall"]), {}
    ).play(Random(1))
    assert story.winner == 0 and story.blows
    monkeypatch.setattr(odds, "MOST_FAST_WORK", 0)
    monkeypatch.setattr(steps, "MOST_MOVES", 0)
    assert ask('chance(brawl("wall", ["rat", "wall"]).stalemate)', Engine(engine.game)).mean == 1


@pytest.mark.parametrize(
    ("formula", "advice"),
    [
        ('chance(raw("rat", "wall").win)', "not below 0"),
        ('chance(brawl("rat hp=0", "rat").win)', "0 hit points"),
        ('chance(brawl("rat", "2 rta").win)', "no creature"),
        ('chance(brawl("rat hpp=2", "rat").win)', 'Did you mean "hp"?'),
        ('chance(brawl("rat", "rat").rounds > 2)', "only be averaged"),
        ('average(f.rounds, given=f.win) where f = brawl("rat", "rat")', "only be averaged"),
        ('chance(brawl(c, c).win, given=c.grip > 2) where c = creature("steady")', "its own stats"),
        ('chance(brawl("rat", "501 rat").win)', "from 1 to 500"),
        ('chance(brawl("rat", (1 / 2) * creature("rat")).win)', "whole"),
    ],
)
def test_refusal(engine, formula, advice):
    with pytest.raises(ProblemError, match=advice.replace("?", r"\?")):
        ask(formula, engine)


def test_long_fractions_give_close_bounds(engine, monkeypatch):
    formula = 'chance(brawl("2 rat hp=9 armour=1 weapon=d5", "4 rat").win)'
    exact = ask(formula, engine)
    monkeypatch.setattr(odds, "MOST_EXACT_BITS", 10)
    bounded = ask(formula, Engine(engine.game))
    assert isinstance(bounded, Bounds) and agrees(bounded, exact) and exact > 0.6


def test_each_of_a_crowd_rolls_its_own_stats():
    win = ask('chance(melee("4 human", "12 goblin").win)', shipped().engine)
    assert win.is_estimate and win.high - win.low < 0.02
    assert 0.23 < win.low < win.high < 0.27


def test_a_36_hd_duel_is_exact():
    win = ask('chance(melee("troll hd=36", "orc hd=36").win)', shipped().engine)
    assert isinstance(win, Fraction) and 0.55 < win < 0.6


def test_fair_is_the_number_closest_to_even(engine):
    by_search = (
        'min(n for n in 1..12, by=abs(chance(brawl("3 rat hp=9", n * creature("rat")).win) - 1/2))'
    )
    assert ask('brawl("3 rat hp=9", "rat").fair', engine) == ask(by_search, engine) > 3


def test_a_simulated_fair_number_is_the_exact_one_marked_as_an_estimate(engine, monkeypatch):
    formula = 'brawl("4 rat hp=12", "rat").fair'
    exact = ask(formula, engine)
    monkeypatch.setattr(odds, "MOST_PAIRINGS", 0)
    estimate = ask(formula, Engine(engine.game))
    assert estimate.is_estimate and estimate.low == estimate.high == exact > 4


def test_no_number_of_harmless_foes_is_fair(engine):
    assert ask('brawl("wall hp=1 weapon=1", "rat hp=1").fair', engine) == "over 100"


def test_what_was_asked_before_does_not_change_a_fight(tmp_path):
    game = """
    stats: {hp: 3, grip: 0}
    creatures: [{name: Rat}, {name: Ape, grip: d2}, {name: Ox, hp: 5, grip: 1}]
    fights:
      f: {inputs: {bonus: 0}, hit_points: creature.hp + side, damage: d3 + attacker.grip + bonus}
      g: {inputs: {bonus: 0}, hit_points: 4 + bonus, damage: d2 * side + defender.grip}
    """
    game, names = OpenProject(make_project(tmp_path, game)).game, ("rat", "ape", "ox")
    shared = Engine(game)
    for fight, ours, theirs, bonus in product("fg", names, names, (0, 1)):
        formula = f'average({fight}("{ours}", ["{theirs}", "rat"], bonus={bonus}).hp_left)'
        assert ask(formula, shared) == ask(formula, Engine(game))


def test_each_side_has_its_own_number_in_the_formulas(tmp_path):
    game = "creatures: [{name: Rat}]\nfights: {f: {hit_points: 2 + side, damage: d2 * side - 1}}"
    engine = OpenProject(make_project(tmp_path, game)).engine
    assert ask('chance(f("rat", "rat").loss)', engine) == 1
    assert ask('average(f("rat", "rat").rounds)', engine) == Fraction(7, 4)


def test_a_side_may_be_named_in_the_plural(tmp_path):
    data = """
        stats: {hp: 1}
        creatures: {Mouse: {}, Hound of War: {}, Wolf: {}}
        fights: {brawl: {hit_points: creature.hp, damage: 1}}
        """
    engine = OpenProject(make_project(tmp_path, data)).engine
    for side in ("3 Mice", "3 hounds of war", "3 WOLVES"):
        assert ask(f'average(brawl("{side}", "wolf").hp_left)', engine) == 3
