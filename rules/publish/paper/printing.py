"""Printing each job, in as many runs of Typst as it takes to keep memory low."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from ... import progress
from ...problems import Problem, ProblemError, raise_errors
from ..content.glyphs import glyph_problems
from ..content.resources import PrintSettings, Resources
from ..typesetting.compiler import Compiler, Pdf, open_compiler
from ..typesetting.culprits import damaged_pictures
from ..typesetting.launching import TypstFailed
from .decks import deck_pdf
from .failures import explained
from .jobs import Job
from .segments.setting import book_pdf
from .shared_tables import with_shared_tables

_OVERFULL_SCREENS = "query(<notice>).map(each => each.value)"

# For each paper, the booklet's page and its sheet. Half of A5 would be too small to read.
_FOLDED = {"a4": ("a5", "a4"), "a5": ("a5", "a4"), "letter": ("half-letter", "letter")}
_OVERFULL = (
    "This screen does not fit on one page in 7 pt type, so it runs on. "
    "Take something off it, or split it in two."
)


def print_jobs(jobs: Sequence[Job], resources: Resources) -> tuple[dict[str, bytes], list[Problem]]:
    """Each document by its name, and the warnings. With no jobs, only `resources` are checked."""
    problems = [*resources.problems, *glyph_problems(resources)]
    if not jobs and not resources.pictures:
        raise_errors(problems)
        return {}, problems
    with open_compiler(resources) as compiler:
        problems += damaged_pictures(resources.pictures.values(), compiler)
        raise_errors(problems)
        done = list(zip(jobs, _print_all(jobs, compiler, resources), strict=True))
        pdfs = {job.name: pdf.path.read_bytes() for job, pdf in done}
    overfull = [job.section_places[at] for job, pdf in done for at in pdf.answer or ()]
    return pdfs, problems + [Problem(_OVERFULL, place, "warning") for place in overfull]


def _print_all(jobs: Sequence[Job], compiler: Compiler, resources: Resources) -> list[Pdf]:
    """All at once. The compiler holds back each run of Typst until there is room for it."""
    settings = resources.settings

    def fails(trial: Job) -> bool:
        try:
            _print(trial, compiler, settings)
        except TypstFailed:
            return True
        return False

    pdfs = []
    with ThreadPoolExecutor() as pool:
        coming = pool.map(lambda job: _print(job, compiler, settings), jobs)
        for job in progress.counted("PDFs", jobs):
            try:
                pdfs.append(next(coming))
            except TypstFailed as error:
                problem = explained(error.failure, job, fails, compiler.own_theme)
                raise ProblemError([problem]) from None
    return pdfs


def _print(job: Job, compiler: Compiler, settings: PrintSettings) -> Pdf:
    half, sheet = _FOLDED[settings.paper]
    is_book = job.name in ("rulebook", "interior")
    paper = settings.size if settings.size and is_book else settings.paper
    creatures = with_shared_tables(job, compiler, half if job.name == "booklet" else paper)
    data = job.data | {"creatures": creatures}
    if job.name == "booklet":
        pages = book_pdf("rulebook", data, compiler, half).as_pages()
        return compiler.compile("booklet", pages, sheet)
    if is_book:
        return book_pdf(job.name, data, compiler, paper, tagged=job.name == "rulebook")
    if job.is_deck:
        return deck_pdf(job, creatures, compiler, paper)
    question = _OVERFULL_SCREENS if job.name == "screen" else ""
    return compiler.compile(job.name, data, paper, question=question)
