"""Ratings: held to exact odds, shared, published, and refused when the data is wrong."""

import json
from fractions import Fraction
from random import Random

import pytest
from srdgen.ask import ratings
from srdgen.ask.outliers import outliers
from srdgen.ask.ratings import Rater
from srdgen.combat.rating import Limits
from srdgen.problems import Mistake
from srdgen.project import OpenProject
from support import ask, edit, make_project, run, run_json

GAME = """
stats: {level: 1, hp: 3, armour: 0, weapon: {default: d4, rolled: each use}, will: {optional: true}}
fights:
  melee:
    inputs: {bonus: 0}
    hit_points: creature.hp
    damage: max(0, attacker.weapon + bonus * (side == 1) - defender.armour)
rating: {party: 3 hero, party_name: three heroes}
creatures:
  - {name: Hero, hp: 7, weapon: d6, published: false}
  - {name: Rat, hp: 1, weapon: d2}
  - {name: Goblin}
  - {name: Kobold, description: Just like a goblin.}
  - {name: Orc, level: 2, hp: 6, weapon: d6}
  - {name: Dragon, level: 9, hp: 30, armour: 3, weapon: 2d10}
  - {name: Moth, hp: 1, weapon: 0}
  - {name: Mist, hp: "?"}
"""


def rated(root, *arguments):
    listed = run_json("rate", "--project", root, *arguments)
    return {each["name"]: each["rating"] for each in listed}


def test_ratings_agree_with_the_exact_odds(tmp_path):
    found = rated(root := make_project(tmp_path, GAME))
    engine = OpenProject(root).engine

    def chance(number, name):
        exact = ask(f'chance(melee("3 hero", "{number} {name}").win)', engine) if number else 1
        assert not getattr(exact, "is_estimate", False)
        return getattr(exact, "low", exact)

    for name in ("Rat", "Goblin", "Orc", "Dragon"):
        rating = found[name]
        room = Fraction(5, 100) if rating["estimate"] else 0
        for most, percent in (
            (rating["easy"], 95),
            (rating["fair"], 75),
            (rating["deadly"] - 1, 50),
        ):
            assert (
                chance(most, name) + room >= Fraction(percent, 100) > chance(most + 1, name) - room
            )
    assert found["Goblin"]["estimate"]
    assert (found["Dragon"]["fair"], found["Dragon"]["deadly"]) == (0, 1)
    assert (found["Moth"]["easy"], found["Moth"]["deadly"]) == (30, None)
    assert found["Mist"] is None
    assert rated(root, "goblin") == {"Goblin": found["Goblin"]}
    assert rated(root, "orc", "--set", "bonus=5")["Orc"]["deadly"] > found["Orc"]["deadly"]


def test_a_small_fight_is_solved_and_a_tie_counts_for_the_party(tmp_path):
    data = """
    fights: {f: {hit_points: 1, damage: if side == 1 then d4 > 1 else 1}}
    creatures: [{name: Ant}]
    """
    found = rated(make_project(tmp_path, data), "--party", "ant")
    assert found == {"Ant": {"easy": 0, "fair": 1, "deadly": 2, "estimate": False}}


def test_a_stalemate_is_not_called_deadly_and_a_name_may_have_a_comma(tmp_path):
    more = """
  - {name: Statue, armour: 9, weapon: 0}
  - {name: Golem, armour: 9}
  - {name: "Dragon, red", hp: 30, weapon: 2d10}
"""
    root = make_project(tmp_path, GAME + more)
    assert rated(root, "statue") == {"Statue": None}
    assert "is a stalemate" in run("rate", "statue", "--project", root).output
    assert rated(root, "golem")["Golem"]["deadly"] == 1
    assert rated(root, "orc", "--party", "dragon, red")["Orc"]["easy"] > 1


def test_ratings_bring_their_own_budget_and_a_slow_pace_is_told_early(tmp_path, monkeypatch):
    beasts = "".join(f"  - {{name: Beast {n}, hp: {n + 1}}}\n" for n in range(100))
    root, searches = make_project(tmp_path, GAME + beasts), []

    def rate_all_at(units):
        engine = OpenProject(root).engine

        def costly(setup, thresholds):
            searches.append(1)
            engine.budget.spent += units
            return Limits((1, 2, 3), 3.5, False, False)

        searches.clear()
        monkeypatch.setattr(ratings, "limits", costly)
        return Rater(engine, engine.game.rating).rate_all(engine.game.creatures.published, [])

    assert len(rate_all_at(8_000_000)) == 107  # more than the project's own budget
    with pytest.raises(Mistake, match="Rating 107 creatures against this party"):
        rate_all_at(20_000_000)
    assert len(searches) < 10


