"""The builds of a preview, one after another."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .book.model import Book
from .build import make_website
from .cache.memo import Memory
from .cache.store import Store
from .garbage import IdleCollector
from .problems import Problem, in_order
from .project import OpenProject
from .publish.site.on_demand import make_preview
from .publish.site.preview_site import PreviewSite
from .publish.site.running import read_config
from .publish.site.watching import used_elsewhere
from .publish.site.website import Website


@dataclass(frozen=True)
class Built:
    book: Book
    site: PreviewSite
    problems: tuple[Problem, ...]
    used_elsewhere: set[Path]  # what must be watched besides the project


class Previews:
    """Builds with no PDFs. Each keeps what it can from the last."""

    def __init__(self, root: Path, budget: int = 1, config_file: Path | None = None) -> None:
        self.root, self.budget, self._config_file = root, budget, config_file
        self._memory = Memory()
        self._collector = IdleCollector()
        self._last: OpenProject | None = None
        self._last_book: Book | None = None  # of the last site that was made

    def website(self, constants: Mapping[str, str] | None = None) -> Website:
        store = None if self._last else Store(self.root)  # after the first, memory is quicker
        with self._memory.in_use(store):
            project = OpenProject(self.root, constants, budget=self.budget, writes_cache=True)
            if self._last:
                project.engine.inherit(self._last.engine)
            website = make_website(project, pdf=False, config_file=self._config_file)
        self._last = project
        return website

    def build(self, folder: Path, constants: Mapping[str, str] | None = None) -> Built:
        """Make a site in `folder`, to be served from its top. No other build may use `folder`."""
        with self._collector.building():
            website = self.website(constants)
            problems = list(website.book.problems)
            config = read_config(website.book.settings, problems)
            config.site_url = None
            site, warnings = make_preview(config, website, folder, self._last_book)
            self._last_book = website.book
            elsewhere = used_elsewhere(self.root, website.book, config)
            return Built(website.book, site, in_order([*problems, *warnings]), elsewhere)
