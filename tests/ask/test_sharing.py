"""A shared or cached answer is the one that a fresh engine gives, whatever was asked before."""

from random import Random

import pytest
from fresh_answers import assert_answers_are_fresh
from srdgen.ask.engine import Engine
from srdgen.dice import budget
from srdgen.model.game import Game
from srdgen.problems import ProblemError
from srdgen.project import OpenProject
from support import ask, make_project, run

NAMES = ["Ant", "Bee", "Cat", "Hero"]
STATS = {
    "hd": ["1", "2", "2*", "1/2", "4-6"],
    "might": [None, None, "3", "d4", "2 HD", "hd + edge"],
    "guard": [None, None, "2"],
    "bite": [None, "d2"],
    "tags": [None, "[wild]"],
}
CELLS = [
    "average(creature.might)",
    "average(creature.guard)",
    "creature.name",
    '"wild" in creature.tags',
    "chance(test(creature.might) > par)",
    'chance(creature.might > creature("hero").might)',
    "average(creature(creature, hd=2).might)",
    'chance(duel(creature, "bee").win)',
    'chance(duel(creature, "2 cats guard=1").win)',
    "sum(average(foe.bite) for foe in creatures)",
    "if edge > 1 then creature.slug else dcs.hard",
    "flat(2) + flat().other",
]
ROWS = ["n in 1..2", "n in dcs", 'n in [creature, creature("Hero")]', "n in creatures"]


def random_game(random):
    """A game as a dictionary of choices, so that one choice can be changed."""
    choices = {
        "edge": ["1", "2"],
        "par": ["2", 'average(creature("Ant").bite)'],
        "hard": ["3", "edge + 3"],
        "guard": ["floor(might / 2)", "hd"],
        "test": ["d4 + score", "d4 + score + edge"],
        "other": ["edge", "par"],
        "damage": ["attacker.bite", "max(1, attacker.bite - defender.guard)"],
        "last": ["Dog", "Eel"],
        **{(name, stat): values for name in NAMES for stat, values in STATS.items()},
        **{("rows", table): ROWS for table in range(4)},
        **{("cell", table): CELLS for table in range(4)},
    }
    return {key: random.choice(values) for key, values in choices.items()}, choices


def as_yaml(game):
    lines = [
        f"constants:\n  edge: {game['edge']}\n  par: {game['par']}",
        f"difficulties:\n  dcs:\n    Easy: 1\n    Hard: {game['hard']}",
        f"mechanics:\n  test:\n    inputs: {{score: 0}}\n    result: {game['test']}",
        f"  flat:\n    inputs: {{n: 1}}\n    steps:\n      other: {game['other']}",
        "    result: n * other",
        f"fights:\n  duel:\n    hit_points: 2\n    damage: {game['damage']}",
        "stats:\n  hd: {type: hit dice}\n  might: hit_dice(hd, 2)",
        f"  guard: floor({game['guard']})\n  bite: {{default: d3, rolled: each use}}",
        f"creatures:\n  - {{name: {game['last']}, hd: 1}}",
    ]
    for name in NAMES:
        lines.append(f"  - name: {name}")
        lines += [f"    {stat}: {game[name, stat]}" for stat in STATS if game[name, stat]]
    lines.append("tables:")
    for table in range(4):
        lines.append(f"  t{table}:\n    for_each: creature\n    rows: {game['rows', table]}")
        lines.append(f"    columns:\n      A: ({game['cell', table]})")
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(12))
def test_shared_answers_are_the_fresh_ones_through_random_edits(tmp_path, seed):
    random = Random(seed)
    game, choices = random_game(random)
    earlier = None
    for _ in range(4):
        project = OpenProject(make_project(tmp_path, as_yaml(game)), writes_cache=True)
        assert not [each for each in project.problems if each.severity == "error"]
        if earlier and seed % 2:  # or else its answers come from the disk
            project.engine.inherit(earlier)
        assert_answers_are_fresh(project, random)
        earlier = project.engine
        earlier.shared.kept.save()
        for key in random.sample(list(choices), 4):
            game[key] = random.choice(choices[key])


