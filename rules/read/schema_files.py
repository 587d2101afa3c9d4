"""The files and comments through which a text editor finds a project's schema."""

from __future__ import annotations

import json
from pathlib import Path, PurePosixPath

from .. import disk
from ..model.game import Game
from ..problems import Mistake
from .data_folder import data_files
from .locate import DATA_FOLDER
from .schema import Schema, schema_for

SCHEMA_FILE = ".vscode/srdgen.schema.json"
_SCHEMA_COMMENT = "# yaml-language-server: $schema="


def write_editor_files(root: Path, game: Game) -> None:
    """Set a project up for editors. Settings that are there already are left alone."""
    (root / SCHEMA_FILE).parent.mkdir(exist_ok=True)
    _write(root / SCHEMA_FILE, schema_for(game))
    patterns = [f"{DATA_FOLDER}/**/*.yaml", f"{DATA_FOLDER}/**/*.yml"]
    files: dict[str, Schema] = {
        "settings.json": {"yaml.schemas": {f"./{SCHEMA_FILE}": patterns}},
        "extensions.json": {"recommendations": ["redhat.vscode-yaml"]},
    }
    for name, content in files.items():
        if not (path := root / ".vscode" / name).exists():
            _write(path, content)
    for path in data_files(root):
        _add_schema_comment(path, path.relative_to(root).as_posix())


def refresh_schema(root: Path, game: Game) -> None:
    """Keep the schema in step with the game's stats, in a project that has one."""
    path, schema = root / SCHEMA_FILE, schema_for(game)
    try:
        if path.read_bytes().replace(b"\r\n", b"\n") != _as_json(schema):
            _write(path, schema)
    except (OSError, Mistake):
        pass  # no schema, or a folder that is read-only: neither should stop a build


def schema_comment(name: str) -> str:
    """The first line of the data file `name`, by which any YAML editor finds the schema."""
    return f"{_SCHEMA_COMMENT}{'../' * len(PurePosixPath(name).parent.parts)}{SCHEMA_FILE}\n"


def _add_schema_comment(path: Path, name: str) -> None:
    content = path.read_bytes()
    if _SCHEMA_COMMENT.encode() in content or b"\0" in content:  # UTF-16 is left as it is
        return
    comment = schema_comment(name).replace("\n", "\r\n" if b"\r\n" in content else "\n")
    body = content.removeprefix("\ufeff".encode())
    disk.write_file(path, content[: len(content) - len(body)] + comment.encode() + body)


def _write(path: Path, content: Schema) -> None:
    disk.write_file(path, _as_json(content))


def _as_json(content: Schema) -> bytes:
    return (json.dumps(content, indent=2, ensure_ascii=False) + "\n").encode()
