"""[[Links]], the glossary, and what an entry's page says links to it."""

import json
import re
from html import unescape

import pytest
from srdgen.book.blocks import Glossary
from srdgen.model.languages import alphabetical
from srdgen.previews import Previews
from srdgen.problems import ProblemError
from srdgen.project import OpenProject
from support import edit, make_project, run

DATA = """
    constants: {turns: 2}
    glossary:
      Dazed: Loses {turns} turns, like a [[wolf]] in the sun.
      Hit points: {definition: "What [[tables/bites]] take away.", aliases: [HP]}
      Élan: Dash.
      Shield: A board.
    creatures:
      - {name: Goblin, description: "Leaves you [[dazed]]. See [[The Marsh]]."}
      - {name: Wolf, notes: {Fears: "[[Goblin]]s"}}
      - {name: Shield}
      - {name: "Clone #2"}
    lists:
      gear: [{Name: "[[Wolf|Pelt]]", Use: "Stops [[tables/hidden|a secret]], or [[2d6]]"}]
      hidden: [Nothing]
    roll_tables:
      bites: {title: Nips and bites, roll: d2, rows: {1: "[[Goblins]]", 2: "[[Dazed]]"}}
    tables:
      odds: {title: "Of [[Dazed]]", rows: n in 1..2, row_label: "*{n}* [[Wolves]]", columns: {N: n}}
    rulings:
      naps: A [[Wolf]] never naps.
    mechanics:
      peck: {result: d6, description: "Costs [[HP]]."}
    """
RULES = """
    # The Marsh

    ## Mud

    {{ table("gear") }} {{ table("bites") }} {{ ruling("naps") }} {{ mechanic("peck") }}
    """
DAZED = "glossary.md#term--dazed"
TYPED = {
    "[[dAZED]]": (DAZED, "dAZED"),
    "[[Dazed|*out of it*]]": (DAZED, "<em>out of it</em>"),
    "[[HP]]": ("glossary.md#term--hit-points", "HP"),
    "[[hit point]]": ("glossary.md#term--hit-points", "hit point"),
    "[[hit\npoints]]": ("glossary.md#term--hit-points", "hit points"),
    "[[elan]]": ("glossary.md#term--%C3%A9lan", "elan"),
    "[[Goblin]]s": ("bestiary/goblin.md", "Goblins"),
    "[[Wolves]]": ("bestiary/wolf.md", "Wolves"),
    "[[glossary/Shield]]": ("glossary.md#term--shield", "Shield"),
    "[[Creatures/shield]]": ("bestiary/shield.md", "shield"),
    "[[bites]]": ("land/rules.md#table-bites", "bites"),
    "[[nips and bites]]": ("land/rules.md#table-bites", "nips and bites"),
    "[[tables/bites]]": ("land/rules.md#table-bites", "Nips and bites"),
    "[[peck]]": ("land/rules.md#roll--peck", "peck"),
    "[[the marsh#Mud|mud]]": ("land/rules.md#mud", "mud"),
    "[[rules]]": ("land/rules.md", "rules"),
    "[[Glossary]]": ("glossary.md", "Glossary"),
    "| A |\n|---|\n| [[Dazed\\|in a cell]] |": (DAZED, "in a cell"),
    "## When [[Dazed]]": (DAZED, "Dazed"),
    "[[Dazed]](2 turns)": (DAZED, "Dazed"),
    "- A list\n\n    with [[Dazed|more]]": (DAZED, "more"),
    "[A [[Wolf]] site](https://example.org)": ("https://example.org", "A Wolf site"),
    "[[Wolf]][[Goblin]]": ("bestiary/wolf.md", "Wolf"),
}
ONLY_ON_A_PAGE = """

Type:

    [[Indented code]]

!!! note
    {{ source("peck") }}

    {{ ruling("naps") }}

    [[Wolf|After a block]]

<table><tr><td>[[Wolf|In HTML]]</td></tr></table>

`[[Code]]` [[2d6]] [[Clone #2]]
"""


def links(html):
    return re.findall(r'<a href="/?([^"]*)">(.*?)</a>', html)


def book_of(folder, data, pages=None):
    return OpenProject(make_project(folder, data, pages)).book()


def warnings(book):
    return [(each.place.document.name, each.place.line, each.message) for each in book.problems]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    home = "# Home\n\n" + "\n\n".join(TYPED) + ONLY_ON_A_PAGE
    pages = {"index.md": home, "land/rules.md": RULES}
    root = make_project(tmp_path_factory.mktemp("links"), DATA, pages)
    described = [{"name": f"Sample {at}", "description": text} for at, text in enumerate(TYPED)]
    (root / "data/samples.yaml").write_text(json.dumps({"creatures": described}), encoding="utf-8")
    return root


@pytest.fixture(scope="module")
def book(root):
    return OpenProject(root).book(strict=True)


