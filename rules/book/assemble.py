"""A Game and its Manuscript, to a Book and every problem found on the way."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from .. import progress
from ..ask.checks import check_game, gathering
from ..ask.results import Table
from ..ask.sheets import blank_sheet
from ..ask.tables import Tables
from ..model.game import Game
from ..model.manuscript import Manuscript
from ..problems import Problem, in_order, suggest
from .allowance import Allowance
from .blocks import Glossary, has_glossary
from .catalogues import catalogues
from .chapters import Chapters
from .claims import label_html, verdict
from .clashes import case_clashes
from .converter import Converter
from .data_text import LinkedText
from .entry_links import EntryLinks
from .glossary import glossary_of
from .link_targets import book_targets
from .links import LinkChecker
from .loose_links import with_exact_links
from .mentions import with_mentions
from .model import Book, Page, ScreenPage
from .nav import full_nav, targets
from .pages import PageWriter
from .recipe_text import called_tables
from .wikilinks import WikiLinks


def assemble(tables: Tables, manuscript: Manuscript, budget: int = 1) -> Book:
    """The book has its `problems`. If one is an error, parts of it are missing."""
    game, engine = tables.game, tables.engine
    checked = check_game(engine)
    problems = list(checked.problems)
    in_book = _picture_paths(game, manuscript)
    entry_paths = [
        owner.path_of(each) for owner in game.collections.values() for each in owner.published
    ]
    paths = [*manuscript.pages, *manuscript.stock_pages]
    converter = Converter(manuscript.settings)
    wikilinks = WikiLinks(manuscript, converter.slugify, problems)
    text = LinkedText(
        manuscript,
        [*paths, *entry_paths],
        in_book,
        wikilinks,
        called_tables(engine),
        EntryLinks(game),
    )
    computed: dict[str, Table] = {}
    for id in progress.counted("Tables", tables.ids):
        with gathering(problems):
            table = computed[id] = text.table(tables.get(id))
            if id in game.tables and not (table.rows and table.columns):
                message = f'The table "{id}" is empty. Check its range, or the "if" after it.'
                problems.append(Problem(message, table.place, "warning"))
    verdicts = {}
    for position, claim in enumerate(game.claims):
        with gathering(problems):
            verdicts[position] = verdict(engine, claim, text, problems)
    for ruling in game.rulings.values():
        with gathering(problems):
            label_html(engine, ruling.says, text, ruling.place)
    published = catalogues(tables, in_book, problems, text)
    ratings = None
    if game.rating and not engine.definition_problems:
        from .ratings import book_ratings, with_ratings  # slow to import, and few games need it

        with gathering(problems):
            ratings = book_ratings(engine, game.rating, problems)
            bestiary = published[game.creatures.name]
            published[bestiary.name] = with_ratings(bestiary, ratings, engine.words)
    sheets = []
    for spec in game.sheets.values():
        with gathering(problems):
            sheets.append(blank_sheet(engine, spec))
    glossary = Glossary(())
    with gathering(problems):
        glossary = glossary_of(engine, text)
    settings = game.settings
    credits_html = text.html(settings.credits, settings.place)
    licence_html = text.html(settings.licence, settings.place)
    allowance = Allowance(budget)
    documents = {**manuscript.stock_pages, **manuscript.parts, **manuscript.pages}
    writer = PageWriter(documents, tables, published, glossary, verdicts, text, allowance, problems)
    chapters = Chapters(manuscript, writer, converter, wikilinks, allowance, problems)
    drafts = chapters.drafts(published, glossary, has_builder=bool(ratings and ratings.fight))
    wikilinks.locate(book_targets(game, manuscript, drafts, published, computed))
    drafts, published, computed, glossary, credits_html, licence_html = wikilinks.finished(
        (drafts, published, computed, glossary, credits_html, licence_html)
    )
    others = {*manuscript.pages, *entry_paths}
    pages = with_exact_links(chapters.converted(drafts), {*others, *in_book.values()})
    nav = full_nav(manuscript, pages, published, problems)
    links = LinkChecker(manuscript, pages, others, set(in_book.values()))
    problems += [*links.problems_of_pages(), *text.link_problems(links)]
    exports = [f"data/{name}.{format}" for name in published for format in ("csv", "json")]
    problems += case_clashes(
        manuscript, {*pages, *others, *exports, *in_book.values()} - {*manuscript.sources}
    )
    on_screens = [item for screen in game.screens for item in screen.items]
    problems += links.unreachable({"index.md", *targets(nav), *on_screens})
    pages = {path: pages[path] for path in [*targets(nav), *pages] if path in pages}
    shown = [
        block.id for page in pages.values() for block in page.blocks if isinstance(block, Table)
    ]
    book = Book(
        title=settings.title,
        subtitle=settings.subtitle,
        author=settings.author,
        language=settings.language,
        paper=settings.paper,
        print=game.print,
        credits_html=credits_html,
        licence_html=licence_html,
        logo=in_book[settings.logo] if settings.logo else None,
        colour=settings.colour,
        accent=settings.accent,
        words=manuscript.words,
        nav=nav,
        pages=pages,
        tables={id: computed[id] for id in [*shown, *computed] if id in computed},
        catalogues=published,
        terms=glossary.terms if any(has_glossary(page.blocks) for page in pages.values()) else (),
        screens=tuple(_screens(tables, computed, pages, manuscript, problems)),
        versus=checked.versus,
        ratings=ratings,
        sheets=tuple(sheets),
        pictures={path: source for source, path in in_book.items()},
        settings=manuscript.settings,
        untried=tuple(dict.fromkeys([*manuscript.settings.untried, *chapters.untried])),
        problems=in_order([*problems, *engine.warnings]),
    )
    return with_mentions(book)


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
