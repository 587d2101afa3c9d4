"""Running Typst. It works in a folder that holds the theme and the pictures, and nothing else."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, NamedTuple

from ...cache.codec import digest
from ...model.languages import direction
from ..content.data import Data
from ..content.fonts import font_families, font_folders
from ..content.pictures import Picture, picture_bytes
from ..content.resources import Resources
from ..content.text import printable_line
from .launching import TypstFailed, run_typst
from .memory import MemoryAllowance, memory_to_set
from .sizes import Paper, paper_data
from .theme import copy_theme
from .typst_process import Request

_PDFIUM_LOCK = Lock()  # PDFium is not thread-safe
_PICTURE_NAME = re.compile(r"/pictures/\w+\.\w+")

# Measuring decodes a picture. What is inside an SVG is read only when it is drawn.
_TRY_PICTURES = b"""
#set page(width: auto, height: auto, margin: 0pt)
#for name in json(bytes(sys.inputs.names)) {
  if name.ends-with(".svg") { page(image(name)) } else { context { let _ = measure(image(name)) } }
}
"""


class Pdf(NamedTuple):
    path: Path
    answer: Any = None  # to the question that it was compiled with

    def as_pages(self) -> Data:
        """Its name and length, for a theme file that lays these pages out on sheets."""
        import pypdfium2  # type: ignore[import-untyped]  # slow to import

        with _PDFIUM_LOCK, pypdfium2.PdfDocument(self.path) as document:
            count = len(document)
        return {"file": f"/{self.path.name}", "pages": count}


class Compiler:
    """Each PDF is named by a digest of all that it rests on, and kept in the cache by that."""

    def __init__(self, resources: Resources, folder: Path) -> None:
        self._folder, self._resources = folder, resources
        self._families = font_families(resources.root)
        self._font_folders = font_folders(resources.root)
        self._memory = MemoryAllowance()
        self._made: dict[str, Pdf] = {}
        self._locks: dict[str, Lock] = {}
        self.own_theme = copy_theme(resources.root, folder / "theme")
        (folder / "pictures.typ").write_bytes(_TRY_PICTURES)
        folders = (folder, *map(Path, self._font_folders))
        self._version = digest(*map(_digest_of_folder, folders))
        self._picture_digests = {}
        self._pictures = {picture.name: picture for picture in resources.pictures.values()}
        (folder / "pictures").mkdir()
        for picture in self._pictures.values():
            content = picture_bytes(resources.root, picture.source)
            (folder / picture.name.lstrip("/")).write_bytes(content)
            self._picture_digests[picture.name] = digest(content)

    def compile(
        self,
        template: str,
        data: Data,
        paper: Paper,
        *,
        tagged: bool = False,
        question: str = "",
        weight: int = 0,
    ) -> Pdf:
        """Run one of the theme's files. It gets `data` as JSON, so no text is ever read as code.

        A `question` is Typst code, to evaluate once the pages are laid out. The `weight` is for
        `memory_to_set`, where the length of the JSON would mislead.
        """
        inputs = {"book": json.dumps(self._book(paper)), "data": json.dumps(data)}
        return self._run(f"theme/{template}.typ", inputs, tagged, question, weight)

    def draw(self, pictures: Sequence[Picture]) -> Pdf:
        """Each SVG on a page of its own size. Any other picture is only decoded."""
        return self._run("pictures.typ", {"names": json.dumps([each.name for each in pictures])})

    def can_read(self, pictures: Sequence[Picture]) -> bool:
        try:
            self.draw(pictures)
        except TypstFailed:
            return False
        return True

    def _run(
        self,
        source: str,
        inputs: dict[str, str],
        tagged: bool = False,
        question: str = "",
        weight: int = 0,
    ) -> Pdf:
        text = "".join(inputs.values())
        names = sorted(self._pictures.keys() & _PICTURE_NAME.findall(text))

        def make(output: Path) -> object:
            request = Request(
                source=str(self._folder / source),
                root=str(self._folder),
                font_folders=self._font_folders,
                inputs=inputs,
                output=str(output),
                tagged=tagged,
                question=question,
            )
            pixels = sum(self._pictures[name].pixels for name in names)
            with self._memory.taking(memory_to_set(weight or len(text), pixels)):
                return run_typst(request)

        # A project's own theme could show any picture, and ours shows only those that it is given.
        pictures = self._picture_digests if self.own_theme else names
        digests = {name: self._picture_digests[name] for name in pictures}
        return self.once([source, inputs, tagged, question, digests], make)

    def once(self, rests_on: object, make: Callable[[Path], object]) -> Pdf:
        """`make` writes the PDF and gives its answer, unless they have been made before."""
        name = digest(self._version, rests_on)
        with self._locks.setdefault(name, Lock()):
            if name not in self._made:
                self._made[name] = self._cached(name, make)
        return self._made[name]

    def _cached(self, name: str, make: Callable[[Path], object]) -> Pdf:
        """The cache has the answer as a line of JSON, and then the PDF."""
        store, key, output = self._resources.store, f"pdf {name}", self._folder / f"{name}.pdf"
        if kept := store.get(key):
            line, _, content = kept.partition(b"\n")
            output.write_bytes(content)
            return Pdf(output, json.loads(line))
        answer = make(output)
        store.put(key, b"%b\n%b" % (json.dumps(answer).encode(), output.read_bytes()))
        return Pdf(output, answer)

    def _book(self, paper: Paper) -> Data:
        settings = self._resources.settings
        language, *rest = settings.language.split("-")
        return {
            "title": printable_line(settings.title),
            "language": language,
            "region": next((part for part in rest if re.fullmatch("[A-Za-z]{2}", part)), None),
            "right-to-left": direction(settings.language) == "rtl",
            "colour": settings.colour,
            "words": {key: printable_line(word) for key, word in settings.words.items()},
            "fonts": self._families,
            **paper_data(paper),
        }


@contextmanager
def open_compiler(resources: Resources) -> Iterator[Compiler]:
    with TemporaryDirectory(prefix="srdgen-", ignore_cleanup_errors=True) as folder:
        yield Compiler(resources, Path(folder).resolve())


def _digest_of_folder(folder: Path) -> str:
    files = filter(Path.is_file, sorted(folder.rglob("*")))
    return digest({path.relative_to(folder): digest(path.read_bytes()) for path in files})
