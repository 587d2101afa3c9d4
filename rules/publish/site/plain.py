"""A Website as a plain Markdown project, which builds with no plugin of ours."""

from __future__ import annotations

import re
from html import escape
from pathlib import Path

import yaml
from markupsafe import Markup

from ...book.blocks import BLOCK
from ...book.converter import SNIPPETS, all_extensions
from ...book.front_matter import page_settings
from ...book.model import Page
from ...escaping import html_in_markdown
from ..names import on_disk
from .addresses import address, readdressed
from .search import INDEX_SCRIPT, SearchIndex
from .settings import own_settings, settings_for
from .website import Website, with_blocks

PAGES = "docs"

_ABOUT_THIS_FOLDER = (
    *("docs_dir", "site_dir", "plugins", "hooks", "watch", "validation"),
    *("exclude_docs", "draft_docs", "not_in_nav", "extra_templates"),
)
_BLOCK_ON_ITS_LINE = re.compile(f"(^)?{BLOCK.pattern}", re.MULTILINE)


class _Dumper(yaml.Dumper):
    def represent_data(self, data: object) -> yaml.Node:
        return super().represent_data(str(data) if isinstance(data, Markup) else data)


def write_project(website: Website, folder: Path) -> None:
    book = website.book
    pages = {path: _finished(page, website) for path, page in book.pages.items()}
    for entry in book.entries:
        front = yaml.safe_dump({"title": escape(entry.name), "hide": ["toc"]}, allow_unicode=True)
        body = website.entry_pages[entry.path]
        pages[entry.path] = f"---\n{front}---\n\n<div>\n{body}\n</div>\n"
    texts = {path: text.encode(errors="replace") for path, text in pages.items()}
    for path, content in {**texts, **website.data_files, **website.files}.items():
        target = folder / PAGES / on_disk(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content.read_bytes() if isinstance(content, Path) else content)
    _search_index(website).write(folder / PAGES)
    (folder / "mkdocs.yml").write_bytes(_config(website).encode())


def _finished(page: Page, website: Website) -> str:
    blocks = website.blocks[page.path]

    def block(found: re.Match[str]) -> str:
        html = blocks[int(found[2])]
        is_in_a_container = found[1] is None
        return html_in_markdown(html) if is_in_a_container else f"<div>\n{html}\n</div>"

    markdown = readdressed(page.whole_markdown, page.path, address(page.path), only_top=True)
    return _BLOCK_ON_ITS_LINE.sub(block, markdown)


def _search_index(website: Website) -> SearchIndex:
    index = SearchIndex(website.book)
    for path, page in website.book.pages.items():
        html = with_blocks(page.html, website.blocks[path])
        index.add_page(address(path), page.title, html, page_settings(page.front_matter) or {})
    return index


def _config(website: Website) -> str:
    book = website.book
    own = own_settings(book)
    settings = {key: own[key] for key in own if key not in _ABOUT_THIS_FOLDER}
    settings |= settings_for(book, own)
    settings["theme"].pop("custom_dir", None)
    settings["markdown_extensions"] = [
        {name: dict(options)} if options else name
        for name, options in all_extensions(book.settings.extensions).items()
        if name != SNIPPETS  # they are in the pages already
    ]
    settings["extra_javascript"].insert(0, INDEX_SCRIPT)
    settings["plugins"] = [{"search": {"enabled": False}}]
    settings["not_in_nav"] = "*"  # the book has seen to it that something leads to each page
    settings["validation"] = {"links": {"absolute_links": "relative_to_docs"}}
    text = yaml.dump(settings, Dumper=_Dumper, allow_unicode=True, sort_keys=False)
    return re.sub(r"(?m)(!!python/name:\S+) ''$", r"\1", text)
