"""One PDF of a project. The whole book is made only if that PDF needs it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from . import progress
from .ask.checks import check_game, gathering
from .book.blocks import StatBlock
from .book.data_text import DataText
from .book.lines import without_comments
from .book.model import Book
from .book.stat_blocks import stat_blocks
from .problems import Place, Problem, raise_errors
from .project import OpenProject
from .publish.cards import Deck
from .publish.content.resources import PrintSettings, Resources
from .publish.paper.jobs import Job, book_jobs, cards_job, tables_job
from .publish.paper.printing import print_jobs

Pdf = tuple[bytes, list[Problem]]
"""A file, and the warnings about it."""


class Printer:
    """`paper` stands in for the game's own size. `on_book` is shown the book, if it is made."""

    def __init__(
        self,
        project: OpenProject,
        paper: str | None = None,
        on_book: Callable[[Book], None] = lambda book: None,
    ) -> None:
        self._project, self._on_book = project, on_book
        game, words = project.game.settings, project.engine.words
        size = None if paper else project.game.print.size
        settings = PrintSettings(
            game.title, game.language, paper or game.paper, game.colour, words, size
        )
        self.resources = Resources(
            project.root, settings, budget=project.budget, store=project.store
        )

    def book(self) -> Book:
        self._on_book(book := self._project.book())
        self.resources.sources = book.pictures
        return book

    def document(self, name: str) -> Pdf:
        """One of the book's own, such as "rulebook"."""
        book = self.book()
        return self.print(book_jobs(book, [name], self.resources)[0], book.problems)

    def tables(self, ids: Sequence[str]) -> Pdf:
        """With no ids, every table."""
        project, text = self._project, _TextAlone()
        ids = ids or list(project.tables.ids)
        tables = []
        problems: list[Problem] = []
        for id in progress.counted("Tables", ids):
            with gathering(problems):
                tables.append(text.table(project.tables.get(id)))
        raise_errors(problems)
        if text.needs_book:
            book = self.book()
            tables, problems = [book.tables[id] for id in ids], list(book.problems)
        return self.print(tables_job(tables, self.resources), problems)

    def cards(self, deck: Deck) -> Pdf:
        project, resources, text = self._project, self.resources, _TextAlone()
        resources.sources = {each.image: each.image for _, each in deck.cards if each.image}
        problems = list(check_game(project.engine).problems)
        found: list[StatBlock] = []
        for collection in project.game.collections.values():
            if only := list({entry: None for owner, entry in deck.cards if owner is collection}):
                found += stat_blocks(
                    project.tables, collection, resources.sources, problems, text, only
                )
        raise_errors(problems)
        if text.needs_book:
            book = self.book()
            found, problems = list(book.entries), list(book.problems)
        by_path = {entry.path: entry for entry in found}
        entries = [by_path[owner.path_of(entry)] for owner, entry in deck.cards]
        return self.print(cards_job(entries, resources, title=deck.title), problems)

    def print(self, job: Job, warnings: Sequence[Problem]) -> Pdf:
        pdfs, more = print_jobs([job], self.resources)
        return pdfs[job.name], [*warnings, *more]


class _TextAlone(DataText):
    """Text from the data, without the book. It notes any picture or [[link]], which need that."""

    needs_book = False

    def html(self, text: str, place: Place | None) -> str:
        text = without_comments(text)
        self.needs_book |= "![" in text or "[[" in text
        return super().html(text, place)
