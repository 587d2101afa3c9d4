"""Which files in a folder of output srdgen wrote, and which are the user's."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath

from ..problems import Mistake
from .names import from_disk, on_disk

RECORD = ".srdgen-files.json"
"""In a folder of output: each file that we wrote, with its checksum."""

Record = dict[str, int]

_ALWAYS_WELCOME = ("CNAME", "Thumbs.db", "desktop.ini")


def write_record(folder: Path) -> Record:
    """Record every file in `folder` as ours, but for its dot files."""
    record = {name: _checksum(folder / name) for name in files_to_publish(folder)}
    written = {from_disk(name): checksum for name, checksum in record.items()}
    (folder / RECORD).write_bytes(json.dumps(written, indent=0).encode())
    return record


def read_record(folder: Path) -> Record:
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except (OSError, ValueError):
        return {}
    return {on_disk(name): record[name] for name in record} if isinstance(record, dict) else {}


def files_to_publish(folder: Path) -> list[str]:
    """The paths of the files in `folder`, in order, but for dot files and dot folders."""

    def names_in(folder: Path, prefix: str) -> Iterator[str]:
        for path in folder.iterdir():
            if path.name.startswith("."):
                continue
            if is_real_folder(path):
                yield from names_in(path, f"{prefix}{path.name}/")
            else:
                yield prefix + path.name

    return sorted(names_in(folder, "")) if folder.is_dir() else []


def users_own(folder: Path, coming: Iterable[str]) -> list[str]:
    """The paths in `folder` of what we did not write.

    A folder is given whole and never opened, unless it holds files of ours or will hold some of
    the files that are `coming`.
    """
    ours = {*read_record(folder), RECORD}
    shared = _folders_of([*ours, *coming])

    def names_in(folder: Path, prefix: str) -> Iterator[str]:
        for path in folder.iterdir():
            name = prefix + path.name
            if is_real_folder(path) and name.casefold() in shared:
                yield from names_in(path, f"{name}/")
            elif is_real_folder(path) or name not in ours:
                yield name

    return sorted(names_in(folder, "")) if folder.is_dir() else []


def is_real_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def check_unedited(folder: Path, *, keep_edits: bool) -> None:
    """Refuse a folder that was never ours, or one with edits that replacing it would lose."""
    record = read_record(folder)
    if not record and (found := [n for n in files_to_publish(folder) if n not in _ALWAYS_WELCOME]):
        raise Mistake(
            f'"{folder}" holds files that srdgen did not write, such as "{found[0]}", so nothing '
            "was changed. Move them away, or build into another folder."
        )
    is_markdown_project = "mkdocs.yml" in record  # from `build --pages`, and made to be edited
    if not (keep_edits or is_markdown_project):
        return
    for name, checksum in record.items():
        if (path := folder / name).is_file() and _checksum(path) != checksum:
            raise Mistake(
                f'"{path}" has been edited since srdgen wrote it, so nothing was changed. '
                "Move it away, or build into another folder."
            )


def check_users_own(folder: Path, coming: Record) -> None:
    """Refuse, unless all that is the user's in `folder` can stay beside the files `coming`."""
    # Names are compared without regard to case, as on Windows and macOS.
    files = {name.casefold(): checksum for name, checksum in coming.items()}
    folders = _folders_of(coming)
    for name in users_own(folder, coming):
        path, key = folder / name, name.casefold()
        is_same = key in files and path.is_file() and _checksum(path) == files[key]
        is_under_a_file = any(parent in files for parent in _folders_of([name]))
        if (key in files and not is_same) or key in folders or is_under_a_file:
            raise Mistake(
                f'"{path}" was not written by srdgen, and is in the way of a file that would be. '
                "Nothing was changed. Move it away."
            )
        for each in (path.parent, path):
            if is_real_folder(each) and not _can_be_made_writable(each):
                raise Mistake(
                    f'"{each}" belongs to another user and is read-only, so nothing was changed. '
                    "Move it away, or allow writing to it."
                )


def _can_be_made_writable(folder: Path) -> bool:
    is_mine = not hasattr(os, "geteuid") or folder.stat().st_uid == os.geteuid()
    return is_mine or os.access(folder, os.W_OK)


def _folders_of(names: Collection[str]) -> set[str]:
    """Every folder on the way to one of `names`, in lower case."""
    nearest = {name.casefold().rpartition("/")[0] for name in names} - {""}
    above = {parent.as_posix() for each in nearest for parent in PurePosixPath(each).parents}
    return (nearest | above) - {"."}


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())
