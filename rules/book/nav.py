"""The order of the book's pages, for the site's menu and for paper."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..model.manuscript import Manuscript, NavEntry, site_path
from ..problems import Problem, suggest
from .blocks import Catalogue
from .links import is_built_file, linked_path
from .model import Page


def leaves(nav: Sequence[NavEntry]) -> Iterator[NavEntry]:
    for entry in nav:
        yield from leaves(entry.children) if entry.children else [entry]


def nav_targets(nav: Sequence[NavEntry]) -> Iterator[str]:
    """The path or address of each line of the menu, in order."""
    return (entry.target for entry in leaves(nav))


def full_nav(
    manuscript: Manuscript,
    pages: Mapping[str, Page],
    catalogues: Mapping[str, Catalogue],
    problems: list[Problem],
) -> tuple[NavEntry, ...]:
    """The project's nav with every title filled in, and the stock pages that it does not name."""
    titles = {entry.path: entry.name for each in catalogues.values() for entry in each.entries}
    titles |= {path: page.title for path, page in pages.items()}

    def titled(nav: Sequence[NavEntry]) -> Iterator[NavEntry]:
        for entry in nav:
            linked = linked_path("", entry.target)
            if entry.children:
                if children := tuple(titled(entry.children)):
                    yield replace(entry, children=children)
            elif not linked:
                yield entry
            elif (path := linked[0]) in titles:
                yield replace(entry, title=entry.title or titles[path], target=path)
            elif path in manuscript.files or is_built_file(path):
                yield replace(entry, title=entry.title or path, target=path)
            elif entry.target.startswith("/"):  # elsewhere on the same host
                yield entry
            elif not _is_absent_for_a_reason(path, manuscript):
                advice = suggest(path, pages) or f" Add it to {manuscript.folder}/."
                problems.append(Problem(f'There is no page "{path}".{advice}', entry.place))

    listed = (pages.keys() & manuscript.pages.keys()) - manuscript.unlisted
    own = sorted(listed, key=lambda path: (site_path(path) != "index.html", path))
    nav = manuscript.settings.nav or tuple(NavEntry("", path) for path in own)
    named = set(nav_targets(nav))
    stock = [path for path in pages if path not in manuscript.pages and path not in named]
    first = [NavEntry("", path) for path in stock if path == "index.md"]
    return tuple(titled([*first, *nav, *(NavEntry("", p) for p in stock if p != "index.md")]))


def _is_absent_for_a_reason(path: str, manuscript: Manuscript) -> bool:
    """Whether a page that is not in the book was left out on purpose, or has its own problem.

    A nav that names index.md means the project's own, so the stock one is no excuse.
    """
    is_stock = path in manuscript.stock_pages and path != "index.md"
    return is_stock or path in manuscript.pages or path in manuscript.left_out
