"""MkDocs for a preview, in which a file is written only when a browser asks for it.

MkDocs runs as ever until it has read every page and made the menu. The writing of each file is then
put off, unless it could fail: a build must still tell every problem.
"""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import PluginCollection, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.utils import write_file

from ...book.blocks import Catalogue, StatBlock
from ...book.model import Book
from ...book.nav import nav_targets
from ...model.manuscript import site_path
from ...problems import Problem
from ..names import on_disk
from .adapter import FIRST, WebsitePlugin, runs_only_our_code
from .frame import Frame
from .mkdocs_internals import page_writer
from .preview_site import PreviewSite
from .running import run_mkdocs
from .search import INDEX_FILES, SearchIndex
from .website import Website

_Content = TypeVar("_Content")


def make_preview(
    config: MkDocsConfig, website: Website, folder: Path, last: Book | None
) -> tuple[PreviewSite, list[Problem]]:
    """As `run_mkdocs`, but the site that it gives writes most files only when they are read.

    `last` is the book of the last preview that was made with no error.
    """
    site = PreviewSite(folder)
    if runs_only_our_code(config, website.book):  # other code may read or change any file
        # MkDocs would give these very plugins to the next build, while this site still uses them.
        others, config.plugins = config.plugins, PluginCollection()
        config.plugins["srdgen"] = _Postponing(site, _tried_front_matter(website.book, last))
        for name in others.keys() - {"srdgen"}:
            config.plugins[name] = copy(others[name])
    return site, run_mkdocs(config, website, folder)


def _tried_front_matter(book: Book, last: Book | None) -> set[str]:
    """The settings at the tops of pages that the theme is known to take."""
    pages = last.pages.values() if last and last.settings.values == book.settings.values else ()
    return {"", *(page.front_matter for page in pages)}


class _Postponing(WebsitePlugin):  # type: ignore[no-untyped-call]
    """Takes files from MkDocs before it writes them, and leaves the writing to `site`."""

    def __init__(self, site: PreviewSite, tried: Collection[str]) -> None:
        self._site, self._tried = site, tried

    @event_priority(FIRST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        """MkDocs need not hear of thousands of entries and tables, but for any in the menu."""
        whole = self.website
        in_menu = set(nav_targets(whole.book.nav))
        self.website = replace(
            whole,
            entry_pages=_only(in_menu, whole.entry_pages),
            data_files=_only(in_menu, whole.data_files),
        )
        files = super().on_files(files, config=config)
        self.website = whole
        return files

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> Environment:
        env = super().on_env(env, config=config, files=files)
        self._files = Files(files)
        write_page = page_writer(config, self._files, self._nav, env)
        sample = files.documentation_pages()[:1]  # written now, to try the site's settings
        for file in self._files:
            is_left_out = file.inclusion in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)
            if not (is_left_out or file in sample or self._could_fail(file, config)):
                files.remove(file)
                is_page = file.is_documentation_page()
                write = partial(write_page, file) if is_page else file.copy_file
                self._site.unwritten[file.dest_uri] = write
        for path in self.website.data_files.keys() - self._files.src_uris.keys():
            self._site.unwritten[path] = partial(self._write_data, path)
        return env

    def write_entries(self, file: File, catalogue: Catalogue) -> None:
        @cache
        def frame() -> Frame:
            self._site.write(file.dest_uri)
            return self.taken_frame(file)

        def write(entry: StatBlock) -> None:
            self.write_entry(entry, frame(), file)

        if file.dest_uri not in self._site.unwritten:  # a project's templates may have spoilt it
            frame()
        for entry in catalogue.entries:
            self._site.unwritten[f"{catalogue.folder}/{entry.slug}.html"] = partial(write, entry)

    def write_index(self, index: SearchIndex, folder: Path) -> None:
        @cache
        def write() -> None:
            self._site.write(*map(site_path, self.website.book.pages))
            index.write(folder)

        self._site.unwritten |= dict.fromkeys(INDEX_FILES, write)

    def _could_fail(self, file: File, config: MkDocsConfig) -> bool:
        """Whether writing `file` might find a problem, and so cannot be put off.

        Material fails on a page only because of a project's templates or the page's own settings.
        """
        if file.src_uri in self.website.book.pictures:
            return not os.access(str(file.abs_src_path), os.R_OK)
        if not file.is_documentation_page():
            return False
        chapter = self._chapters.get(file.src_uri)
        has_new_settings = bool(chapter and chapter.front_matter not in self._tried)
        return bool(config.theme.custom_dir) or has_new_settings

    def _write_data(self, path: str) -> None:
        write_file(self.website.data_files[path], str(self._site.folder / on_disk(path)))


def _only(paths: Collection[str], files: Mapping[str, _Content]) -> dict[str, _Content]:
    return {path: files[path] for path in paths if path in files}
