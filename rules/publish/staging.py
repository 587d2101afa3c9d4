"""Replacing a folder of output all at once, without losing anything that we did not write.

The new files are made in a staging folder. Then the old output is renamed into that folder, the
new output is renamed out of it, and the user's own files are moved across. If that is cut short,
the next run finishes it.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .. import disk
from ..problems import Mistake
from .ownership import (
    check_unedited,
    check_users_own,
    is_real_folder,
    read_record,
    users_own,
    write_record,
)


@contextmanager
def replacing(target: Path, root: Path, *, keep_edits: bool = False) -> Iterator[Path]:
    """Gives an empty folder, which becomes `target` unless an exception is raised.

    With `keep_edits`, it is refused if one of our files in `target` has been edited.
    """
    target, root = target.resolve(), root.resolve()
    check_place(target, root)
    staging = _staging_folder(target, root)
    new, old = staging / "new", staging / "old"
    busy = f'Another build is writing "{target}". Let it finish, and then try again.'
    with disk.locked(staging / "lock", refusal=busy):
        _finish_swap(old, target)
        check_unedited(target, keep_edits=keep_edits)
        _delete(new)
        new.mkdir()
        try:
            yield new
            check_unedited(target, keep_edits=keep_edits)  # again, since a build takes a while
            check_users_own(target, write_record(new))
            _swap(new, old, target)
        except OSError as error:
            if not disk.is_full(error):
                raise
            reason = disk.explain(error, target, Path(tempfile.gettempdir()))
            raise Mistake(f'"{target}" cannot be built, so it is as it was. {reason}') from None
        finally:
            _delete(new)
            _finish_swap(old, target)


def check_place(target: Path, root: Path) -> None:
    """Refuse a `target` that cannot be written, or that holds the sources of the project `root`."""
    sources = [(root / name).resolve() for name in ("data", "templates", disk.WORK_FOLDER)]
    if root.is_relative_to(target) or any(map(target.is_relative_to, sources)):
        raise Mistake(f'"{target}" is where the project\'s own files are. Choose another folder.')
    if target.exists() and not target.is_dir():
        raise Mistake(f'"{target}" is a file, and a folder must go there. Move or rename it.')
    for folder in (target, _nearest_existing(target.parent)):
        if folder.exists() and not os.access(folder, os.W_OK):
            raise Mistake(f'"{folder}" is read-only, so nothing was changed. Allow writing to it.')


def _swap(new: Path, old: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            disk.rename(target, old)
        disk.rename(new, target)
    except OSError as error:
        if disk.is_full(error):
            raise
        raise Mistake(
            f'"{target}" cannot be replaced ({error.strerror}), so it is as it was. '
            "Close any program that has a file open in it, and build again."
        ) from None


def _finish_swap(old: Path, target: Path) -> None:
    """Put `old` back if nothing took its place. Otherwise move the user's files out of it."""
    if not old.exists():
        return
    try:
        if not target.exists():
            disk.rename(old, target)
            return
        for name in users_own(old, read_record(target)):
            if not os.path.lexists(target / name):
                _move(old / name, target / name)
        # Renamed before it is deleted: half deleted, it could have lost its record, and then the
        # next run would take our old files for the user's.
        waste = old.with_name("waste")
        _delete(waste)
        disk.rename(old, waste)
    except OSError as error:
        raise Mistake(
            f'Some files of "{target}" are still in "{old}" ({error.strerror}). They are safe. '
            "Close any program that has one open, and build again to move them back."
        ) from None
    _delete(waste)


def _move(source: Path, target: Path) -> None:
    """Move a file or folder with its permissions. Moving a folder counts as writing to it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    _make_writable(source.parent)
    if not is_real_folder(source) or os.access(source, os.W_OK):
        disk.rename(source, target)
        return
    permissions = stat.S_IMODE(source.stat().st_mode)
    _make_writable(source)
    try:
        disk.rename(source, target)
    finally:
        (source if source.exists() else target).chmod(permissions)


def _make_writable(path: Path) -> None:
    with suppress(OSError):  # then what needed it fails, with its own message
        path.chmod(path.stat().st_mode | stat.S_IRWXU)


def _delete(folder: Path) -> None:
    for inner, _, _ in os.walk(folder):
        _make_writable(Path(inner))
    shutil.rmtree(folder, ignore_errors=True)


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if each.exists())


def _staging_folder(target: Path, root: Path) -> Path:
    """In the project, or beside a `target` on another disk: a rename cannot change disks."""
    beside = _nearest_existing(target.parent)
    is_same_disk = beside.stat().st_dev == root.stat().st_dev
    address = target.relative_to(root) if target.is_relative_to(root) else target
    digest = hashlib.sha256(bytes(address)).hexdigest()[:8]
    staging = disk.work_folder(root if is_same_disk else beside) / f"{target.name}-{digest}"
    staging.mkdir(exist_ok=True)
    return staging
