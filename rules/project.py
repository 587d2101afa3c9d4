"""A project on disk, read once. Its parts are computed when they are first needed."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from .ask.engine import Engine
from .cache.store import Store
from .model.constants import with_constants
from .problems import Mistake, Problem, ProblemError, in_order, raise_errors
from .read.locate import find_project
from .read.manuscript import read_manuscript
from .read.project import read_game
from .read.site_settings import read_site_settings
from .read.words import read_words

if TYPE_CHECKING:
    from .ask.tables import Tables
    from .book.model import Book
    from .model.manuscript import Manuscript


class OpenProject:
    """`constants` stand in for the game's own, and may add those named in `new`.

    It reads the project's cache, and adds to it only if it `writes_cache`.
    """

    def __init__(
        self,
        root: Path,
        constants: Mapping[str, str] | None = None,
        new: Collection[str] = (),
        budget: int = 1,
        *,
        writes_cache: bool = False,
    ) -> None:
        self.root, self.budget, self._constants = root, budget, constants or {}
        self.store = Store(root, read_only=not writes_cache)
        self._reading = read_game(root, budget=budget)
        self.problems: tuple[Problem, ...] = self._reading.problems
        if constants:
            raise_errors(self.problems)
        self.game = with_constants(self._reading.game, self._constants, new)
        words = read_words(root, self.game.settings.language, [])
        self.engine = Engine(self.game, budget, words, self.store)

    @cached_property
    def tables(self) -> Tables:
        from .ask.tables import Tables

        return Tables(self.engine)

    def book(
        self, *, strict: bool = False, config_file: Path | None = None, is_trusted: bool = False
    ) -> Book:
        """The whole book with its warnings. If anything is an error, every problem is raised.

        Unless the project `is_trusted`, no code that its mkdocs.yml names is run.
        """
        try:
            path = config_file or self.root.resolve() / "mkdocs.yml"
            settings = read_site_settings(path, is_trusted=is_trusted)
        except Mistake as mistake:
            raise ProblemError([mistake.problem, *self.problems]) from None
        language = self.game.settings.language
        folders = (each.folder for each in self.game.collections.values())
        manuscript, problems = read_manuscript(self.root, settings, language, folders)
        problems += self.problems
        if not self._reading.complete:  # whatever is missing would be told again at each use
            raise ProblemError(problems)
        book = self._assembled(manuscript)
        raise_errors(found := in_order([*problems, *book.problems]), strict=strict)
        return replace(book, problems=found)

    def _assembled(self, manuscript: Manuscript) -> Book:
        """Answers from several runs may each have paid for the same dice, and so cost too much.

        So a book is refused as too much work only once it has been tried without them.
        """
        from .ask.tables import Tables
        from .book.assemble import assemble
        from .other_cores import working_ahead

        engine = self.engine
        try:
            with working_ahead(engine, self.root, self._constants):
                book = assemble(Tables(engine, finders=True), manuscript, self.budget)
            if not engine.budget.may_be_overcharged:
                return book
        except ProblemError:
            if not engine.budget.may_be_overcharged:
                raise
        finally:
            engine.shared.kept.save()
        self.engine = Engine(self.game, self.budget, engine.words, self.store)
        self.engine.shared.may_reuse = False
        return self._assembled(manuscript)


def project_root(start: Path) -> Path:
    if not start.exists():
        raise Mistake(f'There is no folder "{start}".')
    if (root := find_project(start)) is None:
        raise Mistake(
            f'"{start}" is not in a project: there is no mkdocs.yml there or above it. '
            'Go to your project\'s folder, or start one with "srdgen init my-game".'
        )
    return root
