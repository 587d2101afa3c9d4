"""The book on paper. Python turns it into JSON, and the theme's Typst files lay that out."""

from __future__ import annotations

from pathlib import Path

from ...book.model import Book
from ...problems import Problem
from .jobs import NAMES, book_jobs, material_problems
from .materials import Imprint, Materials


def documents(book: Book) -> list[str]:
    """The names of the files that this book has."""
    return [f"{name}.pdf" for name in document_names(book)]


def document_names(book: Book) -> list[str]:
    needs = {"tables": book.tables, "screen": book.screens, "cards": book.creatures}
    return [name for name in NAMES if needs.get(name, True)]


def paper_problems(book: Book, root: Path) -> list[Problem]:
    """The characters and pictures that cannot be printed. Nothing is laid out."""
    materials = Materials(root, Imprint.of(book), book.pictures)
    book_jobs(book, document_names(book), materials)
    return material_problems(materials)


def write_all(book: Book, root: Path, folder: Path) -> list[Problem]:
    """Write every document into `folder`, and give the warnings."""
    from .printing import printed  # it imports Typst

    materials = Materials(root, Imprint.of(book), book.pictures)
    pdfs, warnings = printed(book_jobs(book, document_names(book), materials), materials)
    folder.mkdir(parents=True, exist_ok=True)
    for name, pdf in pdfs.items():
        (folder / f"{name}.pdf").write_bytes(pdf)
    return warnings
