"""The rated fight as JSON, for the browser to play between any creatures.

Each creature has one graph with all its rules, in which its side and its foe are left open. So the
export grows with the number of creatures, and not with the number of pairs. What an attacker's
damage needs to know of a defender is called a probe, and every creature's graph answers every
probe.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeVar, cast

from .. import progress
from ..combat.formulas import RuleName, Use
from ..combat.setup import MAX_SIDE
from ..combat.traits import rounded_up, trait_nodes
from ..dice.budget import TooMuchWorkInAll
from ..dice.graph import Value, nodes_under
from ..formula.individuals import Individual, NoOdds
from ..formula.inputs import Inputs
from ..formula.open_defender import Probe
from ..formula.open_fights import OpenFightFormulas
from ..formula.scope import Scope
from ..model.collection import Entry
from ..model.fights import TARGETS
from ..model.languages import alphabetical
from ..problems import Mistake, Problem
from ..syntax.tree import stand_in
from ..syntax.wikilinks import without_links
from .browser import exported, obstacle
from .facts import essence
from .open_inputs import OpenInput, as_used, has_dice, open_inputs
from .packing import SplitGraph, packed
from .questions_ahead import answer_questions
from .ratings import Rater
from .recipes import Recipe, RecipeStep
from .results import Json
from .stories import track_labels

_OWN_RULES: tuple[RuleName, ...] = ("attacks", "target", "harm", "out", "flees")

_Answer = TypeVar("_Answer")


def exported_fight(rater: Rater, problems: list[Problem]) -> Json | None:
    """The encounter builder's data. None, with a warning, if a browser cannot play the fight."""
    with rater.engine.without_warnings():
        try:
            try:
                return _Exporter(rater, with_inputs=True).export(problems)
            except Mistake:  # perhaps a formula needs an input to be fixed
                return _Exporter(rater, with_inputs=False).export(problems)
        except TooMuchWorkInAll:
            raise
        except Mistake as mistake:
            message = f"The encounter builder is left out. {mistake.problem.message}"
            problems.append(Problem(message, mistake.problem.place or rater.spec.place, "warning"))
            return None


class _ProbeNames(NamedTuple):
    """The names of the probes that one creature's damage uses."""

    names: tuple[str, ...]


