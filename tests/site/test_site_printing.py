"""A page that is printed from the browser."""

import pypdfium2
from srdgen.build import build
from support import make_project


def printed_words(page, **paper):
    """The words that are within the edges of the paper."""
    sheets = pypdfium2.PdfDocument(page.pdf(**paper))
    return " ".join(sheet.get_textpage().get_text_bounded() for sheet in sheets).split()


def test_every_row_of_the_charts_is_whole(visit, shipped_site):
    page = visit((shipped_site / "gothic/charts.html").as_uri())
    rows = [" ".join(row.split()) for row in page.locator("tbody tr").all_inner_texts()]
    printed = " ".join(printed_words(page, format="A4"))
    assert len(rows) > 48
    assert [row for row in rows if row not in printed] == []


def test_a_wide_markdown_table_is_whole_and_dark_pages_print_dark_on_white(visit, project):
    names = [f"column{number}" for number in range(20)]
    table = "\n".join(f"|{'|'.join(row)}|" for row in (names, ["-"] * 20, ["x"] * 20))
    (project / "templates/pages/wide.md").write_text(f"# Wide\n\n{table}", encoding="utf-8")
    page = visit((build(project, pdf=False)[0] / "wide.html").as_uri(), color_scheme="dark")
    assert printed_words(page, format="A4")[1:21] == names
    sheet = pypdfium2.PdfDocument(page.pdf())[0]
    darkest, _ = sheet.render(scale=2).to_pil().convert("L").getextrema()
    assert darkest < 60


def test_only_the_pdfs_among_the_downloads_are_marked_so(visit, tmp_path):
    site = build(make_project(tmp_path))[0]
    marks = visit((site / "print.html").as_uri()).eval_on_selector_all(
        ".srd-downloads strong",
        "(all) => all.map((each) => [each.textContent, getComputedStyle(each, '::after').content])",
    )
    assert marks == [["Rulebook", '" PDF"'], ["Booklet", '" PDF"'], ["E-book", "none"]]
