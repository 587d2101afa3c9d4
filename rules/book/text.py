"""Markdown in the data to HTML. It is read as on a page, but nothing in it can run a script.

Its links are left as they are written. `data_text.py` finds where they lead.
"""

from __future__ import annotations

import re
from collections import Counter
from functools import cache, lru_cache
from html import escape, unescape
from string import punctuation
from threading import Lock
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.postprocessors import Postprocessor
from markdown.treeprocessors import Treeprocessor

from ..cache.codec import Codec
from ..cache.memo import Memo
from ..escaping import CODE
from .converter import STANDARD_EXTENSIONS
from .dialect import as_python_markdown

# These let text set attributes, or make ids that would clash with those of the page that shows it.
_ONLY_FOR_PAGES = ("toc", "attr_list", "md_in_html", "footnotes", "fenced_code")
_PLAIN_SENTENCE = re.compile(r"(?!\d+[.)] )\w[\w ,.;:'’“”\"?!()/%+×–—-]*")
_SIMPLE_LINK = re.compile(r"(?<!!)\[(\w+(?: \w+)*)\]\((/[a-z0-9-]+)\)")  # as a [[link]] becomes
_NEVER_PLAIN = ("_", "://", "www.", "%%")
_SCHEME = re.compile(r"[^/?#]*:|[/\\]{2}")
_BLOCK_MARK = re.compile(r"^(?:[-+*>#:](?! \[[ xX]\] )(?=[-+*>#:]*(?:\s|$))|[#>]|\d+[.)](?=\s))")
_CODE_OR_LABEL = re.compile(
    CODE + r"| (?<![\\\[]) \[ (?P<label>[^\[\]]+) \]:", re.VERBOSE | re.DOTALL | re.MULTILINE
)

_CONVERTED = Memo("converted texts", Codec(str))
_converting = Lock()


def markdown_html(text: str) -> str:
    """HTML stays text, and so does a link that is neither to the web nor into the project.

    >>> markdown_html("*Very* <b>cross</b> [now](javascript:x)")
    '<p><em>Very</em> &lt;b&gt;cross&lt;/b&gt; [now](javascript:x)</p>'
    """
    text = text.strip()
    if not text:
        return ""
    if is_plain(text):  # most is, and this is far quicker
        return f"<p>{escape(text, quote=False)}</p>"
    if is_plain(_SIMPLE_LINK.sub(r"\1", text)):
        return "<p>" + _SIMPLE_LINK.sub(r'<a href="\2">\1</a>', escape(text, quote=False)) + "</p>"
    return _CONVERTED.get(text, lambda: _converted(text))


@lru_cache(maxsize=4096)  # for texts that are repeated, where no memory is in use
def _converted(text: str) -> str:
    with _converting:
        markdown = as_python_markdown(_with_labels_kept(text), has_html=False)
        try:
            return _converter().reset().convert(markdown)
        except RecursionError:  # boxes inside boxes, hundreds deep
            _converter.cache_clear()  # it was stopped halfway
            return f"<p>{escape(text, quote=False)}</p>"


def _with_labels_kept(text: str) -> str:
    """Markdown would take "[Weakness]: fire" for the address of a link, and show none of it."""

    def kept(found: re.Match[str]) -> str:
        if not (label := found["label"]):
            return found[0]
        is_an_address = uses[label.casefold()] > 1 and not label.startswith("^")
        return found[0] if is_an_address else f"&#91;{found[0][1:]}"

    uses = Counter(re.findall(r"\[([^\[\]]*)\]", text.casefold()))
    return _CODE_OR_LABEL.sub(kept, text)


def is_plain(text: str) -> bool:
    """Whether Markdown would surely leave `text` as it is."""
    return bool(_PLAIN_SENTENCE.fullmatch(text)) and not any(map(text.__contains__, _NEVER_PLAIN))


def is_one_paragraph(html: str) -> bool:
    return html.startswith("<p>") and html.find("</p>") == len(html) - len("</p>")


def unwrapped(html: str) -> str:
    """`html` without its <p>, if it is one paragraph, so that it fits in a cell or a line."""
    return html[len("<p>") : -len("</p>")] if is_one_paragraph(html) else html


def as_phrase(text: str) -> str:
    """`text` for a cell or a note, where a lone "- 2" or "> 5" starts no list or quote."""
    if "\n" in text.strip():
        return text
    return _BLOCK_MARK.sub(lambda mark: f"{mark[0][:-1]}&#{ord(mark[0][-1])};", text.strip())


@cache
def _converter() -> Markdown:
    options = {
        name: dict(each)
        for name, each in STANDARD_EXTENSIONS.items()
        if name not in _ONLY_FOR_PAGES
    }
    # "#word" is a heading only on pages, where it always has been.
    markdown = Markdown(extensions=[*options, "pymdownx.saneheaders"], extension_configs=options)
    markdown.ESCAPED_CHARS = list(punctuation)
    markdown.preprocessors.deregister("html_block")
    markdown.inlinePatterns.deregister("html")
    markdown.postprocessors.register(_WithoutIds(markdown), "srdgen-no-ids", -1)
    markdown.treeprocessors.register(_Confine(markdown), "srdgen-confine", -1)  # the very last
    return markdown


class _WithoutIds(Postprocessor):
    """A fence may ask for one, as in "```{#id}". Code is not in the tree that `_Confine` sees."""

    def run(self, text: str) -> str:
        return re.sub(r'(<\w+) id="[^"]*"', r"\1", text)


class _Confine(Treeprocessor):
    def run(self, root: Element) -> None:
        for element in list(root.iter()):
            if re.fullmatch(r"h[1-6]", element.tag):
                _as_bold_paragraph(element)
            elif element.tag == "a" and not self._is_allowed(element.get("href", "")):
                _as_typed(element)
            elif element.tag == "img" and _SCHEME.match(self._address(element.get("src", ""))):
                _as_link(element)
                if not self._is_allowed(element.get("href", "")):
                    _as_typed(element)

    def _address(self, written: str) -> str:
        """What a browser would make of it, once entities are put back and read."""
        for postprocessor in self.md.postprocessors:
            written = postprocessor.run(written)
        return re.sub(r"[\x00-\x20]", "", unescape(written)).lower()

    def _is_allowed(self, written: str) -> bool:
        address = self._address(written)
        return address.startswith(("http://", "https://", "mailto:")) or not _SCHEME.match(address)


def _as_bold_paragraph(heading: Element) -> None:
    """A data file's headings must not join the outline of whatever page shows them."""
    bold = Element("strong")
    bold.text, bold[:] = heading.text, list(heading)
    heading.tag, heading.text, heading[:] = "p", None, [bold]


def _as_link(picture: Element) -> None:
    """A picture from the web would tell its site of every reader."""
    address = picture.get("src", "")
    picture.tag, picture.attrib = "a", {"href": address}
    picture.text = picture.get("alt") or address


def _as_typed(link: Element) -> None:
    if link.text != link.get("href"):  # else only the address was typed
        link.text = f"[{link.text or ''}"
        link.tail = f"]({link.get('href')}){link.tail or ''}"
    link.tag = None  # type: ignore[assignment]  # so only what is inside it is written