def entry(book, name):
    return next(each for each in book.entries if each.name == name)


def test_what_people_type_links_alike_on_a_page_and_in_the_data(book):
    home = book.pages["index.md"].html
    for at, (typed, link) in enumerate(TYPED.items()):
        assert link in links(home), typed
        assert links(entry(book, f"Sample {at}").description_html)[0] == link, typed
    assert "<code>[[Code]]</code> [[2d6]] " in home
    assert "<code>[[Indented code]]" in home and ("bestiary/wolf.md", "In HTML") in links(home)
    assert ("bestiary/wolf.md", "After a block") in links(home)
    assert links(home)[-1][1] == "Clone #2"


def test_every_kind_of_text_links(book):
    gear, bites, ruling, roller = book.pages["land/rules.md"].blocks
    assert links(gear.rows_html[0]) == [("bestiary/wolf.md", "Pelt")]
    assert gear.cells[0][0].html == "Stops a secret, or [[2d6]]"
    assert links(bites.cells[0][0].html) == [("bestiary/goblin.md", "Goblins")]
    odds = book.tables["odds"]
    assert odds.title == "Of Dazed"
    assert unescape(odds.rows_html[1]) == '*2* <a href="/bestiary/wolf.md">Wolves</a>'
    assert bites is book.tables["bites"]
    assert links(ruling.html) == [("bestiary/wolf.md", "Wolf")]
    assert links(roller.description_html) == [("glossary.md#term--hit-points", "HP")]
    assert links(entry(book, "Wolf").notes_html["Fears"]) == [("bestiary/goblin.md", "Goblins")]
    assert book.terms[0].html == (
        '<p>Loses 2 turns, like a <a href="/bestiary/wolf.md">wolf</a> in the sun.</p>'
    )


def test_an_entry_says_what_links_to_it(book):
    found = [each for each in entry(book, "Wolf").linked_from if "Sample" not in each.title]
    assert [(each.group, each.title, each.anchor) for each in found] == [
        ("Pages", "Home", ""),
        ("Pages", "The Marsh", ""),
        ("Tables", "Gear", "table-gear"),
        ("Glossary", "Dazed", "term--dazed"),
    ]
    assert "Wolf" in [each.title for each in entry(book, "Goblin").linked_from]


def test_the_terminal_shows_words(root):
    for style in ("text", "md", "csv", "json"):
        shown = run("table", "bites", "--format", style, "--project", root).stdout
        assert "Goblins" in shown and "[[G" not in shown
    assert "[[" not in run("roll", "bites", "--project", root).stdout
    assert "Leaves you dazed." in run("creatures", "goblin", "--project", root).stdout


def test_a_name_that_fails_is_a_warning_at_each_of_its_lines(tmp_path):
    data = """
        glossary: {Dazed: Slow., Shield: A board.}
        creatures:
          - name: Shield
            description: |
              First line.
              It is [[Dazde]], with a [[Shield]].
        # [[Dazde]]
        lists:
          gear:
            - "[[spells/Dazed]]"
            - "[[Dazde]] [[gear]]"
        """
    pages = {"index.md": "# Home\n\n[[Nothing at all]]\n\n%% [[Shield]] %%\n[[Shield]]\n"}
    book = book_of(tmp_path, data, pages)
    missing = 'No page, term, entry, table or picture is called "{}". {}'.format
    twice = '"Shield" fits more than one thing. Write [[creatures/Shield]] or [[glossary/Shield]].'
    unshown = (
        'No page shows "gear", so there is nothing to link to. Add {{ table("gear") }} to one.'
    )
    in_data, on_page = "data/game.yaml", "templates/pages/index.md"
    assert warnings(book) == [
        (in_data, 6, missing("Dazde", 'Did you mean "Dazed"?')),
        (in_data, 6, twice),
        (in_data, 10, missing("spells/Dazed", 'Did you mean "glossary/Dazed"?')),
        (in_data, 11, missing("Dazde", 'Did you mean "Dazed"?')),
        (in_data, 11, unshown),
        (on_page, 3, missing("Nothing at all", "Add it, or remove the double brackets.")),
        (on_page, 6, twice),
    ]
    assert book.tables["gear"].rows_html[1] == "Dazde gear"


def test_entries_of_any_collection(tmp_path):
    data = """
        collections: {spells: {singular: spell}}
        spells: [{name: Shield}, {name: Draft, published: false}, {name: Hag, published: false}]
        stats:
          knows: {type: entry, of: spells}
          lair: {type: text, default: ""}
          moves: {type: list, fields: {text: {type: text}}}
        creatures:
          - {name: Shield, knows: Shield}
          - {name: Hag, lair: "Under a [[spell/Shield]]", description: "[[Hag]] [[Draft]]"}
          - {name: Imp, moves: [{name: Hide, text: "Casts [[spells/shield]]."}]}
        """
    book = book_of(tmp_path, data)
    [(_, line, message)] = warnings(book)
    assert line == 9 and '"Draft" has "published: false"' in message
    assert links(entry(book, "Hag").description_html) == [("bestiary/hag.md", "Hag")]
    [shield] = book.catalogues["spells"].entries
    assert [each.title for each in shield.linked_from] == ["Hag", "Imp", "Shield"]


