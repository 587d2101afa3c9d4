"""Printing each job, in as many runs of Typst as it takes to keep memory low."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ... import progress
from ...problems import Problem, ProblemError, raise_errors
from ..content.data import Data
from ..content.glyphs import glyph_problems
from ..content.resources import PrintSettings, Resources
from ..typesetting.compiler import Compiler, Pdf, TypstFailed, open_compiler
from ..typesetting.culprits import damaged_pictures
from ..typesetting.sizes import Paper
from .decks import deck_type_size
from .failures import explained
from .jobs import Job
from .segments.setting import rulebook_pdf

MANY_CREATURES = 200
IN_ONE_RUN = 300  # cards or tables
_MOST_SHARED_CELLS = 50
_WEIGHT_OF_A_LINE, _WEIGHT_OF_A_PLACED_CARD = 20, 65  # see memory.py
_OVERFULL_SCREENS = "query(<notice>).map(each => each.value)"

# For each paper, the booklet's page and its sheet. Half of A5 would be too small to read.
_FOLDED = {"a4": ("a5", "a4"), "a5": ("a5", "a4"), "letter": ("half-letter", "letter")}
_OVERFULL = (
    "This screen does not fit on one page in 7 pt type, so it runs on. "
    "Take something off it, or split it in two."
)

_Item = TypeVar("_Item")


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
    creatures = _with_shared_tables(job, compiler, half if job.name == "booklet" else paper)
    data = job.data | {"creatures": creatures}
    if job.name == "booklet":
        return compiler.compile("booklet", rulebook_pdf(data, compiler, half).as_pages(), sheet)
    if job.name == "rulebook":
        return rulebook_pdf(data, compiler, paper, tagged=True)
    if job.is_deck:
        return _deck(job, creatures, compiler, paper)
    question = _OVERFULL_SCREENS if job.name == "screen" else ""
    return compiler.compile(job.name, data, paper, question=question)


def _deck(job: Job, entries: Sequence[Data], compiler: Compiler, paper: Paper) -> Pdf:
    size, runs = deck_type_size(job.creatures), []
    for batch in _batches(entries):
        weight = _WEIGHT_OF_A_LINE * sum(entry["lines"] for entry in batch)
        cards = compiler.compile("card", {"creatures": batch, "size": size}, paper, weight=weight)
        runs.append(cards.as_pages())
    weight = _WEIGHT_OF_A_PLACED_CARD * sum(run["pages"] for run in runs)
    return compiler.compile("cards", job.data | {"runs": runs}, paper, weight=weight)


def _with_shared_tables(job: Job, compiler: Compiler, paper: Paper) -> Sequence[Data]:
    """The creatures. If they are many, each small table is printed once and placed as a picture.

    Typst takes half a megabyte for each table that it lays out, and many creatures have the same
    tables. The theme knows such a picture as a table of the kind "plate".
    """
    if len(job.creatures) <= MANY_CREATURES:
        return job.creatures
    shared = {id(table): table for creature in job.creatures for table in creature["tables"]}
    placed: dict[int, Data] = {}
    for tables in _batches(list(filter(_is_small, shared.values()))):
        data = {"tables": tables, "cards": job.is_deck}
        file = compiler.compile("shared-tables", data, paper).as_pages()["file"]
        for page, table in enumerate(tables, 1):
            read_aloud = "; ".join(
                map(", ".join, [[table["title"]], table["head"], *table["rows"]])
            )
            placed[id(table)] = {"kind": "plate", "file": file, "page": page, "alt": read_aloud}
    return [
        creature | {"tables": [placed.get(id(table), table) for table in creature["tables"]]}
        for creature in job.creatures
    ]


def _is_small(table: Data) -> bool:
    """Whether it surely fits on a card, since a picture cannot run on to the next."""
    rows, columns = len(table["rows"]), table["columns"]
    has_little_text = all(len(text) <= 24 for column in columns for text in column["cells"])
    is_plain = has_little_text and len(table["note"]) < 200 and not table["plot"]
    return is_plain and rows <= 12 and rows * len(columns) <= _MOST_SHARED_CELLS


def _batches(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    for start in range(0, len(items), IN_ONE_RUN):
        yield items[start : start + IN_ONE_RUN]
