"""A rulebook that is set in segments and joined is the one that Typst would set whole."""

from io import BytesIO
from itertools import accumulate
from random import Random

import pypdf
import pypdfium2
import pytest
import yaml
from PIL import Image
from srdgen.problems import Document
from srdgen.project import OpenProject
from srdgen.publish.content.resources import Resources
from srdgen.publish.paper.jobs import book_jobs
from srdgen.publish.paper.printing import print_jobs
from srdgen.publish.paper.segments import setting
from srdgen.publish.press.interior import print_interior
from srdgen.publish.typesetting.theme import needs_the_whole_book
from support import MKDOCS, ROOT, make_project

WORDS = ["a", "lantern", "under", "the", "crooked", "bridge", "remembers", "(tides)", "12 0 R"]
CHAPTERS, CREATURES = 8, 110


def make_long_book(root):
    random = Random(2)

    def text(count):
        return " ".join(random.choices(WORDS, k=count))

    def chapter(number):
        return f"""---\ncolumns: {1 + (number == 5)}\n---\n
# Chapter {number} (a/b) 1 0 R\n
{text(random.randint(100, 250))}[^note]
See [[Beast {number * 9}]], [[Ward]], [more](c{7 - number}.md).\n
## On [[Ward]] {number}\n\n![A map](map.png)\n\n### Détail\n
| d4 | Find |\n|---|---|\n| 1 | {text(3)} |\n| 2 | [[Beast 100]] |\n
!!! note\n    ## Inside a note\n    {text(20)}\n
{text(random.randint(50, 200))}\n
[^note]: {text(400 if number % 3 == 0 else 9)}
"""

    creatures = [
        {
            "name": f"Beast {number}",
            "level": number % 4,
            "description": f"{text(400 if number == 40 else 9)} [[Beast {number * 7 % CREATURES}]]",
        }
        for number in range(CREATURES)
    ]
    data = {"game": {"paper": "a5"}, "glossary": {"Ward": "A charm."}, "stats": {"level": 1}}
    pages = {f"c{number}.md": chapter(number) for number in range(CHAPTERS)}
    nav = [
        {"Play": list(pages)[:6]},
        "bestiary/index.md",
        {"More": [*list(pages)[6:], "glossary.md"]},
    ]
    pages["bestiary/index.md"] = "# Beasts\n\nBefore.\n\n{{ bestiary() }}\n\n## After\n\nThe end.\n"
    make_project(root, yaml.safe_dump(data | {"creatures": creatures}), pages)
    (root / "mkdocs.yml").write_text(MKDOCS + yaml.safe_dump({"nav": nav}), encoding="utf-8")
    Image.new("RGB", (90, 60), "teal").save(root / "templates/pages/map.png")
    return root


def rulebook(book, resources):
    return print_jobs(book_jobs(book, ["rulebook"], resources), resources)[0]["rulebook"]


def interior(book, resources):
    return print_interior(book, resources, bleed=9, in_colour=False).pdf


def whole_and_joined(make, root):
    """The two PDFs, and the segments of the second."""
    book, joins, join = OpenProject(root).book(), [], setting.joined
    whole = make(book, Resources.of(book, root))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(setting, "HEAVIEST_WHOLE", 0)
        patch.setattr(setting, "SEGMENT_WEIGHT", 22_000)
        patch.setattr(setting, "joined", lambda *given: joins.append(given[0]) or join(*given))
        joined = make(book, Resources.of(book, root))
    assert len(joins[0]) >= 5
    return whole, joined, joins[0]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return make_long_book(tmp_path_factory.mktemp("long"))


@pytest.fixture(scope="module")
def books(root):
    return whole_and_joined(rulebook, root)[:2]


