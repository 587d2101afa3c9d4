"""The files, entries, terms and tables of one book, as what links can lead to."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import unescape
from typing import Literal

from ..ask.results import Table
from ..model.collection import Collection
from ..model.game import Game, TableSpec
from ..model.glossary import Term
from ..model.keyed_table import KeyedTable
from ..model.manuscript import Manuscript, is_page
from ..syntax.wikilinks import without_links
from .blocks import TERM_ANCHOR, Catalogue, Roller, anchors_of, has_glossary
from .front_matter import page_settings
from .model import Draft
from .nav import leaves
from .targets import Target, Targets, name_key

_PAGES = ("pages", "page")
_TERMS = ("glossary", "terms", "term")
_TABLES = ("tables", "table", "lists", "lookups", "roll tables", "mechanics", "generators")
_UNPUBLISHED = (
    '"{}" has "published: false", so it has no page to link to. '
    "Publish it, or remove the double brackets."
)
_UNSHOWN = (
    'No page shows "{id}", so there is nothing to link to. Add {{{{ {call}("{id}") }}}} to one.'
)
_TITLE = re.compile(r"^# +(.+?)(?: *\{[^{}]*\})?[ #]*$|^(.+)\n=+ *$", re.MULTILINE)


def book_targets(
    game: Game,
    manuscript: Manuscript,
    drafts: Sequence[Draft],
    catalogues: Mapping[str, Catalogue],
    tables: Mapping[str, Table],
) -> Targets:
    """All that a link can lead to, now that `drafts` say which page shows each table and term."""
    in_nav = {entry.target: entry.title for entry in leaves(manuscript.settings.nav)}
    positions = {path: at for at, path in enumerate(in_nav)}
    pages = [draft for draft in drafts if draft.path not in manuscript.translations]
    pages.sort(key=lambda draft: positions.get(draft.path, len(positions)))
    titles = {page.path: (in_nav.get(page.path, ""), *_titles(page)) for page in pages}
    paths = {*manuscript.pages, *titles, *manuscript.files}
    targets = [
        *file_targets(paths, titles),
        *_entries(game, catalogues),
        *_terms(game, pages),
        *_tables(game, pages, tables),
    ]
    return Targets(targets, game.settings.language)


def targets_as_written(game: Game, manuscript: Manuscript) -> Targets:
    """As `book_targets`, but with no page filled in. Every term and table counts as shown."""
    titles = {
        path: tuple(_titles(Draft(path, page, "", page.text, ())))
        for path, page in manuscript.pages.items()
    }
    targets = list(file_targets({*manuscript.pages, *manuscript.files}, titles))
    for each in game.collections.values():
        paths = {entry.slug: each.path_of(entry) for entry in each.published}
        targets += _entries_of(each, each.title, paths)
    tables: dict[str, KeyedTable | TableSpec] = {**game.keyed_tables, **game.tables}
    for term in game.glossary:
        targets.append(_term(term, "glossary.md"))
    for id, table in tables.items():
        title = "".join(part for part in table.title if isinstance(part, str))
        targets.append(Target("table", title, f"tables/{id}", "", "", (id,), _TABLES))
    for name in game.mechanics:
        targets.append(Target("mechanic", name, f"mechanics/{name}", "", "", (), _TABLES))
    return Targets(targets, game.settings.language)


def file_targets(
    paths: Iterable[str], titles: Mapping[str, Sequence[str]] | None = None
) -> Iterator[Target]:
    """A file is named with or without its folder, and a page also by its `titles`."""
    for path in sorted(paths, key=lambda path: (path.count("/"), path)):
        name = posixpath.splitext(path)[0] if is_page(path) else path
        aliases = (path, posixpath.basename(name), *filter(None, (titles or {}).get(path, ())))
        full_name = name if "/" in name else f"pages/{name}"
        yield Target("file", name, full_name, path, aliases=aliases, qualifiers=_PAGES)


def _titles(page: Draft) -> Iterator[str]:
    """Its `title` and first heading, read from its Markdown since it is not yet converted."""
    if title := (page_settings(page.front_matter) or {}).get("title"):
        yield str(title)
    if heading := _TITLE.search(page.markdown):
        yield unescape(re.sub(r"[*`]", "", without_links(heading[1] or heading[2])))


def _entries(game: Game, catalogues: Mapping[str, Catalogue]) -> Iterator[Target]:
    for name, catalogue in catalogues.items():
        paths = {entry.slug: entry.path for entry in catalogue.entries}
        yield from _entries_of(game.collections[name], catalogue.title, paths)


def _entries_of(collection: Collection, title: str, paths: Mapping[str, str]) -> Iterator[Target]:
    """`paths` has the page of each entry that has one, by its slug."""
    spellings = (collection.name, collection.singular, title, collection.folder)
    qualifiers = tuple(map(name_key, spellings))
    for entry in collection:
        path = paths.get(entry.slug, "")
        absence = "" if path else _UNPUBLISHED.format(entry.name)
        full_name = f"{collection.name}/{entry.name}"
        yield Target("entry", entry.name, full_name, path, "", (), qualifiers, absence)


def _terms(game: Game, pages: Sequence[Draft]) -> Iterator[Target]:
    path = next((page.path for page in pages if has_glossary(page.blocks)), "")
    return (_term(term, path) for term in game.glossary)


def _term(term: Term, path: str) -> Target:
    absence = "" if path else "No page shows the glossary. Add {{ glossary() }} to one."
    full_name, anchor = f"glossary/{term.name}", TERM_ANCHOR + term.slug
    return Target("term", term.name, full_name, path, anchor, term.aliases, _TERMS, absence)


def _tables(game: Game, pages: Sequence[Draft], tables: Mapping[str, Table]) -> Iterator[Target]:
    """Each at the first place that shows it. Mechanics count, since a generator is one."""
    found: dict[str, Target] = {}

    def add(
        kind: Literal["table", "mechanic"], id: str, title: str, path: str = "", anchor: str = ""
    ) -> None:
        absence = "" if path else _UNSHOWN.format(id=id, call=kind)
        name = f"{kind}s/{id}"
        found.setdefault(name, Target(kind, title, name, path, anchor, (id,), _TABLES, absence))

    for page in pages:
        for block in page.blocks:
            if isinstance(block, Table):
                add("table", block.id, block.title, page.path, *anchors_of(block))
            elif isinstance(block, Roller):
                add("mechanic", block.name, block.title, page.path, *anchors_of(block))
    for id, table in tables.items():
        add("table", id, table.title)
    for name in game.mechanics:
        add("mechanic", name, name)
    yield from found.values()
