"""Copies of the files that are being imported. A browser does not say where the originals are."""

from __future__ import annotations

import re
import shutil
import time
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from ... import disk
from ...importers.receipts import read_receipts
from ...problems import Mistake

_FOLDER = "uploads"
_KEPT_SECONDS = 24 * 3600


def keep(root: Path, batch: str, name: str, content: bytes) -> None:
    """`name` is the file's path among those of its `batch`, which the browser has numbered."""
    path = _located(root, batch, name)
    try:
        disk.work_folder(root)
        path.parent.mkdir(parents=True, exist_ok=True)
        disk.write_file(path, content)
    except OSError as error:
        raise Mistake(f'"{name}" cannot be read in. {disk.explain(error, path)}') from None


def source(root: Path, batch: str, name: str) -> Path:
    """A file or a folder that was kept."""
    if not (path := _located(root, batch, name)).exists():
        raise Mistake(f'The copy of "{name}" is gone. Choose it again.')
    return path


def tidy(root: Path) -> None:
    """Remove the old ones, but for those that a receipt names as its source."""
    with suppress(OSError, Mistake):
        sources = [each.source for each in read_receipts(root)]
        for batch in _folder(root).iterdir():
            is_old = time.time() - batch.stat().st_mtime > _KEPT_SECONDS
            if is_old and not any(f"/{batch.name}/" in each for each in sources):
                shutil.rmtree(batch)


def _folder(root: Path) -> Path:
    if not (folder := root / disk.WORK_FOLDER / _FOLDER).resolve().is_relative_to(root):
        raise Mistake(f'"{disk.WORK_FOLDER}" leads out of the project. Remove that link.')
    return folder


def _located(root: Path, batch: str, name: str) -> Path:
    parts = PureWindowsPath(name)  # which knows both kinds of slash
    is_plain = parts.parts and not parts.anchor and ".." not in parts.parts and "\0" not in name
    if not is_plain or not re.fullmatch(r"[0-9a-f]{8,32}", batch):
        raise Mistake(f'A file called "{name}" cannot be imported. Rename it.')
    return _folder(root).joinpath(batch, *(part.replace(":", "-") for part in parts.parts))