def looks(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return [
        (page.get_textpage().get_text_range(), bytes(page.render(0.6).buffer)) for page in pages
    ]


def navigation(pdf):
    """The bookmarks, the named destinations and each page's links, with where they lead."""
    reader = pypdf.PdfReader(BytesIO(pdf), strict=True)
    numbers = {page.indirect_reference.idnum: at for at, page in enumerate(reader.pages)}
    named = {name: each.dest_array for name, each in reader.named_destinations.items()}

    def spot(destination):
        page, _, x, y, _ = named[destination] if isinstance(destination, str) else destination
        return numbers[page.idnum], round(x, 1), round(y, 1)

    def bookmarks(items):
        return [
            bookmarks(each) if isinstance(each, list) else (each.title, spot(each.dest_array))
            for each in items
        ]

    def link(annotation):
        return annotation["/Rect"], annotation.get("/A") or spot(annotation["/Dest"])

    links = [[link(each.get_object()) for each in page.get("/Annots", ())] for page in reader.pages]
    return bookmarks(reader.outline), {name: spot(name) for name in named}, links


def tags(pdf):
    """Each tag in reading order. On the way, all that refers back to a tag is checked."""
    reader = pypdf.PdfReader(BytesIO(pdf), strict=True)
    numbers = {page.indirect_reference.idnum: at for at, page in enumerate(reader.pages)}
    root = reader.root_object["/StructTreeRoot"]
    parents, ids = root["/ParentTree"]["/Nums"], root["/IDTree"]["/Names"]
    assert parents[::2] == sorted(set(parents[::2])) and ids[::2] == sorted(set(ids[::2]))
    parents, ids = (dict(zip(each[::2], each[1::2], strict=True)) for each in (parents, ids))

    def walk(reference, depth):
        tag = reference.get_object()
        headers = [id for each in tag.get("/A", ()) for id in each.get("/Headers", ())]
        yield depth, tag["/S"], tag.get("/T"), tag.get("/Alt"), [ids[id]["/S"] for id in headers]
        assert "/ID" not in tag or ids[tag["/ID"]] == reference
        for child in tag.get("/K", ()):
            if isinstance(child, pypdf.generic.IndirectObject):
                assert child.get_object().raw_get("/P") == reference
                yield from walk(child, depth + 1)
            elif isinstance(child, dict) and "/Obj" in child:
                assert parents[child["/Obj"]["/StructParent"]] == reference
            else:
                holder, mark = (child, child["/MCID"]) if isinstance(child, dict) else (tag, child)
                assert parents[holder["/Pg"]["/StructParents"]].get_object()[mark] == reference
                yield numbers[holder.raw_get("/Pg").idnum], mark

    return list(walk(root["/K"][0], 0))


@pytest.mark.parametrize("aspect", [looks, navigation, tags])
def test_it_is_the_same_as_the_whole_book(books, aspect):
    for of_whole, of_joined in zip(*map(aspect, books), strict=True):
        assert of_joined == of_whole


def test_a_printers_interior_has_its_gutter_on_the_right_side_in_every_segment(root, caplog):
    *books, segments = whole_and_joined(interior, root)
    assert not caplog.messages  # pypdf tells of any flaw in a file
    assert {pages % 2 for pages in accumulate(each.pages for each in segments[:-1])} == {0, 1}
    for of_whole, of_joined in zip(*map(looks, books), strict=True):
        assert of_joined == of_whole


def test_a_picture_in_many_segments_is_in_the_file_once(books):
    whole, joined = (pdf.count(b"/Subtype/Image") for pdf in books)
    assert joined == whole == 1


@pytest.mark.parametrize(
    ("name", "addition", "is_whole"),
    [
        ("style.typ", "#let band = luma(230)", False),
        ("table.typ", '#let caption = context counter("table").display()', True),
        ("rulebook.typ", "", True),
    ],
)
def test_a_book_is_not_cut_if_its_own_theme_might_notice(name, addition, is_whole):
    ours = (ROOT / "templates/theme/paper" / name).read_text(encoding="utf-8")
    assert needs_the_whole_book({name: Document(name, ours + addition)}) == is_whole
