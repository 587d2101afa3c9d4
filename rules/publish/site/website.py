"""A Book to a Website: all that the site holds, before any site generator has seen it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ... import progress
from ...book.blocks import BLOCK
from ...book.model import Book
from .blocks import Blocks
from .colours import colour_styles
from .exports import Export, data_files
from .fight_script import FIGHT_SCRIPT
from .glossary import definitions_script
from .lazy import Lazy
from .scripts import one_script

STYLES = "assets/srdgen.css"
SCRIPTS = "assets/srdgen.js"
SEARCH_SHIM = "assets/iframe-worker.js"  # Material looks for these words in the name


@dataclass(frozen=True)
class Website:
    """The blocks, the entries' pages and the data files may be made only as they are read."""

    book: Book
    blocks: Mapping[str, Sequence[str]]  # by a page's path, the HTML of each of its blocks
    entry_pages: Mapping[str, str]  # by path, the HTML between the header and the footer
    data_files: Mapping[str, bytes]  # by path
    files: Mapping[str, bytes | Path]  # by path, all else but the PDFs
    pdfs: Sequence[str]


def lay_out(
    book: Book, root: Path, exports: Mapping[str, Export], pdfs: Sequence[str], budget: int = 1
) -> Website:
    """The site for `book`. `pdfs` names the PDFs that will be added to it.

    A project's own templates are filled in at once, so that their mistakes are raised here. Ours
    are filled in only when a page is read.
    """
    blocks = Blocks(book, root, pdfs, budget)
    assets = {path: _encoded(text) for path, text in _assets(book, blocks)}
    pictures = {path: root / source for path, source in book.pictures.items()}
    data = {path: text for path, text in data_files(book, exports) if path not in pictures}
    website = Website(
        book,
        Lazy(lambda page: list(blocks.on_page(page)), book.pages),
        Lazy(blocks.entry_page, {entry.path: entry for entry in book.entries}),
        Lazy(lambda text: _encoded(text()), data),
        assets | pictures,
        pdfs,
    )
    if not blocks.theme.has_own_templates:
        return website
    entry_pages = progress.counted("Entries' pages", website.entry_pages.items())
    return replace(website, blocks=dict(website.blocks), entry_pages=dict(entry_pages))


def with_blocks(html: str, blocks: Sequence[str]) -> str:
    return BLOCK.sub(lambda at: blocks[int(at[1])], html) if blocks else html


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _assets(book: Book, blocks: Blocks) -> Iterator[tuple[str, str]]:
    theme = blocks.theme
    yield (
        STYLES,
        "\n".join([colour_styles(book.colour, book.accent), *theme.texts("styles").values()]),
    )
    yield SCRIPTS, one_script(theme.texts("scripts") | definitions_script(book), book.words)
    if book.builder_page:
        yield FIGHT_SCRIPT, blocks.fight_script.text
    yield SEARCH_SHIM, theme.text("iframe-worker.js")
