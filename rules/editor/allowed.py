"""Which files the editor may read and write: the project's data, pages and pictures."""

from __future__ import annotations

import re
from pathlib import Path, PurePosixPath

from ..model.manuscript import PAGE_SUFFIXES
from ..problems import Mistake
from ..read.data_folder import YAML_SUFFIXES
from ..read.folders import is_hidden
from ..read.locate import DATA_FOLDER, PAGES_FOLDER
from ..read.manuscript import pages_folder
from ..read.named_files import PICTURE_SUFFIXES
from ..read.site_settings import read_site_settings
from ..read.slugs import DEVICES
from ..shipped import THEME_FOLDER

_IMPORT_RECORDS = f"{DATA_FOLDER}/.imports/"
_NOT_ON_WINDOWS = re.compile(r'[<>:"\\|?*\x00-\x1f\ud800-\udfff]|[ .]$')
_LONGEST_NAME = 200  # bytes


class AllowedFiles:
    """It reads mkdocs.yml once, so make a new one whenever that may have changed."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._barred = [root / "mkdocs.yml", root / THEME_FOLDER]
        self.pages_folder = PAGES_FOLDER
        try:
            settings = read_site_settings(root / "mkdocs.yml", is_trusted=False)
        except Mistake:
            return  # the preview tells of it
        if ".." not in (folder := pages_folder(root, settings, [])).split("/"):
            self.pages_folder = folder
        self._barred += settings.inherited
        theme = settings.values.get("theme")
        if isinstance(theme, dict) and theme.get("custom_dir"):
            self._barred.append(root / str(theme["custom_dir"]))

    def locate(self, name: str) -> Path:
        """The file with this path from the project's folder, which need not be there yet."""
        for part in name.split("/"):
            if fault := _name_fault(part):
                raise Mistake(fault)
        path = self._root / name
        real = path.resolve()  # a link must lead to a file that is allowed too
        if not real.is_relative_to(self._root):
            raise Mistake(f'"{name}" leads out of the project. Edit it in another program.')
        names = (name, real.relative_to(self._root).as_posix())
        if not all(map(self._is_ours, names)) or any(_is_in(real, each) for each in self._barred):
            raise Mistake(f'The editor changes only data, pages and pictures, and not "{name}".')
        return path

    def _is_ours(self, name: str) -> bool:
        path = PurePosixPath(name)
        suffix = path.suffix.lower()
        if name.startswith(_IMPORT_RECORDS):
            return suffix in (*YAML_SUFFIXES, ".json")
        if any(map(is_hidden, path.parts)):
            return False
        if path.is_relative_to(DATA_FOLDER) and suffix in (*YAML_SUFFIXES, *PICTURE_SUFFIXES):
            return True
        is_with_pages = path.is_relative_to(self.pages_folder)
        return is_with_pages and suffix in (*PAGE_SUFFIXES, *PICTURE_SUFFIXES)


def _name_fault(part: str) -> str | None:
    if not part or _NOT_ON_WINDOWS.search(part) or DEVICES.fullmatch(part.partition(".")[0]):
        return f'A file or a folder cannot be called "{part}" on every system. Choose another name.'
    if len(part.encode()) > _LONGEST_NAME:
        return "That name is too long for a file. Choose a shorter one."
    return None


def _is_in(path: Path, place: Path) -> bool:
    """In any case, since Windows and macOS do not tell capitals from small letters."""
    return Path(str(path).casefold()).is_relative_to(str(place.resolve()).casefold())
