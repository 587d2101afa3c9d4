"""Shared answers rest on the entries that are linked, and on the items of lists."""

from random import Random

import pytest
import yaml
from fresh_answers import assert_answers_are_fresh
from srdgen.project import OpenProject
from support import make_project

CREATURES, SPELLS = ["Ant", "Bee", "Cat"], ["Ember", "Hush"]
ATTACKS = [["Claw"], ["Bite"], [{"Claw": "d3"}], [{"Claw": {"casts": "Hush"}}], ["Claw", "Claw"]]
STATS = {
    "might": [None, 2],
    "knows": [None, ["Ember"], ["hush", "Ember"]],
    "best": [None, "Ember", "Hush"],
    "attacks": [None, None, *ATTACKS],
}
FIELDS = {
    "harm": [None, "d4", "edge"],
    "kind": [None, "mind"],
    "next": [None, "Ember"],
    "published": [None, False],
}
CELLS = [
    "sum(average(s.harm) for s in creature.knows)",
    'count(s.kind == "Fire" for s in creature.knows)',
    "average(creature.best.next.harm)",
    "creature.best.name",
    '"Hush" in creature.knows',
    "sum(average(a.damage) for a in creature.attacks)",
    "sum(average(a.casts.harm) for a in creature.attacks)",
    'count(a.name == "Claw" for a in creature.attacks)',
    'sum(average(a.damage) for a in creature("Ant").attacks)',
    "sum(average(a.damage) for a in creature(creature, might=3).attacks)",
    'chance(duel(creature, "bee").win)',
    "sum(average(s.harm) for s in spells)",
]
CHOICES = {
    "edge": [1, 2],
    "damage": ["d2", "d2 + might", "casts.harm", "edge"],
    "zap": [0, "sum(s.harm for s in knows)", "sum(a.damage for a in attacks)"],
    **{(name, "name"): [name, name.upper()] for name in SPELLS},
    **{(name, stat): values for name in CREATURES for stat, values in STATS.items()},
    **{(name, field): values for name in SPELLS for field, values in FIELDS.items()},
}


def as_yaml(picked):
    def entry(name, keys):
        return {"name": name} | {k: picked[name, k] for k in keys if picked[name, k] is not None}

    spell = {
        "harm": "d2",
        "kind": {"choices": ["Fire", "Mind"], "default": "Fire"},
        "next": {"of": "spells", "default": "Hush"},
    }
    attack = {
        "damage": {"default": picked["damage"], "rolled": "each use"},
        "casts": {"of": "spells", "default": "Ember"},
    }
    table = {"for_each": "creature", "rows": "n in 1..1"}
    game = {
        "constants": {"edge": picked["edge"]},
        "collections": {"spells": {"fields": spell}, "creatures": {"line": "{name}: {knows}"}},
        "spells": [entry(name, ["name", *FIELDS]) for name in SPELLS],
        "stats": {
            "might": 1,
            "zap": picked["zap"],
            "knows": {"of": "spells", "many": True},
            "best": {"of": "spells"},
            "attacks": {"fields": attack, "default": ["Fists"]},
        },
        "creatures": [entry(name, STATS) for name in CREATURES],
        "fights": {"duel": {"hit_points": 3, "damage": "sum(a.damage for a in attacker.attacks)"}},
        "tables": {f"t{at}": table | {"columns": {"A": cell}} for at, cell in enumerate(CELLS)},
    }
    return yaml.safe_dump(game, sort_keys=False)


@pytest.mark.parametrize("seed", range(6))
def test_shared_answers_are_the_fresh_ones_through_random_edits(tmp_path, seed):
    random = Random(seed)
    picked = {key: random.choice(values) for key, values in CHOICES.items()}
    earlier = None
    for _ in range(5):
        project = OpenProject(make_project(tmp_path, as_yaml(picked)), writes_cache=True)
        assert not project.problems
        if earlier and seed % 2:  # or else its answers come from the disk
            project.engine.inherit(earlier)
        assert_answers_are_fresh(project, random)
        earlier = project.engine
        earlier.shared.kept.save()
        for key in random.sample(list(CHOICES), 4):
            picked[key] = random.choice(CHOICES[key])
