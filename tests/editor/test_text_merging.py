"""Saving a file as text: what is written, and what is merged."""

import random

import pytest
from editing import editor_of, example
from srdgen.editor.texts.merging import Clash, merge
from support import edit

PATH = "data/more.yaml"
TEXT = "# Café\nconstants:\n  one: 1\n  two: 2\n"


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with editor_of(example("blank", tmp_path_factory.mktemp("merging"))) as editor:
        yield editor


def sync(editor, base, text, status=200, path=PATH, **more):
    return editor.post("texts/sync", {"path": path, "base": base, "text": text, **more}, status)


def edited(lines, chosen, mark, rng):
    """Each line's fate. One that is `chosen` is deleted, changed, or split in two."""
    fates = ([], [f"{mark}{{}}"], [f"{mark}{{}}", f"{mark}{{}}+"])
    return [
        [each.format(line) for each in rng.choice(fates)] if line in chosen else [line]
        for line in lines
    ]


def joined(fates):
    return "\n".join(line for fate in fates for line in fate)


def test_edits_to_different_lines_all_last_and_a_clash_loses_no_new_line():
    rng = random.Random(20)
    for _ in range(300):
        lines = [f"line {n}" for n in range(8)]
        base, some = "\n".join(lines), rng.sample(lines, 6)
        mine, theirs = edited(lines, some[:3], "my ", rng), edited(lines, some[3:], "their ", rng)
        both = [
            a if line in some[:3] else b for line, a, b in zip(lines, mine, theirs, strict=True)
        ]
        merged = merge(base, joined(mine), joined(theirs))
        assert (merged.text, merged.clashes) == (joined(both), [])

        theirs = edited(lines, rng.sample(lines, 3), "their ", rng)
        merged = merge(base, joined(mine), joined(theirs), "both")
        new = {line for fate in (*mine, *theirs) for line in fate} - set(lines)
        assert new <= set(merged.text.split("\n"))


def test_lines_added_at_one_spot_clash_unless_they_are_the_same():
    assert merge("a\n", "x\na\nb\n", "a\nc\n").clashes == [Clash(3, "b\n", "c\n")]
    assert merge("a\n", "x\na\nb\n", "a\nb\n").text == "x\na\nb\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_encoding_and_its_line_endings(editor, encoding):
    (editor.root / PATH).write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    assert editor.get("texts/file", path=PATH) == TEXT
    typed = TEXT.replace("one: 1", "one: 11  # très\n  half: 1/2")
    assert sync(editor, TEXT, typed)["changes"] == []
    assert (editor.root / PATH).read_bytes() == typed.replace("\n", "\r\n").encode(encoding)


@pytest.mark.parametrize("letters", ["Леший", "éééé", "Ã©"])
def test_windows_1252_gives_way_when_it_could_not_be_read_back(editor, letters):
    (editor.root / PATH).write_bytes(TEXT.encode("cp1252"))
    typed = TEXT.replace("Café", letters)
    sync(editor, TEXT, typed)
    assert editor.get("texts/file", path=PATH) == typed


def test_a_choice_settles_only_the_clash_that_was_seen(editor):
    file, mine = editor.root / PATH, TEXT.replace("1", "10")
    file.write_text(TEXT.replace("1", "20"), encoding="utf-8")
    seen = sync(editor, TEXT, mine)["version"]
    file.write_text(newer := TEXT.replace("1", "30"), encoding="utf-8")
    again = sync(editor, TEXT, mine, choice="mine", seen=seen)
    assert again["clashes"] == [{"line": 3, "mine": "  one: 10\n", "theirs": "  one: 30\n"}]
    assert editor.text(PATH) == newer
    sync(editor, TEXT, mine, choice="mine", seen=again["version"])
    assert editor.text(PATH) == mine


def test_only_data_and_pages_are_reached_and_none_is_written_over(editor):
    settings = editor.text("mkdocs.yml")
    sync(editor, settings, "site_name: Other", 422, "mkdocs.yml")
    editor.post("texts/new", {"kind": "pages", "name": "../theme/home"}, 422)
    editor.post("texts/new", {"kind": "rules", "name": "game"}, 409)
    path = editor.post("texts/new", {"kind": "rules", "name": "spare"})
    editor.post("texts/rename", {"path": path, "name": "game.yaml"}, 409)
    assert editor.text("mkdocs.yml") == settings


def test_a_page_in_the_menu_is_not_taken_from_it(editor):
    path = editor.post("texts/new", {"kind": "pages", "name": "magic"})
    edit(editor.root / "mkdocs.yml", "# nav:", "nav: [index.md, magic.md]")
    (problem,) = editor.post("texts/delete", {"path": path}, 422)["problems"]
    assert problem["path"] == "mkdocs.yml"
    assert editor.text(path) == "# Magic\n\n"
