"""The book on paper. Python turns it into JSON, and the theme's Typst files lay that out.

- `jobs.py` has what goes into each document. Its JSON comes from `rulebook.py`, `pages.py`,
  `catalogues.py`, `creatures.py`, `tables.py`, `sheets.py`, `index.py` and `references.py`.
- `printing.py` prints the jobs, and `failures.py` says what stopped one.
- `segments/`, `decks.py` and `shared_tables.py` share a long job between runs of Typst.
"""

from __future__ import annotations

from pathlib import Path

from ...book.blocks import deck_name
from ...book.model import Book
from ...cache.store import Store
from ...problems import Problem, ProblemError
from ..content.fonts import font_folders
from ..content.resources import NO_STORE, Resources
from ..typesetting.theme import has_own_theme
from .jobs import DOCUMENTS, book_jobs
from .printing import print_jobs


def documents(book: Book) -> list[str]:
    """The names of the files that this book has."""
    return [f"{name}.pdf" for name in document_names(book)]


def document_names(book: Book) -> list[str]:
    with_cards = (each for each in book.catalogues.values() if each.has_cards and each.entries)
    decks = [deck_name(each.folder) for each in with_cards]
    needs = {"tables": book.tables, "screen": book.screens, "cards": decks, "sheets": book.sheets}
    names = (name for name in DOCUMENTS if needs.get(name, True))
    return [each for name in names for each in (decks if name == "cards" else [name])]


def paper_problems(
    book: Book, root: Path, *, strict: bool = False, budget: int = 1
) -> list[Problem]:
    """What would stop `write_all` or the cover.

    Layout is slow, so only what could fail is laid out. Our own theme and fonts print any text, but
    a project's may not. A screen that is too full is a warning, which stops only a `strict` build.
    """
    resources = Resources.of(book, root, budget, Store(root, read_only=True))
    for picture in filter(None, (book.print.cover, book.print.back)):
        resources.use_source(picture.path, picture.place)
    try:
        jobs = book_jobs(book, document_names(book), resources)
        if not has_own_theme(root) and not font_folders(root):
            jobs = [job for job in jobs if strict and job.name == "screen"]
        return print_jobs(jobs, resources)[1]
    except ProblemError as error:
        return list(error.problems)


def write_all(
    book: Book, root: Path, folder: Path, *, budget: int = 1, store: Store = NO_STORE
) -> list[Problem]:
    """Write every document into `folder`, and give the warnings."""
    resources = Resources.of(book, root, budget, store)
    pdfs, warnings = print_jobs(book_jobs(book, document_names(book), resources), resources)
    folder.mkdir(parents=True, exist_ok=True)
    for name, pdf in pdfs.items():
        (folder / f"{name}.pdf").write_bytes(pdf)
    return warnings
