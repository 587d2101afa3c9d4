"""From a fight's formulas to its sides as plain numbers: each creature's builds, and attacks."""

from __future__ import annotations

from collections import Counter
from functools import cache, partial
from itertools import chain
from math import gcd

from ...dice.budget import Origin, blame, spend
from ...dice.cache import remember
from ...dice.distribution import Distribution
from ...dice.flat_graph import FlatGraph
from ...dice.graph import Input, Value, apply, nodes_under
from ...dice.operations import Amount
from ...dice.plan import Plan
from ...dice.questions import settle
from ...problems import Mistake
from ..formulas import Formulas, Use
from ..questions import whole_number
from ..traits import TAIL_BITS, Traits, Values, require_exact, traits_of
from .sides import Attack, Build, Group, ManyHits, PlainSide

_FEW_HITS = 20

_Table = list[list[Attack]]
"""A row for each value of the attackers' traits, and a column for each of the defenders'."""


def tabulate(formulas: Formulas) -> tuple[PlainSide, PlainSide] | None:
    """The two sides, with a group of one for each of the individuals of `formulas`.

    None if the damage depends on what is left of a track, so that the fight is not a plain one.
    """
    first, second = formulas.sides
    damages: dict[tuple[int, int], Value] = {}
    tracks = []
    for side, foes in ((first, second), (second, first)):
        for each in side:
            damages |= {(each, foe): formulas.graph(Use("damage", each, foe))[0] for foe in foes}
            tracks.append(formulas.graph(Use("tracks", each)))
    if Input in map(type, nodes_under(*damages.values())):
        return None
    # Only now is it known which of its stats each individual has had to roll.
    traits = [
        traits_of(formulas, each, points, list(damages.values()))
        for each, points in enumerate(tracks)
    ]

    def table(side: range, foes: range) -> _Table:
        origin, rows = formulas.outline.origins["damage"][0], []
        for each in side:
            blocks = [
                _attacks(damages[each, foe], traits[each], traits[foe], origin) for foe in foes
            ]
            rows += [list(chain(*pieces)) for pieces in zip(*blocks, strict=True)]
        return rows

    ours, theirs = table(first, second), table(second, first)
    our_rows, their_rows = _first_alike(ours, theirs), _first_alike(theirs, ours)
    return (
        _side(traits[: len(first)], ours, our_rows, their_rows),
        _side(traits[len(first) :], theirs, their_rows, our_rows),
    )


def _first_alike(dealt: _Table, taken: _Table) -> list[int]:
    """For each row of `dealt`, the first row whose creature deals and takes the same damage."""
    first: dict[tuple[Attack, ...], int] = {}
    return [
        first.setdefault((*row, *(foe[number] for foe in taken)), number)
        for number, row in enumerate(dealt)
    ]


def _side(creatures: list[Traits], table: _Table, rows: list[int], columns: list[int]) -> PlainSide:
    """A side with one profile for each of the distinct `rows`."""
    profile_of_row = {row: profile for profile, row in enumerate(dict.fromkeys(rows))}
    profiles = (profile_of_row[row] for row in rows)
    groups = [
        _group(each, {values: next(profiles) for values in each.values}) for each in creatures
    ]
    distinct_columns = dict.fromkeys(columns)
    attacks = (tuple(table[row][column] for column in distinct_columns) for row in profile_of_row)
    return PlainSide(tuple(groups), tuple(attacks))


def _group(traits: Traits, profiles: dict[Values, int]) -> Group:
    weights: Counter[tuple[int, int]] = Counter()
    for (values, [hit_points]), weight in traits.weights.items():
        weights[hit_points, profiles[values]] += weight
    builds = (Build(*build, weight) for build, weight in weights.items())
    return Group(1, tuple(builds), traits.total, traits.unlisted)


def _attacks(damage: Value, attacker: Traits, defender: Traits, origin: Origin) -> _Table:
    # Capping damage at the foe's hit points changes nothing, and makes exploding dice finite.
    most = max(hit_points for _, [hit_points] in defender.weights)
    compute = partial(_capped_attacks, damage, most, attacker, defender, origin)
    if attacker.nodes or defender.nodes:
        return compute()
    return remember((_attacks, damage, most), compute, lambda table: table[0][0].size())


def _capped_attacks(
    damage: Value, most: int, attacker: Traits, defender: Traits, origin: Origin
) -> _Table:
    # Some traits matter only in other blows, as the defender's strength may.
    used = set(nodes_under(damage))
    given = [node for node in attacker.nodes + defender.nodes if node in used]
    rows, columns = attacker.values_among(used), defender.values_among(used)
    spend(5 * len(rows) * len(columns) + 50 * len(set(rows)) * len(set(columns)))
    graph = FlatGraph([apply("min", damage, most, origin=origin)], given)
    plan = cache(lambda depth: Plan(graph, depth))

    def work_out(values: Values) -> Attack:
        spend(300)
        try:
            roll, _ = settle(lambda depth: plan(depth).distribution(values), most, TAIL_BITS)
            return _as_attack(roll, origin)
        except Mistake as mistake:
            raise blame(mistake, origin) from None

    # Fights whose formulas come out alike share their attacks. Hashing the instructions is slow,
    # so it is done once, for a token that stands for them.
    token = remember(tuple(graph.instructions), object)
    attack = cache(lambda values: remember((token, values), partial(work_out, values), Attack.size))
    return [[attack(ours + theirs) for theirs in columns] for ours in rows]


def _as_attack(roll: Distribution[Amount], origin: Origin) -> Attack:
    weights = roll.numbers
    require_exact(0 if roll.samples else sum(weights.values()), roll.total, origin)
    for damage in weights:
        whole_number(damage, "Damage", origin)
    common = gcd(roll.total, *weights.values())
    hits = sorted((int(damage), weight // common) for damage, weight in weights.items() if damage)
    held = ManyHits(hits) if len(hits) > _FEW_HITS else tuple(hits)
    return Attack(roll.total // common, weights.get(0, 0) // common, held)
