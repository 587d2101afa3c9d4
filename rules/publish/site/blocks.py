"""Each block of a page as finished HTML."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import cast

from markupsafe import Markup

from ...ask.results import Json, Table
from ...book.allowance import Allowance
from ...book.blocks import (
    Block,
    Catalogue,
    Claims,
    EncounterBuilder,
    Glossary,
    Roller,
    RulingNote,
    StatBlock,
    anchors_of,
    deck_name,
)
from ...book.model import EBOOK, Book, Page
from ...model.collection import CREATURES
from .addresses import address, readdressed
from .fight_script import FightScript
from .lists import listed
from .recipes import with_page_recipes
from .tables import laid_out
from .theme import Theme

_ENTRIES_IN_A_BOOK = 1000  # the templates' allowance is multiplied for each so many


class Blocks:
    """Draws blocks and entries with the theme's templates.

    Each template is given `top`, the way up from its page to the top of the site, such as "../".
    """

    def __init__(self, book: Book, root: Path, pdfs: Sequence[str], budget: int = 1) -> None:
        self._book, self._pdfs = book, pdfs
        allowance = Allowance(budget, books=1 + len(book.entries) // _ENTRIES_IN_A_BOOK)
        self.theme = Theme(root, allowance, words=dict(book.words), address=address)
        self._shared_tables: dict[Table, Markup] = {}

    def on_page(self, page: Page) -> Iterator[str]:
        top = "../" * page.path.count("/")
        ids: set[str] = set()
        for block in with_page_recipes(page):
            yield self._addressed(self._block(block, page, top, ids), page.path)

    def entry_page(self, entry: StatBlock) -> str:
        for table in entry.tables:
            if table not in self._shared_tables:
                self._shared_tables[table] = self._table(table, "../", f"table-{table.id}")
        catalogue = self._book.catalogues[entry.collection]
        unlisted = self._book.pages.get(catalogue.path), None
        page, home = self._book.homes.get(entry.path, unlisted)  # where "back" leads, and its list
        is_in_whole_list = page and home and home.is_whole
        html = self.theme.render(
            "creature.html" if _is_creature(entry) else "entry.html",
            creature=entry,
            entry=entry,
            top="../",
            tables=[self._shared_tables[table] for table in entry.tables],
            back=page and (page.path, catalogue.title if is_in_whole_list else page.title),
            tag_key=f"{_prefix(page, home)}tag" if page and home and home.is_whole else "",
            bestiary=page.path if page and home else None,
            ratings=self._book.ratings if entry.rating else None,
            builder=self._book.builder_page if self._can_be_a_foe(entry) else "",
            has_versus=self._book.versus is not None and _is_creature(entry) and is_in_whole_list,
        )
        return self._addressed(html, entry.path)

    def _can_be_a_foe(self, entry: StatBlock) -> bool:
        ratings = self._book.ratings
        return ratings is not None and _is_creature(entry) and entry.slug in ratings.playable

    def _addressed(self, html: str, path: str) -> str:
        return readdressed(html, path, address(path), only_top=True)

    def _block(self, block: Block, page: Page, top: str, ids: set[str]) -> str:
        render = self.theme.render
        match block:
            case Table():
                return self._table(block, top, _unique(anchors_of(block)[0], ids))
            case StatBlock():
                name = "creature-card.html" if _is_creature(block) else "entry-card.html"
                return render(name, creature=block, entry=block, top=top)
            case Roller():
                return render(
                    "roller.html", mechanic=block, top=top, id=_unique(anchors_of(block)[0], ids)
                )
            case RulingNote():
                return render("ruling.html", ruling=block, top=top)
            case Claims():
                return render("claims.html", verdicts=block.verdicts, top=top)
            case Glossary():
                return render("glossary.html", terms=block.terms, top=top)
            case EncounterBuilder():
                return self._builder(top)
            case Catalogue():
                return self._list(block, top, _prefix(page, block))
        return self._downloads(top)

    def _list(self, catalogue: Catalogue, top: str, prefix: str) -> Markup:
        context = listed(catalogue, self._book.language) | {"top": top, "prefix": prefix}
        if catalogue.is_bestiary and catalogue.is_whole:
            return self.theme.render("bestiary.html", **context, **_bestiary(self._book))
        return self.theme.render("catalogue.html", **context, versus=None)

    def _builder(self, top: str) -> str:
        ratings = self._book.ratings
        if not (ratings and ratings.fight):  # a warning has said why
            return ""
        return self.theme.render(
            "encounter-builder.html",
            source=self.fight_script.address,
            inputs=cast(Json, ratings.fight["opening"])["inputs"],
            key=ratings.key,
            top=top,
        )

    @cached_property
    def fight_script(self) -> FightScript:
        return FightScript.of(self._book.ratings.fight if self._book.ratings else None)

    def _downloads(self, top: str) -> Markup:
        """The template finds each PDF's title in `words`, so each deck's is added to those."""
        book, words = self._book, dict(self._book.words)
        catalogues = [each for each in book.catalogues.values() if each.entries]
        for each in catalogues:
            key = f"pdf_{deck_name(each.folder)}"
            words.setdefault(key, words["pdf_deck"].replace("{title}", each.title))
            words.setdefault(f"{key}_about", words["pdf_deck_about"])
        return self.theme.render(
            "downloads.html",
            words=words,
            pdfs=[(name, f"pdf_{name.removesuffix('.pdf')}") for name in self._pdfs],
            ebook=book.own_ebook or EBOOK,
            tables=book.tables.values(),
            catalogues=catalogues,
            has_ratings=bool(book.ratings and book.ratings.creatures),
            has_creatures=bool(book.creatures),
            top=top,
        )

    def _table(self, table: Table, top: str, id: str) -> Markup:
        return self.theme.render("table.html", **laid_out(table), top=top, id=id)


def _unique(id: str, taken: set[str]) -> str:
    while id in taken:
        id += "_"
    taken.add(id)
    return id


def _is_creature(entry: StatBlock) -> bool:
    return entry.collection == CREATURES.name


def _prefix(page: Page, catalogue: Catalogue) -> str:
    """What tells one list's filters from another's in a page's address: "2." for its second."""
    position = [block for block in page.blocks if isinstance(block, Catalogue)].index(catalogue)
    return f"{position + 1}." if position else ""


