"""Generators, and tables that call tables, as a reader uses them."""

import io
import json
import re
from html import unescape

import pypdfium2
import pytest
from browsers import axe_faults
from playwright.sync_api import expect
from srdgen.build import build
from srdgen.project import OpenProject
from support import edit, make_project, run

GAME = """
glossary: {Dazed: Loses its next turn.}
collections: {spells: {singular: spell}}
spells:
  - {name: Ember}
  - {name: Hush}
  - {name: "<b>Bolt</b> *x*"}
  - {name: Unseen}
lookups:
  xp: {rows: {1-2: 10, 3: 25}}
roll_tables:
  names: [Ada, Bran, Cora, Dag, Edda, Finn]
  tools: [Rope, Crowbar, Lantern, Chalk]
  scrolls: {from: 's in spells if s.name != "Unseen"'}
  secrets: ["[[Unseen]] {d2}", "[[Unseen|It]]"]
  hidden: ["{secrets}", Nothing]
  trades:
    - {trade: Smith, gear: "{d1000} nails"}
    - {trade: Cook, gear: "{d1000} eggs"}
  find:
    roll: d6
    rows:
      1-3: {what: "{d1000} coins", weight: 1}
      4-6: {what: "A scroll of {scrolls}", weight: 0}
  abyss:
    roll: d1000
    rows: {1: Floor, 2-1000: "down {abyss}"}
mechanics:
  delver:
    title: A delver
    description: Someone to send below.
    steps:
      name: names()
      str: {formula: d1000, label: STR}
      dex: {formula: d1000, label: DEX}
      job: trades()
    text: |
      # {name}
      **STR {str}**, DEX {dex}, total {str + dex}
      {name} the {job.trade} has {job.gear}.

      - Tools: {draw(tools, 3)}
      - Scroll: {scrolls}
      - Is [[Dazed]]
  letter:
    inputs:
      to: {default: '"you"', label: To}
      level: {default: 1, label: Level, min: 1, max: 9}
    steps: {worth: xp(level) + d2}
    text: >-
      Dear {to}: [go](https://example.com/{to}) `{to}` <i>{secrets}</i>
      [see {scrolls}](../index.md)
    result: worth
    outcomes: {Rich: result > 20, Poor: otherwise}
"""
PAGE = """# Rolls

<!-- {{ table("hidden") }} -->

{{ table("scrolls") }}

{{ table("tools") }}

{{ mechanic("letter") }}

{{ table("find") }}

{{ table("abyss") }}

{{ glossary() }}
"""
PAGES = {"index.md": "# Home\n\n[[Rolls]]", "deep/rolls.md": PAGE + '\n{{ mechanic("delver") }}\n'}
SHEET = re.compile(
    r"(?P<name>\w+)\n\nSTR (?P<str>\d+), DEX (?P<dex>\d+), total (?P<total>\d+)\n"
    r"(?P=name) the (?P<trade>\w+) has (?P<gear>\d+ \w+)\.\n\n"
    r"- Tools: (?P<first>\w+), (?P<second>\w+), (?P<third>\w+)\n"
    r"- Scroll: (?P<scroll>.+)\n- Is Dazed"
)


@pytest.fixture(scope="module")
def root(sites):
    folder = make_project(sites / "generators", GAME, PAGES)
    build(folder, pdf=False, strict=True)
    return folder


@pytest.fixture(scope="module")
def address(root):
    return (root / "site/deep/rolls.html").as_uri()


def press(box, name):
    box.get_by_role("button", name=name, exact=True).first.click()


def rolled(page, id):
    box = page.locator(f"#{id}")
    box.locator(".srd-main").click()
    return box


def shown(box):
    return " ".join(box.locator(".srd-latest").inner_text().split())


def copied(box, name="Copy text"):
    box.page.evaluate("() => { navigator.clipboard.writeText = (text) => { window.got = text; }; }")
    place = ("Copy text", "Copy link").index(name)  # for a while, it is called "Copied"
    box.get_by_role("button", name="Cop").nth(place).evaluate("(button) => button.click()")
    return box.page.evaluate("got")


def sheet(box):
    return SHEET.fullmatch(copied(box)).groupdict()


