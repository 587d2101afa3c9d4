"""A rating for every creature: how many of it are an easy, a fair and a deadly fight."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from .. import progress
from ..combat.rating import MOST_RATED as MOST_RATED
from ..combat.rating import limits
from ..dice.budget import TooMuchWork, TooMuchWorkInAll
from ..formula.creature_groups import Group
from ..formula.fights import FightCall, written_call
from ..formula.individuals import NoOdds
from ..formula.sides import number_and_kind, read_group
from ..model.collection import Entry
from ..model.rating import RatingSpec
from ..problems import Mistake, Problem, ProblemError
from ..syntax.tree import Literal
from .cells import NO_NUMBER
from .engine import Engine
from .facts import essence
from .results import Json

BANDS = ("easy", "fair", "hard", "deadly")  # also the keys of their words

_BUDGET_FOR_EACH = 4_000_000  # about twice what a creature takes against four who roll their stats


@dataclass(frozen=True)
class Rating:
    """Up to `easy` of a creature are an easy fight, up to `fair` a fair one at worst.

    From `deadly` on it is deadly; that is None if no number up to `MOST_RATED` is. `crossing` is
    the number, not whole, at which it turns deadly.
    """

    easy: int
    fair: int
    deadly: int | None
    crossing: float
    is_estimate: bool

    def bands(self) -> dict[str, str]:
        """The numbers in each band that has any.

        >>> Rating(2, 3, 6, 5.2, False).bands()
        {'easy': '1–2', 'fair': '3', 'hard': '4–5', 'deadly': '6+'}
        """
        ends = (0, self.easy, self.fair, self.deadly - 1 if self.deadly else MOST_RATED)
        found = {
            band: f"{before + 1}–{last}" if last > before + 1 else str(last)
            for band, before, last in zip(BANDS, ends, ends[1:], strict=False)
            if last > before
        }
        return found | ({"deadly": f"{self.deadly}+"} if self.deadly else {})

    def cells(self) -> dict[str, str]:
        """Its three numbers as a table has them."""
        mark = "≈" if self.is_estimate else ""
        return {
            "easy": f"{mark}{self.easy}" if self.easy else NO_NUMBER,
            "fair": f"{mark}{self.fair}" if self.fair else NO_NUMBER,
            "deadly": f"{mark}{self.deadly}" if self.deadly else f">{MOST_RATED}",
        }

    def as_json(self) -> Json:
        numbers = {"easy": self.easy, "fair": self.fair, "deadly": self.deadly}
        return {**numbers, "estimate": self.is_estimate}


class _Search(NamedTuple):
    """How the search for a rating ended. One that failed took long too, and is kept as well."""

    rating: Rating | None = None
    is_stalemate: bool = False  # with no rating and no stalemate, it was too much work


class Rater:
    """Rates creatures against one party. Those that are alike in the fight share the work."""

    def __init__(self, engine: Engine, spec: RatingSpec) -> None:
        self.engine, self.spec = engine, spec
        self.fight = engine.game.fights[spec.fight]
        texts = [group.text for group in spec.party]
        self._formula = written_call(self.fight, (texts, texts), spec.inputs, spec.party[0])
        question = (essence(self.fight), *texts, essence(spec.inputs), spec.thresholds)
        self._shared = engine.shared.to(question, _Search)

    @cached_property
    def groups(self) -> list[tuple[str, str, Group]]:
        """Each of the party's groups: its number as written, its name, and what it is."""
        found = []
        for at in self.spec.party:
            with self.engine.budgeted(Literal(at, at.text)):
                group = read_group(self.engine.evaluator, at.text)
                number, _ = number_and_kind(self.engine.evaluator, at.text)
            found.append((number, _name_with_changes(group), group))
        return found

    @property
    def party_name(self) -> str:
        groups = (name if n == "1" else f"{n} × {name}" for n, name, _ in self.groups)
        return self.spec.party_name or ", ".join(groups)

    def rate_all(
        self, entries: Sequence[Entry], problems: list[Problem]
    ) -> dict[Entry, Rating | str]:
        """Each entry's rating, or else the reason that it has none. An error ends the work."""
        self._check_party()
        budget = self.engine.budget
        budget.extend(len(entries) * _BUDGET_FOR_EACH)
        in_turn = zip(progress.counted("Rating", entries), budget.paced(entries), strict=True)
        try:
            return {entry: self._rating_or_reason(entry, problems) for entry, _ in in_turn}
        except TooMuchWorkInAll:
            raise Mistake(
                f"Rating {len(entries):,} creatures against this party would be too much work. "
                "Use a smaller party, or allow more with --budget 10.",
                self.spec.party[0].place,
            ) from None

    def _rating_or_reason(self, entry: Entry, problems: list[Problem]) -> Rating | str:
        try:
            search = self._shared.get(entry, lambda: self._search(entry))
        except NoOdds as unknown:
            return unknown.problem.message
        except TooMuchWorkInAll:
            raise
        except ProblemError as error:
            context = f"This came up in rating {entry.name}."
            raise ProblemError(replace(p, context=context) for p in error.problems) from None
        if search.rating:
            return search.rating
        if search.is_stalemate:
            return f"{entry.name} has no rating, since a fight with it is a stalemate."
        reason = f"{entry.name} is too much work to rate. Allow more with --budget 10."
        problems.append(Problem(reason, entry.place, "warning"))
        return reason

    def _check_party(self) -> None:
        """A party that gives no odds is an error, and no creature's fault."""
        _ = self.groups  # reading them first puts a mistake at its own group
        try:
            with self.engine.budgeted(self._formula):
                self.call().setup()
        except NoOdds as unknown:
            message = f"This party cannot fight. {unknown.problem.message}"
            raise Mistake(message, self.spec.party[0].place) from None

    def call(self) -> FightCall:
        """The party against itself. Made afresh, so that each rating rests on what it read."""
        call = self.engine.meaning(self._formula)
        assert isinstance(call, FightCall)
        return call

    def _search(self, entry: Entry) -> _Search:
        engine, call = self.engine, self.call()
        foe = engine.subject(engine.game.creatures, entry)
        try:
            with engine.budgeted(self._formula):
                setup = replace(call, sides=(call.sides[0], (Group(1, foe),))).setup()
                found = limits(setup, self.spec.thresholds)
        except TooMuchWorkInAll:
            raise
        except TooMuchWork:
            return _Search()
        if found.is_stalemate:
            return _Search(is_stalemate=True)
        easy, fair, survivable = found.most
        deadly = survivable + 1 if survivable < MOST_RATED else None
        return _Search(Rating(easy, fair, deadly, found.crossing, found.is_estimate))


def _name_with_changes(group: Group) -> str:
    """Such as "Human (Strength 11)"."""
    creature = group.creature
    fields = creature.collection.fields
    changes = ", ".join(f"{fields[name].label} {v.text}" for name, v in creature.changes.items())
    return f"{creature.name} ({changes})" if changes else creature.name
