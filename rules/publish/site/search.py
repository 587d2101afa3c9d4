"""The index that the theme's search reads: the text of every section, table and entry.

Material's own search knows no plurals, ranks pages and not sections, and fetches its index with
every page. So ours takes its place, unless a project has given that plugin settings of its own.
The index has Material's format, and serves either.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from html import escape, unescape
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup
from mkdocs.config.config_options import ExtraScriptValue, Plugins
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.pages import Page

from ...ask.results import Json
from ...book.blocks import Definition, StatBlock
from ...book.front_matter import is_boost
from ...book.model import Book
from ...cache.codec import Codec
from ...cache.memo import Memo
from .addresses import address
from .sections import sections_of

INDEX_FILES = _AS_JSON, _AS_SCRIPT = "search/search_index.json", "search/search_index.js"
INDEX_SCRIPT = {"path": _AS_SCRIPT, "type": "application/x-search-index"}
"""Goes before the theme's script, to tell it where the index is. Its type keeps it unfetched."""

_SECTIONS = Memo("sections of pages", Codec(list[tuple[str, str, str]]))
_PLUGIN = "srdgen/search"
_STAT_BLOCK_BOOST = 0.3  # a rule about a word comes before the many entries that use it
_CONTENT = re.compile(r'<article\b.*</article>|<\w+ [^<>]*\brole="main".*?(?=<footer|$)', re.DOTALL)


class _Page(NamedTuple):
    location: str
    title: str
    html: str
    boost: Json


class SearchIndex:
    def __init__(self, book: Book) -> None:
        self._book = book
        # Of two equal results the earlier is shown first, so pages keep the menu's order.
        self._pages: dict[str, _Page | None] = dict.fromkeys(map(address, book.pages))

    def add_page(self, location: str, title: str, html: str, meta: Mapping[str, Any]) -> None:
        """`meta` is the page's front matter, which may exclude or boost it as Material allows."""
        wishes = meta["search"] if isinstance(meta.get("search"), dict) else {}
        if wishes.get("exclude"):
            return
        boost = {"boost": wishes["boost"]} if is_boost(wishes.get("boost")) else {}
        self._pages[location] = _Page(location, title, html, boost)

    def write(self, folder: Path) -> None:
        """As JSON, and as a script, which a page on disk is allowed to load."""
        path = folder / _AS_JSON
        settings = {"lang": [self._book.language], "separator": r"[\s\-]+", "pipeline": []}
        if path.is_file():  # by the generator's search, which needs its settings back
            settings = json.loads(path.read_bytes())["config"]
        entries = [entry for page in self._pages.values() if page for entry in _of_page(page)]
        entries += (_of_term(term, self._book.glossary_page) for term in self._book.terms)
        entries += map(_of_stat_block, self._book.entries)
        text = json.dumps({"config": settings, "docs": entries}, separators=(",", ":")).encode()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)
        (folder / _AS_SCRIPT).write_bytes(b"var __index = " + text)


_Writer = Callable[[SearchIndex, Path], None]


def add_search(config: MkDocsConfig, own: Mapping[str, Any], book: Book, write: _Writer) -> None:
    """Give the site its search. `own` is what mkdocs.yml itself says.

    `write` is called with the index and the site's folder, after the pages.
    """
    if _PLUGIN in config.plugins:  # a plugin for translations builds once for each language
        return
    theirs = [plugin for name, plugin in config.plugins.items() if _is_search(name)]
    if any(plugin.config.get("enabled") is False for plugin in theirs):
        return
    if config.theme.name != "material":
        if not theirs:
            config.plugins["search"] = Plugins().run_validation(["search"])["search"]
    elif not _has_search_settings(own):
        for plugin in theirs:
            plugin.config["enabled"] = False
        script = ExtraScriptValue(INDEX_SCRIPT["path"])
        script.type = INDEX_SCRIPT["type"]
        config.extra_javascript.insert(0, script)
    config.plugins[_PLUGIN] = _IndexPlugin(SearchIndex(book), write)


class _IndexPlugin(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """Reads each page as it is written, with all that other plugins have put in it."""

    def __init__(self, index: SearchIndex, write: _Writer) -> None:
        self._index, self._write = index, write

    @event_priority(-50)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> None:
        content = _CONTENT.search(output)
        html = content[0] if content else page.content or ""
        self._index.add_page(page.file.url, unescape(str(page.title)), html, page.meta)

    @event_priority(-150)  # after the generator's search has written its index, and before LAST
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._write(self._index, Path(config.site_dir))


def is_replaced(plugin: str, own: Mapping[str, Any]) -> bool:
    """Whether this is Material's search, and ours takes its place."""
    return _is_search(plugin) and not _has_search_settings(own)


def _has_search_settings(own: Mapping[str, Any]) -> bool:
    return any(_is_search(name) and options for name, options in _plugins_listed(own))


def _is_search(plugin: str) -> bool:
    return plugin in ("search", "material/search")


def _plugins_listed(own: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    """Each plugin that has a place for options in mkdocs.yml, with those options."""
    listed = own.get("plugins", ())
    for each in [listed] if isinstance(listed, dict) else listed:
        if isinstance(each, dict):
            yield from each.items()


def _of_page(page: _Page) -> Iterator[Json]:
    (_, title, text), *sections = _SECTIONS.get(
        page.html, lambda: [(each.anchor, each.title, each.text) for each in sections_of(page.html)]
    )
    yield _entry(page.location, title or page.title, text) | page.boost
    for anchor, title, text in sections:
        yield _entry(f"{page.location}#{anchor}", title, text) | page.boost


def _of_stat_block(block: StatBlock) -> Json:
    """From the model, since reading thousands of pages would be slow."""
    layout = block.layout
    pieces = [
        layout.line_html,
        block.description_html,
        *(f"{escape(fact.label)} {fact.html}" for fact in layout.facts),
        *(item for each in layout.lists for item in each.items_html),
    ]
    parts = [*(_words_of(html) for html in pieces if html), *block.tags]
    text = " · ".join(filter(None, parts))
    return _entry(address(block.path), block.name, text) | {"boost": _STAT_BLOCK_BOOST}


def _words_of(html: str) -> str:
    if "<" in html or "&" in html:
        return Markup(html.replace("<br>", " ")).striptags()
    return " ".join(html.split())


def _of_term(term: Definition, page: str) -> Json:
    title = f"{term.name} ({', '.join(term.aliases)})" if term.aliases else term.name
    return _entry(f"{address(page)}#{term.anchor}", title, Markup(term.html).striptags())


def _entry(location: str, title: str, text: str) -> Json:
    return {"location": location, "title": escape(title, False), "text": escape(text, False)}
