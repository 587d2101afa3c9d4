"""Files that the data names: pictures and Troll programs."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Container
from pathlib import Path, PurePosixPath

from ..problems import Mistake, closest
from .locate import PAGES_FOLDER

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


class ProjectFiles:
    """Finds a file in the same way on every system. Paths are from the project's folder.

    The pictures that are `coming`, as in an import, count as being there.
    """

    def __init__(self, root: Path, coming: Container[str] = ()) -> None:
        self.root = root.resolve()
        self._coming = coming
        self._listings: dict[Path, dict[str, list[str]]] = {}
        self._unreadable: set[Path] = set()
        self._alike: dict[tuple[tuple[Path, ...], str], tuple[str, ...]] = {}

    def picture(self, typed: str, named_in: str) -> str:
        """The path of the picture that the data file `named_in` calls `typed`."""
        if typed in self._coming:
            return typed
        if "://" in typed:
            raise Mistake(f"A web address cannot be printed. Save the picture in {PAGES_FOLDER}/.")
        if not typed.lower().endswith(PICTURE_SUFFIXES):
            raise Mistake(f'"{typed}" must end in .png, .jpg, .gif, .svg or .webp.')
        return self.find(typed, (PAGES_FOLDER, folder_of(named_in), "."))

    def find(self, typed: str, folders: tuple[str, ...]) -> str:
        """The file `typed`, from the first of `folders` that has it."""
        written = _composed(typed.replace("\\", "/"))
        outside = Mistake(f'"{typed}" is outside the project. Copy it into {folders[0]}/.')
        paths = [Path(os.path.normpath(Path(folder, written))) for folder in folders]
        paths = [path for path in paths if ".." not in path.parts]
        if not paths or written.startswith("/") or written[1:2] == ":":
            raise outside
        other_case = None
        for path in paths:
            stored = self._as_stored(path)
            if stored and _composed(stored) == _composed(path.as_posix()):
                if not (self.root / stored).resolve().is_relative_to(self.root):
                    raise outside
                return stored
            other_case = other_case or stored
        if other_case:
            raise Mistake(
                f'The file is called "{other_case}". Match its capitals and small letters: '
                "a published site tells them apart."
            )
        raise Mistake(f'There is no file "{typed}". {self._advice(paths, folders[0])}')

    def _advice(self, paths: list[Path], home: str) -> str:
        for folder in (each for path in paths for each in path.parents):
            if folder in self._unreadable:
                return f'The folder "{folder.as_posix()}" cannot be read. Allow reading it.'
        folders = tuple(path.parent for path in paths)
        meant = closest(paths[0].name, self._files_like(folders, paths[0].suffix.lower()))
        return f'Did you mean "{meant}"?' if meant else f"Put it in {home}/."

    def _files_like(self, folders: tuple[Path, ...], suffix: str) -> tuple[str, ...]:
        """The names in `folders` of pictures, and of files that end in `suffix`."""
        if (folders, suffix) not in self._alike:
            self._alike[folders, suffix] = tuple(
                names[0]
                for folder in folders
                for folded, names in self._listing(folder).items()
                if folded.endswith((*PICTURE_SUFFIXES, suffix))
            )
        return self._alike[folders, suffix]

    def _as_stored(self, path: Path) -> str | None:
        """`path` with the capitals and accents that it has on disk. None if it is no file."""
        stored = Path()
        for part in path.parts:
            if not (names := self._listing(stored).get(_composed(part).casefold())):
                return None
            stored /= part if part in names else names[0]
        return stored.as_posix() if (self.root / stored).is_file() else None

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        """The names in `folder`, grouped by their lower-case form."""
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            try:
                for path in sorted((self.root / folder).iterdir()):
                    listing.setdefault(_composed(path.name).casefold(), []).append(path.name)
            except PermissionError:
                self._unreadable.add(folder)
            except (OSError, ValueError):
                pass  # there is no such folder, so `find` reports the file as missing
        return self._listings[folder]


def folder_of(name: str) -> str:
    return str(PurePosixPath(name).parent)


def _composed(name: str) -> str:
    """`name` with each accent joined to its letter. macOS may store them apart."""
    return unicodedata.normalize("NFC", name)