def test_alike_creatures_share_the_work_and_a_preview_keeps_it(tmp_path, monkeypatch):
    searches, limits = [], ratings.limits
    monkeypatch.setattr(ratings, "limits", lambda *given: searches.append(1) or limits(*given))
    root, engines = make_project(tmp_path, GAME.replace("3 hero", "hero")), []

    def searches_needed():
        project = OpenProject(root)
        if engines:
            project.engine.inherit(engines[-1])
        engines.append(project.engine)
        searches.clear()
        Rater(project.engine, project.game.rating).rate_all(project.game.creatures.published, [])
        return len(searches)

    assert searches_needed() == 5
    for old, new, expected in [
        ("Just like", "Much like", 0),
        ("hp: 6", "hp: 5", 1),
        ("hp: 7", "hp: 6", 5),
        ("bonus: 0", "bonus: 1", 5),
    ]:
        edit(root / "data/game.yaml", old, new)
        assert searches_needed() == expected


def test_outliers_are_found_on_a_curved_and_scattered_trend():
    random = Random(1)
    creatures = {
        n: (level, 20 / (1 + level) ** 1.3 * random.uniform(0.8, 1.25))
        for n, level in enumerate(random.choices([0, 0.25, 0.5, 1, 2, 3, 5, 8, 13, 20], k=80))
    }
    creatures |= {"imp": (1, 1.5), "imp's twin": (1, 1.5), "oaf": (8, 9), "god": (30, 0.5)}
    found = {name: each.is_stronger for name, each in outliers(creatures).items()}
    assert found == {"imp": True, "imp's twin": True, "oaf": False}
    giants = dict.fromkeys(range(6), (10, 1.6))
    assert outliers(giants | {"deadly alone": (10, 0.5)}) == {}


def test_the_book_and_diff_have_the_ratings(tmp_path):
    root = make_project(tmp_path / "new", GAME.replace("3 hero", "hero"))
    run("build", "--no-pdf", "--project", root)
    dragon = (root / "site/bestiary/dragon.html").read_text(encoding="utf-8")
    assert "Against three heroes</dt> <dd>deadly\xa01+" in dragon
    assert "Deadly from" in (root / "site/bestiary/index.html").read_text(encoding="utf-8")
    exported = json.loads((root / "site/data/bestiary-ratings.json").read_text(encoding="utf-8"))
    assert {each["name"]: each["rating"] for each in exported} == rated(root)
    old = make_project(tmp_path / "old", GAME.replace("3 hero", "hero").replace("hp: 6", "hp: 1"))
    [change] = run_json("diff", old, "--project", root)["ratings"]
    assert change["name"] == "Orc"


def test_a_book_may_have_the_builder_alone(tmp_path, monkeypatch):
    monkeypatch.delattr(ratings, "limits")
    root = make_project(tmp_path, GAME.replace("party_name: three heroes", "in_bestiary: false"))
    run("build", "--no-pdf", "--project", root)
    orc, mist, listed = (
        (root / f"site/bestiary/{name}.html").read_text(encoding="utf-8")
        for name in ("orc", "mist", "index")
    )
    assert "encounter-builder.html?foe=1*orc" in orc
    assert "Try in an encounter" not in mist
    assert "deadly" not in (orc + listed).lower()
    assert not (root / "site/data/bestiary-ratings.csv").exists()


@pytest.mark.parametrize(
    ("rating", "message"),
    [
        ("{party: 3 hreo}", 'There is no creature "hreo". Did you mean "Hero"?'),
        ("{party: mist}", "This party cannot fight."),
        ("{party: 0 hero}", "A side needs from 1 to 500"),
        ("{easy: 90%}", 'Add "party:"'),
        ("{party: []}", 'Add "party:"'),
        ("{party: hero, fight: mele}", 'There is no fight "mele".'),
        ("{party: hero, easy: often}", "Write one from 1% to 99%."),
        ("{party: hero, fair: 40%}", '"fair" cannot be the lower.'),
        ("{party: hero, inputs: {bonis: 1}}", 'has no input "bonis".'),
        ("{party: hero, inputs: {bonus: d6}}", '"bonus" must be fixed here.'),
        ("{party: hero, compare_with: levle}", 'no stat "levle".'),
    ],
)
def test_a_slip_is_a_problem_at_its_line(tmp_path, rating, message):
    data = GAME.replace("{party: 3 hero, party_name: three heroes}", rating)
    said = run("check", "--project", make_project(tmp_path, data), status=1).output
    assert any(
        line.startswith("data/game.yaml:7:") and message in line for line in said.split("\n")
    )


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("if d2 == 1 then sum(1 for tag in defender.tags) else 1", "cannot work out"),
        ("if d2 == 1 then ceil(average(defender.weapon)) else 1", "odds"),
    ],
)
def test_a_fight_that_a_browser_cannot_play_says_why(tmp_path, damage, reason):
    data = f"""
    stats: {{weapon: d4}}
    fights: {{f: {{hit_points: 2, damage: "{damage}"}}}}
    creatures: [{{name: Ant}}]
    rating: {{party: ant}}
    """
    book = OpenProject(make_project(tmp_path, data)).book()
    [warning] = book.problems
    assert warning.message.startswith("The encounter builder is left out.")
    assert reason in warning.message
    assert book.creatures[0].rating
    assert "encounter-builder.md" not in book.pages