def test_a_part_is_rolled_again_with_what_follows_from_it(visit, served, root):
    page = visit(served(root / "site/deep/rolls.html"), reduced_motion="reduce")
    box = rolled(page, "roll--delver")
    expect(box.locator(".srd-latest").get_by_role("button")).to_have_count(0)
    press(box, "Reroll a part")

    def changed_by(label, times=1):
        """The keys that changed. A number may come up the same, but hardly twice."""
        before, changed = sheet(box), set()
        for _ in range(times):
            box.get_by_role("button", name=re.compile(f"^Reroll {label}$")).first.press("Enter")
            changed |= {key for key, text in sheet(box).items() if text != before[key]}
        return changed

    assert changed_by(r"Name: \w+") == {"name"}
    expect(page.locator(":focus")).to_have_accessible_name(f"Reroll Name: {sheet(box)['name']}")
    assert changed_by(r"STR: \d+", 2) == {"str", "total"}
    assert changed_by(rf"(Trades: )?{sheet(box)['gear'].split()[0]}( \w+)?") <= {"gear"}
    assert changed_by(r"Job: \w+") == {"trade", "gear"}
    for place in ("second", "first", "second", "third"):
        assert changed_by(sheet(box)[place]) == {place}
        now = sheet(box)
        assert len({now["first"], now["second"], now["third"]}) == 3
    assert int(now["total"]) == int(now["str"]) + int(now["dex"])
    assert now["gear"].endswith({"Smith": "nails", "Cook": "eggs"}[now["trade"]])

    box.locator(".srd-piece", has_text=now["name"]).first.click(position={"x": 5, "y": 10})
    assert sheet(box)["name"] != now["name"]
    press(box, "Undo")
    assert sheet(box) == now

    box.get_by_text("The dice").click()
    expect(box.locator(".srd-trail").first).to_contain_text(f"STR1d1000 {now['str']}→ {now['str']}")
    assert axe_faults(page, "#roll--delver") == []


def test_a_result_lasts_and_is_shared(visit, address):
    page = visit(address)
    box = rolled(page, "roll--delver")
    first = sheet(box)
    find = shown(rolled(page, "table-find"))
    assert sheet(box) == first
    rolled(page, "roll--delver")
    press(box, "Reroll a part")
    box.locator(".srd-again").first.click()
    second, link = sheet(box), copied(box, "Copy link")
    assert link == page.url
    assert len(link) - len(address) < 36

    box.locator(".srd-latest li a").first.click()
    expect(page.locator("h1")).to_have_text(second["scroll"])
    page.go_back()
    assert sheet(box) == second
    page.reload()
    assert (sheet(box), shown(page.locator("#table-find"))) == (second, find)
    box.get_by_text("Earlier rolls").click()
    box.locator(".srd-earlier").click()
    assert sheet(box) == first

    friend = visit(link)
    theirs = friend.locator("#roll--delver")
    expect(theirs.locator(".srd-latest")).to_be_in_viewport()
    assert sheet(theirs) == second
    for mangled in (
        link[:-1],
        link[:-9],
        link.replace("delver.", "delver.1"),
        f"{address}?rolled=",
    ):
        friend.goto(mangled)
        expect(friend.locator(".srd-trouble")).to_contain_text("This link is incomplete")
        expect(friend.locator(".srd-trouble ~ .srd-written")).to_have_count(0)


def test_a_changed_book_says_so_and_keeps_the_readers_text(visit, tmp_path):
    game = 'mechanics: {loot: {text: "{d1000} coins"}}'
    make_project(tmp_path, game, {"index.md": '# Home\n\n{{ mechanic("loot") }}'})
    page = visit((build(tmp_path, pdf=False)[0] / "index.html").as_uri())
    box = rolled(page, "roll--loot")
    before = shown(box)
    edit(tmp_path / "data/game.yaml", "coins", "gems")
    build(tmp_path, pdf=False)
    page.reload()
    assert shown(box).startswith(f"{before} The book has changed")
    page.evaluate("localStorage.clear()")
    page.reload()
    assert shown(box).startswith("This link is incomplete, or the book has changed")


