"""The tutorial, followed in a browser. Whatever is pressed or typed here must be named there."""

import re

import pypdfium2
from editing import editor_of, fetch
from playwright.sync_api import expect
from support import ROOT, eventually

TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"^```(\w+)[^\n]*\n(.*?)^```", TUTORIAL, re.M | re.S))

expect.set_options(timeout=45_000)


def named(name):
    assert f"**{name}**" in TUTORIAL
    return name


def typed(text):
    assert f"`{text}`" in TUTORIAL
    return text


def test_from_an_empty_folder_to_a_card_and_a_site(tmp_path, browse):
    with editor_of(tmp_path) as editor:
        page = browse(editor)
        book = page.frame_locator("iframe:not(.loading)").locator("article")

        def press(name, role="button"):
            label = re.compile(rf"^{re.escape(named(name))}\s*\d*$")  # some have a count
            page.get_by_role(role, name=label).last.click()

        def fill(label, text):
            page.get_by_label(named(label), exact=True).fill(typed(text))

        def paste_at_the_end(text):
            page.locator(".cm-content").press("Control+End")
            page.keyboard.insert_text(text)

        fill("What is your game called?", "Lantern")
        press("Start this game")
        press("Constants", "link")
        fill("Save die", "20")
        expect(book.locator("#table-saves")).to_contain_text("35%")
        press("What changed", "tab")
        changes = page.get_by_role("tabpanel")
        expect(changes).to_contain_text("Does not hold")
        fill("Save die", "10")
        expect(changes).to_contain_text("81%")
        expect(changes).not_to_contain_text("Does not hold")
        press("Keep")
        eventually(lambda: "save_die: 10 " in editor.text("lantern/data/rules.yaml"))

        press("Creatures", "link")
        press("New creature")
        fill("Name", "Bog hag")
        fill("Level", "3")
        press("Add")
        press("Add to Attacks")
        page.keyboard.type(typed("a rusty hook"))
        page.keyboard.press("Tab")
        page.keyboard.type(typed("d8"))
        press("Page", "tab")
        expect(book).to_contain_text(re.compile(r"a rusty hook \(d8\).*fair", re.S))
        press("Print card")
        link = page.get_by_role("link", name=named("Open to print"))
        card = pypdfium2.PdfDocument(fetch(link.evaluate("link => link.href"))[1])
        assert "rusty" in card[0].get_textpage().get_text_range()
        page.keyboard.press("Escape")

        press("Rules", "link")
        press("New file")
        fill("Name", "dare")
        page.keyboard.press("Enter")
        paste_at_the_end(BLOCKS["yaml"])
        press("Pages", "link")
        press("rules.md", "link")
        paste_at_the_end("\n" + BLOCKS["markdown"])
        expect(book).to_contain_text("manages it 28% of the time")

        press("Publish", "link")
        page.get_by_role("button", name=f"Make: {named('Website')}", exact=True).click()
        eventually((tmp_path / "lantern/site/pdf/screen.pdf").exists, 180)
        assert "Chance to pull it off" in editor.text("lantern/site/rules.html")
