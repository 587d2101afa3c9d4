"""The section `fights`."""

from __future__ import annotations

from collections.abc import Iterator

from ..model.fights import HIT_POINTS, LEFT, TARGETS, Fight
from ..model.names import readable
from ..problems import suggest
from ..syntax.tree import Attribute, Formula, If, Literal, Name, Operation, Where
from . import keys
from .inputs import read_inputs
from .mechanics import read_formulas
from .reader import Pair, Reader, Record

_FIGHTERS = ("attacker", "defender", "creature", "side")


def read_fight(reader: Reader, pair: Pair) -> Fight:
    name = pair[0].value
    fight = reader.named_record(pair, keys.FIGHT, "fight")
    input_pairs = reader.distinct_pairs(fight.get("inputs"), fight.what("inputs"), bare_keys=True)
    for key, _ in input_pairs:
        if key.value in _FIGHTERS:
            message = f'"{key.value}" already has a meaning in a fight. Choose another name.'
            reader.drop(message, key.place)

    return Fight(
        name=name,
        title=fight.loose_label("title") or (readable(name),),
        inputs=read_inputs(reader, input_pairs),
        tracks=(tracks := _tracks(fight)),
        damage=fight.formula("damage"),
        starts=fight.optional_formula("starts"),
        attacks=fight.optional_formula("attacks"),
        target=_target(reader, fight.optional_formula("target")),
        together=fight.choice("together") is not None,
        harm=_harm(fight, list(tracks)),
        out=_out(reader, fight.optional_formula("out"), list(tracks)),
        flees=fight.optional_formula("flees"),
        place=fight.place,
    )


def _tracks(fight: Record) -> dict[str, Formula]:
    """What a fighter can lose, with a formula for how much it has. By default, hit points."""
    reader = fight.reader
    tracks = read_formulas(reader, reader.distinct_pairs(fight.get("tracks"), fight.what("tracks")))
    if tracks and (both := fight.get("hit_points")):
        message = f'"tracks" replaces "hit_points". Move this there, as "{HIT_POINTS}: …".'
        reader.error(message, both.place)
    return tracks or {HIT_POINTS: fight.formula("hit_points")}


def _target(reader: Reader, formula: Formula | None) -> Formula | None:
    """Return `formula`, having checked each target that is written out in it."""
    for each in _branches(formula) if formula else ():
        if isinstance(each, Literal) and str(each.value).casefold() not in TARGETS:
            advice = suggest(str(each.value), TARGETS)
            reader.error(f'There is no target "{each.value}".{advice}', each.at.place)
    return formula


def _harm(fight: Record, tracks: list[str]) -> dict[str, Formula]:
    """The formula for what each track loses in a blow."""
    reader, harm = fight.reader, {}
    for key, node in reader.distinct_pairs(fight.get("harm"), fight.what("harm")):
        if key.value in tracks:
            harm[key.value] = reader.formula(node, f'the harm to "{key.value}"')
            for each in _branches(harm[key.value]):
                if isinstance(each, Operation) and each.operator == "negate":
                    message = 'Harm is what a track loses, and a track cannot grow. Remove the "-".'
                    reader.error(message, each.at.place)
        else:
            advice = suggest(key.value, tracks)
            reader.error(f'There is no track "{key.value}" in {fight.owner}.{advice}', key.place)
    return harm


def _out(reader: Reader, formula: Formula | None, tracks: list[str]) -> Formula | None:
    """Return `formula`, having warned of any test in it that no blow can make true.

    One is `defender.hp <= 0`, which reads the stat and not what is left of it. Without a warning,
    the fight would quietly be a stalemate.
    """
    for each in formula.walk() if formula else ():
        match each:
            case Operation(operands=(Attribute(owner=Name(name="defender"), name=name), limit)):
                is_zero = isinstance(limit, Literal) and limit.value == 0
                is_negative = isinstance(limit, Operation) and limit.operator == "negate"
                is_under_zero = (is_zero and each.operator == "<") or (
                    is_negative and each.operator in ("<", "<=", "==")
                )
                if name in tracks and (
                    is_under_zero or (is_zero and each.operator in ("==", "<="))
                ):
                    message = f'"defender.{name}" is the stat, which a blow does not change.'
                    reader.warn(f'{message} Write "defender.{name}{LEFT}".', each.at.place)
                elif is_under_zero and (track := name.removesuffix(LEFT)) in tracks:
                    advice = f'For damage past it, write "damage > lost.{track}".'
                    reader.warn(f"A track never goes under 0. {advice}", each.at.place)
    return formula


def _branches(formula: Formula) -> Iterator[Formula]:
    """The parts of a formula that can be its whole value."""
    if isinstance(formula, If):
        yield from _branches(formula.then)
        yield from _branches(formula.otherwise)
    elif isinstance(formula, Where):
        yield from _branches(formula.body)
    else:
        yield formula
