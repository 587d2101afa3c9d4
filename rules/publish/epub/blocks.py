"""What the data puts on a page, as XHTML: tables, entries, rulings, claims and the glossary."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ...ask.results import Table
from ...book.blocks import (
    Catalogue,
    Claims,
    Glossary,
    Roller,
    RulingNote,
    StatBlock,
    Verdict,
    anchors_of,
)
from ...book.layout import Fact
from ...book.model import Book
from ...problems import Place
from ..content.data import Data
from ..content.entries import FEWEST_TO_INDEX, grouped_if_many, remark_on, run_in
from ..content.resources import Resources
from ..content.surroundings import anchor_id, shown_text
from ..content.text import printable_line
from ..text import is_figures
from .documents import link_to
from .markup import tag, text
from .pictures import Pictures
from .prose import Writer
from .tables import Cell, Grid, tables_of

_NAMES_IN_A_PARAGRAPH = 200
_PATTERN_ID = re.compile(r'(?<=<pattern id=")|(?<=fill="url\(#)')


class Blocks:
    """Writes the blocks that its `writer` meets. Each comes in parts, where a file may end."""

    def __init__(self, book: Book, resources: Resources, pictures: Pictures) -> None:
        self._book, self._pictures = book, pictures
        self._words = {key: _line(word) for key, word in book.words.items()}
        self.writer = Writer(resources, pictures, self._parts)
        self.shown: set[str] = set()  # the paths of the entries that links can lead to
        self._plots = 0
        self._plain_tables: dict[Table, list[str]] = {}  # many entries may share one

    def _parts(self, content: Data) -> Iterator[str]:
        block, page, writer = content["block"], content["page"], self.writer
        if isinstance(block, Table | Roller):
            id = writer.new_id(anchor_id(page.path, anchors_of(block)[0]))
            yield tag("div", "", id=id) if id else ""
        match block:
            case Table():
                yield from self._table(block)
            case StatBlock():
                is_home = block.path not in self._book.homes
                yield tag("div", "\n".join(self._entry(block, is_home)), "box")
            case Catalogue():
                yield from self._catalogue(block, is_for_unlisted=page is None)
            case Roller():
                yield writer.data_text(run_in(block.title, block.description_html), page.place)
            case RulingNote():
                body = writer.data_text(block.html, page.place)
                yield tag("div", self._label("ruling") + body, "box")
            case Claims():
                yield from (self._claim(each, page.place) for each in block.verdicts)
            case Glossary():
                yield from self._glossary(block, page.path)

    def _label(self, word: str) -> str:
        return tag("p", self._words[word], "label")

    def _claim(self, claim: Verdict, place: Place) -> str:
        body = self._label("claim") + self.writer.data_text(claim.says_html, place)
        if claim.exactly_html:
            body += self._label("exactly") + self.writer.data_text(claim.exactly_html, place)
        return tag("div", body + tag("p", self._words[claim.verdict], "verdict"), "box")

    def _glossary(self, glossary: Glossary, path: str) -> Iterator[str]:
        for term in glossary.terms:
            name = tag("dfn", _line(term.name))
            if term.aliases:
                name += " " + tag("small", f"({_line(', '.join(term.aliases))})")
            id = self.writer.new_id(anchor_id(path, term.anchor))
            meaning = self.writer.data_phrase(term.html, term.place)
            yield tag("dl", tag("dt", name, id=id) + tag("dd", meaning))

    def _table(self, table: Table) -> Iterator[str]:
        if table.plot:
            self._plots += 1
            yield tag("figure", _PATTERN_ID.sub(f"plot-{self._plots}-", table.plot), "plot")
        if table in self._plain_tables:
            yield from self._plain_tables[table]
            return
        with self.writer.in_header():  # as each row's label is
            parts = list(tables_of(self._grid(table.as_shown())))
        if table.note:
            note = self._cell(table.note, table.note_html, table.place)
            parts.append(tag("div", note.xhtml(), "note"))
        if not any(' id="' in part or "<h" in part for part in parts):
            self._plain_tables[table] = parts
        yield from parts

    def _grid(self, table: Table) -> Grid:
        labels = zip_longest(table.rows, table.rows_html, fillvalue="")
        rows = [
            [self._cell(*label, table.place)]
            + [self._cell(each.text, each.html, table.place) for each in cells]
            for label, cells in zip(labels, table.cells, strict=True)
        ]
        head = [self._cell(each, "", None) for each in (table.row_title, *table.columns)]
        columns = ([row[at].words for row in rows] for at in range(len(head)))
        title = _line(table.title)
        return Grid(
            head,
            rows,
            aligns=["right" if is_figures(column) else "" for column in columns],
            has_labels=True,
            caption=title,
            continued=title and f"{title} {tag('small', '(' + self._words['continued'] + ')')}",
            across=_line(table.column_title) if table.kind == "grid" else "",
            has_diagonal=table.has_diagonal,
        )

    def _cell(self, typed: str, html: str, place: Place | None) -> Cell:
        words = shown_text(typed, html)
        return Cell(words, lambda: self.writer.data_phrase(html, place) if html else text(words))

    def _catalogue(self, catalogue: Catalogue, is_for_unlisted: bool) -> Iterator[str]:
        """A long entry is in full only in its home list. Any other list has just its name.

        A list that `is_for_unlisted` entries is on no page, and is the home of all that it has.
        """
        own = {
            entry.path
            for entry in catalogue.entries
            if entry.path not in self.shown
            and (is_for_unlisted or self._book.homes[entry.path][1] is catalogue)
        }
        if catalogue.is_brief:
            for entry in catalogue.entries:
                yield tag("div", "\n".join(self._entry(entry, entry.path in own)), "brief")
            return
        if len(own) < len(catalogue.entries) or len(own) >= FEWEST_TO_INDEX:
            yield from _index(catalogue)
        for entry in catalogue.entries:
            if entry.path in own:
                yield tag(
                    "div", "\n".join(self._entry(entry, is_home=True, is_listed=True)), "entry"
                )

    def _entry(self, entry: StatBlock, is_home: bool, is_listed: bool = False) -> Iterator[str]:
        """Links lead here if it `is_home`, and so do the contents if it `is_listed`."""
        writer, layout, place = self.writer, entry.layout, entry.place
        id = writer.new_id(anchor_id(entry.path)) if is_home else ""
        if is_home:
            self.shown.add(entry.path)
        level = writer.level + 1
        yield writer.heading(level, _line(entry.name), id, entry.name if is_listed else "")
        if entry.tags:
            yield tag("p", _line(", ".join(entry.tags)), "tags")
        if entry.image:
            yield self._pictures.figure(entry.image, entry.name, place)
        with writer.under(level):
            if layout.line_html:
                yield tag("div", writer.data_phrase(layout.line_html, place), "line")
            yield self._facts(layout.scores, entry, "scores")
            yield self._facts(layout.details, entry, "details")
            if entry.lacks_odds:
                yield tag("p", self._words["no_odds"], "note")
            for each in layout.lists:
                yield writer.heading(level + 1, _line(each.label))
                yield from (writer.data_text(item, place) for item in each.items_html)
            if layout.lists and entry.description_html:
                yield "<hr/>"
            yield writer.data_text(entry.description_html, place)
            for fact in layout.afterwords:
                if fact.is_section:
                    yield writer.heading(level + 1, _line(fact.label))
                html = fact.html if fact.is_section else run_in(fact.label, fact.html)
                yield writer.data_text(html, place)
            for table in entry.tables:
                yield from self._table(table)

    def _facts(self, facts: Sequence[Fact], entry: StatBlock, style: str) -> str:
        pairs = []
        for fact in facts:
            value = self.writer.data_phrase(fact.html, entry.place)
            if remark := remark_on(fact, entry, self._book.words):
                value += " " + tag("small", f"({text(remark)})")
            pairs.append(tag("div", f"{tag('dt', _line(fact.label))} {tag('dd', value)}"))
        return tag("dl", " ".join(pairs), style) if pairs else ""


def _index(catalogue: Catalogue) -> Iterator[str]:
    """The entries' names. If they are many, they are in the groups of the index on paper."""
    entries = catalogue.entries
    links = [link_to([anchor_id(each.path)], _line(each.name)) for each in entries]
    for group in grouped_if_many(entries, catalogue.columns):
        title = group["title"] and tag("strong", text(group["title"])) + "\u2002"
        members = [links[at] for at in group["members"]]
        for start in range(0, len(members), _NAMES_IN_A_PARAGRAPH):
            names = "\xa0· ".join(members[start : start + _NAMES_IN_A_PARAGRAPH])
            yield tag("p", title + names, "index")


def _line(words: str) -> str:
    return text(printable_line(words))
