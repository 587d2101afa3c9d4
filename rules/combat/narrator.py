"""Playing one fight with real dice, and keeping a record of all that happens."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Generic, NamedTuple, TypeVar, cast

from ..dice.budget import TooMuchWork, spend
from ..dice.flat_graph import FlatGraph
from ..dice.graph import Input, Node, Part, Term, nodes_under
from ..dice.instructions import Result
from ..dice.operations import Outcome
from ..dice.plan import JointPlan
from ..dice.roller import Roller
from ..dice.tails import Depth
from ..problems import Mistake
from .explorer import Explorer
from .formulas import Formulas, RuleName, Use
from .questions import FormulaRolls, Question
from .rolls import Fighter, Roll, Tracks
from .rules import Player
from .state import Blow, State
from .traits import rounded_up, starting_tracks

_ROLL_COST = 200  # so that the standard budget allows about 20,000 blows
_TAIL_BITS = 40  # damage that is rarer than this does not keep a fight going

_Outcome = TypeVar("_Outcome")


class Member(NamedTuple):
    """A member as it enters the fight."""

    tracks: Tracks
    stats: Mapping[str, Outcome]


class Rolled(NamedTuple):
    """One use of a rule by a member, with the dice that were thrown for it."""

    round: int
    rule: RuleName
    member: int
    attack: int  # its number, or 0 if the rule is not about one attack
    outcome: object
    terms: list[Term]


class Landed(NamedTuple):
    """A blow: the damage of each attack in it, and then its harm and `out`, unless it missed."""

    round: int
    defender: int
    rolls: list[Rolled]
    before: Tracks
    after: Tracks
    is_out: bool


class Record(NamedTuple):
    """All that happened in one fight."""

    members: list[Member]
    events: list[Rolled | Landed]
    winner: int


class _Throwable(Roll[_Outcome], Generic[_Outcome]):
    """A roll that keeps its question, so that the narrator can throw real dice for it."""

    def __init__(self, question: Question[_Outcome], rolls: _MemberRolls) -> None:
        super().__init__(partial(rolls.odds, question))
        self.question = question


class _MemberRolls(FormulaRolls):
    """Rolls for members who are each a kind of their own, and whose stats the `roller` keeps."""

    def __init__(self, formulas: Formulas, roller: Roller) -> None:
        super().__init__(formulas.outline)
        self._formulas, self._roller = formulas, roller

    def _roll(self, question: Question[_Outcome]) -> Roll[_Outcome]:
        return _Throwable(question, self)

    def throw(self, question: Question[_Outcome]) -> tuple[_Outcome, list[Term]]:
        spend(_ROLL_COST)
        roller, values = self._roller, self._formulas.graph(question.use)
        roller.inputs = question.inputs
        origins = self.outline.origins[question.use.rule]
        outcome = question.read([roller.roll(value) for value in values], origins)
        thrown = [n for n in nodes_under(*values) if isinstance(n, Term) and n in roller.throws]
        lasting = self._lasting_rolls(question) if thrown else []
        return outcome, [term for term in thrown if term not in lasting]

    def odds(self, question: Question[_Outcome]) -> tuple[dict[_Outcome, int], int]:
        """The odds of a roll, given the stats that its fighters have rolled."""
        roller, values = self._roller, self._formulas.graph(question.use)
        given: dict[Node, Result] = {}
        for node in self._lasting_rolls(question):
            if isinstance(node, Term):
                given[node] = tuple(die.value for die in roller.dice_of(node) if die.kept)
            elif isinstance(node, Part):
                given[node] = roller.roll(node)
        given |= {n: question.inputs[n.name] for n in nodes_under(*values) if isinstance(n, Input)}
        plan = JointPlan(FlatGraph(values, list(given)), Depth(1, _TAIL_BITS))
        origins = self.outline.origins[question.use.rule]
        weights, total = question.odds(plan.distribution(list(given.values())), origins)
        if not weights:
            raise Mistake("This is known only roughly.")
        return weights, total

    def _lasting_rolls(self, question: Question[_Outcome]) -> list[Node]:
        lasting = self._formulas.lasting_rolls
        return nodes_under(*(roll for each in question.fighters for roll in lasting(each.kind)))


class Narrator(Player):
    """A referee who throws real dice, and records what happens.

    Each individual of `formulas` is one member. The `roller` keeps what every die showed.
    """

    def __init__(self, formulas: Formulas, roller: Roller) -> None:
        self._member_rolls = _MemberRolls(formulas, roller)
        super().__init__(self._member_rolls)
        self._formulas, self._roller, self._explorer = formulas, roller, Explorer(self.rolls)
        self._events: list[Rolled | Landed] = []
        self._round = 0

    def tell(self, starts: int) -> Record:
        """Play the fight, with side `starts` going first."""
        first, second = self._formulas.sides
        members = [self._enter(member, second[0]) for member in first]
        members += [self._enter(member, first[0]) for member in second]
        fighters = [self.rolls.fighter(at, (), each.tracks) for at, each in enumerate(members)]
        self.play(state := State.at_start(fighters[: len(first)], fighters[len(first) :], starts))
        return Record(members, self._events, state.ending().winner)

    def roll(self, roll: Roll[_Outcome]) -> _Outcome:
        if not isinstance(roll, _Throwable):  # a foe is picked at random, with no formula
            return self._roller.random.choice(roll.outcomes)
        question = cast("Question[_Outcome]", roll.question)
        outcome, terms = self._member_rolls.throw(question)
        rule, member, _ = question.use
        attack = question.inputs.get("attack", 0)
        self._events.append(Rolled(self._round, rule, member, attack, outcome, terms))
        return outcome

    def strike(self, blow: Blow, defender: Fighter) -> Fighter | None:
        """The rolls for a blow are gathered into one event."""
        start = len(self._events)
        after = super().strike(blow, defender)
        rolls = cast("list[Rolled]", self._events[start:])
        harm = next((each.outcome for each in rolls if each.rule == "harm"), None)
        left = (self.rolls.wounded(defender, harm) if harm else defender).tracks
        self._events[start:] = [
            Landed(self._round, defender.kind, rolls, defender.tracks, left, after is None)
        ]
        return after

    def calls_stalemate(self, state: State) -> bool:
        self._round = state.round
        if state.round > 1 and state.last_change == state.round - 1:
            return False
        try:
            return self._explorer.is_stalemate(state)
        except TooMuchWork:
            raise
        except Mistake:  # it may lie in a rare branch, so report it only if the dice go there
            return False

    def _enter(self, member: int, foe: int) -> Member:
        """Roll its tracks, and the stats that this fight uses."""
        formulas, roll = self._formulas, self._roller.roll
        values = rounded_up(formulas.graph(Use("tracks", member)), formulas.outline)
        tracks = starting_tracks([roll(value) for value in values], formulas, member)
        stats = formulas.stats_used(member, foe)
        return Member(tracks, {label: roll(value) for label, value in stats.items()})