def test_inputs_stay_text_and_faults_are_told(visit, address):
    page = visit(address)
    box, typed = page.locator("#roll--letter"), "<img src=x> *you* & 100%"
    box.get_by_label("To", exact=True).fill(typed)
    box.get_by_role("spinbutton").fill("3")
    rolled(page, "roll--letter")
    letter = shown(box)
    assert letter.startswith(f"Dear {typed}: go {{to}} <i>")
    assert re.search(r"Result: 2[67] Rich$", letter)
    links = box.locator(".srd-latest a").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert links == ["../spells/unseen.html", "../index.html"]

    link = page.url
    box.get_by_role("spinbutton").fill("4")
    rolled(page, "roll--letter")
    assert shown(box) == f"A table has no row for 4. {letter}"
    page.evaluate("localStorage.clear()")
    page.goto(link)
    assert shown(box) == letter
    expect(box.get_by_label("To", exact=True)).to_have_value(typed)

    find = rolled(page, "table-find")
    row, weight = ("1", 1) if "coins" in shown(find) else ("4", 0)
    expect(find.locator("th.srd-lit")).to_contain_text(row)
    assert shown(find).endswith(f"Weight: {weight}")

    page.evaluate("() => { crypto.getRandomValues = () => [1]; }")
    assert "more than 50 tables" in shown(rolled(page, "table-abyss"))


def test_copying_where_the_page_has_no_clipboard(visit, served, root, plain_host):
    page = visit(served(root / "site/deep/rolls.html").replace("127.0.0.1", plain_host))
    assert not page.evaluate("isSecureContext")
    press(rolled(page, "roll--delver"), "Copy text")
    expect(page.get_by_role("button", name="Copied")).to_be_focused()
    page.goto("data:text/html,<textarea></textarea>")
    page.locator("textarea").press("ControlOrMeta+V")
    assert SHEET.fullmatch(page.locator("textarea").input_value())


def test_a_result_is_printed_alone(visit, address):
    page = visit(address, "desktop", color_scheme="dark")
    box = rolled(page, "roll--delver")
    name = sheet(box)["name"]
    page.evaluate("() => { window.print = () => {}; }")
    press(box, "Print")
    [paper] = pypdfium2.PdfDocument(io.BytesIO(page.pdf()))
    words = paper.get_textpage().get_text_range().split()
    assert words[:4] == ["A", "DELVER", name, "STR"]
    assert words[-2:] == ["Is", "Dazed"]
    page.keyboard.press("Shift")
    expect(page.locator(".srd-sheet")).to_have_count(0)


def test_without_scripts_there_is_a_description_and_no_control(visit, address):
    box = visit(address, java_script_enabled=False).locator("#roll--delver")
    assert box.inner_text().split("\n\n") == [
        *("A delver", "Someone to send below.", "Rolling needs JavaScript.")
    ]


def test_the_rulebook_has_a_generators_description(root, tmp_path):
    run("pdf", "rulebook", "--project", root, "--output", tmp_path / "book.pdf")
    pages = pypdfium2.PdfDocument(tmp_path / "book.pdf")
    text = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert "A delver. Someone to send below." in text
    assert "Letter" not in text  # it has no description


def test_a_page_carries_a_table_once(root):
    html = re.sub("(?s)<!--.*?-->", "", (root / "site/deep/rolls.html").read_text(encoding="utf-8"))
    scripts = [json.loads(unescape(each)) for each in re.findall("data-script='(.*?)'", html)]
    scrolls = [each["tables"]["scrolls"] for each in scripts if "scrolls" in each.get("tables", ())]
    carried = [each["digest"] for each in scrolls if isinstance(each, dict)]
    assert len(scrolls) == 4
    assert len(carried) == 1
    assert json.dumps(scripts[-1]).count('"text": "Crowbar"') == 1  # for all three of the cards


def test_what_only_a_generator_links_to_is_mentioned(root):
    [unseen] = (each for each in OpenProject(root).book().entries if each.name == "Unseen")
    assert [each.title for each in unseen.linked_from] == ["Rolls"]


def test_a_broken_link_is_one_warning_at_its_line(tmp_path):
    game = """
    mechanics:
      hero: {text: "{gear} and [[Nothing]] and [[{gear}]]"}
    roll_tables:
      gear: ["[rope](missing.md)", "{d6} of [[Nowhere]]"]
    """
    make_project(tmp_path, game, {"index.md": '# Home\n\n{{ mechanic("hero") }}'})
    problems = OpenProject(tmp_path).book().problems
    assert [(each.severity, each.place.line) for each in problems] == [
        *[("warning", 2), ("warning", 4), ("warning", 4)]
    ]
