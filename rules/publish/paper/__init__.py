"""The book on paper. Python turns it into JSON, and the theme's Typst files lay that out."""

from __future__ import annotations

from pathlib import Path

from ...book.model import Book
from ...problems import Problem, raise_errors
from .glyphs import glyph_problems
from .materials import Imprint, Materials
from .tables import table_data


def documents(book: Book) -> list[str]:
    """The names of the files that this book has."""
    return ["tables.pdf"] * bool(book.tables)


def paper_problems(book: Book, root: Path) -> list[Problem]:
    """The characters and pictures that cannot be printed. Nothing is laid out."""
    materials = Materials(root, Imprint.of(book), book.pictures)
    for table in book.tables.values():
        table_data(table, materials)
    return glyph_problems(materials)


def write_all(book: Book, root: Path, folder: Path) -> list[Problem]:
    """Write every document into `folder`, and give the warnings."""
    from .press import open_press

    materials = Materials(root, Imprint.of(book), book.pictures)
    tables = [table_data(table, materials) for table in book.tables.values()]
    raise_errors(glyph_problems(materials))
    folder.mkdir(parents=True, exist_ok=True)
    with open_press(materials) as press:
        for name in documents(book):
            (folder / name).write_bytes(press.print("tables", {"tables": tables}, book.paper).pdf)
    return []
