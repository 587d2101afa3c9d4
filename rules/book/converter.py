"""A page's Markdown to HTML. This is done once, and the site, paper and link check all read it."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from html import unescape
from typing import NamedTuple

from markdown import Markdown
from markdown.extensions.toc import slugify_unicode

from ..cache.codec import Codec
from ..cache.memo import Memo
from ..model.manuscript import Extensions, SiteSettings
from ..problems import Mistake, Place
from .dialect import as_python_markdown
from .front_matter import page_settings
from .links import IdsAndLinks
from .model import Heading, Link

SNIPPETS = "pymdownx.snippets"

STANDARD_EXTENSIONS: Extensions = {
    "toc": {"slugify": slugify_unicode},
    "tables": {},
    "fenced_code": {},
    "admonition": {},
    "attr_list": {},
    "def_list": {},
    "footnotes": {},
    "md_in_html": {},
    "sane_lists": {},
    "pymdownx.details": {},
    "pymdownx.magiclink": {},
    "pymdownx.mark": {},
    "pymdownx.quotes": {"callouts": True},
    "pymdownx.superfences": {},
    "pymdownx.tasklist": {"custom_checkbox": True},
    "pymdownx.tilde": {"subscript": False},
}
"""What every book has. With `dialect.py`, it reads Markdown as GitHub and Obsidian show it."""

_KEEP_OUR_OPTIONS = ("toc", "pymdownx.quotes")
ONLY_IN_MKDOCS = ("material.extensions.preview",)  # it adds tooltips, from MkDocs' list of files

_DIV_IN_PARAGRAPH = re.compile(
    r"<p>(<div (?:data-srdgen-block|class=\"srd-credits\").*</div>)\s*</p>"
)


class Converted(NamedTuple):
    markdown: str  # as Python-Markdown needs it
    html: str
    headings: tuple[Heading, ...]
    ids: tuple[str, ...]
    links: tuple[Link, ...]


_CONVERTED = Memo("converted pages", Codec(Converted))


def all_extensions(own: Extensions) -> Extensions:
    """The standard extensions and the project's `own`, each with its options.

    If the project names a standard one, its options replace ours, except in `_KEEP_OUR_OPTIONS`.
    """
    extensions = dict(STANDARD_EXTENSIONS)
    for name, options in own.items():
        ours = extensions.pop(name, {}) if name in _KEEP_OUR_OPTIONS else {}
        extensions[name] = {**ours, **options}
    return extensions


class Converter:
    def __init__(self, settings: SiteSettings) -> None:
        self._key = settings.extensions_key
        self.extensions = {
            name: options
            for name, options in all_extensions(settings.extensions).items()
            if name not in (SNIPPETS, *ONLY_IN_MKDOCS)
        }
        try:
            self._markdown = Markdown(
                extensions=list(self.extensions),
                extension_configs={name: dict(each) for name, each in self.extensions.items()},
            )
        except Exception as error:  # an extension can raise anything
            reason = f"there is no option {error}" if isinstance(error, KeyError) else error
            message = f'"markdown_extensions" cannot be used: {reason}.'
            raise Mistake(message, settings.place("markdown_extensions")) from None

    def slugify(self, heading: str) -> str:
        """The id that a heading with these words gets."""
        options = self.extensions["toc"]
        slugify = options["slugify"]
        return (
            str(slugify(heading, options.get("separator", "-"))) if callable(slugify) else heading
        )

    def convert(self, markdown: str, place: Place) -> Converted:
        """`markdown` is as people type it: see `dialect.py`."""
        if self._key is None:
            return self._converted(markdown, place)
        return _CONVERTED.get((self._key, markdown), lambda: self._converted(markdown, place))

    def _converted(self, typed: str, place: Place) -> Converted:
        markdown = as_python_markdown(typed)
        self._markdown.reset()
        try:
            html = self._markdown.convert(markdown)
        except Exception as error:  # as above
            reason = "it is nested too deeply" if isinstance(error, RecursionError) else error
            raise Mistake(f"This page's Markdown cannot be converted: {reason}.", place) from None
        html, headings = with_blocks_freed(html), _headings(vars(self._markdown)["toc_tokens"])
        found = IdsAndLinks(html)
        return Converted(markdown, html, tuple(headings), tuple(found.ids), tuple(found.links))


def with_blocks_freed(html: str) -> str:
    """Remove the <p> that Python-Markdown puts round our <div> in a list or a box."""
    return _DIV_IN_PARAGRAPH.sub(r"\1", html)


def page_title(path: str, front_matter: str, converted: Converted) -> str:
    """As in MkDocs: the `title` in its front matter, or its heading, or its file's name."""
    title = (page_settings(front_matter) or {}).get("title")
    if isinstance(title, str | int) and title:
        return unescape(str(title))
    for heading in converted.headings:
        if heading.level == 1:
            return unescape(heading.html).strip()
    if in_html := re.search(r"<h1\b[^>]*>(.*?)</h1>", converted.html, re.DOTALL):
        return unescape(re.sub(r"<[^>]*>", "", in_html[1])).strip()
    return re.sub(r"[-_]", " ", posixpath.splitext(posixpath.basename(path))[0]).capitalize()


def _headings(tokens: Sequence[Mapping[str, object]]) -> Iterator[Heading]:
    for token in tokens:
        level, children = token["level"], token["children"]
        assert isinstance(level, int) and isinstance(children, list)
        yield Heading(level, str(token["id"]), str(token["name"]), tuple(_headings(children)))
