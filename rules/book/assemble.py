"""A Game and its Manuscript, to a Book and every problem found on the way."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from .. import progress
from ..ask.checks import check_game, gathering
from ..ask.engine import Engine
from ..ask.results import Table
from ..ask.sheets import Sheet, blank_sheet
from ..ask.tables import Tables
from ..model.game import Game
from ..model.manuscript import Manuscript
from ..problems import Problem, in_order, suggest
from .allowance import Allowance
from .blocks import Catalogue, Glossary, has_glossary
from .catalogues import catalogues
from .chapters import Chapters
from .claims import check_rulings, verdicts_of
from .clashes import case_clashes
from .converter import Converter
from .data_text import DataText, LinkedText
from .entry_links import EntryLinks
from .glossary import glossary_of
from .link_targets import book_targets
from .links import LinkChecker
from .loose_links import with_exact_links
from .mentions import with_mentions
from .model import Book, Page, Ratings, ScreenPage
from .nav import full_nav, nav_targets
from .pages import PageWriter
from .recipe_text import called_tables
from .wikilinks import WikiLinks


class _FromData(NamedTuple):
    """What the data gives to pages. Its text may hold `[[links]]`."""

    tables: Mapping[str, Table]
    catalogues: Mapping[str, Catalogue]
    glossary: Glossary
    credits_html: str
    licence_html: str


def assemble(tables: Tables, manuscript: Manuscript, budget: int = 1) -> Book:
    """The whole book, with its `problems`. If one is an error, parts of the book are missing."""
    game, engine, settings = tables.game, tables.engine, tables.game.settings
    checked = check_game(engine)
    problems = list(checked.problems)
    pictures = _picture_paths(game, manuscript)
    entry_paths = [
        owner.path_of(each) for owner in game.collections.values() for each in owner.published
    ]
    converter = Converter(manuscript.settings)
    wikilinks = WikiLinks(manuscript, converter.slugify, problems)
    all_pages = [*manuscript.pages, *manuscript.stock_pages, *entry_paths]
    text = LinkedText(
        manuscript, all_pages, pictures, wikilinks, called_tables(engine), EntryLinks(game)
    )

    # Compute all that the data asks for.
    computed = _computed_tables(tables, text, problems)
    verdicts = verdicts_of(engine, text, problems)
    check_rulings(engine, text, problems)
    published, ratings = _rated(engine, catalogues(tables, pictures, problems, text), problems)
    sheets = _blank_sheets(engine, problems)
    glossary = Glossary(())
    with gathering(problems):
        glossary = glossary_of(engine, text)
    credits_html = text.html(settings.credits, settings.place)
    licence_html = text.html(settings.licence, settings.place)
    data = _FromData(computed, published, glossary, credits_html, licence_html)

    # Fill the pages in. Only then is it known where each [[link]] leads.
    allowance = Allowance(budget)
    documents = {**manuscript.stock_pages, **manuscript.parts, **manuscript.pages}
    writer = PageWriter(documents, tables, published, glossary, verdicts, text, allowance, problems)
    chapters = Chapters(manuscript, writer, converter, wikilinks, allowance, problems)
    drafts = chapters.drafts(published, glossary, has_builder=bool(ratings and ratings.fight))
    wikilinks.locate(book_targets(game, manuscript, drafts, published, computed))
    drafts, data = wikilinks.finished((drafts, data))

    # Convert the pages, check their links, and put them in order.
    page_paths, file_paths = [*manuscript.pages, *entry_paths], list(pictures.values())
    pages = with_exact_links(chapters.converted(drafts), [*page_paths, *file_paths])
    nav = full_nav(manuscript, pages, data.catalogues, problems)
    links = LinkChecker(manuscript, pages, page_paths, file_paths)
    problems += [*links.problems_of_pages(), *text.link_problems(links)]
    problems += case_clashes(manuscript, [*pages, *page_paths, *file_paths], data.catalogues)
    on_screens = [item for screen in game.screens for item in screen.items]
    problems += links.unreachable({"index.md", *nav_targets(nav), *on_screens})
    pages = {path: pages[path] for path in [*nav_targets(nav), *pages] if path in pages}

    shows_glossary = any(has_glossary(page.blocks) for page in pages.values())
    book = Book(
        title=settings.title,
        subtitle=settings.subtitle,
        author=settings.author,
        language=settings.language,
        paper=settings.paper,
        print=game.print,
        credits_html=data.credits_html,
        licence_html=data.licence_html,
        logo=pictures[settings.logo] if settings.logo else None,
        colour=settings.colour,
        accent=settings.accent,
        words=manuscript.words,
        nav=nav,
        pages=pages,
        tables=_in_order_of_pages(data.tables, pages.values()),
        catalogues=data.catalogues,
        terms=data.glossary.terms if shows_glossary else (),
        screens=tuple(_screens(tables, data.tables, pages, manuscript, problems)),
        versus=checked.versus,
        ratings=ratings,
        sheets=sheets,
        pictures={path: source for source, path in pictures.items()},
        settings=manuscript.settings,
        untried=tuple(dict.fromkeys([*manuscript.settings.untried, *chapters.untried])),
        problems=in_order([*problems, *engine.warnings]),
    )
    return with_mentions(book)


def _computed_tables(tables: Tables, text: DataText, problems: list[Problem]) -> dict[str, Table]:
    """By id, without any that fails."""
    computed = {}
    for id in progress.counted("Tables", tables.ids):
        with gathering(problems):
            table = computed[id] = text.table(tables.get(id))
            if id in tables.game.tables and not (table.rows and table.columns):
                message = f'The table "{id}" is empty. Check its range, or the "if" after it.'
                problems.append(Problem(message, table.place, "warning"))
    return computed


def _rated(
    engine: Engine, published: dict[str, Catalogue], problems: list[Problem]
) -> tuple[dict[str, Catalogue], Ratings | None]:
    """`published` with ratings in its bestiary, and those ratings, if the game asks for them."""
    game = engine.game
    if game.rating and not engine.definition_problems:
        from .ratings import book_ratings, with_ratings  # slow to import, and few games need it

        with gathering(problems):
            ratings = book_ratings(engine, game.rating, problems)
            bestiary = with_ratings(published[game.creatures.name], ratings, engine.words)
            return published | {bestiary.name: bestiary}, ratings
    return published, None


def _blank_sheets(engine: Engine, problems: list[Problem]) -> tuple[Sheet, ...]:
    sheets = []
    for spec in engine.game.sheets.values():
        with gathering(problems):
            sheets.append(blank_sheet(engine, spec))
    return tuple(sheets)


def _in_order_of_pages(tables: Mapping[str, Table], pages: Iterable[Page]) -> dict[str, Table]:
    """`tables` as the pages first show them, and then those that no page shows."""
    shown = [block.id for page in pages for block in page.blocks if isinstance(block, Table)]
    return {id: tables[id] for id in [*shown, *tables] if id in tables}


def _picture_paths(game: Game, manuscript: Manuscript) -> dict[str, str]:
    """The path in the book for each file's path in the project."""
    paths = {
        f"{manuscript.folder}/{manuscript.sources[path]}": path for path in sorted(manuscript.files)
    }
    images = (entry.image for each in game.collections.values() for entry in each.published)
    for source in filter(None, (game.settings.logo, *images)):
        paths.setdefault(source, f"pictures/{source}")
    return paths


def _screens(
    tables: Tables,
    computed: Mapping[str, Table],
    pages: Mapping[str, Page],
    manuscript: Manuscript,
    problems: list[Problem],
) -> Iterator[ScreenPage]:
    known: dict[str, Table | Page] = {**computed, **pages}
    for screen in tables.game.screens:
        for name, place in screen.items.items():
            if name in tables.entry_ids:
                noun = tables.game.collections[str(tables.game.tables[name].for_each)].noun
                message = f'"{name}" is a table for each {noun}, so it cannot go on a screen.'
                problems.append(Problem(message, place))
            elif name not in known and name not in tables.ids and name not in manuscript.pages:
                message = f'There is no table or page "{name}".{suggest(name, known)}'
                problems.append(Problem(message, place))
        items = tuple(known[name] for name in screen.items if name in known)
        yield ScreenPage(screen.title, items, next(iter(screen.items.values()), None))
