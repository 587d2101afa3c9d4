"""A fight's own formulas, evaluated to graphs of rolls for `combat`."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import lru_cache, partial

from ..combat.formulas import Outline, RuleName, Use
from ..dice.graph import Input, Node, Value, apply, choose
from ..model.fights import LEFT, TARGETS, Fight
from ..syntax.tree import Formula
from .attacks import attack_items, first_and_count, name_of, without_alternatives
from .individuals import Individual
from .inputs import Inputs
from .meanings import Compound, Meaning, as_value
from .mechanics import result_of
from .scope import Scope

_GRAPH_BYTES = 3000
_ROLES: Mapping[RuleName, tuple[str, ...]] = {
    "tracks": ("creature",),
    "attacks": ("attacker",),
    "target": ("attacker",),
    "damage": ("attacker", "defender"),
    "harm": ("defender",),
    "out": ("defender",),
    "flees": ("creature",),
}


class _Combatant(Individual):
    """An individual during one use of a rule. It also has its tracks, such as `hp_left`."""

    def __init__(self, lasting: Individual, role: str, fight: Fight) -> None:
        super().__init__(lasting.context, lasting.collection, lasting._entry)
        self._slug, self._changes = lasting._slug, lasting._changes
        self.fields_used, self._lasting = lasting.fields_used, lasting
        self._role, self._fight = role, fight

    def part(self, name: str, use: Formula) -> Meaning:
        if name in self._fight.tracks_left and name not in self.collection.fields:
            return Input((), use.at, f"{self._role}.{name}")
        return super().part(name, use)


class _Lost(Compound):
    """`lost`: what each track lost in the blow."""

    def __init__(self, fight: Fight) -> None:
        self._tracks = fight.tracks

    def part(self, name: str, use: Formula) -> Meaning:
        return Input((), use.at, f"lost.{name}") if name in self._tracks else self.whole(use)

    def whole(self, use: Formula) -> Meaning:
        raise use.at.mistake(f'Name one of the tracks, as in "lost.{next(iter(self._tracks))}".')


class FightFormulas:
    """The `combat.formulas.Formulas` of a fight, for some individuals on each side."""

    def __init__(
        self, inputs: Inputs, fight: Fight, ours: list[Individual], theirs: list[Individual]
    ) -> None:
        self._inputs, self._fight, self._individuals = inputs, fight, ours + theirs
        self._context = inputs.context
        self.sides = range(len(ours)), range(len(ours), len(self._individuals))
        self.outline = _outline(fight)

    def name(self, individual: int) -> str:
        return self._individuals[individual].name

    def side(self, individual: int) -> int:
        return 1 if individual in self.sides[0] else 2

    def lasting_rolls(self, individual: int) -> list[Node]:
        return self._individuals[individual].rolled_once()

    def graph(self, use: Use) -> tuple[Value, ...]:
        """A stat that is rolled at each use is one roll here, however often it is mentioned."""
        fight, context = self._fight, self._context
        if not (formulas := _formulas(fight, use.rule)):
            return _default(fight, use.rule)
        names = self._names(use)
        match use.rule:
            case "tracks":
                return tuple(context.value(each, names) for each in formulas)
            case "attacks":
                return first_and_count(self._attacks(names), 1, formulas[0])
            case "target" | "damage":
                return (self._for_each_attack(formulas[0], names),)
            case "harm":
                return tuple(
                    context.value(fight.harm[track], names) if track in fight.harm else usual
                    for track, usual in zip(fight.tracks, _default(fight, "harm"), strict=True)
                )
        return (context.condition(formulas[0], names),)

    def attack_names(self, individual: int) -> list[str]:
        """The name of each item that it can attack with, in the order of their numbers."""
        items = attack_items(self._attacks(self._names(Use("attacks", individual))))
        return [name_of(each) for each in items]

    def stats_used(self, individual: int, foe: int) -> dict[str, Value]:
        creature = self._individuals[individual]
        creature.fields_used.clear()
        self.graph(Use("damage", individual, foe))
        self.graph(Use("damage", foe, individual))
        if not self._fight.is_plain:
            for rule in ("attacks", "target", "harm", "out", "flees"):
                self.graph(Use(rule, individual))
        return {
            stat.label: as_value(creature.values[name], self._fight.damage)
            for name, stat in creature.collection.fields.items()
            if name in creature.fields_used and name in creature.values
        }

    def _side_for(self, use: Use) -> int:
        """What the name `side` means in a rule. In a blow, it is always the attacker's."""
        side = self.side(use.individual)
        return 3 - side if use.rule in ("harm", "out") else side

    def _names(self, use: Use) -> Scope[Meaning]:
        """The names that a rule sees. `fight_names.formulas_of` tells the checker the same."""
        fight = self._fight
        seen: dict[str, Meaning] = {"side": self._side_for(use)}
        for role, number in zip(_ROLES[use.rule], use.individuals, strict=True):
            each = self._individuals[number]
            seen[role] = (
                each.for_one_use() if use.rule == "tracks" else _Combatant(each, role, fight)
            )
        words: dict[str, Meaning] = {}
        if use.rule == "target":
            words = {target: target for target in TARGETS}
        elif use.rule == "flees":
            words = {"fallen": _open("fallen"), "size": _open("size")}
        elif use.rule in ("harm", "out"):
            words = {"damage": _open("damage")}
            if use.rule == "out":
                words["lost"] = _Lost(fight)
        seen |= {word: each for word, each in words.items() if word not in fight.inputs}
        # Defaults are worked out afresh, so that dice in one are not shared between uses.
        return Scope(self._inputs.afresh(), values=seen, results=_formulas(fight, use.rule))

    def _attacks(self, names: Scope[Meaning]) -> Meaning:
        """What `attacks` gives: a number, a list, or one of several as a roll decides.

        `names` may be those of another rule, so it takes from them only what `attacks` can see.
        """
        if not (formula := self._fight.attacks):
            return 1
        seen = {name: names.values[name] for name in ("side", "attacker")}
        scope = Scope(names.parent, values=seen, results=[formula])
        attacks = result_of(self._context.meaning(formula, scope), formula)
        return without_alternatives(attacks, formula)

    def _for_each_attack(self, formula: Formula, names: Scope[Meaning]) -> Value:
        """One graph for all attacks: the open input `attack` picks the formula's value for one."""
        if not self._fight.uses_attack(formula):
            return self._context.value(formula, names)

        def value_for(attack: Meaning) -> Value:
            scope = Scope(names, values={"attack": attack}, results=[formula])
            return self._context.value(formula, scope)

        number, attacks = _open("attack"), self._attacks(names)
        if not isinstance(attacks, tuple) and not attack_items(attacks):
            return value_for(number)
        rows = [value_for(item) for item in attack_items(attacks)]
        value = rows.pop() if rows else 0
        while rows:
            value = choose(apply("==", number, len(rows)), rows.pop(), value, formula.at)
        return value


