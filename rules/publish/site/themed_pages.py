"""What Material makes of a page, remembered by all that it can read.

It draws the whole menu on every page, which is most of the work of building a book of prose.
"""

from __future__ import annotations

import json
import zlib
from typing import Any

from jinja2 import Environment, Template
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

from ...book.model import Book
from ...cache.codec import Codec, digest
from ...cache.memo import Memo
from .settings import own_settings, settings_for

_THEMED = Memo("themed pages", Codec(bytes))  # compressed, since each has the whole menu


def remember_pages(
    env: Environment, book: Book, config: MkDocsConfig, nav: Navigation, files: Files
) -> None:
    """Make `env` reuse each page that it drew in an earlier build, if nothing on it has changed.

    This is safe only for a site with none of other people's plugins, hooks or templates.
    """
    if not (site := _site_key(book, config, nav, files)):
        return

    class Remembering(Template):
        def render(self, context: Any) -> str:
            def compressed() -> bytes:
                html = Template.render(self, context)
                return zlib.compress(html.encode(errors="surrogatepass"), level=1)

            page = context["page"]
            own = page and digest(page.url, page.edit_url, str(page.content), str(page.toc))
            key = (site, self.name, own)
            return zlib.decompress(_THEMED.get(key, compressed)).decode(errors="surrogatepass")

    env.template_class = Remembering


def _site_key(book: Book, config: MkDocsConfig, nav: Navigation, files: Files) -> str | None:
    """All that every page can show: the settings, the menu, and each page's title and settings."""
    if (extensions := book.settings.extensions_key) is None:
        return None
    own = own_settings(book)
    settings = own | settings_for(book, own) | {"markdown_extensions": extensions}
    pages = [
        [file.src_uri, file.url, str(file.page.title), repr(file.page.meta)]
        for file in files.documentation_pages()
        if file.page
    ]
    try:
        return digest(json.dumps([settings, config.site_url, str(nav), pages]))
    except (TypeError, ValueError):  # a setting is a Python object
        return None
