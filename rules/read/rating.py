"""The section `rating`."""

from __future__ import annotations

import re
from fractions import Fraction
from itertools import pairwise

from ..model.fights import Fight
from ..model.game import Game
from ..model.names import spelling
from ..model.rating import RatingSpec, Thresholds, usual_level
from ..problems import suggest
from ..syntax.tree import Excerpt, Formula
from . import keys
from .mechanics import read_formulas
from .reader import Pair, Reader, Record

_CHANCE = re.compile(r"([0-9]{0,3}[.,]?[0-9]{1,9})\s*(%?)")


def read_rating(reader: Reader, pairs: list[Pair], game: Game) -> RatingSpec | None:
    """None if there is no such section, or if it lacks a fight or a party."""
    if not pairs:
        return None
    rating = reader.record(pairs, keys.RATING, 'the "rating" section', pairs[0][0].place)
    fight, thresholds, level = _fight(rating, game), _thresholds(rating), _level(rating, game)
    problems_before = len(reader.problems)
    groups = reader.words(rating.get("party"), rating.what("party"))
    if not groups and len(reader.problems) == problems_before:
        rating.missing("party")
    if fight is None or not groups:
        return None
    return RatingSpec(
        fight=fight.name,
        party=tuple(Excerpt.whole(group.value, group.place) for group in groups),
        party_name=rating.text("party_name"),
        inputs=_inputs(rating, fight),
        thresholds=thresholds,
        level=level,
        in_bestiary=rating.is_true("in_bestiary", default=True),
        place=rating.place,
    )


def _fight(rating: Record, game: Game) -> Fight | None:
    node, name = rating.get("fight"), rating.text("fight")
    fight = game.fights.get(name) if name else next(iter(game.fights.values()), None)
    if fight is None and rating.reader.complete:
        message = f'There is no fight "{name}".{suggest(name, game.fights)}'
        if not game.fights:
            message = 'A rating needs a "fights" section. Add one, with hit_points and damage.'
        rating.reader.error(message, node.place if node else rating.place)
    return fight


def _inputs(rating: Record, fight: Fight) -> dict[str, Formula]:
    """The values that the rating gives to the fight's inputs."""
    reader = rating.reader
    pairs = reader.distinct_pairs(rating.get("inputs"), rating.what("inputs"))
    for key, _ in pairs:
        if key.value not in fight.inputs:
            advice = suggest(key.value, fight.inputs)
            reader.error(f'The fight "{fight.name}" has no input "{key.value}".{advice}', key.place)
    inputs = read_formulas(reader, [pair for pair in pairs if pair[0].value in fight.inputs])
    for name in fight.inputs:
        if name not in inputs and name not in fight.defaults:
            message = f'The fight "{fight.name}" needs "{name}". Add "inputs: {{{name}: …}}" here.'
            reader.error(message, rating.place)
    return inputs


def _thresholds(rating: Record) -> Thresholds:
    given: dict[str, Fraction] = {}
    for key in Thresholds._fields:
        if (node := rating.get(key)) and (text := rating.text(key)):
            if (chance := _chance(text)) is None:
                message = f'"{key}" is the party\'s chance of winning. Write one from 1% to 99%.'
                rating.reader.error(message, node.place)
            else:
                given[key] = chance
    thresholds = Thresholds(**given)
    for (easier, high), (harder, low) in pairwise(thresholds._asdict().items()):
        if high < low:
            rating.reader.error(
                f'"{easier}" is {float(high):.0%} and "{harder}" is {float(low):.0%}. These are '
                f'the party\'s chances of winning, so "{easier}" cannot be the lower.',
                rating.nodes[harder if harder in given else easier].place,
            )
    return thresholds


def _chance(text: str) -> Fraction | None:
    """A chance from 1% to 99%, typed as a percentage or a decimal. None for anything else.

    >>> [str(_chance(text)) for text in ("75%", "75", "0,75", "100%", "often")]
    ['3/4', '3/4', '3/4', 'None', 'None']
    """
    if not (found := _CHANCE.fullmatch(text.strip())):
        return None
    number = Fraction(found[1].replace(",", "."))
    chance = number / 100 if found[2] or number > 1 else number
    return chance if 1 <= 100 * chance <= 99 else None


def _level(rating: Record, game: Game) -> str:
    """The name of the stat that ratings are compared with. Empty if there is none."""
    creatures = game.creatures
    if not (node := rating.get("compare_with")) or not (typed := rating.text("compare_with")):
        return usual_level(creatures)
    field = creatures.fields.get(typed) or creatures.fields.get(spelling(typed))
    if field is None and rating.reader.complete:
        rating.reader.error(creatures.no_such_field(typed), node.place)
    return field.name if field else ""
