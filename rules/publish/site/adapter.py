"""Hands a Website to MkDocs. This is all that knows how MkDocs builds."""

from __future__ import annotations

import json
import logging
import posixpath
import re
from html import escape
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote, urljoin

from mkdocs.config.config_options import Plugins
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme

from ... import progress
from ...book.links import EXTENSION_SETTINGS
from ...book.model import BLOCK
from .blocks import address, searched
from .settings import own_settings, settings_for
from .website import Website, write_files

# Creature pages differ only in these, so MkDocs makes one frame and we fill it for each.
_NAME, _SLUG, _BODY = "SRDGEN-CREATURE-NAME", "SRDGEN-CREATURE-SLUG", "SRDGEN-CREATURE-BODY"
_FRAME = f"bestiary/{_SLUG}.md"
_FRAME_GAPS = re.compile(f"({_NAME}|{_SLUG}|<h1[^>]*>{_BODY}</h1>)")

_SEARCHED_BLOCK = re.compile(r'<div data-srdgen-block="(\d+)">(?:<p>[^<]*</p>)?</div>')
_LINK = re.compile(r'<a\b[^>]*\bhref="([^"#?]*pdf/[^"#?]*)[^"]*"[^>]*>(.*?)</a>', re.DOTALL)
_NO_DATE = "1980-01-01"  # MkDocs would stamp the sitemap's gzip with today's


class _OurFile(File):
    """A file that chapters can link to, and that we write ourselves."""

    def is_documentation_page(self) -> bool:
        return False

    def copy_file(self, dirty: bool = False) -> None:
        pass


class WebsitePlugin(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """Set `website` before MkDocs builds."""

    website: Website
    _frame = ""

    @event_priority(100)  # other plugins read the title and the language
    def on_config(self, config: MkDocsConfig) -> MkDocsConfig:
        own = own_settings(config)
        settings = settings_for(self.website.book, own)
        theme = settings.pop("theme")
        if "theme" not in own:
            config.theme = Theme(theme["name"])
        config.theme.update({key: theme[key] for key in theme.keys() - own.get("theme", {})})
        config.extra.update(settings.pop("extra"))
        config.extra_javascript.insert(0, settings.pop("extra_javascript")[0])
        for name in settings.pop("markdown_extensions"):
            if name not in config.markdown_extensions:
                config.markdown_extensions.append(name)
        for name, options in EXTENSION_SETTINGS.items():
            config.mdx_configs[name] = options | config.mdx_configs.get(name, {})
        config.update(settings)
        if "validation" not in own:  # the book has checked these, and knows their lines
            for check in (config.validation.nav, config.validation.links):
                check.update(dict.fromkeys(check, logging.DEBUG))
        if not any(name.rpartition("/")[2] == "search" for name in config.plugins):
            search = "material/search" if config.theme.name == "material" else "search"
            config.plugins[search] = Plugins().run_validation([search])[search]
        return config

    @event_priority(100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        book, own = self.website.book, self.website.files
        kept = {file.src_uri: file for file in files if not _is_needless(file, config)}
        for path, page in book.pages.items():
            if path not in kept:
                kept[path] = File.generated(config, path, content="")
            kept[path].content_string = page.markdown
        for path in own.keys() - kept.keys():
            kept[path] = _OurFile(path, None, config.site_dir, False)
        for entry in book.creatures:
            page_path = unquote(address(entry.path))
            kept[entry.path] = _OurFile(
                entry.path, None, config.site_dir, False, dest_uri=page_path
            )
        if book.creatures:
            front = f"---\ntitle: {_NAME}\nhide: [toc]\nsearch: {{exclude: true}}\n---\n"
            kept[_FRAME] = File.generated(config, _FRAME, content=f"{front}# {_BODY} {{#name}}")
        wanted = {*book.pages, *own, _FRAME}
        # What is left of the project's folder is for including, or is hidden.
        return Files(f for p, f in kept.items() if p in wanted or f.src_dir != config.docs_dir)

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        page.update_date = _NO_DATE
        if not (chapter := self.website.book.pages.get(page.file.src_uri)):
            return html
        progress.report("Making the site")
        if not page.is_homepage:
            page.meta.setdefault("title", escape(chapter.title))

        def words(found: re.Match[str]) -> str:
            text = escape(searched(chapter.blocks[int(found[1])]))
            return found[0].replace("></div>", f"><p>{text}</p></div>")

        return BLOCK.sub(words, self._without_missing_pdfs(html, chapter.path))

    def on_template_context(
        self, context: Any, /, *, template_name: str, config: MkDocsConfig
    ) -> Any:
        if template_name == "sitemap.xml" and config.site_url:
            paths = [*self.website.book.pages, *self.website.creature_pages]
            urls = (urljoin(config.site_url, address(path)) for path in paths)
            context["pages"] = [{"page": SimpleNamespace(canonical_url=url)} for url in urls]
        return context

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if page.file.src_uri == _FRAME:
            self._frame = output
            return ""
        blocks = self.website.blocks.get(page.file.src_uri)
        return _SEARCHED_BLOCK.sub(lambda at: blocks[int(at[1])], output) if blocks else output

    @event_priority(-50)  # after the search index is written
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        write_files(self.website.files, site)
        self._write_creatures(site)
        self._finish_search(site / "search" / "search_index.json")

    def _write_creatures(self, site: Path) -> None:
        parts = _FRAME_GAPS.split(re.sub(r"\n\s+", "\n", self._frame))
        (site / "bestiary").mkdir(exist_ok=True)
        for entry in progress.counted("Writing creatures", self.website.book.creatures):
            fills = {_NAME: escape(entry.name), _SLUG: address(entry.slug)}
            body = self.website.creature_pages[entry.path]
            filled = (fills.get(part, body) if at % 2 else part for at, part in enumerate(parts))
            page = "".join(filled).encode(errors="replace")
            (site / "bestiary" / f"{entry.slug}.html").write_bytes(page)

    def _finish_search(self, path: Path) -> None:
        """Add the creatures, and a copy as a script, which a page on disk is allowed to load."""
        if not path.is_file():
            return
        index = json.loads(path.read_bytes())
        index["docs"] += (
            {"location": address(e.path), "title": escape(e.name), "text": escape(searched(e))}
            for e in self.website.book.creatures
        )
        text = json.dumps(index, separators=(",", ":")).encode()
        path.write_bytes(text)
        path.with_suffix(".js").write_bytes(b"var __index = " + text)

    def _without_missing_pdfs(self, html: str, page: str) -> str:
        def kept(link: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(link[1])))
            is_there = path.removeprefix("pdf/") in self.website.pdfs or path in self.website.files
            return link[0] if is_there or not path.startswith("pdf/") else link[2]

        return _LINK.sub(kept, html)


def _is_needless(file: File, config: MkDocsConfig) -> bool:
    """Material's source maps would be a third of a small site."""
    return file.src_uri.endswith(".map") and file.src_dir != config.docs_dir
