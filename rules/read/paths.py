"""Files that the data names: pictures and Troll programs."""

from __future__ import annotations

import os
import unicodedata
from pathlib import Path, PurePosixPath

from ..problems import Mistake, suggest
from .locate import PAGES_FOLDER
from .reader import Reader
from .tree import Node, Text

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def read_picture(reader: Reader, node: Node | None, what: str) -> str | None:
    """The picture's path from the project's folder."""
    if node is None or not (typed := reader.text(node, what)):
        return None
    try:
        return find_picture(reader.root, Text(node.place, typed))
    except Mistake as mistake:
        reader.caught(mistake, node.place, f"{what[0].upper()}{what[1:]}: ")
        return None


def find_picture(root: Path, typed: Text) -> str:
    if "://" in typed.value:
        raise Mistake(f"A web address cannot be printed. Save the picture in {PAGES_FOLDER}/.")
    if not typed.value.lower().endswith(PICTURES):
        raise Mistake(f'"{typed.value}" must end in .png, .jpg, .gif, .svg or .webp.')
    return find_file(root, typed, (PAGES_FOLDER, folder_of(typed), "."))


def folder_of(node: Node) -> str:
    return str(PurePosixPath(node.place.document.name).parent)


def find_file(root: Path, typed: Text, folders: tuple[str, ...]) -> str:
    """The path from `root` of the file `typed`, from the first of `folders` that has it."""
    written = typed.value.replace("\\", "/")
    outside = Mistake(f'"{typed.value}" is outside the project. Copy it into {folders[0]}/.')
    if written.startswith("/") or written[1:2] == ":":
        raise outside
    paths = [Path(os.path.normpath(Path(folder, written))) for folder in folders]
    inside = [path for path in paths if ".." not in path.parts]
    if not inside:
        raise outside
    stored = {path: found for path in inside if (found := _as_stored(root, path))}
    for path, found in stored.items():
        if _composed(found.as_posix()) == _composed(path.as_posix()):
            if not (root / found).resolve().is_relative_to(root.resolve()):
                raise outside
            return found.as_posix()
    for found in stored.values():
        raise Mistake(
            f'The file is called "{found.as_posix()}". Match its capitals and small letters: '
            "a published site tells them apart."
        )
    nearby = [name for path in inside for name in _names(root / path.parent)]
    alike = [name for name in nearby if name.lower().endswith((*PICTURES, inside[0].suffix))]
    advice = suggest(inside[0].name, alike)
    advice = advice if "Did you" in advice else f" Put it in {folders[0]}/."
    raise Mistake(f'There is no file "{typed.value}".{advice}')


def _as_stored(root: Path, path: Path) -> Path | None:
    """`path` as the disk spells it, on systems that ignore case and on those that do not."""
    stored = Path()
    for part in path.parts:
        names = _names(root / stored)
        wanted = _composed(part).casefold()
        alike = (name for name in names if _composed(name).casefold() == wanted)
        if not (name := part if part in names else next(alike, None)):
            return None
        stored /= name
    return stored if (root / stored).is_file() else None


def _names(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208 (a bestiary may ask this for every creature)
    except (OSError, ValueError):
        return []


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)
