"""The `srdgen` plugin, by which `mkdocs build`, `serve` and `gh-deploy` publish the book."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import event_priority, get_plugin_logger

from .build import add_downloads, make_website, write_downloads
from .previews import Previews
from .problems import ProblemError, raise_errors
from .project import OpenProject
from .publish.ownership import write_record
from .publish.site.adapter import FIRST, WebsitePlugin
from .publish.site.watching import watch_project
from .read.locate import DATA_FOLDER, find_project

_log = get_plugin_logger("srdgen")


class SrdgenPlugin(WebsitePlugin):  # type: ignore[no-untyped-call]
    """Makes the website itself, unless `srdgen build` has handed it one."""

    _is_preview = _is_dirty = False
    _previews: Previews | None = None
    _downloads: TemporaryDirectory[str] | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._is_preview, self._is_dirty = command == "serve", dirty

    @event_priority(FIRST)
    def on_config(self, config: MkDocsConfig) -> MkDocsConfig:
        if config is not self._config and (self._downloads or not hasattr(self, "website")):
            self._make(Path(config.config_file_path).resolve())
        return super().on_config(config)

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., object]
    ) -> LiveReloadServer:
        watch_project(server, _root(Path(config.config_file_path).resolve()))
        return server

    def finish(self, site: Path) -> None:
        super().finish(site)
        if self._downloads:
            add_downloads(Path(self._downloads.name), site)
            if not self._is_dirty:  # then the folder was not emptied, and may hold anything
                write_record(site)

    def on_shutdown(self) -> None:
        if self._downloads:
            self._downloads.cleanup()
            self._downloads = None
            vars(self).pop("website", None)

    def _make(self, config_file: Path) -> None:
        """All that can fail is done here, before MkDocs empties the site's folder."""
        self._downloads = self._downloads or TemporaryDirectory()
        root = _root(config_file)
        try:
            if self._is_preview:
                self._previews = self._previews or Previews(root, config_file=config_file)
                self.website = self._previews.website()
            else:
                project = OpenProject(root, writes_cache=True)
                self.website = make_website(project, pdf=True, config_file=config_file)
            problems = write_downloads(self.website, root, Path(self._downloads.name))
            raise_errors(problems := [*self.website.book.problems, *problems])
        except ProblemError as error:
            raise PluginError(str(error)) from None
        for warning in problems:
            _log.warning(warning)


def _root(config_file: Path) -> Path:
    """With `mkdocs build -f`, the file may be in a folder inside the project."""
    folder = config_file.parent
    return folder if (folder / DATA_FOLDER).is_dir() else find_project(folder) or folder
