"""Finding constants with their comments, and setting one."""

import pytest
from srdgen.editor.edits.constants import constants_in, with_setting, with_values
from srdgen.editor.files import SavedFile
from srdgen.read.project import read_game
from support import make_project

GAME = """\
# yaml-language-server: $schema=schema.json
game:
  Title: Old  # for now
constants:
  # The die that
  # everyone rolls.
  sides: &die 12   # Try 20.
  same: *die
  word: '"a # b"'  # Quoted.
  long: >  # Folded.
    sides
    + 1
rulings:
  plain: It is so.
  lowest:
    says: No lower than {lowest}.
    value: 1  # The floor.
difficulties:
  dcs: {Easy: 5, Very hard: 11}
"""


def opened(tmp_path, text):
    root = make_project(tmp_path)
    (root / "data/game.yaml").write_bytes(text.encode())
    return SavedFile("data/game.yaml", text.encode()), read_game(root).game


def test_each_has_its_comments_as_help(tmp_path):
    file, game = opened(tmp_path, GAME)
    assert [(c.name, c.text, c.help) for c in constants_in(file.document, game)] == [
        ("sides", "12", "The die that everyone rolls. Try 20."),
        ("same", "12", ""),
        ("word", '"a # b"', "Quoted."),
        ("long", "sides + 1", "Folded."),
        ("plain", "", ""),
        ("lowest", "1", "The floor."),
        ("dcs.easy", "5", ""),
        ("dcs.very_hard", "11", ""),
    ]


@pytest.mark.parametrize(
    "text", [GAME, "\ufeff" + GAME.replace("\n", "\r\n"), f"```yaml\n{GAME}```\n"], ids=len
)
@pytest.mark.parametrize(
    ("name", "value", "old", "new"),
    [
        ("sides", "20", "&die 12", "&die 20"),
        ("same", "8", "*die", "8"),
        ("lowest", "2", "value: 1", "value: 2"),
        ("dcs.easy", "max(2, 3)", "Easy: 5", "Easy: 'max(2, 3)'"),
    ],
)
def test_only_the_value_is_written(tmp_path, text, name, value, old, new):
    file, game = opened(tmp_path, text)
    write = file.edited(with_values(file.document, game, {name: value}))
    assert write.content.decode() == text.replace(old, new)


def test_a_setting_is_changed_or_added(tmp_path):
    file, _ = opened(tmp_path, GAME)

    def written(key, text):
        return file.edited(with_setting(file.document, key, text)).content.decode()

    assert written("title", "New: #1") == GAME.replace("Old", "'New: #1'")
    assert written("author", "Me") == GAME.replace("for now\n", "for now\n  author: Me\n")