class _Exporter:
    """Makes the export. If it is `with_inputs`, the reader can set the fight's inputs."""

    def __init__(self, rater: Rater, *, with_inputs: bool) -> None:
        self._rater, self._engine = rater, rater.engine
        inputs = {
            name: replace(each, default=rater.spec.inputs.get(name, each.default))
            for name, each in rater.fight.inputs.items()
        }
        self._fight = replace(rater.fight, inputs=inputs)
        self._use = stand_in(rater.spec.place or self._fight.place, self._fight.name)
        context = self._engine.evaluator
        with self._engine.budgeted(self._use):
            found = open_inputs(context, self._fight, self._use) if with_inputs else {}
        self._open = {name: each for name, each in found.items() if not has_dice(each.default)}
        for name, each in self._open.items():  # apart from the rules' own, such as "damage"
            each.node.name = f"set.{name}"
        given = {name: each.meaning for name, each in self._open.items()}
        self._inputs = Inputs(context, self._fight, given, self._use)
        self._party = [group.creature for _, _, group in rater.groups]
        # The party and the open inputs are made beforehand, so no answer records what they read.
        texts = tuple(group.text for group in rater.spec.party)
        members = tuple(each.name for each in self._party)
        kinds = tuple((name, each.node.kind) for name, each in self._open.items())
        self._question = (essence(self._fight), texts, members, kinds)

    def export(self, problems: list[Problem]) -> Json:
        """The whole export. It raises if the party fails, and leaves out any other that does."""
        entries = self._engine.game.creatures.published
        left_out: dict[Entry, Mistake] = {}
        probes = self._all_probes(entries, left_out)
        rules_of = partial(self._rules, probes=probes)
        party = list(map(rules_of, self._party))
        names = tuple(probe.name for probe in probes)
        others = self._for_each(entries, names, SplitGraph, rules_of, left_out)
        opening = self._opening()
        problems += _warnings(left_out)
        return {**self._outline(), "opening": opening, **self._creatures(party, others)}

    def _for_each(
        self,
        entries: Sequence[Entry],
        question: tuple[str, ...],
        kind: type[_Answer],
        work_out: Callable[[Individual], _Answer],
        left_out: dict[Entry, Mistake],
    ) -> dict[Entry, _Answer]:
        """What `work_out` gives for each entry. One that fails goes in `left_out` instead.

        Entries that are alike share an answer. `question` is what else the answers depend on.
        """
        engine, found = self._engine, {}
        shared = engine.shared.to((self._question, question), kind)

        def compute(entry: Entry) -> _Answer:
            return work_out(engine.subject(engine.game.creatures, entry))

        for entry in progress.counted("Encounter builder", entries):
            try:
                found[entry] = shared.get(entry, partial(compute, entry))
            except TooMuchWorkInAll:
                raise
            except Mistake as mistake:
                left_out[entry] = mistake
        return found

    def _formulas(self, creature: Individual) -> OpenFightFormulas:
        return OpenFightFormulas(self._inputs, self._fight, creature.another(), self._party[0])

    def _all_probes(self, entries: Sequence[Entry], left_out: dict[Entry, Mistake]) -> list[Probe]:
        """Every probe that any creature uses, in the order of their names.

        A probe has a place, so it cannot be kept between runs. Only its name is, and the probe is
        made again from the first creature that uses it.
        """

        def asked(creature: Individual) -> _ProbeNames:
            return _ProbeNames(tuple(self._probes(creature)))

        engine, probes = self._engine, dict[str, Probe]()
        for member in self._party:
            probes = self._probes(member) | probes
        for entry, each in self._for_each(entries, (), _ProbeNames, asked, left_out).items():
            if not probes.keys() >= set(each.names):
                probes = self._probes(engine.subject(engine.game.creatures, entry)) | probes
        return [probes[name] for name in sorted(probes)]

    def _probes(self, creature: Individual) -> dict[str, Probe]:
        with self._engine.budgeted(self._use):
            return {probe.name: probe for probe in self._formulas(creature).damage()[1]}

    def _rules(self, creature: Individual, probes: Sequence[Probe]) -> SplitGraph:
        """A creature's rules as one graph. `lasting` are the nodes that a member rolls once."""
        formulas = self._formulas(creature)
        with self._engine.budgeted(self._use):
            rules = _rules_in_play(formulas) | {k: [v] for k, v in formulas.answers(probes).items()}
            tracks = rounded_up(formulas.graph(Use("tracks", 0)), formulas.outline)
            own_rolls = set(nodes_under(*formulas.lasting_rolls(0)))
            rules["lasting"] = trait_nodes(own_rolls, list(chain(*rules.values())))
            rules["tracks"] = tracks
            steps = {str(at): RecipeStep(v, "") for at, v in enumerate(chain(*rules.values()))}
            found = _exported(Recipe(None, steps=steps))
            names = formulas.attack_names(0) if self._fight.attacks else []
        values = (step["value"] for step in cast("list[Json]", found["steps"]))
        graph: Json = {
            "nodes": [_without_origin(node) for node in cast("list[Json]", found["nodes"])],
            "rules": {name: [next(values) for _ in each] for name, each in rules.items()},
            "attackNames": [{"text": without_links(name)} for name in names],
            "tables": found.get("tables", {}),
        }
        return SplitGraph.of(graph)

    def _opening(self) -> Json:
        """A recipe with the fight's inputs, whose result is the side that starts."""
        fight, context = self._fight, self._engine.evaluator
        with self._engine.budgeted(self._use):
            starts: Value = 1
            if fight.starts:
                names = Scope(self._inputs.afresh(), results=[fight.starts])
                starts = context.value(fight.starts, names)
            formulas = self._formulas(self._party[0])
            rules = _rules_in_play(formulas)
            roots = [starts, *formulas.graph(Use("tracks", 0)), *chain(*rules.values())]
            inputs = (self._as_used(name, roots, rules["target"]) for name in self._open)
            return _exported(Recipe(starts, inputs=tuple(inputs)))

    def _as_used(self, name: str, roots: Sequence[Value], target: Sequence[Value]) -> OpenInput:
        each = self._open[name]
        if self._fight.inputs[name].type:
            return each
        if each.default in TARGETS and each.node in nodes_under(*target):
            return replace(each, type="choice", choices={word: word for word in TARGETS})
        return as_used(each, roots)

    def _outline(self) -> Json:
        fight, outline = self._fight, self._formulas(self._party[0]).outline
        return {
            "tracks": list(fight.tracks),
            "labels": track_labels(self._rater.call()),
            "together": outline.together,
            "hasMorale": outline.has_morale,
            "endsAtZero": outline.ends_at_zero,
            "mostMembers": MAX_SIDE,
            "thresholds": {k: float(v) for k, v in self._rater.spec.thresholds._asdict().items()},
        }

    def _creatures(self, party: Sequence[SplitGraph], others: Mapping[Entry, SplitGraph]) -> Json:
        """The party and the creatures, packed. Each is its name, its slug and its kind.

        One that only the party has gets no slug.
        """
        listed = [(entry.name, entry.slug, rules) for entry, rules in others.items()]
        known = {name for name, _, _ in listed}
        groups = []
        for (number, name, group), rules in zip(self._rater.groups, party, strict=True):
            if name not in known:
                known.add(name)
                listed.append((name, "", rules))
            groups.append([str(group.number) if type(group.number) is int else number, name])
        language = self._engine.game.settings.language
        listed.sort(key=lambda each: alphabetical(each[0], language))
        shapes, kinds, positions = packed([rules for _, _, rules in listed])
        return {
            "party": groups,
            "creatures": [[*each[:2], at] for each, at in zip(listed, positions, strict=True)],
            "kinds": kinds,
            "shapes": shapes,
        }


def _rules_in_play(formulas: OpenFightFormulas) -> dict[str, Sequence[Value]]:
    own: dict[str, Sequence[Value]] = {rule: formulas.graph(Use(rule, 0)) for rule in _OWN_RULES}
    return own | {"damage": [formulas.damage()[0]]}


def _exported(recipe: Recipe) -> Json:
    answer_questions(*recipe.values)
    if (found := exported(recipe)) is None:
        raise Mistake(obstacle(recipe))
    return found


def _without_origin(node: Json) -> Json:
    """A node without the dice as typed, which would keep graphs from sharing a shape."""
    return {key: value for key, value in node.items() if key != "text"}


def _warnings(left_out: Mapping[Entry, Mistake]) -> list[Problem]:
    """One for each cause. A creature that gives no odds has no rating either, which says enough."""
    names: dict[Problem, list[Entry]] = {}
    for entry, mistake in left_out.items():
        if not isinstance(mistake, NoOdds):
            names.setdefault(mistake.problem, []).append(entry)
    return [
        Problem(
            f"The encounter builder leaves out {first.name}"
            f"{f' and {len(more)} more' if more else ''}. {problem.message}",
            problem.place or first.place,
            "warning",
        )
        for problem, (first, *more) in names.items()
    ]
