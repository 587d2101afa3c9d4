"""The words that a game's formulas can use, with what an editor says of each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..formula.fight_names import formulas_of
from ..formula.functions.function import Function
from ..formula.resolve import Called, Constant, Named, Resolver
from ..model.collection import BUILT_IN_FIELDS, Collection
from ..model.decks import Deck
from ..model.fights import Fight
from ..model.game import Game, TableSpec
from ..model.keyed_table import KeyedTable
from ..model.mechanics import Mechanic, Rule


@dataclass(frozen=True)
class Word:
    """A name that an editor offers. `detail` goes beside it, and brackets if it `is_called`."""

    name: str
    kind: str
    detail: str = ""
    help: str = ""
    is_called: bool = False


def outer_words(game: Game) -> list[Word]:
    """The words that any formula can use."""
    resolver = Resolver(game)
    called = {name: _called(name, each) for name, each in resolver.called.items()}
    named = {name: _named(name, each) for name, each in resolver.named.items()}
    # A mechanic is in both, and needs brackets only if it has inputs.
    takes_none = {name for name, each in game.mechanics.items() if not each.inputs}
    bare = {name: named[name] for name in named.keys() & {*takes_none, *resolver.roll_tables}}
    return list((named | called | bare).values())


def inner_words(game: Game) -> dict[str, list[Word]]:
    """The words that only the formulas of one fight, mechanic or table can use, by its name."""
    inner: dict[str, list[Word]] = defaultdict(list)
    for fight in game.fights.values():
        inner[fight.name] += _in_fight(fight, game)
    for mechanic in game.mechanics.values():
        inner[mechanic.name] += _in_mechanic(mechanic)
    for table in game.tables.values():
        inner[table.id] += _in_table(table, game)
    return {name: unique(words) for name, words in inner.items()}


def attribute_words(game: Game) -> list[Word]:
    """The words that can follow a dot."""
    return unique(_attributes(game))


def unique(words: Iterable[Word]) -> list[Word]:
    """The first of each name."""
    found: dict[str, Word] = {}
    for word in words:
        found.setdefault(word.name, word)
    return list(found.values())


def _named(name: str, meaning: Named) -> Word:
    match meaning:
        case Constant():
            return Word(name, "constant", f"= {meaning.formula.at.text}")
        case Deck():
            return Word(name, "deck", "deck")
        case Collection():
            return Word(name, "collection", f"all the {meaning.plural}")
    return Word(name, "rule", meaning.kind if isinstance(meaning, KeyedTable) else "mechanic")


def _called(name: str, meaning: Called) -> Word:
    match meaning:
        case Function():
            return Word(name, "function", meaning.example, f"It gives {meaning.help}.", True)
        case Collection():
            return Word(name, "collection", meaning.example, f"One {meaning.noun}.", True)
        case Rule():
            title = "".join(part for part in meaning.title if isinstance(part, str))
            return Word(name, "rule", f"{name}({', '.join(meaning.inputs)})", title, True)
    return Word(name, "rule", meaning.kind, is_called=True)


def _in_fight(fight: Fight, game: Game) -> Iterator[Word]:
    yield from (Word(name, "inner", "input") for name in fight.inputs)
    for _, seen in formulas_of(fight, game.creatures):
        yield from (Word(name, "inner", "in a fight") for name in seen)


def _in_mechanic(mechanic: Mechanic) -> Iterator[Word]:
    yield from (Word(name, "inner", "input") for name in mechanic.inputs)
    yield from (Word(name, "inner", "step") for name in _steps(mechanic))
    yield Word("result", "inner", "its result")
    if mechanic.repetition:
        yield Word("rounds", "inner", "how many so far")


def _in_table(table: TableSpec, game: Game) -> Iterator[Word]:
    yield Word(table.rows.name, "inner", "this row")
    if table.across:
        yield Word(table.across.name, "inner", "this column")
    if table.for_each:
        yield Word(game.collections[table.for_each].singular, "inner", "this entry")


def _steps(mechanic: Mechanic) -> list[str]:
    repetition = mechanic.repetition
    return [*((*repetition.start, *repetition.steps) if repetition else ()), *mechanic.steps]


def _attributes(game: Game) -> Iterator[Word]:
    for collection in game.collections.values():
        for field in collection.fields.values():
            yield Word(field.name, "field", f"of a {collection.noun}")
            yield from (Word(name, "field", f"in {field.name}") for name in field.fields)
    yield from (Word(name, "field", "of any entry") for name in BUILT_IN_FIELDS)
    for fight in game.fights.values():
        yield from (Word(name, "field", "track") for name in (*fight.tracks, *fight.tracks_left))
    for mechanic in game.mechanics.values():
        yield from (Word(name, "inner", f"step of {mechanic.name}") for name in _steps(mechanic))