def test_names_that_only_seem_to_fit_two(tmp_path):
    pages = {
        "index.md": "# Home\n[[gear]] [[Were-rat]] [[were rat]]",
        "gear.md": '# Gear\n{{ table("gear") }}',
        "a/rules.md": "# A",
        "b/rules.md": "# B",
        "b/more.md": "[[rules]]",
    }
    data = "lists: {gear: [Rope]}\ncreatures: [{name: Were-rat}, {name: Were rat}]"
    book = book_of(tmp_path, data, pages)
    assert warnings(book) == []
    assert links(book.pages["b/more.md"].html) == [("rules.md", "rules")]
    assert len({address for address, _ in links(book.pages["index.md"].html)}) == 3


@pytest.mark.parametrize(
    ("pages", "shown_on"),
    [
        ({}, "glossary.md"),
        ({"Glossary.md": "# Words\n\nOur own start."}, "Glossary.md"),
        ({"z/end.md": "# End\n\n{{ glossary() }}"}, "z/end.md"),
    ],
)
def test_the_terms_are_on_one_page(tmp_path, pages, shown_on):
    book = book_of(tmp_path, "glossary: {Dazed: Slow.}", {"index.md": "[[Dazed]]", **pages})
    showing = [path for path, page in book.pages.items() if Glossary in map(type, page.blocks)]
    assert showing == [shown_on] and shown_on in [each.target for each in book.nav]
    assert links(book.pages["index.md"].html) == [(f"{shown_on}#term--dazed", "Dazed")]


def test_a_book_with_no_terms_has_no_glossary_and_keeps_a_constant_of_that_name(tmp_path):
    book = book_of(tmp_path, "constants: {glossary: 7}", {"index.md": "{{ glossary }}"})
    assert "glossary.md" not in book.pages and book.pages["index.md"].html == "<p>7</p>"


@pytest.mark.parametrize(
    "written",
    [
        "glossary: {Dazed: 'Slow, and sad.'}",
        "Glossary:\n- Dazed: Slow, and sad.",
        "glossary:\n- term: Dazed\n  definition: Slow, and sad.",
        "glossary:\n- {Name: Dazed, description: 'Slow, and sad.'}",
        "glossary:\n  Dazed:\n    meaning: >\n      Slow,\n      and sad.",
    ],
)
def test_a_glossary_is_read_as_people_write_it(tmp_path, written):
    [term] = book_of(tmp_path, written).terms
    assert (term.name, term.html) == ("Dazed", "<p>Slow, and sad.</p>")


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("DAZED: Again.", "comes twice in the glossary"),
        ("Stunned:", 'Say what "Stunned" means'),
        ("Stunned: {definition: Out., aliases: dazed}", 'already stands for the term "Dazed"'),
        ("Stunned: [[Dazed]]", "quotes"),
    ],
)
def test_a_bad_term_is_a_problem_at_its_line(tmp_path, second, message):
    with pytest.raises(ProblemError) as raised:
        book_of(tmp_path, f"glossary:\n  Dazed: Slow.\n  {second}\n")
    [problem] = raised.value.problems
    assert problem.place.line == 3 and message in problem.message


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en", ["2 hands", "10 feet", "axe", "Élan", "elf", "Zeal"]),
        ("de", ["Ärger", "Axt", "Straße", "Strauch"]),
        ("es-MX", ["nube", "Ñandú", "ogro"]),
        ("sv", ["yxa", "zon", "åska", "älv", "ö"]),
        ("pl", ["luk", "łowca", "mag"]),
        ("cs", ["cep", "čaroděj", "hůl", "chrám", "idol"]),
    ],
)
def test_names_are_sorted_as_their_language_expects(language, names):
    assert sorted(names[1::2] + names[::2], key=lambda name: alphabetical(name, language)) == names


def test_a_preview_follows_an_edit_to_a_link(tmp_path):
    data = "creatures: [{name: Hag, description: 'A [[Wolf]].'}, {name: Wolf}, {name: Rat}]"
    previews = Previews(make_project(tmp_path, data))

    def mentioning_the_hag():
        pages = previews.website().entry_pages
        return [path for path, html in pages.items() if "hag.html" in html]

    assert mentioning_the_hag() == ["bestiary/wolf.md"]
    edit(tmp_path / "data/game.yaml", "[[Wolf]]", "[[Rat]]")
    assert mentioning_the_hag() == ["bestiary/rat.md"]