def test_creatures_with_the_same_stats_keep_their_own_names(tmp_path):
    data = """
    stats: {might: 3}
    creatures: [{name: Ant}, {name: Bee}]
    tables:
      self: {for_each: creature, rows: "who in [creature]", columns: {Might: who.might}}
      same: {for_each: creature, rows: n in 1..1, columns: {Might: creature.might}}
    """
    ant, bee = OpenProject(make_project(tmp_path, data)).book().creatures
    assert (ant.tables[0].rows, bee.tables[0].rows) == (("Ant",), ("Bee",))
    assert ant.tables[1] is bee.tables[1]


@pytest.fixture
def small_budget(monkeypatch):
    """A hundredth of the real one, so that its limits are soon reached."""
    for name in ("STANDARD_BUDGET", "QUESTION_BUDGET", "PROJECT_BUDGET", "_TRIAL"):
        monkeypatch.setattr(budget, name, getattr(budget, name) // 100)


def outcome(formula, engine):
    engine.budget.renew()
    try:
        return ask(formula, engine)
    except ProblemError as error:
        assert "too much work" in str(error)
        return "refused"


def test_what_is_refused_does_not_depend_on_what_was_asked_before(small_budget):
    terms = [f"longest_run({n}d28)" for n in range(10, 30)]
    questions = [f"average({term})" for term in terms]
    questions += [f"average({' + '.join(terms[:count])})" for count in (3, 7, 20)]
    questions += ["sum(average(longest_run((n)d28)) for n in 10..17)"]
    alone = {question: outcome(question, Engine(Game())) for question in questions}
    assert [alone[each] == "refused" for each in questions[-4:]] == [False, False, True, False]
    for seed in range(2):
        engine, order = Engine(Game()), Random(seed).sample(questions, len(questions))
        assert {question: outcome(question, engine) for question in order} == alone


HEAVY = "tables:\n  t:\n    rows: a in 1..{}\n    columns: b in 1..{}\n    cell: average({})"


def test_a_hopeless_table_is_refused_long_before_the_limit(tmp_path, small_budget):
    project = OpenProject(make_project(tmp_path, HEAVY.format(200, 200, "(99+a)d(60+b) * 2")))
    with pytest.raises(ProblemError, match=r"game\.yaml:5:.*too much work in all.*--budget"):
        project.book()
    assert project.engine.budget.spent < budget.PROJECT_BUDGET / 4


def test_many_light_tables_stop_at_the_limit_with_one_problem(tmp_path, small_budget):
    table = "  t%d: {rows: n in 1..2, columns: {A: average((%d + n)d60)}}\n"
    make_project(tmp_path, "tables:\n" + "".join(table % (n, 100 + n % 9) for n in range(200)))
    told = run("check", "--no-pdf", "--project", tmp_path, status=1).stderr
    assert told.count("too much work in all") == 1
    run("table", "t199", "--project", tmp_path)


def test_a_long_run_of_rolls_is_refused(monkeypatch):
    monkeypatch.setattr("srdgen.cli.roll.MOST_DICE", 100)
    assert "--times" in run("roll", "30d6", "--times", 4, status=1).stderr
    run("roll", "30d6", "--times", 4, "--budget", 2)


def test_a_stat_that_was_already_worked_out_still_rests_on_what_it_used(tmp_path):
    data = """
    stats: {size: 1, might: 2 * size}
    creatures: [{name: Ant, size: 1}, {name: Bear, size: 3}, {name: Hero, might: 3}]
    fights:
      duel: {hit_points: creature.might, damage: if side == 1 then attacker.might else 1}
    tables:
      attack:
        for_each: creature
        rows: n in 1..1
        columns: {Left: "average(duel(creature, 'hero').hp_left)"}
      defence:
        for_each: creature
        rows: n in 1..1
        columns: {Rounds: "average(duel('hero', creature).rounds)"}
    """
    ant, bear, _ = OpenProject(make_project(tmp_path, data)).book().creatures
    assert [each.tables[1].cells[0][0].exact for each in (ant, bear)] == [1, 2]
