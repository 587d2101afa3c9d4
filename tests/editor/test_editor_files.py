"""The editor's only writer: where it may write, what it will not overwrite, and undo."""

import codecs
import errno
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from srdgen.editor import history
from srdgen.editor.files import Conflict, Files, SavedFile, Write
from srdgen.problems import Mistake
from support import MKDOCS, link, make_project

GAME = "data/game.yaml"


@pytest.fixture
def root(tmp_path):
    return make_project(tmp_path / "game", "a: 1\n").resolve()


@pytest.fixture
def files(root):
    return Files(root, lambda paths: None)


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def retype(files, text, **options):
    files.write("Edit", [files.read(GAME).retyped(text)], **options)


@pytest.mark.parametrize(
    "path", ["data/more/ghost.yml", "templates/pages/règles/x.md", "templates/pages/wolf.PNG"]
)
def test_data_pages_and_pictures_are_written(root, files, path):
    files.write("Add", [Write(path, b"new")])
    assert (root / path).read_bytes() == b"new"


@pytest.mark.parametrize(
    "path",
    [
        *("mkdocs.yml", "MKDOCS.YML", "data/../mkdocs.yml", "data\\..\\mkdocs.yml"),
        *("../data/x.yaml", "data/../../x.yaml", "data/.imports/../../mkdocs.yml", "C:/data/x.yml"),
        *("templates/theme/words.yaml", "templates/theme/pages/home.md", "hooks.py", "data/x.py"),
        *(
            "templates/pages/x.js",
            "templates/pages/x.html",
            "templates/pages/.nav.yml",
            ".git/x.md",
        ),
        *(
            "data/.hidden/x.yaml",
            "data/con.yaml",
            "data/x.yaml:y.yaml",
            "data/x.yaml ",
            "data/\0.yml",
        ),
        *("", "data", "data//x.yaml", f"data/{'x' * 300}.yaml", "{root}/data/x.yaml"),
    ],
)
def test_nothing_else_is_read_or_written(root, files, path):
    path, before = path.format(root=root.as_posix()), everything_in(root.parent)
    with pytest.raises(Mistake):
        files.read(path)
    with pytest.raises(Mistake):
        files.write("Add", [Write("data/fine.yaml", b"a: 1"), Write(path, b"x")])
    assert everything_in(root.parent) == before


def test_a_link_leads_nowhere_that_a_name_could_not(root, files):
    (root.parent / "outside").mkdir()
    link(root / "data/out", root.parent / "outside")
    link(root / "data/settings.yml", root / "mkdocs.yml")
    for path in ("data/out/x.yaml", "data/settings.yml"):
        with pytest.raises(Mistake, match=r"out of the project|only data"):
            files.read(path)


def test_settings_and_themes_stay_barred_wherever_they_are_kept(root):
    settings = "INHERIT: data/base.yml\ndocs_dir: templates\ntheme: {custom_dir: templates/own}\n"
    (root / "mkdocs.yml").write_text(settings, encoding="utf-8")
    (root / "data/base.yml").write_text(MKDOCS, encoding="utf-8")
    files = Files(root, lambda paths: None)
    assert files.read("templates/new.md").content is None
    for path in ("data/base.yml", "templates/theme/pages/home.md", "templates/own/icon.svg"):
        with pytest.raises(Mistake, match="only data"):
            files.read(path)


def test_a_change_from_elsewhere_is_never_overwritten(root, files):
    seen = files.read(GAME)
    (root / GAME).write_bytes(b"a: 7\n")
    for write in (seen.retyped("a: 2\n"), seen.deleted(), Write(GAME, b"a: 2\n")):
        with pytest.raises(Conflict):
            files.write("Edit", [Write("data/new.yaml", b""), write])
    assert everything_in(root / "data") == {root / GAME: b"a: 7\n"}


def test_when_one_file_cannot_be_written_the_others_are_put_back(root, files):
    (locked := root / "data/locked.yaml").write_bytes(b"b: 1\n")
    locked.chmod(0o444)
    before = everything_in(root)
    writes = [files.read(path).retyped("c: 3\n") for path in (GAME, "data/locked.yaml")]
    with pytest.raises(Mistake, match="read-only"):
        files.write("Rename", writes)
    assert everything_in(root) == before
    assert files.history.done == []


def test_undo_and_redo_give_back_the_same_bytes(root, files):
    states = [everything_in(root)]
    retype(files, "a: 2\n")
    states.append(everything_in(root))
    files.write("Move", [files.read(GAME).deleted(), Write("data/moved.yaml", b"a: 2\n")])
    states.append(everything_in(root))
    for move, label, state in [
        *[(files.undo, "Move", 1), (files.undo, "Edit", 0)],
        *[(files.redo, "Edit", 1), (files.redo, "Move", 2), (files.undo, "Move", 1)],
    ]:
        assert (move(), everything_in(root)) == (label, states[state])
    retype(files, "a: 3\n")
    with pytest.raises(Mistake, match="nothing to be redone"):
        files.redo()


def test_undo_keeps_what_another_program_has_changed(root, files):
    retype(files, "a: 2\n")
    (root / GAME).write_bytes(b"a: 7\n")
    with pytest.raises(Conflict, match="cannot be undone"):
        files.undo()
    assert (root / GAME).read_bytes() == b"a: 7\n"


def test_undo_waits_for_a_new_file_that_is_held_for_a_moment(root, files, monkeypatch):
    files.write("Add", [Write("data/new.yaml", b"b: 2\n")])
    unlink, refusals = Path.unlink, [PermissionError(errno.EACCES, "Sharing violation")] * 2

    def held(path, **options):
        if refusals:
            raise refusals.pop()
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", held)
    files.undo()
    assert not (root / "data/new.yaml").exists()


def test_typing_with_no_pause_is_one_step(root, files, monkeypatch):
    monkeypatch.setattr(history, "_PAUSE_SECONDS", 600)
    before = (root / GAME).read_bytes()
    for text in ("a: 12\n", "a: 123\n"):
        retype(files, text, is_typing=True)
    files.undo()
    assert (root / GAME).read_bytes() == before


LINES = st.lists(st.tuples(st.text("aé #:\x0c\u2028", max_size=4), st.sampled_from(["\n", "\r\n"])))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(LINES, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.integers(0))
def test_retyping_one_line_leaves_the_bytes_of_the_others(lines, encoding, at):
    typed = [f"{number} {text}{end}" for number, (text, end) in enumerate([*lines, ("", "\n")])]
    file = SavedFile(GAME, "".join(typed).encode(encoding))
    at %= len(typed)
    new = file.document.text.split("\n")
    new[at] = "changed"
    content = file.retyped("\n".join(new)).content
    assert content.startswith(codecs.BOM_UTF8) == (encoding == "utf-8-sig")
    before, _, after = content.decode(encoding).partition("changed")
    assert (before, after.partition("\n")[2]) == ("".join(typed[:at]), "".join(typed[at + 1 :]))
