"""The site as one zip file, which is how itch.io takes it."""

from __future__ import annotations

import os
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from .. import progress
from ..problems import Mistake, Problem
from .names import from_disk
from .staging import published

ITCH_MOST_FILES = 1000

_SIGNATURE = b"Built by srdgen"


def size_warnings(site: Path) -> list[Problem]:
    if (count := len(published(site))) <= ITCH_MOST_FILES:
        return []
    message = (
        f"The site has {count:,} files, and itch.io plays no more than {ITCH_MOST_FILES:,} in "
        "the browser. Offer the zip there as a download, or publish on GitHub Pages."
    )
    return [Problem(message, severity="warning")]


def _check_replaceable(archive: Path) -> None:
    if not archive.exists():
        return
    try:
        with ZipFile(archive) as existing:
            if existing.comment == _SIGNATURE:
                return
    except (BadZipFile, IsADirectoryError):
        pass
    raise Mistake(f'"{archive}" was not made by srdgen, so nothing was changed. Move it away.')


def pack(site: Path, archive: Path) -> None:
    """The same site gives the same bytes, on any day and any system."""
    _check_replaceable(archive)
    unfinished = archive.with_name(f".{archive.name}.{os.getpid()}")
    try:
        with ZipFile(unfinished, "w") as packed:
            packed.comment = _SIGNATURE
            for name in progress.counted("Packing", published(site)):
                entry = ZipInfo(from_disk(name))  # dated 1980
                entry.create_system, entry.external_attr = 3, 0o100644 << 16
                packed.writestr(entry, (site / name).read_bytes(), ZIP_DEFLATED)
        unfinished.replace(archive)
    finally:
        unfinished.unlink(missing_ok=True)
