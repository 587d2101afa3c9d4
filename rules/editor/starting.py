"""The games that the editor offers outside a project: examples to start from, and those nearby."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from .. import disk
from ..importers.editing.edits import applied
from ..model.names import numbered
from ..problems import Mistake
from ..read.files import read_document
from ..read.folders import is_hidden
from ..read.locate import DATA_FOLDER
from ..read.project import read_game
from ..read.slugs import slug
from ..shipped import SHIPPED
from ..starter import example_names, start_project
from .edits.constants import with_setting
from .typed_text import tidied_name

_SETTINGS = f"{DATA_FOLDER}/game.yaml"
_FIRST = ("whole-game", "blank")
_MOST_NEARBY = 20


@dataclass(frozen=True)
class Example:
    """The shipped book has no `name`. `holds` has the size of each collection, by its heading."""

    name: str
    title: str
    subtitle: str
    holds: dict[str, int]


def examples() -> list[Example]:
    found = []
    for name in dict.fromkeys([*_FIRST, *example_names(), ""]):
        game = read_game(SHIPPED / "examples" / name if name else SHIPPED).game
        holds = {each.heading: len(each) for each in game.collections.values() if each.entries}
        found.append(Example(name, game.settings.title, game.settings.subtitle, holds))
    return found


def games_in(folder: Path) -> list[str]:
    """The names of the folders just under `folder` that are projects."""
    with suppress(OSError):
        names = sorted(each.name for each in folder.iterdir() if not is_hidden(each.name))
        return list(islice((name for name in names if _is_a_game(folder / name)), _MOST_NEARBY))
    return []


def start_game(folder: Path, example: str, title: str) -> Path:
    """Gives its folder, which is a new one under `folder`."""
    title = tidied_name(title, "game")
    stem = slug("".join(each if each.isalnum() else " " for each in title).strip() or "game")
    paths = (folder / name for name in numbered(stem))
    root = next(path for path in paths if not os.path.lexists(path))
    try:
        start_project(root, example or None)
    except OSError as error:
        raise Mistake(f"The game cannot be started here. {disk.explain(error, root)}") from None
    _give_title(root / _SETTINGS, title)
    return root


def _is_a_game(path: Path) -> bool:
    return Path(path / "mkdocs.yml").is_file() and Path(path / DATA_FOLDER).is_dir()


def _give_title(path: Path, title: str) -> None:
    document = read_document(path, _SETTINGS)
    titled = applied(document.text, with_setting(document, "title", title))
    disk.write_file(path, titled.encode())
