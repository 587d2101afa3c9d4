"""The rules of a fight, as one step from state to state.

Whoever runs the fight says how each roll falls: the solver tries every outcome, the simulator
draws one, and the narrator throws the dice for it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from ..dice.budget import spend
from .rolls import Fighter, Roll, Rolls, Target
from .state import Blow, State

_STEP_COST = 12
_AIM_COST = 3  # for each foe of an attack on them all

_Outcome = TypeVar("_Outcome")


class Referee(ABC):
    """Applies the rules. A subclass decides how each roll falls."""

    def __init__(self, rolls: Rolls) -> None:
        self.rolls = rolls
        self.work = 0  # charged to the budget so far, so that no fight runs for ever

    @abstractmethod
    def roll(self, roll: Roll[_Outcome]) -> _Outcome: ...

    def step(self, state: State) -> None:
        """Do the one thing that is due: test a member's morale, aim an attack, or land a blow.

        A blow lands as soon as it is aimed, unless the side attacks `together`.
        """
        state.is_new_round = False
        if state.wavering:
            self._test_morale(state)
        elif state.blows and not (self.rolls.together and state.waiting):
            self._land_blow(state)
        else:
            self._aim_attack(state)
        if not (state.waiting or state.blows or state.is_over):
            _pass_turn(state)

    def strike(self, blow: Blow, defender: Fighter) -> Fighter | None:
        """The defender after a blow, or None if it is put out."""
        if not (damage := self.highest(blow)):
            return defender
        after = self.rolls.wounded(defender, self.roll(self.rolls.harm(damage, defender)))
        return None if self.roll(self.rolls.out(damage, defender, after)) else after

    def highest(self, blow: Blow) -> int:
        """The damage of a blow: of several attacks that land together, only the highest counts."""
        return max(map(self.roll, blow))

    def _charge(self, units: int) -> None:
        spend(units)
        self.work += units

    def _test_morale(self, state: State) -> None:
        side, place = state.side, -state.wavering
        state.wavering -= 1
        state.last_change = state.round
        if self.roll(self.rolls.flees(side.standing[place], side.fallen, side.size)):
            del side.standing[place]
            state.waiting -= 1
            state.is_over = not side.standing

    def _aim_attack(self, state: State) -> None:
        rolls, blows, foes = self.rolls, state.blows, state.foes.standing
        attacker = rolls.seen_by_attacks(state.side.standing[-state.waiting])
        attacks = state.attacks or self.roll(rolls.attacks(attacker))
        if attacks:
            attack, state.attacks = attacks[0], attacks[1:]
            for place in self._places(self.roll(rolls.target(attacker, attack)), foes):
                damage = rolls.damage(attacker, attack, rolls.seen_by_attacks(foes[place]))
                blows[place] = (*blows.get(place, ()), damage)
        if not state.attacks:
            state.waiting -= 1

    def _places(self, target: Target, foes: list[Fighter]) -> Iterable[int]:
        """The places of the foes that an attack is aimed at, counted back from the end."""
        if target == "first":
            return (-len(foes),)
        if target == "random":
            return (self.roll(_any_place(len(foes))),)
        if target == "all":
            self._charge(_AIM_COST * len(foes))
            return range(-len(foes), 0)
        self._charge(len(foes) // 2)
        left = [foe.tracks[0] for foe in foes]
        return (left.index(min(left)) - len(foes),)

    def _land_blow(self, state: State) -> None:
        foes, place = state.foes, min(state.blows)
        defender = foes.standing[place]
        after = self.strike(state.blows.pop(place), defender)
        if after is defender:
            return
        state.last_change = state.round
        if after:
            foes.standing[place] = after
        else:
            del foes.standing[place]
            foes.fallen += 1
            foes.is_shaken = self.rolls.has_morale
            state.is_over = not foes.standing


class Player(Referee):
    """A referee who plays one fight through."""

    @abstractmethod
    def calls_stalemate(self, state: State) -> bool:
        """Whether nothing can change any more. It is asked as each round begins.

        Finding out is slow, so a player may say no without looking, and look in a later round.
        """

    def play(self, state: State) -> int:
        """Fight to the end, and return the number of rounds, less those of a stalemate."""
        step = self.step
        while not state.is_over:
            if self.calls_stalemate(state):
                return state.last_change
            step(state)
            steps = 1
            while not (state.is_new_round or state.is_over):
                step(state)
                steps += 1
            self._charge(_STEP_COST * steps)
        return state.round


def _pass_turn(state: State) -> None:
    side = state.foes
    state.side, state.foes = side, state.side
    state.waiting = len(side.standing)
    if side.is_shaken:
        side.is_shaken, state.wavering = False, state.waiting
    if side.number == state.starts:
        state.round += 1
        state.is_new_round = True


@lru_cache(maxsize=500)
def _any_place(foes: int) -> Roll[int]:
    return Roll.of(dict.fromkeys(range(-foes, 0), 1))
