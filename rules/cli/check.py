"""`srdgen check`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..problems import Problem, ProblemError, in_order, raise_errors
from .common import (
    budget_option,
    counted,
    format_option,
    project_option,
    report,
    root_of,
    say,
    strict_option,
    tell,
)

if TYPE_CHECKING:
    from ..book.model import Book

_FIELDS = ("file", "line", "column", "severity", "message")


@click.command("check")
@click.option("--no-pdf", is_flag=True, help="Leave out what only stops printing, such as fonts.")
@project_option
@strict_option
@format_option
@budget_option
def check_command(no_pdf: bool, folder: Path | None, strict: bool, style: str, budget: int) -> None:
    """Find every problem. Nothing is written."""
    from ..book.model import untried_note
    from ..build import foresee_site
    from ..project import OpenProject

    book: Book | None
    try:
        root = root_of(folder)
        project = OpenProject(root, budget=budget)
        book = project.book()
        in_downloads = [] if no_pdf else _download_problems(book, root, strict, budget)
        problems = in_order([*book.problems, *foresee_site(project, book), *in_downloads])
        raise_errors(problems, strict=strict)
    except ProblemError as error:
        book, problems = None, error.problems
    if style == "text":
        tell(problems)
    else:
        found = list(map(_fields, problems))
        rows = [["" if value is None else str(value) for value in row] for row in found]
        report(
            style, [_FIELDS, *rows], lambda: [dict(zip(_FIELDS, row, strict=True)) for row in found]
        )
    if book is None:
        raise click.exceptions.Exit(1)
    if style == "text":
        counts = [counted(len(book.pages), "page"), counted(len(book.tables), "table")]
        for name, each in book.catalogues.items():
            collection = project.game.collections[name]
            counts.append(counted(len(each.entries), collection.noun, collection.plural))
        say(f"No problems in {', '.join(counts)}.")
        if book.untried:
            say(untried_note(book))


def _download_problems(book: Book, root: Path, strict: bool, budget: int) -> list[Problem]:
    from ..publish import epub, paper  # slow to import

    on_paper = paper.paper_problems(book, root, strict=strict, budget=budget)
    return [*on_paper, *epub.ebook_problems(book, root, budget=budget)]


def _fields(problem: Problem) -> tuple[str | int | None, ...]:
    place = problem.place
    others = "".join(f" See also {other}." for other in problem.also)
    message = f"{problem.message} {problem.context}".rstrip() + others
    where = (place.document.name, place.line, place.column) if place else (None, None, None)
    return (*where, problem.severity, message)
