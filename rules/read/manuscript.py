"""A project's pages and the files beside them, to a Manuscript."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..model.manuscript import Manuscript, SiteSettings, book_path, is_page, site_path
from ..problems import Document, Mistake, Problem
from ..shipped import THEME_FOLDER, theme_folders
from .files import read_document
from .locate import PAGES_FOLDER
from .page_files import Selection, files_in
from .words import read_words

_PLAIN_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
# Each page's path in the book, and its file in the theme.
_STOCK_PAGES = {
    "encounter-builder.md": "encounter-builder.md",
    "glossary.md": "glossary.md",
    "print.md": "print.md",
    "index.md": "home.md",
}


def read_manuscript(
    root: Path, settings: SiteSettings, language: str, folders: Iterable[str]
) -> tuple[Manuscript, list[Problem]]:
    """The book's pages and files. Bad input gives problems, and never an exception.

    `folders` are the collections' folders in the book. Each gets a stock page that lists its
    entries.
    """
    root = root.resolve()
    problems: list[Problem] = []
    folder, selection = pages_folder(root, settings, problems), Selection(settings)
    pages: dict[str, Document] = {}
    parts: dict[str, Document] = {}
    sources: dict[str, str] = {}
    left_out = set()
    for name in files_in(root, folder, selection, problems) if not problems else ():
        path = book_path(selection.without_own_language(name))
        is_left_out = selection.is_left_out(name)
        if is_page(name):
            document = _document(
                root / folder / name, f"{folder}/{name}", [] if is_left_out else problems
            )
            document = Document(f"{folder}/{name}", _as_meant(document.text) if document else "")
            is_left_out = is_left_out or selection.is_draft_post(name, document.text)
            is_part = any(part.startswith("_") for part in name.split("/"))
            if is_left_out or is_part:
                parts[path] = document
                left_out.add(path)
                continue
            pages[path] = document
        if is_left_out:
            left_out.add(path)
        elif sources.setdefault(path, name) != name:
            message = f'This and "{sources[path]}" would both be "{path}". Rename one.'
            problems.append(Problem(message, Document(f"{folder}/{name}").place()))
    for path in _displaced(sources, folder, problems):
        del sources[path], pages[path]
    manuscript = Manuscript(
        root=root,
        folder=folder,
        settings=settings,
        pages=dict(sorted(pages.items())),
        parts=parts,
        files=frozenset(sources.keys() - pages.keys()),
        sources=sources,
        left_out=frozenset(left_out),
        unlisted=frozenset(path for path in pages if selection.is_unlisted(sources[path])),
        translations=frozenset(path for path in pages if selection.is_translation(sources[path])),
        words=read_words(root, language, problems),
        stock_pages=_stock_pages(root, folders, selection, problems),
    )
    return manuscript, problems


def _displaced(sources: Mapping[str, str], folder: str, problems: list[Problem]) -> list[str]:
    """The pages whose address another file has, as "index.md" has that of "README.md"."""
    owners: dict[str, str] = {}
    displaced = []
    for path in sorted(
        sources, key=lambda path: (is_page(path), "README" in path, not path.endswith(".md"))
    ):
        if (owner := owners.setdefault(site_path(path), path)) != path:
            message = (
                f'This page is left out, since "{sources[owner]}" has its address. Rename one.'
            )
            place = Document(f"{folder}/{sources[path]}").place()
            problems.append(Problem(message, place, "warning"))
            displaced.append(path)
    return displaced


def pages_folder(root: Path, settings: SiteSettings, problems: list[Problem]) -> str:
    """The folder that `docs_dir` names, as a path from `root`. A missing one adds a problem."""
    written = str(settings.values.get("docs_dir") or PAGES_FOLDER).replace("\\", "/")
    path = Path(os.path.normpath(settings.path.parent / written))
    if path.is_dir() and path.is_relative_to(root) and path.resolve().is_relative_to(root):
        return path.relative_to(root).as_posix()
    message = f'This project has no folder "{written}". Make one, for the book\'s pages.'
    problems.append(Problem(message, settings.place("docs_dir")))
    return written


def _stock_pages(
    root: Path, folders: Iterable[str], selection: Selection, problems: list[Problem]
) -> dict[str, Document]:
    """The theme's pages, which serve where the project has none, by their paths in the book."""
    lists = {
        f"{folder}/index.md": "bestiary.md" if folder == "bestiary" else "catalogue.md"
        for folder in folders
    }
    stock = {}
    for path_in_book, name in (lists | _STOCK_PAGES).items():
        path = next(p for theme in theme_folders(root) if (p := theme / "pages" / name).is_file())
        document = _document(path, f"{THEME_FOLDER}/pages/{name}", problems)
        if document and not selection.is_left_out(path_in_book):
            stock[path_in_book] = document
    return stock


def _as_meant(page: str) -> str:
    """Undo what word processors and phones do to markup. Prose keeps its typography."""

    def plain_tag(tag: re.Match[str]) -> str:
        is_curly = not re.search("[\"']", tag[0])
        return tag[0].translate(_PLAIN_QUOTES) if is_curly else tag[0]

    page = re.sub(r"\{\{.*?\}\}|\{%.*?%\}", plain_tag, page)
    return re.sub(r"(?m)^[ \xa0]*(?:#+|[-*+>]|!!!|\d+\.)?[ \xa0]+", _plain_spaces, page)


def _plain_spaces(markup: re.Match[str]) -> str:
    return markup[0].replace("\xa0", " ")


def _document(path: Path, name: str, problems: list[Problem]) -> Document | None:
    try:
        return read_document(path, name)
    except Mistake as mistake:
        problems.append(mistake.problem)
        return None
