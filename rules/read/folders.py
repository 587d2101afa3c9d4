"""Listing the files in a folder, in the same order on every system."""

from __future__ import annotations

import os
import stat
from collections import deque
from collections.abc import Iterable
from pathlib import Path

from ..problems import Document, Place, Problem

MAX_FILES = 100_000


def visible_files(
    folder: Path, name: str, problems: list[Problem], *, inside: Path | None = None
) -> list[Path]:
    """The files at any depth in `folder`, which problems will call `name`, but for hidden ones.

    Links are followed, though not out of `inside` if that is given, and no folder is listed twice.
    Whatever cannot be listed adds to `problems`. A missing `folder` has no files.
    """

    def start_of(path: Path) -> Place:
        return Document(Path(name, path.relative_to(folder)).as_posix()).place()

    files: list[Path] = []
    listed: set[Path] = set()
    waiting = deque([folder] if os.path.lexists(folder) else [])
    found = 0
    while waiting:
        path = waiting.popleft()
        try:
            if fault := _link_fault(path, inside):
                problems.append(Problem(fault, start_of(path)))
            elif not path.is_dir():
                files.append(path)
            elif (real := path.resolve()) in listed or real in folder.resolve().parents:
                message = "This link leads back to folders that are read already. It is left out."
                problems.append(Problem(message, start_of(path), "warning"))
            else:
                listed.add(real)
                entries = in_name_order(e for e in path.iterdir() if not is_hidden(e.name))
                found += len(entries)
                # Links go last, so that a folder with two names is listed under its real one.
                waiting.extend(entry for entry in entries if _is_link(entry))
                waiting.extendleft(entry for entry in entries if not _is_link(entry))
        except OSError as error:
            message = f"This cannot be read: {error.strerror}. Allow reading it, or move it away."
            problems.append(Problem(message, start_of(path)))
        if found > MAX_FILES:
            message = f'With this, "{name}" is over the limit of {MAX_FILES:,} files. Move some.'
            problems.append(Problem(message, start_of(path)))
            return []
    return in_name_order(path for path in files if path != folder)


def is_hidden(name: str) -> bool:
    """Whether this is the name of an editor's or a system's own file."""
    return name.startswith((".", "~$", "#")) or name == "__MACOSX"


def in_name_order(paths: Iterable[Path]) -> list[Path]:
    """`paths` in an order that is the same on every system."""
    return sorted(paths, key=lambda path: (path.as_posix().casefold(), path.as_posix()))


def _is_link(path: Path) -> bool:
    """Raises if `path` may not be looked at. From Python 3.14, `Path.is_symlink` does not."""
    return stat.S_ISLNK(path.lstat().st_mode)


def _link_fault(path: Path, inside: Path | None) -> str | None:
    """Why the link at `path` cannot be followed. None if it can, or is no link."""
    if path.is_symlink() and not path.exists():
        return f'This is a link to "{path.readlink()}", which is not there. Mend or delete it.'
    # Every folder is resolved, since a Windows junction does not count as a symbolic link.
    may_lead_out = path.is_symlink() or path.is_dir()
    if inside and may_lead_out and not path.resolve().is_relative_to(inside.resolve()):
        kind = "folder" if path.is_dir() else "file"
        return f"This is a link to a {kind} outside the project. Copy the {kind} here instead."
    return None
