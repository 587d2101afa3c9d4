"""Nothing in a folder is skipped in silence."""

import ntpath
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest
from processes import posix_only, write
from srdgen.read import files, folders


@pytest.fixture
def folder(tmp_path):
    for name in ("b.yaml", "A.yaml", "deep/c.yaml", ".git/HEAD", "deep/~$c.yaml"):
        write(tmp_path / "game/data" / name)
    write(tmp_path / "shared/d.yaml")
    return tmp_path / "game/data"


def listed(folder, **options):
    problems = []
    found = folders.visible_files(folder, "data", problems, **options)
    return [path.relative_to(folder).as_posix() for path in found], "\n".join(map(str, problems))


def test_hidden_files_are_left_out_and_case_does_not_change_the_order(folder):
    assert listed(folder) == (["A.yaml", "b.yaml", "deep/c.yaml"], "")
    assert listed(folder / "missing") == ([], "")


@posix_only
def test_a_linked_folder_is_read_unless_it_must_be_inside(folder, tmp_path):
    (folder / "more").symlink_to(tmp_path / "shared")
    assert listed(folder) == (["A.yaml", "b.yaml", "deep/c.yaml", "more/d.yaml"], "")
    names, told = listed(folder, inside=folder.parent)
    assert "more/d.yaml" not in names
    assert told.startswith("data/more:1:1: This is a link to a folder outside the project.")


@posix_only
@pytest.mark.parametrize("target", [".", "..", "../..", "deep"])
def test_no_folder_is_read_twice(folder, target):
    (folder / "again").symlink_to(target)
    names, told = listed(folder)
    assert names == ["A.yaml", "b.yaml", "deep/c.yaml"]
    assert told.startswith("data/again:1:1: warning: This link leads back")


@posix_only
@pytest.mark.parametrize("target", ["unplugged", "link"])
def test_a_link_that_leads_nowhere_is_told(folder, target):
    (folder / "link").symlink_to(target)
    assert f'data/link:1:1: This is a link to "{target}", which is not there' in listed(folder)[1]


def test_too_many_files(folder, monkeypatch):
    monkeypatch.setattr(folders, "MAX_FILES", 3)
    assert 'data/deep:1:1: With this, "data" is over the limit of 3 files' in listed(folder)[1]


@pytest.mark.parametrize(("drive", "name"), [("C:", "../base.yml"), ("D:", "D:/base.yml")])
def test_a_file_on_another_drive_has_a_name(monkeypatch, drive, name):
    monkeypatch.setattr(files, "os", SimpleNamespace(path=ntpath))
    monkeypatch.setattr(files, "Path", PureWindowsPath)
    path = PureWindowsPath(f"{drive}/base.yml")
    assert files.relative_name(path, PureWindowsPath("C:/game")) == name
