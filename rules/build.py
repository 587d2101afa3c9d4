"""A project's files to its website, PDFs and e-book."""

from __future__ import annotations

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig

from . import progress
from .book import exports
from .book.model import EBOOK, Book
from .book.rewriting import Rewriter
from .cache.memo import Memory
from .cache.store import Store
from .model.collection import Collection
from .problems import Problem, ProblemError, in_order, raise_errors
from .project import OpenProject
from .publish.archive import packing, size_warnings
from .publish.ownership import check_unedited
from .publish.site import plain
from .publish.site.checking import site_problems
from .publish.site.exports import Export
from .publish.site.lazy import Lazy
from .publish.site.running import read_config, run_mkdocs
from .publish.site.website import Website, lay_out
from .publish.staging import check_place, replacing
from .read.schema_files import refresh_schema
from .shipped import THEME_FOLDER
from .syntax.wikilinks import without_links


def build(
    root: Path, *, pdf: bool = True, strict: bool = False, budget: int = 1, zipped: bool = False
) -> tuple[Path, tuple[Problem, ...]]:
    """The site's folder, and any warnings. If this raises, the last good site is still there."""
    root = root.resolve()
    website = _website_at(root, pdf=pdf, budget=budget)
    problems = list(website.book.problems)
    config = read_config(website.book.settings, problems)
    raise_errors(problems, strict=strict)
    site = Path(config.site_dir)
    with (
        ExitStack() as after_swap,
        replacing(site, root) as stage,
        TemporaryDirectory() as downloads,
        ThreadPoolExecutor() as pool,
    ):
        meanwhile = pool.submit(_write_site, config, website, stage, root)
        problems += write_downloads(website, root, Path(downloads), budget)
        progress.report("Making the site")
        problems += meanwhile.result()
        add_downloads(Path(downloads), stage)
        problems += size_warnings(stage) if zipped else []
        raise_errors(problems, strict=strict)
        if zipped:
            after_swap.enter_context(packing(stage, archive_of(site)))
    return site, in_order(problems)


def build_pages(
    root: Path, folder: Path, *, pdf: bool = True, strict: bool = False, budget: int = 1
) -> tuple[Problem, ...]:
    """Write the book as a plain Markdown project, and give any warnings."""
    root = root.resolve()
    website = _website_at(root, pdf=pdf, budget=budget)
    problems = list(website.book.problems)
    read_config(website.book.settings, problems)
    with replacing(folder, root, keep_edits=True) as stage, TemporaryDirectory() as downloads:
        plain.write_project(website, stage)
        problems += write_downloads(website, root, Path(downloads), budget)
        add_downloads(Path(downloads), stage / plain.PAGES)
        raise_errors(problems, strict=strict)
    return in_order(problems)


def foresee_site(project: OpenProject, book: Book) -> list[Problem]:
    """What `build` would find in making the site. Nothing is kept, and no code of theirs is run."""
    try:
        if (project.root / THEME_FOLDER / "site").is_dir():  # our own theme is known to work
            lay_out(book, project.root, {}, [], project.budget)
        site, problems = site_problems(book)
        if site:
            check_place(site.resolve(), project.root.resolve())
            check_unedited(site.resolve(), keep_edits=False)
    except ProblemError as error:
        return list(error.problems)
    return problems


def archive_of(site: Path) -> Path:
    return site.with_name(f"{site.name}.zip")


def make_website(project: OpenProject, *, pdf: bool, config_file: Path | None = None) -> Website:
    root, book = project.root, project.book(config_file=config_file, is_trusted=True)
    refresh_schema(root, project.game)
    pdfs: list[str] = []
    if pdf:
        from .publish import paper  # slow to import

        pdfs = paper.documents(book)
    exported = Lazy(_exported, project.game.collections)
    return lay_out(book, root, exported, pdfs, project.budget)


def write_downloads(website: Website, root: Path, folder: Path, budget: int = 1) -> list[Problem]:
    """The PDFs and the e-book, each at its path on the site. A site has both or neither."""
    if not website.pdfs:
        return []
    from .publish import epub, paper

    progress.report("Making the PDFs")
    store = Store(root)
    problems = paper.write_all(website.book, root, folder / "pdf", budget=budget, store=store)
    if not website.book.own_ebook:
        progress.report("Making the e-book")
        content, warnings = epub.ebook(website.book, root, budget=budget, store=store)
        (folder / EBOOK).write_bytes(content)
        problems += [warning for warning in warnings if warning not in problems]
    return problems


def add_downloads(downloads: Path, site: Path) -> None:
    for path in list(filter(Path.is_file, downloads.rglob("*"))):
        target = site / path.relative_to(downloads)
        target.parent.mkdir(exist_ok=True)
        shutil.move(path, target)


def _website_at(root: Path, *, pdf: bool, budget: int) -> Website:
    with Memory().in_use(Store(root)):
        return make_website(OpenProject(root, budget=budget, writes_cache=True), pdf=pdf)


def _write_site(config: MkDocsConfig, website: Website, folder: Path, root: Path) -> list[Problem]:
    with Memory().in_use(Store(root)):
        return run_mkdocs(config, website, folder)


def _exported(collection: Collection) -> Export:
    collection = exports.without_hidden(collection)
    entries = exports.by_name(map(exports.for_readers, collection.published))
    objects = [exports.as_json(collection, entry) for entry in entries]
    return Rewriter(without_links)(Export(objects, exports.as_rows(collection, entries)))
