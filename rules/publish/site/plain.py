"""A Website as a plain Markdown project, which builds with no plugin of ours."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

import yaml
from markupsafe import Markup

from ...book.model import BLOCK, Page
from ..names import on_disk
from .settings import Settings, settings_for
from .website import Website

PAGES = "docs"

_ABOUT_THIS_FOLDER = ("docs_dir", "site_dir", "plugins", "hooks", "watch", "validation")
# How mkdocs.yml names a function. Headings must keep the addresses that links give them.
_SLUGIFY = "!!python/name:markdown.extensions.toc.slugify_unicode"


class _Dumper(yaml.Dumper):
    def represent_data(self, data: Any) -> yaml.Node:
        return super().represent_data(str(data) if isinstance(data, Markup) else data)


def write_project(website: Website, own: Mapping[str, Any], folder: Path) -> None:
    book = website.book
    pages = {path: _finished(page, website) for path, page in book.pages.items()}
    for entry in book.creatures:
        front = yaml.safe_dump({"title": escape(entry.name), "hide": ["toc"]}, allow_unicode=True)
        body = website.creature_pages[entry.path]
        pages[entry.path] = f"---\n{front}---\n\n<div>\n{body}\n</div>\n"
    texts = {path: text.encode(errors="replace") for path, text in pages.items()}
    for path, content in {**texts, **website.files}.items():
        target = folder / PAGES / on_disk(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content.read_bytes() if isinstance(content, Path) else content)
    (folder / "mkdocs.yml").write_bytes(_config(website, own).encode())


def _finished(page: Page, website: Website) -> str:
    blocks = website.blocks[page.path]
    return BLOCK.sub(lambda at: f"<div>\n{blocks[int(at[1])]}\n</div>", page.markdown)


def _config(website: Website, own: Mapping[str, Any]) -> str:
    settings = {key: own[key] for key in own if key not in _ABOUT_THIS_FOLDER}
    settings |= settings_for(website.book, own)
    settings["theme"].pop("custom_dir", None)
    extensions: Settings = {name: {} for name in settings["markdown_extensions"]}
    listed = own.get("markdown_extensions", ())
    for each in [listed] if isinstance(listed, dict) else listed:
        extensions |= {each: {}} if isinstance(each, str) else each
    extensions["toc"] = {"slugify": _SLUGIFY} | (extensions["toc"] or {})
    settings["markdown_extensions"] = [{n: o} if o else n for n, o in extensions.items()]
    settings |= {"plugins": ["search", "offline"], "not_in_nav": "/bestiary/*.md"}
    text = yaml.dump(settings, Dumper=_Dumper, allow_unicode=True, sort_keys=False)
    return text.replace(f"'{_SLUGIFY}'", _SLUGIFY)
