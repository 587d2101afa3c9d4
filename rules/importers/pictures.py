"""The pictures that a source names: found beside it, and copied among the project's pages."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from filecmp import cmp
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from ..model.names import folded, numbered
from ..problems import Mistake
from ..read.files import relative_name
from ..read.folders import is_hidden, visible_files
from ..read.locate import PAGES_FOLDER
from ..read.named_files import ProjectFiles
from .drafts import Draft
from .report import Report
from .shapes.for_programs import FOR_PROGRAMS, is_address

FOLDER = "art"

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_EMBED = r"\[\[(?P<name>[^\[\]|#\\\n]+)(?:[#\\|][^\[\]\n]*)?\]\]"
_LINK = r"\[[^\[\]\n]*\]\(<?(?P<path>[^()<>\"\n]+?)>?(?: +\"[^\"\n]*\")?\)"
_IN_TEXT = re.compile(rf"!(?:{_EMBED}|{_LINK})")
_IN_A_CELL = re.compile(rf"!?(?:{_EMBED}|{_LINK})")


class Pictures:
    """Plans the copying of a source's pictures. `copies` has the file for each new path.

    A source may be a stranger's, so only what is in its `home`, its own folder or vault, is copied.
    `placed` has each picture's path in the project, by its path from `home`. A picture that an
    `earlier` import placed keeps that path.
    """

    def __init__(
        self,
        files: ProjectFiles,
        source: Path,
        target: str,
        report: Report,
        earlier: Mapping[str, str] | None = None,
    ) -> None:
        self._files, self._target, self._report = files, target, report
        folder = source.resolve() if source.is_dir() else source.resolve().parent
        vaults = (each for each in (folder, *folder.parents) if (each / ".obsidian").is_dir())
        self.home = next(vaults, folder)
        self._earlier = earlier or {}
        self.copies: dict[str, Path] = {}
        self.placed: dict[str, str] = {}
        self._spellings: dict[str, str] = {}

    def as_image(self, entry: Draft, column: str, typed: str) -> bool:
        """Make `typed` the entry's picture, and say whether it needs no note."""
        linked = _IN_A_CELL.fullmatch(typed)
        name = (linked["name"] or unquote(linked["path"])).strip() if linked else typed
        try:
            entry.image = self._files.picture(name, self._target)
        except Mistake as mistake:
            if file := self._find(name, entry, by_name=bool(linked)):
                entry.image = f"{PAGES_FOLDER}/{self._copy(file, f'{FOLDER}/{file.name}')}"
            elif is_address(name):
                entry.for_programs = {**entry.for_programs, column: name}
                self._report.leave_out(column, FOR_PROGRAMS)
            else:
                message = f"The image of {entry.name} is kept as a note. {mistake.problem.message}"
                self._report.warn(message, entry.place, (column, "image"))
                if not linked:
                    return False
                entry.add_note("Image", name)
        return True

    def in_text(self, text: str, entry: Draft) -> str:
        """`text` with its pictures copied. An address changes only where it has to."""

        def copied(found: re.Match[str]) -> str:
            group = "name" if found["name"] else "path"
            typed = found["name"].strip() if found["name"] else unquote(found["path"])
            if "://" in typed or not typed.lower().endswith(_SUFFIXES):
                return found[0]
            if not (file := self._find(typed, entry, by_name=True)):
                with suppress(Mistake):
                    self._files.picture(typed, self._target)
                    return found[0]
                message = (
                    f'The text of {entry.name} shows "{typed}", which is not beside the source.'
                )
                self._report.warn(message, entry.place, "picture in a text")
                return found[0]
            parts = PurePosixPath(typed).parts
            can_stay = not re.search(r"^/|[:\\]", typed) and not any(map(is_hidden, parts))
            is_any_folder = group == "name" and len(parts) == 1
            wanted = typed if can_stay and not is_any_folder else f"{FOLDER}/{file.name}"
            path = self._copy(file, wanted)
            if path == wanted and can_stay:
                return found[0]
            start, end = (at - found.start() for at in found.span(group))
            changed = found[0][:start] + (path if group == "name" else quote(path)) + found[0][end:]
            self._report.change("Pictures", "an address is changed", found[0], changed)
            return changed

        return _IN_TEXT.sub(copied, text) if "![" in text else text

    def _find(self, typed: str, entry: Draft, *, by_name: bool) -> Path | None:
        """As Obsidian does, a link finds its picture `by_name` anywhere in the vault."""
        path = PurePosixPath(typed.replace("\\", "/").lstrip("/"))
        if path.suffix.lower() not in _SUFFIXES or "://" in typed:
            return None
        beside = Path(entry.place.document.name).parent
        with suppress(OSError, ValueError):
            for file in (beside / path, self.home / path):
                if file.resolve().is_relative_to(self.home) and file.is_file():
                    return file.resolve()
        alike = self._by_name.get(folded(path.name), []) if by_name else []
        ending = folded(path.as_posix().lstrip("./"))
        return next((file for file in alike if folded(file.as_posix()).endswith(ending)), None)

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for file in visible_files(self.home, "", [], inside=self.home):
            if file.suffix.lower() in _SUFFIXES and file.is_file():
                found[folded(file.name)].append(file)
        return found

    def _copy(self, file: Path, wanted: str) -> str:
        """Where among the pages `file` will be. No other picture is ever replaced."""
        source = relative_name(file, self.home)
        if earlier := self._earlier.get(source):
            self.placed[source] = earlier
            return earlier.removeprefix(f"{PAGES_FOLDER}/")
        asked = PurePosixPath(wanted)
        for path in map(asked.with_stem, numbered(asked.stem)):
            name = f"{PAGES_FOLDER}/{path}"
            spelt = self._spellings.setdefault(folded(name), name)
            there = self.copies.get(name, self._files.root / name)
            if spelt != name:  # on some systems, the two would be one file
                continue
            if not there.exists():
                self.copies[name] = file
                break
            if cmp(there, file, shallow=False):
                break
        self.placed.setdefault(source, name)
        return path.as_posix()
