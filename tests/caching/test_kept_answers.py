"""Answers on disk: what an edit makes a later run compute again, and what it is charged."""

import shutil

import pytest
from srdgen.ask import sharing
from srdgen.ask.tables import Tables
from srdgen.dice import budget
from srdgen.problems import ProblemError
from srdgen.project import OpenProject
from support import edit, make_project, run

GAME = """
constants: {edge: 1, spare: 1}
mechanics:
  strike: {inputs: {bonus: 0}, result: d6 + bonus + edge}
roll_tables:
  finds: [a key, "{d4} coins", "the ear of {creature('Ant')}"]
stats: {hp: 3, might: 1}
creatures:
  - {name: Ant, description: It bites.}
  - {name: Bee, might: 2}
fights:
  duel: {hit_points: creature.hp, damage: d2 + attacker.might}
rating: {party: Ant}
tables:
  hits: {rows: "a in [0, 4]", columns: "b in [2, 6]", cell: chance(strike(a) > b)}
  own: {for_each: creature, rows: n in 1..2, columns: {Harm: average(n * creature.might)}}
claims:
  - {says: Bees win., holds: 'chance(duel("Bee", "Ant").win) > 50%'}
"""
PAGE = '# Home\n\n{{ mechanic("strike") }}\n\n{{ value("average(3d6)") }}\n'


@pytest.fixture
def root(tmp_path):
    return make_project(tmp_path, GAME, {"index.md": PAGE})


@pytest.fixture
def computed(monkeypatch):
    """A function that makes a project's book, and gives the type of each answer it computed."""
    kinds, compute = [], sharing.Shared._computed

    def counting(self, *given):
        kinds.append(self._kind.__name__.strip("_"))
        return compute(self, *given)

    def of(root, **options):
        kinds.clear()
        OpenProject(root, writes_cache=True, **options).book()
        return sorted(kinds)

    monkeypatch.setattr(sharing.Shared, "_computed", counting)
    return of


def test_an_edit_redoes_only_what_it_touches(root, computed):
    assert len(computed(root)) > 15
    assert computed(root) == []
    for old, new, expected in [
        ("constants:", "# Every line moves.\nconstants:", []),
        ("spare: 1", "spare: 2", []),
        ("It bites.", "It stings.", []),
        ("a key", "a map", ["Table"]),
        ("edge: 1", "edge: 2", ["BrowserRoller", "Computed", "list"]),
        ("50%", "40%", ["tuple"]),
    ]:
        edit(root / "data/game.yaml", old, new)
        assert computed(root) == expected, new


def test_a_new_creature_like_an_old_one_needs_no_table_or_rating(root, computed):
    computed(root)
    edit(root / "data/game.yaml", "fights:", "  - {name: Wasp, might: 2}\nfights:")
    assert not {"Computed", "Search", "SplitGraph"} & set(computed(root))


def test_warnings_come_again_at_their_new_lines(root):
    def warnings():
        return [str(each) for each in OpenProject(root, writes_cache=True).book().problems]

    edit(root / "data/game.yaml", "a key", '"a {ketle}"')
    edit(root / "data/game.yaml", "50%", "100%")
    before = warnings()
    assert len(before) == 2
    assert warnings() == before
    edit(root / "data/game.yaml", "constants: {", "\nconstants: {kettle: 1, ")
    warm = warnings()
    shutil.rmtree(root / ".srdgen")
    assert warm == warnings()
    assert "game.yaml:6:" in warm[0]
    assert 'Did you mean "kettle"?' in warm[0]


def test_a_new_name_changes_a_cell_that_was_only_words(tmp_path):
    root = make_project(tmp_path, "constants: {a: 1}\nlookups: {pay: {rows: {1: wage, 2: 3}}}")

    def cell():
        return OpenProject(root, writes_cache=True).book().tables["pay"].cells[0][0].text

    assert cell() == "wage"
    edit(root / "data/game.yaml", "a: 1", "wage: 7")
    warm = cell()
    shutil.rmtree(root / ".srdgen")
    assert warm == cell() != "wage"


def test_a_kept_answer_is_charged_again(root):
    def spent():
        project = OpenProject(root, writes_cache=True)
        project.book()
        return project.engine.budget.spent

    assert spent() == pytest.approx(spent(), rel=0.05)


def test_a_book_is_refused_just_when_a_first_build_would_refuse_it(tmp_path, monkeypatch):
    """Each table is added in a run of its own, so each pays for the dice that they all use."""
    table = "  t%d: {rows: n in 1..1, columns: {A: average(longest_run(14d12)) + %d}}\n"

    def spent(tables):
        project = OpenProject(make_project(tmp_path, "tables:\n" + tables), writes_cache=True)
        project.book()
        return project.engine.budget.spent

    first = spent(table % (0, 0))
    monkeypatch.setattr(budget, "PROJECT_BUDGET", first * 3 // 2)
    for count in range(2, 6):
        spent("".join(table % (n, n) for n in range(count)))
    monkeypatch.setattr(budget, "PROJECT_BUDGET", first // 2)
    with pytest.raises(ProblemError, match="too much work in all"):
        spent(table % (0, 0) + table % (1, 1))


def test_a_finder_costs_the_same_whatever_was_asked_before(tmp_path):
    data = """
    mechanics: {odds: {inputs: [n], result: chance(longest_run((n)d6) > 2)}}
    tables:
      one: {rows: "a in [3, 8]", columns: "b in [1, 3]", cell: odds(a) * b}
      two: {rows: "a in [4, 7]", columns: "b in [1, 3]", cell: odds(a) + b}
    """

    def finder_work(*ids):
        tables = Tables(OpenProject(make_project(tmp_path, data)).engine, finders=True)
        for id in ids:
            before = tables._work_for_finders
            tables.get(id)
        return before - tables._work_for_finders

    assert finder_work("two") == finder_work("one", "two") > 0


def test_check_reads_the_cache_and_writes_nothing(root, computed, monkeypatch):
    def files():
        paths = filter(lambda path: path.is_file(), root.rglob("*"))
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}

    before = files()
    run("check", "--no-pdf", "--project", root)
    assert files() == before
    computed(root)
    with monkeypatch.context() as patch:
        patch.delattr(sharing.Shared, "_computed")
        run("check", "--no-pdf", "--project", root)
    edit(root / "data/game.yaml", "edge: 1", "edge: 2")
    before = files()
    run("check", "--no-pdf", "--project", root)
    assert files() == before


@pytest.mark.parametrize("harm", ["damage", "delete", "upgrade"])
def test_a_cache_that_cannot_be_used_is_filled_again(root, computed, monkeypatch, harm):
    everything = computed(root)
    if harm == "damage":
        for file in (root / ".srdgen/cache").iterdir():
            file.write_bytes(file.read_bytes().replace(b"Kept", b"Kapt"))
    elif harm == "delete":
        shutil.rmtree(root / ".srdgen/cache")
    else:
        monkeypatch.setattr("srdgen.cache.store.code_version", lambda: b"next")
    assert computed(root) == everything
    assert computed(root) == []


def test_a_file_in_the_way_of_the_cache_is_named_and_kept(root):
    (root / ".srdgen").write_bytes(b"notes")
    said = run("build", "--no-pdf", "--project", root, status=1).output
    assert "needs a folder of that name. Rename it." in said
    assert (root / ".srdgen").read_bytes() == b"notes"
