"""Hands a Website to MkDocs, through the events of a plugin."""

from __future__ import annotations

import logging
import posixpath
import re
from functools import partial
from html import escape
from pathlib import Path
from urllib.parse import unquote

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme

from ... import progress
from ...book import model
from ...book.blocks import Catalogue, StatBlock
from ...book.converter import ONLY_IN_MKDOCS, SNIPPETS, all_extensions, with_blocks_freed
from ...model.manuscript import Extensions, book_path, site_path
from ..names import on_disk
from .addresses import address, readdressed
from .frame import FRAME_HTML, FRAME_MARKDOWN, Frame, frame_paths, sitemap_filled
from .mkdocs_internals import instead_of_converting, skip_hidden_folders
from .search import SearchIndex, add_search, is_replaced
from .settings import own_settings, settings_for
from .site_files import give_text, site_files
from .template_cache import MATERIAL_TEMPLATES
from .themed_pages import remember_pages
from .website import Website, with_blocks

FIRST, LAST = 100, -200  # as priorities: before other plugins, and after them

_LINK = re.compile(
    r'<a\b[^>]*\bhref="([^"#?]*(?:pdf/|\.epub)[^"#?]*)[^"]*"[^>]*>(.*?)</a>', re.DOTALL
)
_NO_DATE = "1980-01-01"  # MkDocs would stamp the sitemap's gzip with today's


