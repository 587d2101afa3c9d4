"""What `srdgen fight` reports: the odds of one fight, or the story of one that is played."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ..dice.bounds import Bounds, Number
from ..dice.graph import Node, apply
from ..dice.questions import PRECISIONS, average, is_settled
from ..formula.fights import FightCall, written_call
from ..formula.sides import number_and_kind, read_group
from ..model.fights import Fight
from ..problems import Document, Mistake
from ..syntax.tree import Excerpt, Formula
from .cells import Cell, cell
from .engine import Engine, Undecided
from .results import Json
from .stories import Story, Storyteller, track_labels


class Figures(NamedTuple):
    """Side 1's chances and averages. `left` has each track, by the name of its part."""

    win: Cell
    loss: Cell
    stalemate: Cell
    rounds: Cell
    left: dict[str, Cell]
    fallen: Cell
    none_fallen: Cell
    fled: Cell

    def as_json(self) -> Json:
        cells = self._asdict()
        cells |= cells.pop("left")
        return {name: figure.as_json() for name, figure in cells.items()}


class FightQuestion:
    """One of the game's fights, between two sides whose groups are written as text."""

    def __init__(
        self,
        engine: Engine,
        fight: Fight,
        sides: tuple[Sequence[str], Sequence[str]],
        inputs: Mapping[str, Formula],
    ) -> None:
        self.sides = sides
        self.title = " vs ".join(", ".join(side) for side in sides)
        self._engine, self._inputs = engine, inputs
        at = Excerpt.whole(self.title, Document("fight", self.title).place())
        self._formula = written_call(fight, sides, inputs, at)
        call = engine.meaning(self._formula)
        assert isinstance(call, FightCall)
        self.call = call
        self.track_labels = track_labels(call)

    def figures(self, starts: int | None = None) -> Figures:
        """The fight's odds. `starts` is the side that goes first, in place of the fight's rule."""
        call = replace(self.call, starts=starts) if starts else self.call

        def chance(part: str) -> Cell:
            return cell(self._average(call, part), "percent")

        def count(part: str) -> Cell:
            found = self._average(call, part)
            if isinstance(found, Bounds):  # an estimate's interval may reach under 0
                found = replace(found, low=max(0, found.low))
            return cell(found, digits=1)

        return Figures(
            win=chance("win"),
            loss=chance("loss"),
            stalemate=chance("stalemate"),
            rounds=count("rounds"),
            left={part: count(part) for part in call.fight.tracks_left},
            fallen=count("fallen"),
            none_fallen=cell(self._average(call, "fallen", is_zero=True), "percent"),
            fled=count("fled"),
        )

    def fair(self) -> tuple[Cell, FightQuestion | None]:
        """The number of the foe that is closest to even, and that fight, if there is one."""
        with self._engine.budgeted(self._formula):
            fair = self.call.part("fair", self._formula)
            assert not isinstance(fair, Node)
            number = cell(fair)
        if number.value is None:
            return number, None
        times = round(number.value)
        typed = [number_and_kind(self._engine.evaluator, text) for text in self.sides[1]]
        groups = [(count, kind) for count, kind in typed if count.strip("0")]
        foes = [f"{_times(times, n) if len(groups) > 1 else times} {kind}" for n, kind in groups]
        sides = (self.sides[0], foes)
        return number, FightQuestion(self._engine, self.call.fight, sides, self._inputs)

    def play(self, random: Random) -> Story:
        with self._engine.budgeted(self._formula):
            return Storyteller(self.call, random).tell()

    def _average(self, call: FightCall, part: str, *, is_zero: bool = False) -> Number | Bounds:
        """The average of a part, or the chance that it `is_zero`."""
        with self._engine.budgeted(self._formula):
            value = call.part(part, self._formula)
            for bits in PRECISIONS:
                if is_settled(answer := average(apply("==", value, 0) if is_zero else value, bits)):
                    return answer
            raise Undecided(
                f'No close bounds on this fight\'s "{part}" could be proven. '
                'Give the exploding dice a limit, as in "min(d6!, 60)".'
            )


def _times(times: int, number: str) -> str:
    """A group's number, which may be dice, multiplied by `times`.

    >>> _times(3, "2"), _times(3, "d4+1")
    ('6', '(3 * (d4+1))')
    """
    if number.isdecimal():
        return str(times * int(number))
    return number if times == 1 else f"({times} * ({number}))"


def groups_in(engine: Engine, words: Sequence[str]) -> Iterator[str]:
    """The words of a side, joined where the quotes were left out: 2 angry dog strength=3."""

    def is_group(text: str) -> bool:
        try:
            return bool(read_group(engine.evaluator, text))
        except Mistake:
            return False

    while words:
        sizes = range(min(len(words), 12), 0, -1)
        usual = 2 if words[0].isdigit() else 1  # if none is a group, these words get the blame
        size = next((n for n in sizes if is_group(" ".join(words[:n]))), usual)
        yield " ".join(words[:size])
        words = words[size:]
