"""Characters that no font has, and where they were typed. Typst would print a box in silence."""

from __future__ import annotations

import json
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import typst

from ...problems import Document, Place, Problem
from .fonts import FONTS_FOLDER, font_families, project_fonts
from .resources import Resources
from .text import printable_text

_MOST_PLACES = 20
_MOST_NAMED = 3

# Those of the theme's words that its Typst files print. The rest may need fonts that paper lacks.
_WORDS = (
    *("contents", "continued", "page_short", "no_odds", "ruling"),
    *("claim", "exactly", "holds", "fails", "undecided"),
)

# A character is missing if it measures just the same as one that no font can have.
_PROBE = b"""
#set text(font: json(bytes(sys.inputs.fonts)), top-edge: "bounds", bottom-edge: "bounds")
#context {
  let blank = measure("\\u{10fffd}")
  metadata(json(bytes(sys.inputs.characters)).filter(each => measure(each) == blank))
}
"""


def can_print(characters: str, resources: Resources) -> bool:
    if characters not in resources.printable_cache:
        missing = _missing(printable_text(characters), resources.root)
        resources.printable_cache[characters] = not missing
    return resources.printable_cache[characters]


def glyph_problems(resources: Resources) -> list[Problem]:
    settings = resources.settings
    resources.use_text([settings.title, *map(settings.words.get, _WORDS)], None)
    by_place: dict[Place | None, list[str]] = {}
    for character in _missing(resources.characters, resources.root):
        by_place.setdefault(resources.characters[character], []).append(character)
    return [
        Problem(_message(characters), _typed_at(characters[0], place, resources.root))
        for place, characters in list(by_place.items())[:_MOST_PLACES]
    ]


def _has_ink(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Zs", "Zl", "Zp")


def _missing(characters: Iterable[str], root: Path) -> list[str]:
    if not (unusual := [each for each in characters if each > "\xff" and _has_ink(each)]):
        return []
    fonts, families = project_fonts(root), font_families(root)
    inputs = {"fonts": json.dumps(families), "characters": json.dumps(unusual)}
    compiler = typst.Compiler(_PROBE, font_paths=fonts, sys_inputs=inputs)
    missing: list[str] = json.loads(compiler.query("metadata", field="value", one=True))
    return missing


def _message(characters: Sequence[str]) -> str:
    named = ", ".join(f'"{each}" (U+{ord(each):04X})' for each in characters[:_MOST_NAMED])
    more = len(characters) - _MOST_NAMED
    if more > 0:
        named += f" and {more} more"
    them = "it" if len(characters) == 1 else "them"
    return (
        f"No font can print {named}. Copy a font that has {them} "
        f"(a .ttf, .otf or .ttc file, such as one of the free Noto fonts) into a folder "
        f'"{FONTS_FOLDER}" beside mkdocs.yml. For the site alone, use --no-pdf.'
    )


def _typed_at(character: str, near: Place | None, root: Path) -> Place | None:
    if near and (at := near.document.text.find(character, near.line_start)) >= 0:
        return near.document.place(at, at + 1)
    for document in _sources(root):
        if (at := document.text.find(character)) >= 0:
            return document.place(at, at + 1)
    return near


def _sources(root: Path) -> Iterator[Document]:
    """For text that has no place of its own, such as the book's title or a ruling."""
    for pattern in ("data/**/*.y*ml", "mkdocs.yml", "templates/**/*.md", "templates/**/*.yaml"):
        for path in filter(Path.is_file, sorted(root.glob(pattern))):
            text = path.read_text(encoding="utf-8-sig", errors="replace")
            yield Document(path.relative_to(root).as_posix(), text)
