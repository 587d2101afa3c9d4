"""The site as one zip file, which is how itch.io takes it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from .. import disk, progress
from ..problems import Mistake, Problem, shortened
from .names import from_disk
from .ownership import files_to_publish

# What itch.io will play in the browser. The sizes are of the unpacked files.
ITCH_MOST_FILES = 1000
ITCH_MOST_MEGABYTES = 500
ITCH_MOST_FILE_MEGABYTES = 200
ITCH_LONGEST_PATH = 240

_MEGABYTE = 10**6  # itch.io does not say which megabyte it means, and this is the smaller
_SIGNATURE = b"Built by srdgen"
_UNIX = 3
_READABLE_FILE = 0o100644 << 16


def size_warnings(site: Path) -> list[Problem]:
    """A warning for each thing that would stop itch.io from playing `site`."""
    sizes = {from_disk(name): (site / name).stat().st_size for name in files_to_publish(site)}
    advice = "Offer the zip there as a download, or publish on GitHub Pages."
    return [Problem(f"{fault} {advice}", severity="warning") for fault in _itch_faults(sizes)]


def _itch_faults(sizes: dict[str, int]) -> Iterator[str]:
    if "index.html" not in sizes:
        yield "The site has no index.html, which itch.io starts from: the book has no index.md."
    if len(sizes) > ITCH_MOST_FILES:
        yield f"The site has {len(sizes):,} files, and {_plays_at_most(ITCH_MOST_FILES, 'files')}"
    if (total := sum(sizes.values())) > ITCH_MOST_MEGABYTES * _MEGABYTE:
        yield f"The site is {_in_megabytes(total)}, and {_plays_at_most(ITCH_MOST_MEGABYTES, 'MB')}"
    for name, size in sizes.items():
        if size > ITCH_MOST_FILE_MEGABYTES * _MEGABYTE:
            limit = _plays_at_most(ITCH_MOST_FILE_MEGABYTES, "MB in one file")
            yield f'"{name}" is {_in_megabytes(size)}, and {limit}'
        if len(name) > ITCH_LONGEST_PATH:
            limit = _plays_at_most(ITCH_LONGEST_PATH, "characters in a path")
            yield f'The path "{shortened(name, 100)}" has {len(name)} characters, and {limit}'


def _plays_at_most(limit: int, unit: str) -> str:
    return f"itch.io plays no more than {limit:,} {unit} in the browser."


def _in_megabytes(size: int) -> str:
    return f"{math.ceil(size / _MEGABYTE):,} MB"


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


@contextmanager
def packing(site: Path, archive: Path) -> Iterator[None]:
    """Pack `site` now, and let it become `archive` unless an exception is raised.

    The same site gives the same bytes, on any day and any system.
    """
    _check_replaceable(archive)
    with disk.writing(archive) as file:
        _write_zip(site, file)
        disk.flush(file)  # so that a full disk stops whatever is done meanwhile
        yield


def _write_zip(site: Path, file: BinaryIO) -> None:
    with ZipFile(file, "w") as packed:
        packed.comment = _SIGNATURE
        for name in progress.counted("Packing", files_to_publish(site)):
            packed.writestr(undated(from_disk(name)), (site / name).read_bytes(), ZIP_DEFLATED)


def undated(name: str) -> ZipInfo:
    """A file in a zip, described alike on any day and any system."""
    entry = ZipInfo(name)  # dated 1980
    entry.create_system, entry.external_attr = _UNIX, _READABLE_FILE
    return entry
