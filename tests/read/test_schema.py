import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator
from srdgen.read.data_folder import data_files
from srdgen.read.project import read_game
from srdgen.read.schema import schema_for
from srdgen.read.schema_files import SCHEMA_FILE, refresh_schema, write_editor_files

HERE = Path(__file__).parent
REPOSITORY = HERE.parents[1]


def errors(game, text):
    validator = Draft7Validator(schema_for(game))
    parts = (json.loads(json.dumps(part, default=str)) for part in yaml.safe_load_all(text))
    return [error.message for part in parts for error in validator.iter_errors(part)]


def test_is_a_schema_and_knows_the_stats(read):
    schema = schema_for(read("").game)
    Draft7Validator.check_schema(schema)
    strength = schema["definitions"]["creature"]["properties"]["strength"]
    assert "hit_dice(hd, 6)" in strength["description"]


def test_accepts_every_section(read):
    text = (HERE / "every-section.yaml").read_text(encoding="utf-8")
    assert errors(read(text).game, text) == []


@pytest.mark.parametrize(
    "project",
    [REPOSITORY, *(data.parent for data in REPOSITORY.glob("examples/*/data"))],
    ids=lambda path: path.name,
)
def test_accepts_the_shipped_data(project):
    game, paths = read_game(project).game, data_files(project)
    assert paths
    for path in paths:
        assert errors(game, path.read_text(encoding="utf-8")) == [], path


@pytest.mark.parametrize(
    ("case", "word"),
    [
        ("stat-misspelt", "strenght"),
        ("hd-missing", "hd"),
        ("name-missing", "name"),
        ("section-misspelt", "creaturs"),
        ("mechanic-key-misspelt", "setps"),
        ("game-settings", "A3"),
        ("brackets-as-text", "to do"),
    ],
)
def test_underlines_what_the_reader_refuses(read, case, word):
    text = (HERE / f"broken/{case}.yaml").read_text(encoding="utf-8")
    assert word in " ".join(errors(read("").game, text))


def test_editor_files(root, read):
    game = read(b"\xef\xbb\xbfconstants: {a: 1}\r\n").game
    (root / ".vscode").mkdir()
    (root / ".vscode/settings.json").write_bytes(b"// mine")
    write_editor_files(root, game)
    write_editor_files(root, game)
    assert (root / ".vscode/settings.json").read_bytes() == b"// mine"
    assert b"redhat.vscode-yaml" in (root / ".vscode/extensions.json").read_bytes()
    comment, rest = (root / "data/town.yaml").read_bytes().split(b"\r\n", 1)
    assert (root / "data" / comment.decode().split("$schema=")[1]).is_file()
    assert rest == b"constants: {a: 1}\r\n"
    assert read_game(root).problems == ()


def test_schema_follows_the_stats_only_where_there_is_one(root, read):
    refresh_schema(root, read("").game)
    assert not (root / ".vscode").exists()
    write_editor_files(root, read("").game)
    refresh_schema(root, read("stats: {morale: 7}").game)
    assert b"morale" in (root / SCHEMA_FILE).read_bytes()
