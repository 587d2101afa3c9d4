"""An entry's own text in the book: links in its stat line, and what its list shows."""

import pytest
from srdgen.project import OpenProject
from support import make_project, run

SPELLS = """
    collections:
      spells: {{fields: {{school: {{type: text}}}}, line: "{line}"}}
    glossary: {{Fire: It burns.}}
    spells: [{{name: Ember, school: Fire}}]
    """


@pytest.mark.parametrize(
    ("line", "html"),
    [
        ("[[{school}]] spell", '<a href="/glossary.md#term--fire">Fire</a> spell'),
        (
            "[[{school}|*{school}* lore]]",
            '<a href="/glossary.md#term--fire"><em>Fire</em> lore</a>',
        ),
        ("[More](lore/{school}.md)", '<a href="/lore/Fire.md">More</a>'),
        ("[{school}](https://x.example/{school})", '<a href="https://x.example/Fire">Fire</a>'),
    ],
)
def test_a_field_may_say_where_a_link_in_the_line_leads(tmp_path, line, html):
    pages = {"index.md": "# Home\n", "lore/Fire.md": "# Of flames\n"}
    if "[[" in line:
        del pages["lore/Fire.md"]
    book = OpenProject(make_project(tmp_path, SPELLS.format(line=line), pages)).book()
    assert not book.problems
    assert book.entries[0].layout.line_html == html


def test_a_list_shows_only_the_words_of_a_description_with_more_than_a_paragraph(tmp_path):
    data = r"""
        collections: {gear: {}}
        gear: [{name: Kit, description: "- rope\n- nail\n\nAll in a bag."}]
        """
    run("build", "--project", make_project(tmp_path, data), "--no-pdf")
    listed = (tmp_path / "site/gear/index.html").read_text(encoding="utf-8")
    assert '<div class="srd-about">rope nail All in a bag.</div>' in listed


def test_the_choices_for_a_broken_link_are_in_the_books_order(tmp_path):
    data = "creatures: [{name: Ant}, {name: Bee}, {name: Cat}, {name: Dog}]"
    root = make_project(tmp_path, data, {"index.md": "[x](qqqqqqqqqqqqqq)"})
    said = run("check", "--project", root, status=1).output
    assert "bestiary/ant.md, bestiary/bee.md, bestiary/cat.md, bestiary/dog.md" in said
