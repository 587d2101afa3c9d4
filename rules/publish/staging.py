"""Replacing a folder of output all at once, without losing anything that we did not write.

The new files are made in a workshop. Then the old folder is renamed into the workshop and the
new one out of it, and whatever was somebody else's is moved across. If that is cut short, the
next run finishes it.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..problems import Mistake
from .names import from_disk, on_disk

WORKSHOP = ".srdgen"
RECORD = ".srdgen-files.json"
"""In a folder of output: each file that we wrote, with its checksum."""

_ALWAYS_WELCOME = ("CNAME", "Thumbs.db", "desktop.ini")


@contextmanager
def replacing(target: Path, root: Path, *, keep_edits: bool = False) -> Iterator[Path]:
    """Gives an empty folder, which becomes `target` unless an exception is raised.

    With `keep_edits`, one of our files that has been changed since counts as somebody else's.
    """
    target, root = target.resolve(), root.resolve()
    _check_place(target, root)
    workshop = _workshop(target, root)
    new, old = workshop / "new", workshop / "old"
    with _locked(workshop / "lock", target):
        _settle(old, target)
        _check_contents(target, keep_edits)
        shutil.rmtree(new, ignore_errors=True)
        new.mkdir()
        try:
            yield new
            _check_clashes(target, write_record(new))
            _swap(new, old, target)
        finally:
            _settle(old, target)
            shutil.rmtree(new, ignore_errors=True)


def write_record(folder: Path) -> dict[str, int]:
    """Claim all that is in `folder` as ours, but for its dot files."""
    record = {name: zlib.crc32((folder / name).read_bytes()) for name in published(folder)}
    written = {from_disk(name): checksum for name, checksum in record.items()}
    (folder / RECORD).write_bytes(json.dumps(written, indent=0).encode())
    return record


def published(folder: Path) -> list[str]:
    """The paths of the files in `folder`, in order, but for dot files and dot folders."""
    return sorted(name for name in _contents(folder) if not _is_hidden(name))


def _contents(folder: Path, prefix: str = "") -> Iterator[str]:
    """Every file. A dot folder or a link is given whole, and never looked into."""
    if folder.is_dir():
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False) and not entry.name.startswith("."):
                yield from _contents(Path(entry.path), f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name


def _is_hidden(name: str) -> bool:
    return name.rpartition("/")[2].startswith(".")


def _record(folder: Path) -> dict[str, int]:
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except (OSError, ValueError):
        return {}
    return {on_disk(name): record[name] for name in record} if isinstance(record, dict) else {}


def _foreign(folder: Path) -> list[str]:
    ours = {*_record(folder), RECORD}
    return sorted(name for name in _contents(folder) if name not in ours)


def _check_place(target: Path, root: Path) -> None:
    sources = (root / "data", root / "templates", root / WORKSHOP)
    if root.is_relative_to(target) or any(map(target.is_relative_to, sources)):
        raise Mistake(f'"{target}" is where the project\'s own files are. Choose another folder.')
    if target.exists() and not target.is_dir():
        raise Mistake(f'"{target}" is a file, and a folder must go there. Move or rename it.')
    for folder in (target, _nearest(target.parent)):
        if folder.exists() and not os.access(folder, os.W_OK):
            raise Mistake(f'"{folder}" is read-only, so nothing was changed. Allow writing to it.')


def _check_contents(target: Path, keep_edits: bool) -> None:
    record = _record(target)
    if not record and (found := [n for n in published(target) if n not in _ALWAYS_WELCOME]):
        raise Mistake(
            f'"{target}" holds files that srdgen did not write, such as "{found[0]}", so nothing '
            "was changed. Move them away, or build into another folder."
        )
    for name in published(target) if keep_edits else ():
        if name in record and zlib.crc32((target / name).read_bytes()) != record[name]:
            raise Mistake(
                f'"{target / name}" has been edited since srdgen wrote it, so nothing was '
                "changed. Move it away, or build into another folder."
            )


def _check_clashes(target: Path, wanted: dict[str, int]) -> None:
    # Without regard to case, as on Windows and macOS.
    taken = {name.casefold(): name for name in wanted}
    folders = {name.rpartition("/")[0] for name in taken}
    folders |= {parent.as_posix() for each in folders for parent in Path(each).parents}
    for name in _foreign(target):
        ours, path = taken.get(name.casefold()), target / name
        is_same = ours and path.is_file() and zlib.crc32(path.read_bytes()) == wanted[ours]
        is_under_ours = any(each.as_posix() in taken for each in Path(name.casefold()).parents)
        if (ours and not is_same) or name.casefold() in folders or is_under_ours:
            raise Mistake(
                f'"{path}" was not written by srdgen, and is in the way of a file that would be. '
                "Nothing was changed. Move it away."
            )


def _swap(new: Path, old: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            target.rename(old)
        new.rename(target)
    except OSError as error:
        raise Mistake(
            f'"{target}" cannot be replaced ({error.strerror}), so it is as it was. '
            "Close any program that has a file open in it, and build again."
        ) from None


def _settle(old: Path, target: Path) -> None:
    """Put `old` back if nothing took its place. Otherwise save what is not ours, and drop it."""
    if not old.exists():
        return
    if not target.exists():
        old.rename(target)
        return
    for name in _foreign(old):
        if not os.path.lexists(target / name):
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (old / name).rename(target / name)
    # Renamed first: half deleted, it might have lost the record of which files were ours.
    waste = old.with_name("waste")
    _delete(waste)
    _delete(old.rename(waste))


def _delete(folder: Path) -> None:
    for inner, _, _ in os.walk(folder):
        with suppress(OSError):
            Path(inner).chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)


def _nearest(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if each.exists())


def _workshop(target: Path, root: Path) -> Path:
    """A rename cannot leave its disk, so for a folder on another the workshop goes beside it."""
    beside = _nearest(target.parent)
    home = (root if beside.stat().st_dev == root.stat().st_dev else beside) / WORKSHOP
    inside = target.relative_to(root) if target.is_relative_to(root) else target
    workshop = home / f"{target.name}-{hashlib.sha256(bytes(inside)).hexdigest()[:8]}"
    workshop.mkdir(parents=True, exist_ok=True)
    (home / ".gitignore").write_bytes(b"*\n")
    return workshop


@contextmanager
def _locked(path: Path, target: Path) -> Iterator[None]:
    """The system lets go of this lock when the process ends, however it ends."""
    with path.open("ab") as file:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            message = f'Another build is writing "{target}". Let it finish, and then try again.'
            raise Mistake(message) from None
        yield
