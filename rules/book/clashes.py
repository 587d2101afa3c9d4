"""Files that would be one and the same on the site, on some system or on all."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..model.manuscript import Manuscript, site_path
from ..problems import Document, Problem

_ALWAYS_THERE = (
    *("assets/", "data/", "pdf/", "search/", "404.html", "sitemap.xml"),
    *("assets/images/", "assets/javascripts/", "assets/stylesheets/", "data/tables/"),
    *("assets/srdgen.css", "assets/srdgen.js"),
)


def case_clashes(
    manuscript: Manuscript, paths: Iterable[str], collections: Iterable[str]
) -> Iterator[Problem]:
    """Windows and macOS take two names that differ only in capitals for one. Web hosts do not.

    `paths` are those of all the book's pages and files. Each of `collections` is also exported.
    """
    exports = (f"data/{name}.{format}" for name in collections for format in ("csv", "json"))
    ours = {*paths, *exports} - manuscript.sources.keys()
    taken = {
        step.casefold(): step for path in (*_ALWAYS_THERE, *sorted(ours)) for step in _steps(path)
    }
    are_ours = set(taken)
    for path, source in manuscript.sources.items():
        for step in _steps(path):
            if (other := taken.setdefault(step.casefold(), step)) != step:
                whose = "srdgen's own " if step.casefold() in are_ours else ""
                message = (
                    f'On Windows and macOS, "{step}" on the site is the same as {whose}"{other}", '
                    "and one would be lost. Rename it."
                )
                name = step if step.endswith("/") else source
                place = Document(f"{manuscript.folder}/{name.rstrip('/')}").place()
                yield Problem(message, place, "warning")
                break


def _steps(path: str) -> Iterator[str]:
    """Each folder on the way to a path's file on the site, and then that file."""
    *folders, name = site_path(path).split("/")
    for count in range(len(folders)):
        yield "/".join(folders[: count + 1]) + "/"
    if name:
        yield site_path(path)
