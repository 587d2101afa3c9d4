"""Rolling for real: what `srdgen roll` and `srdgen fight --play` report."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from ..dice.bounds import Bounds
from ..dice.graph import LOOSE, Choose, Making, Node, Term, Value
from ..dice.roller import Die, Roller
from ..dice.tables.source import TableSource
from ..dice.text import RichText, markdown_of
from ..formula.table_rolls import TableRoll
from ..formula.wording import term_notation
from ..model.collection import Collection
from ..model.keyed_table import KeyedTable
from ..model.names import readable
from ..problems import Place
from ..syntax.markup import reading_of
from ..syntax.tree import Formula, stand_in
from ..syntax.wikilinks import without_links
from .cells import Cell, cell, fraction_text
from .engine import Engine
from .recipes import Recipe, formula_recipe, individual_recipe, table_recipe
from .results import Json
from .rounds import shown_rounds
from .values import loosely_filled_in


class Face(NamedTuple):
    """One throw of one die. It does not count if it was rerolled or dropped."""

    text: str
    exploded: bool = False
    counts: bool = True


class Throw(NamedTuple):
    """A dice term, and the faces that each of its dice showed."""

    dice: str
    faces: list[list[Face]]
    table: str = ""  # the table that they were rolled on, if another roll called it


@dataclass(frozen=True)
class Rolled:
    """One finished roll. JSON has all of it, and people see the `shown_steps` and `throws`."""

    formula: str
    throws: list[Throw]
    result: Cell | None
    outcome: str = ""
    steps: Mapping[str, Cell] = field(default_factory=dict)
    shown_steps: Mapping[str, str] = field(default_factory=dict)  # the label of each, by name
    result_label: str = ""
    hides_result: bool = False
    each_use_throws: Sequence[Throw] = ()  # for the stats that an individual does not keep
    text: str | None = None  # what a generator wrote, in Markdown
    is_of_a_table: bool = False
    outcome_is_markdown: bool = False  # as a roll table's row is
    rounds: Sequence[Rolled] = ()  # each with its title as its formula

    def as_json(self) -> Json:
        dice = [
            {"dice": throw.dice, "faces": [[face._asdict() for face in die] for die in throw.faces]}
            for throw in (*self.throws, *self.each_use_throws)
        ]
        return {
            "formula": self.formula,
            "dice": dice,
            "steps": {name: value.as_json() for name, value in self.steps.items()},
            **({"result": self.result.as_json()} if self.result else {}),
            **({"outcome": without_links(self.outcome)} if self.outcome else {}),
            **({"text": reading_of(self.text)} if self.text is not None else {}),
            **({"rounds": [each.as_json() for each in self.rounds]} if self.rounds else {}),
        }


def roll_formula(engine: Engine, formula: Formula, random: Random) -> Rolled:
    with engine.working_on(formula):
        return roll_recipe(engine, formula.at.text, formula_recipe(engine, formula), random)


def roll_entry(
    engine: Engine, collection: Collection, name: str, place: Place, random: Random
) -> Rolled:
    """A new individual of the entry called `name`, which was typed at `place`."""
    engine.check_definition(collection)
    with engine.budgeted(use := stand_in(place, name)):
        individual = engine.subject(collection, collection.entry(name))
        return roll_recipe(engine, use.at.text, individual_recipe(individual, use), random)


def roll_table_called(engine: Engine, name: str) -> KeyedTable | None:
    """The roll table with this id, or else the one that a collection of this name is."""
    if (table := engine.game.keyed_tables.get(name)) and table.kind == "roll table":
        return table
    resolver, name = engine.evaluator.resolver, name.replace("-", "_")
    return resolver.roll_tables[name] if isinstance(resolver.named.get(name), Collection) else None


def roll_on_table(engine: Engine, spec: KeyedTable, random: Random) -> Rolled:
    engine.check_definition(spec)
    with engine.budgeted(use := stand_in(spec.place, spec.id)):
        recipe = table_recipe(TableRoll(engine.evaluator.roll_tables[spec], use))
        return roll_recipe(engine, loosely_filled_in(engine, spec.title), recipe, random)


def roll_recipe(engine: Engine, title: str, recipe: Recipe, random: Random) -> Rolled:
    """Throw the dice of `recipe`, and report them with its result and steps."""
    roller = Roller(random)

    def rolled(value: Value) -> Cell:
        if isinstance(value, Node) and value.kind == "number":
            return cell(roller.number(value) + 0, words=engine.words)  # a truth counts as 1 or 0
        return cell(value if isinstance(value, Bounds) else roller.roll(value), words=engine.words)

    result = None if recipe.result is None else rolled(recipe.result)
    text = None if recipe.text is None else markdown_of(rolled(recipe.text).text)
    outcome = "" if recipe.outcome is None else rolled(recipe.outcome).text
    is_markdown = isinstance(outcome, RichText) and text is None
    for step in recipe.steps.values():
        if step.is_extra and not step.each_use:
            rolled(step.value)
    throws = throws_of(roller, roller.throws)
    throws_in_tables = _throws_in_tables(roller)
    if recipe.is_of_a_table and throws_in_tables:  # its title is said already
        throws_in_tables[0] = throws_in_tables[0]._replace(table="")
    known = {
        name: step
        for name, step in recipe.steps.items()
        if step.each_use or not isinstance(step.value, Node) or _was_rolled(step.value, roller)
    }
    steps = {name: rolled(step.value) for name, step in known.items()}
    return Rolled(
        title,
        throws + throws_in_tables,
        result,
        markdown_of(outcome) if is_markdown else outcome,
        steps,
        text=text,
        is_of_a_table=recipe.is_of_a_table,
        outcome_is_markdown=is_markdown,
        shown_steps={name: step.label for name, step in known.items() if not step.hidden},
        result_label=recipe.result_label,
        hides_result=recipe.hides_result,
        each_use_throws=throws_of(roller, roller.throws)[len(throws) :],
        rounds=[
            Rolled(
                title,
                throws_of(own, own.throws),
                None,
                steps={name: value for name, (_, value) in values.items()},
                shown_steps={name: label for name, (label, _) in values.items()},
            )
            for title, own, values in shown_rounds(roller, engine.words)
        ],
    )


def _was_rolled(value: Value, roller: Roller) -> bool:
    """Whether this roll used `value`.

    A choice between pools is made anew at each use and not remembered, so the chosen pool is asked.
    """
    if isinstance(value, Choose) and value not in roller.values:
        condition, then, otherwise = value.inputs
        is_decided = _was_rolled(condition, roller)
        return is_decided and _was_rolled(then if roller.roll(condition) else otherwise, roller)
    return isinstance(value, Node) and value in roller.values


def throws_of(roller: Roller, terms: Iterable[Term]) -> list[Throw]:
    """What `roller` threw for `terms`. A pool of separate rolls comes after their own dice."""
    throws = []
    for term in terms:
        for turn in roller.turns.get(term, ()):
            throws += throws_of(turn, turn.throws)
        if isinstance(term.shape, Making):
            name = term.label or term_notation(term) or ""
            throws.append(Throw(name, list(map(_faces, roller.throws[term]))))
        elif term.shape != LOOSE:
            notation = term_notation(term, [roller.roll(value) for value in term.inputs])
            throws.append(Throw(notation or "", list(map(_faces, roller.throws[term]))))
    return throws


def _throws_in_tables(roller: Roller) -> list[Throw]:
    """The dice of each table that was called. The first of each says which table it was."""
    throws = []
    for draw, call in roller.calls.items():
        own = throws_of(call, call.throws)
        if own and isinstance(draw.source, TableSource) and not draw.inputs:
            own[0] = own[0]._replace(table=readable(draw.source.name))
        throws += own + _throws_in_tables(call)
    return throws


def _faces(die: Die) -> list[Face]:
    last = len(die.faces) - 1
    return [Face(fraction_text(face), counts=False) for face in die.rerolled] + [
        Face(die.label or fraction_text(face), at < last or (die.exploded and not last), die.kept)
        for at, face in enumerate(die.faces)
    ]
