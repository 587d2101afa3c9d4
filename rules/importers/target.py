"""The files that an import writes: their names, and how to write them with nothing lost."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from .. import disk
from ..model.names import spelling
from ..problems import Document, Mistake
from ..read.data_folder import YAML_SUFFIXES, data_files
from ..read.files import read_document, unfenced
from ..read.folders import is_hidden
from ..read.keys import SECTIONS, by_spelling
from ..read.locate import DATA_FOLDER
from ..read.slugs import slug
from ..read.tree import Pairs, read_yaml

Stamp = frozenset[tuple[Path, int, int, int]]
"""The path, inode, size and time of each data file."""


def default_target(source: Path, collection: str, section: str | None = None) -> str:
    words = re.findall(r"[^\W_]+", f"{source.resolve().stem} {section or ''}")
    folder = collection.replace("_", "-")
    return f"{DATA_FOLDER}/{folder}/{slug(' '.join(words) or 'imported')}.yaml"


def chosen_target(root: Path, output: Path) -> str | None:
    """`output` as a path from the project, or None if the project would not read it.

    It may be given from the current folder, from the project or from data/.
    """
    data = root / DATA_FOLDER
    for path in (output.absolute(), root / output, data / output):
        # As typed first, since a folder in data/ may be a link to somewhere else.
        as_typed = Path(os.path.normpath(path))
        for file, folder in ((as_typed, data), (path.resolve(), data.resolve())):
            if file.is_relative_to(folder) and file.suffix.lower() in YAML_SUFFIXES:
                inside = file.relative_to(folder)
                if not any(map(is_hidden, inside.parts)):
                    return f"{DATA_FOLDER}/{inside.as_posix()}"
    return None


def data_stamp(root: Path) -> Stamp:
    """A value that changes whenever a data file is added, removed or saved."""
    stamp = set()
    for path in data_files(root):
        with suppress(OSError):
            status = path.stat()
            stamp.add((path, status.st_ino, status.st_size, status.st_mtime_ns))
    return frozenset(stamp)


def write_unless_changed(root: Path, stamp: Stamp, contents: Mapping[str, bytes | Path]) -> bool:
    """Write the files and give True, unless the data has changed since `stamp` was taken."""
    with disk.locked(disk.work_folder(root) / "import.lock"):
        if data_stamp(root) != stamp:
            return False
        write_all(root, contents)
    return True


def write_all(root: Path, contents: Mapping[str, bytes | Path]) -> None:
    """Write or copy each file, in order. If one fails, the earlier ones are put back."""
    with ExitStack() as undo:
        for name, content in contents.items():
            path = root / name
            old = path.read_bytes() if path.is_file() else None
            path.parent.mkdir(parents=True, exist_ok=True)
            disk.write_file(path, content.read_bytes() if isinstance(content, Path) else content)
            if old is None:
                undo.callback(disk.delete, path)
            else:
                undo.callback(disk.write_file, path, old)
        undo.pop_all()


def holds_just(root: Path, name: str, text: str) -> bool:
    """Whether the project's file `name` has this text, however its lines end."""
    try:
        return read_document(root / name, name).text == text
    except Mistake:
        return False


def check_only_entries(root: Path, target: str, collection: str) -> None:
    """Refuse a `target` that holds anything else, since an import replaces all of its file."""
    if not (root / target).exists():
        return
    spellings = by_spelling(SECTIONS)
    for section in _sections_of(unfenced(read_document(root / target, target))):
        if spellings.get(spelling(section), spelling(section)) not in (collection, "format"):
            raise Mistake(
                f'{target} has the section "{section}", which an import would erase, so nothing '
                "was written. Choose a new file with --output: all the files in data/ are read."
            )


def _sections_of(document: Document) -> list[str]:
    try:
        parts = read_yaml(document, [])
    except Mistake:  # a broken file may still hold rules, so go by its unindented keys
        return re.findall(r"(?m)^[\"']?(\w[^:\"'\n]*)[\"']?:", document.text)
    return [key.value for part in parts if isinstance(part, Pairs) for key, _ in part.pairs]
