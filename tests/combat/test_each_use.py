"""A stat that is rolled at each use is one roll in a blow, however the formula gets at it."""

from fractions import Fraction
from random import Random

import pytest
from srdgen.ask.engine import Engine
from srdgen.ask.fights import FightQuestion
from srdgen.combat.plain import odds
from srdgen.project import OpenProject
from support import ask, make_project

GAME = """
stats:
  weapon: {default: d4, rolled: each use}
  is_hit: {default: weapon >= 3, rolled: each use}
  harm: {default: if weapon >= 3 then weapon else 0, rolled: each use}
creatures: [{name: Orc}]
mechanics:
  strike: {inputs: [who], result: if who.weapon >= 3 then who.weapon else 0}
  hits: {inputs: [who], result: who.weapon >= 3}
fights:
  twice: {hit_points: 4, damage: if attacker.weapon >= 3 then attacker.weapon else 0}
  named: {hit_points: 4, damage: if w >= 3 then w else 0 where w = attacker.weapon}
  beside_a_stat: {hit_points: 4, damage: if attacker.is_hit then attacker.weapon else 0}
  inside_a_stat: {hit_points: 4, damage: attacker.harm}
  inside_a_mechanic: {hit_points: 4, damage: strike(attacker)}
  beside_a_mechanic: {hit_points: 4, damage: if hits(attacker) then attacker.weapon else 0}
  of_the_defender: {hit_points: 4, damage: if defender.weapon >= 3 then defender.weapon else 0}
  in_hit_points:
    hit_points: 4 + creature.weapon - creature.weapon
    damage: attacker.harm
"""
WIN = Fraction(16, 27)  # with 4 hit points, and damage of 0, 0, 3 or 4

each_fight = pytest.mark.parametrize(
    "name",
    [
        "twice",
        "named",
        "beside_a_stat",
        "inside_a_stat",
        "inside_a_mechanic",
        "beside_a_mechanic",
        "of_the_defender",
        "in_hit_points",
    ],
)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return OpenProject(make_project(tmp_path_factory.mktemp("game"), GAME)).game


@each_fight
def test_solved(game, name):
    assert ask(f'chance({name}("orc", "orc").win)', Engine(game)) == WIN


def test_simulated(game, monkeypatch):
    monkeypatch.setattr(odds, "MOST_PAIRINGS", 0)
    win = ask('chance(twice("orc", "orc").win)', Engine(game))
    assert win.is_estimate and abs(win.mean - WIN) < win.high - win.low


@each_fight
def test_played(game, name):
    fight = FightQuestion(Engine(game), game.fights[name], (["6 orc"], ["6 orc"]), {})
    story = fight.play(Random(1))
    assert {member.tracks["HP"] for member in story.cast} == {4}
    assert {blow.damage for blow in story.blows} == {0, 3, 4}
    for blow in story.blows:
        [throw] = blow.attacks[0].throws
        face = int(throw.faces[0][0].text)
        assert blow.damage == (face if face >= 3 else 0)