class CachedFightFormulas(FightFormulas):
    """`FightFormulas` that share their graphs between fights. The inputs must be plain values.

    They are only for odds, since to roll a graph twice would give the same dice. A graph that may
    hold an individual's own rolls is not shared.
    """

    def graph(self, use: Use) -> tuple[Value, ...]:
        numbers = use.individuals
        kinds = (self._individuals[each].kind for each in numbers)
        seen: dict[str, Hashable] = dict(zip(_ROLES[use.rule], kinds, strict=True))
        seen["side"] = self._side_for(use)
        named = _names_in(self._fight, use.rule)
        used = (value for name, value in seen.items() if name in named)
        return self._context.remember(
            (self._fight, use.rule, *used, *self._inputs.given.items()),
            partial(super().graph, use),
            lambda values: not any(map(self.lasting_rolls, numbers)),
            _GRAPH_BYTES,
        )


@lru_cache(maxsize=64)
def _formulas(fight: Fight, rule: RuleName) -> tuple[Formula, ...]:
    """What the data gives for a rule: a formula for each track, or one formula, or none."""
    if rule in ("tracks", "harm"):
        return tuple(getattr(fight, rule).values())
    return tuple(filter(None, [getattr(fight, rule)]))


@lru_cache(maxsize=64)
def _names_in(fight: Fight, rule: RuleName) -> frozenset[str]:
    """The names that a rule uses, directly or through its `attack`."""
    formulas = _formulas(fight, rule)
    if any(map(fight.uses_attack, formulas)):
        formulas += _formulas(fight, "attacks")
    return frozenset(name for each in formulas for name in each.names)


@lru_cache(maxsize=16)
def _outline(fight: Fight) -> Outline:
    origins = {
        rule: [each.at for each in _formulas(fight, rule) or [fight.damage]] for rule in _ROLES
    }
    origins["harm"] = [fight.harm.get(track, fight.damage).at for track in fight.tracks]
    minds_damage = bool(fight.harm) or "damage" in _names_in(fight, "out")
    return Outline(
        tracks=tuple(fight.tracks),
        together=fight.together,
        has_morale=fight.flees is not None,
        ends_at_zero=fight.out is None,
        loses_spare_damage=not minds_damage,
        origins=origins,
    )


def _default(fight: Fight, rule: RuleName) -> tuple[Value, ...]:
    """What a rule gives when the data leaves it out."""
    first, *others = fight.tracks
    match rule:
        case "attacks":
            return 1, 1
        case "target":
            return ("first",)
        case "harm":
            return _open("damage"), *[0] * len(others)
        case "out":
            return (apply("==", _open(f"defender.{first}{LEFT}"), 0),)
    return (False,)


def _open(name: str) -> Input:
    """A value that `combat` will supply as the fight goes on."""
    return Input((), None, name)