def _bestiary(book: Book) -> dict[str, object]:
    """What bestiary.html has, besides all that catalogue.html has."""
    creatures = sorted(book.creatures, key=lambda entry: (entry.rank is None, entry.rank))
    labels = {line.name: line.label for entry in creatures for line in entry.all_stats}
    hit_dice = {line.label for entry in creatures for line in entry.stats if line.is_hit_dice}
    return {
        "creatures": creatures,
        "hit_dice": min(hit_dice, default=""),
        "versus": book.versus and creatures and _versus(book.versus, book.creatures, labels),
    }


def _versus(script: Json, creatures: Sequence[StatBlock], labels: dict[str, str]) -> Json:
    """What the browser needs to set any two `creatures` against each other with `script`.

    To keep the page small, those with the same roller and stats share one of the `kinds`.
    """
    wanted = {
        each["name"].partition(".")[2] for each in cast(list[dict[str, str]], script["inputs"])
    }
    kinds: dict[tuple[str, object], int] = {}
    rollers = {id(entry.roller): entry.roller for entry in creatures}  # most are shared
    texts = {identity: json.dumps(roller) for identity, roller in rollers.items()}
    described: list[Json] = []
    named = []
    for entry in creatures:
        lines = tuple(line for line in entry.all_stats if line.name in wanted)
        if (kind := (texts[id(entry.roller)], lines)) not in kinds:
            kinds[kind] = len(described)
            stats = {each.name: {"text": each.text, "eachUse": each.each_use} for each in lines}
            described.append({"roller": entry.roller, "stats": stats})
        named.append([entry.name, entry.slug, kinds[kind]])
    stats_read = [(name, labels.get(name, name)) for name in sorted(wanted)]
    hidden = {line.name for entry in creatures for line in entry.all_stats if line.hidden}
    return {
        "script": script,
        "stats": stats_read,
        "hidden": sorted(hidden & wanted),
        "kinds": described,
        "creatures": named,
    }
