"""Writing to disk so that a failure loses nothing, and is told in plain words."""

from __future__ import annotations

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from . import progress
from .problems import Mistake

WORK_FOLDER = ".srdgen"
"""In a project: the folder for locks and for builds that are under way."""

_RETRY_SECONDS = (0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 2.0)
_LOCK_POLL_SECONDS = 0.1


def write_file(path: Path, content: bytes) -> None:
    """Write all of `content` to `path`, or raise a `Mistake` and leave the old file as it was."""
    with writing(path) as file:
        file.write(content)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` once it is whole. A link is written through."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".srdgen-{os.urandom(6).hex()}.part")
    try:
        _check_writable(path)
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as file:
                yield file
            return
        with draft.open("xb") as file:
            yield file
            flush(file)
        if target.exists():
            with suppress(OSError):  # some disks keep no permissions
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
        try:
            rename(draft, target)
        except PermissionError:
            raise Mistake(
                f'"{path}" is open in another program, or is not yours to change. '
                "Close it there, or choose another name."
            ) from None
    except OSError as error:
        raise Mistake(f'"{path}" cannot be written. {explain(error, target)}') from None
    finally:
        with suppress(OSError):
            draft.unlink()


def flush(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())  # a network disk may say only now that it is full


def _check_writable(path: Path) -> None:
    if not path.parent.is_dir():
        raise Mistake(f'There is no folder "{path.parent}". Make it, or choose another.')
    if path.is_dir():
        raise Mistake(f'"{path}" is a folder. Choose another name for the file.')
    if path.is_file() and not path.stat().st_mode & stat.S_IWUSR:
        raise Mistake(f'"{path}" is read-only. Allow changes to it, or choose another name.')


def rename(source: Path, target: Path) -> None:
    _patiently(lambda: source.replace(target))


def delete(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True))


def _patiently(change: Callable[[], object]) -> None:
    """Try `change` again for some seconds while another program is holding the file.

    On Windows, virus scanners, search indexers and our own preview open each new file for a moment,
    and until they close it neither the file nor its folder can be renamed or deleted.
    """
    for pause in _RETRY_SECONDS:
        try:
            change()
            return
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY):
                raise
        time.sleep(pause)
    change()


def is_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT)


def explain(error: OSError, *paths: Path) -> str:
    """A sentence on why writing failed. `paths` are the places that may have been written to."""
    if not is_full(error):
        return f"{error.strerror or error}."
    import shutil  # slow to import

    folders = (next(filter(os.path.isdir, (path, *path.absolute().parents))) for path in paths)
    fullest = min(folders, key=lambda folder: shutil.disk_usage(folder).free)
    return f'The disk that holds "{fullest}" is full. Free some space there, and try again.'


def work_folder(parent: Path) -> Path:
    """The `WORK_FOLDER` in `parent`, made if need be and hidden from git."""
    folder = parent / WORK_FOLDER
    if folder.is_file():
        raise Mistake(f'"{folder}" is a file, but srdgen needs a folder of that name. Rename it.')
    folder.mkdir(exist_ok=True)
    if not (folder / ".gitignore").exists():
        write_file(folder / ".gitignore", b"*\n")
    return folder


@contextmanager
def locked(path: Path, *, refusal: str | None = None) -> Iterator[None]:
    """Hold the lock file `path`. If another process has it, raise `refusal`, or else wait.

    The system releases the lock when the process ends, however it ends.
    """
    with path.open("ab") as file:
        while not _try_lock(file):
            if refusal:
                raise Mistake(refusal)
            progress.report("Waiting for another srdgen to finish")
            time.sleep(_LOCK_POLL_SECONDS)
        yield


def _try_lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
