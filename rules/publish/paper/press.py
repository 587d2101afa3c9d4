"""Running Typst. It works in a folder that holds the theme and the pictures, and nothing else."""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import typst

from ...book.model import Json
from ...problems import Document, Mistake, Place, ProblemError
from ...shipped import THEME_FOLDER, theme_folders
from .fonts import project_fonts
from .materials import Materials, line
from .pictures import unprintable

_THEME = f"{THEME_FOLDER}/paper"
_PACKAGE = re.compile(r'"@[\w-]+/')
_POSITION = re.compile(r"┌─ (?:.*[/\\])?theme[/\\](.+?):(\d+):(\d+)")


class Printed(NamedTuple):
    pdf: bytes
    notices: list[Any]  # the values that the theme left under the label <notice>


class Press:
    def __init__(self, materials: Materials, folder: Path) -> None:
        self.folder, self._materials = folder, materials
        self._fonts, self._families = project_fonts(materials.root)
        self._own_files: dict[str, Document] = {}
        self._copy_theme()
        (folder / "pictures").mkdir()
        for picture in materials.pictures.values():
            shutil.copyfile(materials.root / picture.source, folder / picture.name.lstrip("/"))

    def print(self, template: str, data: Json, paper: str, *, tagged: bool = False) -> Printed:
        """Run one of the theme's files. It gets `data` as JSON, so no text is ever read as code."""
        imprint = self._materials.imprint
        language, *rest = imprint.language.split("-")
        book = {
            "title": line(imprint.title),
            "language": language,
            "region": next((part for part in rest if re.fullmatch("[A-Za-z]{2}", part)), None),
            "colour": imprint.colour,
            "words": {key: line(word) for key, word in imprint.words.items()},
            "fonts": self._families,
            "paper": paper,
        }
        inputs = {"book": json.dumps(book), "data": json.dumps(data)}
        compiler = self._compiler(self.folder / "theme" / f"{template}.typ", inputs)
        try:
            pdf = compiler.compile(format="pdf", timestamp=0, pdf_tags=tagged)
            notices = compiler.query("<notice>", field="value") if data.get("notices") else "[]"
        except typst.TypstError as error:
            raise self._explained(error) from None
        assert isinstance(pdf, bytes)
        return Printed(pdf, json.loads(notices))

    def _compiler(self, source: Path | bytes, inputs: dict[str, str]) -> typst.Compiler:
        nowhere = self.folder / "theme" / "style.typ"  # a file, so no package can be kept in it
        return typst.Compiler(  # type: ignore[type-var]
            source,
            root=self.folder,
            font_paths=self._fonts,
            sys_inputs=inputs,
            package_path=nowhere,
            package_cache_path=nowhere,
        )

    def _copy_theme(self) -> None:
        root = self._materials.root.resolve()
        for theme in reversed(theme_folders(root)):
            for path in filter(Path.is_file, sorted((theme / "paper").rglob("*"))):
                name = path.relative_to(theme / "paper").as_posix()
                if theme == root / THEME_FOLDER:
                    self._own_files[name] = _own_file(path, f"{_THEME}/{name}", root)
                (copy := self.folder / "theme" / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)

    def _explained(self, error: typst.TypstError) -> ProblemError:
        damaged = []
        for picture in self._materials.pictures.values():
            try:
                self._compiler(b"#image(sys.inputs.name)", {"name": picture.name}).compile()
            except typst.TypstError:
                damaged.append(unprintable(picture.source, picture.place))
        if damaged:
            return ProblemError(damaged)
        places = (
            Place(self._own_files[name], int(row), int(column) + 1)
            for path, row, column in _POSITION.findall(error.diagnostic)
            if (name := path.replace("\\", "/")) in self._own_files
        )
        hints = "".join(f" Hint: {hint}." for hint in error.hints)
        reason = error.message.replace(str(self.folder), "")
        return Mistake(f"Typst cannot print this: {reason}.{hints}", next(places, None))


@contextmanager
def open_press(materials: Materials) -> Iterator[Press]:
    with TemporaryDirectory(prefix="srdgen-", ignore_cleanup_errors=True) as folder:
        yield Press(materials, Path(folder).resolve())


def _own_file(path: Path, name: str, root: Path) -> Document:
    if not path.resolve().is_relative_to(root):
        message = "This is a link to a file outside the project. Copy the file here instead."
        raise Mistake(message, Document(name).place())
    if path.suffix != ".typ":
        return Document(name)
    document = Document(name, path.read_text(encoding="utf-8-sig", errors="replace"))
    if package := _PACKAGE.search(document.text):
        message = f"Typst packages are not fetched. Copy the package's files into {_THEME}/."
        raise Mistake(message, document.place(*package.span()))
    return document
