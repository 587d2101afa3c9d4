"""The one place that relies on how MkDocs and Material work inside.

tests/site/test_site_internals.py fails if any of it moves.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from types import MethodType

from jinja2 import Environment, FileSystemLoader
from mkdocs.commands.build import _build_page
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents
from mkdocs.theme import Theme

from ...book import model


def instead_of_converting(
    page: Page, html_for: Callable[[str], str | None], chapter: model.Page
) -> None:
    """Give MkDocs the HTML that `html_for` has for the page's Markdown, if it has any."""
    convert = page.render

    def render(config: MkDocsConfig, files: Files) -> None:
        if (html := html_for(page.markdown or "")) is None:
            convert(config, files)
            return
        page.content = html
        page.toc = TableOfContents(_contents(chapter.headings))
        for first in page.toc.items[:1]:
            vars(first)["active"] = True
        page.present_anchor_ids = set(chapter.ids)
        has_title = html.startswith("<h1") and chapter.headings
        page._title_from_render = chapter.headings[0].html if has_title else None

    page.render = render  # type: ignore[method-assign]


def _contents(headings: Sequence[model.Heading]) -> list[AnchorLink]:
    links = [AnchorLink(heading.html, heading.id, heading.level) for heading in headings]
    for link, heading in zip(links, headings, strict=True):
        link.children = _contents(heading.children)
    return links


def page_writer(
    config: MkDocsConfig, files: Files, nav: Navigation, env: Environment
) -> Callable[[File], None]:
    """Gives what writes one page, as MkDocs does once it has read them all."""
    pages = files.documentation_pages()

    def write(file: File) -> None:
        assert file.page is not None
        _build_page(file.page, config, pages, nav, env)

    return write


def skip_hidden_folders(theme: Theme) -> None:
    """MkDocs lists all of a theme's files to find those to copy, and then drops the hidden ones.

    Material has 14,000 in `.icons`, and listing them is a third of the work of a small rebuild.
    """

    def get_env(self: Theme) -> Environment:
        environment = type(self).get_env(self)
        environment.loader = _ListingNoHiddenFolder(self.dirs)
        return environment

    theme.get_env = MethodType(get_env, theme)  # type: ignore[method-assign]


class _ListingNoHiddenFolder(FileSystemLoader):
    def list_templates(self) -> list[str]:
        return sorted({name for top in self.searchpath for name in _outside_hidden_folders(top)})


def _outside_hidden_folders(top: str) -> Iterator[str]:
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if not name.startswith(".")]
        relative = Path(folder).relative_to(top)
        yield from ((relative / name).as_posix() for name in names)


def material_has_language(code: str) -> bool:
    return (files("material") / "templates" / "partials" / "languages" / f"{code}.html").is_file()