class WebsitePlugin(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """Set `website` before MkDocs builds. MkDocs calls each `on_…` method in its turn."""

    website: Website
    is_trial = False  # then only the pages are written
    _config: MkDocsConfig | None = None

    @event_priority(FIRST)  # other plugins read the title and the language
    def on_config(self, config: MkDocsConfig) -> MkDocsConfig:
        if config is self._config:  # a plugin is building again, for another language
            return config
        self._config = config
        self._runs_only_our_code = runs_only_our_code(config, self.website.book)
        own = own_settings(self.website.book)
        settings = settings_for(self.website.book, own)
        theme = settings.pop("theme")
        if "theme" not in own:
            config.theme = Theme(theme["name"])
        skip_hidden_folders(config.theme)
        config.theme.update({key: theme[key] for key in theme.keys() - own.get("theme", {})})
        config.extra.update(settings.pop("extra"))
        config.extra_javascript.insert(0, settings.pop("extra_javascript")[0])
        self._extensions = _set_extensions(config)
        config.update(settings)
        if "validation" not in own:  # the book has checked these, and knows their lines
            for check in (config.validation.nav, config.validation.links):
                check.update(dict.fromkeys(check, logging.DEBUG))
        add_search(config, own, self.website.book, self.write_index)
        return config

    @event_priority(FIRST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        pages = self.website.book.pages
        self._chapters = {book_path(page.source or path): page for path, page in pages.items()}
        self._by_address = {site_path(path): path for path in pages}
        self._framed = {} if self.is_trial else frame_paths(self.website.book)
        self._frames: dict[str, File] = {}
        files = site_files(files, self.website, self._chapters, self._framed, config)
        return Files(files.documentation_pages()) if self.is_trial else files

    @event_priority(FIRST)
    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> Page:
        self._files = files  # as other plugins have left them; they may have made this one anew
        if page.file.src_uri in self._framed:
            self._frames[page.file.src_uri] = page.file
            give_text(page.file, FRAME_MARKDOWN)
        elif chapter := self._chapters.get(page.file.src_uri):
            give_text(page.file, chapter.whole_markdown)
            instead_of_converting(page, partial(self._html, chapter, page, config), chapter)
        return page

    @event_priority(FIRST)
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        """Material's blog reads its posts from the disk, where they are not filled in."""
        chapter = self._chapters.get(page.file.src_uri)
        return chapter.markdown if chapter else markdown

    @event_priority(FIRST)
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        if not (chapter := self._chapters.get(page.file.src_uri)):
            return FRAME_HTML if page.file.src_uri in self._framed else html
        if not page.is_homepage:
            page.meta.setdefault("title", escape(chapter.title))
        html = self._readdressed(with_blocks_freed(html), chapter.path, page.url, only_top=True)
        return self._without_missing_downloads(html, page.url)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        self._nav = nav
        return nav

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> Environment:
        env.bytecode_cache = MATERIAL_TEMPLATES
        for file in files:
            if file.page:
                file.page.update_date = _NO_DATE
        if self._runs_only_our_code and not config.theme.custom_dir:
            remember_pages(env, self.website.book, config, self._nav, files)
        return env

    def on_post_template(
        self, output_content: str, /, *, template_name: str, config: MkDocsConfig
    ) -> str:
        if template_name != "sitemap.xml":
            return output_content
        undated = re.sub(rf"\s*<lastmod>{_NO_DATE}</lastmod>", "", output_content)
        return sitemap_filled(undated, self._framed)

    @event_priority(FIRST)  # before a plugin minifies the marks that we look for
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if not (chapter := self._chapters.get(page.file.src_uri)):
            return output
        blocks = self.website.blocks[chapter.path]
        return with_blocks(output, [self._moved(html, chapter.path, page.url) for html in blocks])

    @event_priority(FIRST)  # before a plugin starts on another language
    def _fill_frames(self, *, config: MkDocsConfig) -> None:
        for source, file in self._frames.items():
            self.write_entries(file, self._framed[source])

    @event_priority(LAST)
    def _finish(self, *, config: MkDocsConfig) -> None:
        self.finish(Path(config.site_dir))

    on_post_build = CombinedEvent(_fill_frames, _finish)

    def write_entries(self, file: File, catalogue: Catalogue) -> None:
        """Write a page for each entry, by filling in the frame that MkDocs wrote for `file`."""
        frame = self.taken_frame(file)
        for entry in progress.counted(f"Writing {catalogue.name}", catalogue.entries):
            self.write_entry(entry, frame, file)

    def taken_frame(self, file: File) -> Frame:
        """What MkDocs wrote for `file`, which is then deleted."""
        path, place = Path(file.abs_dest_path), self.website.book.settings.place("theme")
        frame = Frame(path.read_bytes().decode() if path.is_file() else "", place)
        path.unlink()
        return frame

    def write_entry(self, entry: StatBlock, frame: Frame, beside: File) -> None:
        url = f"{posixpath.dirname(beside.url)}/{address(entry.slug)}.html"
        body = self._moved(self.website.entry_pages[entry.path], entry.path, url)
        page = frame.filled(entry, body).encode(errors="replace")
        Path(beside.abs_dest_path).with_name(on_disk(f"{entry.slug}.html")).write_bytes(page)

    def write_index(self, index: SearchIndex, folder: Path) -> None:
        index.write(folder)

    def finish(self, site: Path) -> None:
        """Called when every plugin has written what it will."""

    def _html(
        self, chapter: model.Page, page: Page, config: MkDocsConfig, markdown: str
    ) -> str | None:
        """The book's own HTML, unless a plugin or a hook has changed what it was made from."""
        extensions = {name: config.mdx_configs.get(name, {}) for name in config.markdown_extensions}
        is_changed = markdown != chapter.markdown or extensions != self._extensions
        if is_changed or any(name in extensions for name in ONLY_IN_MKDOCS):
            return None
        return self._readdressed(chapter.html, chapter.path, page.url)

    def _readdressed(self, html: str, path: str, url: str, *, only_top: bool = False) -> str:
        def url_of(target: str) -> str:
            file = self._files.get_file_from_path(self._by_address.get(target, target))
            return file.url if file else address(target)

        return readdressed(html, path, url, url_of, only_top=only_top)

    def _moved(self, html: str, path: str, url: str) -> str:
        """`html` was made for the page `path`, which a plugin may have put at another `url`."""
        return html if url == address(path) else self._readdressed(html, path, url)

    def _without_missing_downloads(self, html: str, page: str) -> str:
        """`html` with only the words of each link to a PDF or e-book that this build lacks."""

        def kept(link: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(link[1])))
            if path in self.website.files or not (path.startswith("pdf/") or path == model.EBOOK):
                return link[0]
            pdfs = self.website.pdfs
            is_made = bool(pdfs) if path == model.EBOOK else path.removeprefix("pdf/") in pdfs
            return link[0] if is_made else link[2]

        return _LINK.sub(kept, html)


def runs_only_our_code(config: MkDocsConfig, book: model.Book) -> bool:
    """Whether the site is made by Material, with no plugin or hook besides ours."""
    own = own_settings(book)
    return (
        ("theme" not in own or config.theme.name == "material")
        and all(name == "srdgen" or is_replaced(name, own) for name in config.plugins)
        and not any(name in config.markdown_extensions for name in ONLY_IN_MKDOCS)
        and not config.extra_templates
    )


def _set_extensions(config: MkDocsConfig) -> Extensions:
    """Give MkDocs the book's Markdown extensions, for pages that other plugins write or change.

    The result is a copy of them, by which to tell later whether a plugin has changed them.
    """
    own = {
        name.removeprefix("markdown.extensions."): config.mdx_configs.get(name, {})
        for name in config.markdown_extensions
    }
    extensions = {name: each for name, each in all_extensions(own).items() if name != SNIPPETS}
    config.markdown_extensions = list(extensions)
    config.mdx_configs = {name: dict(options) for name, options in extensions.items()}
    return extensions
