"""An entry's fields as its game writes them: the stat line, links, attacks and abilities."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from html import escape
from itertools import count
from urllib.parse import quote

from ..ask.entries import FilledLine, LinkedEntry, RolledFields, ShownItem, StatLine, line_text
from ..model.collection import CREATURES, Collection, Entry
from ..model.fields import ITEM_NAME
from ..model.stat_line import Slot
from ..syntax.wikilinks import without_links
from .data_text import DataText
from .layout import Fact, ItemList, Layout
from .slots import fill_html, fill_slots, slot

_LONGEST_SCORE = 28  # characters
_LONGEST_BARE_NUMBER = 8
_FEWEST_IN_A_ROW = 5  # numbers that the line leaves out, to be set side by side
_LONGEST_DETAIL = 100
_LONGEST_ITEM_IN_A_RUN = 40
# A star in a stat is more often a footnote's mark, so only unmistakable Markdown counts.
_SURELY_MARKDOWN = re.compile(r"\[\[|%%.*%%|\]\(|\n\n|(?<![\w*])(_|\*\*?)[^\W\d_][^*_]*\1(?!\w)")
_LINK_TARGET = re.compile(r"(?P<name>\[\[[^\[\]|]*(?=\||\]\]))|\]\([^()\n]*\)")


class StatText:
    """Writes the fields of `entry` as HTML, and chooses the part of its stat block for each."""

    def __init__(
        self,
        collections: Mapping[str, Collection],
        collection: Collection,
        entry: Entry,
        text: DataText,
    ) -> None:
        self._collections, self._collection = collections, collection
        self._entry, self._text = entry, text

    def layout(self, rolled: RolledFields, notes_html: Mapping[str, str]) -> Layout:
        line = self._collection.line
        is_creature = self._collection.name == CREATURES.name
        is_score_sheet = is_creature and line is None
        in_line = {part.field for part in line or () if isinstance(part, Slot)}
        stats = [
            stat
            for stat in rolled.lines
            if not stat.hidden and stat.name not in in_line and (is_score_sheet or not stat.is_none)
        ]
        has_row_of_numbers = sum(map(_is_bare_number, stats)) >= _FEWEST_IN_A_ROW
        scores: list[Fact] = []
        facts: list[Fact] = []
        lists = []
        for stat in stats:
            if any(map(_needs_a_paragraph, stat.items)):
                items = (self._item(stat, item, is_bold=True) for item in stat.items)
                lists.append(ItemList(stat.label, tuple(items)))
                continue
            if line is None:
                is_score = stat.number is not None or _is_short_text(stat)
            else:
                is_score = has_row_of_numbers and _is_bare_number(stat)
            (scores if is_score else facts).append(Fact(stat.label, self._value(stat), stat))
        facts += (Fact(_as_heading(heading), html) for heading, html in notes_html.items())
        # A creature's notes are needed in play. A spell's long ones follow on from its text.
        afterwords = [
            each for each in facts if each.is_section or (not is_creature and _is_prose(each))
        ]
        return Layout(
            line_html=self._filled(rolled.line, [*map(self._value, _stats_in(rolled.line))]),
            scores=tuple(scores),
            details=tuple(each for each in facts if each not in afterwords),
            lists=tuple(lists),
            afterwords=tuple(afterwords),
            shows_averages=is_score_sheet,
        )

    def _value(self, stat: StatLine) -> str:
        if stat.entries:
            return ", ".join(map(self._link, stat.entries))
        if stat.items:
            separator = "; " if "; " in stat.text else ", "
            return separator.join(self._item(stat, item, is_bold=False) for item in stat.items)
        is_marked_up = stat.number is None and _SURELY_MARKDOWN.search(stat.text)
        return self._markdown(stat.text) if is_marked_up else escape(stat.text, quote=False)

    def _link(self, linked: LinkedEntry) -> str:
        name = escape(linked.name, quote=False)
        if not linked.published:
            return name
        collection = self._collections[linked.collection]
        return f'<a href="/{quote(collection.path_of(collection.entry(linked.name)))}">{name}</a>'

    def _item(self, stat: StatLine, item: ShownItem, *, is_bold: bool) -> str:
        """In a paragraph of its own, it reads "**Claw.** Deals d6."."""
        line = item.line
        field = self._collection.fields.get(stat.name)
        if is_bold and field and field.line is None:
            line = tuple(". " if part == ": " else part for part in line)
        values = [
            _run_on(self._markdown(each.text)) if _is_sentence(each) else self._value(each)
            for each in _stats_in(line)
        ]
        is_one_sentence = len(line) == 1 and _needs_a_paragraph(item)  # it has no name to stand out
        match line:
            case (StatLine(name=name), *rest) if (
                is_bold and name == ITEM_NAME and not is_one_sentence
            ):
                after = rest[0] if rest and isinstance(rest[0], str) else ""
                stop = after[0] if after.startswith((".", ":")) else ""
                values[0] = f"<strong>{values[0]}{stop}</strong>"
                if stop:
                    line = (line[0], after[1:], *rest[1:])
        return self._filled(line, values)

    def _filled(self, line: FilledLine, values: list[str]) -> str:
        """The line's own words are Markdown. `values` has the HTML of each field among them."""
        if not line:
            return ""
        stats, numbers = _stats_in(line), count()
        markdown = "".join(each if isinstance(each, str) else slot(next(numbers)) for each in line)
        texts = defaultdict(str, enumerate(stat.text for stat in stats))
        markdown = _with_link_targets(markdown, texts)
        html = "<br>".join(map(self._markdown, filter(str.strip, markdown.splitlines())))
        return fill_html(
            html, defaultdict(str, enumerate(values)).__getitem__, lambda at: quote(texts[at])
        )

    def _markdown(self, text: str) -> str:
        return self._text.phrase_html(text, self._entry.place)


def _with_link_targets(markdown: str, texts: Mapping[int, str]) -> str:
    """Fill the slots that say where a link leads, since links are resolved as it is converted.

    >>> _with_link_targets(f"[[{slot(0)}]] [{slot(0)}]({slot(0)}.md)", {0: "Old ways"})
    '[[Old ways]] [srdslot0x](Old%20ways.md)'
    """

    def filled(target: re.Match[str]) -> str:
        if target["name"]:
            return fill_slots(
                target[0], lambda at: re.sub(r"[][|\n]", "", without_links(texts[at]))
            )
        return fill_slots(target[0], lambda at: quote(texts[at]))

    return _LINK_TARGET.sub(filled, markdown) if "[" in markdown else markdown


def _as_heading(note: str) -> str:
    """
    >>> [_as_heading(note) for note in ("lair", "hd", "d6 loot", "eBay")]
    ['Lair', 'HD', 'd6 loot', 'eBay']
    """
    if not (note.islower() and note.split()[0].isalpha()):
        return note
    return note.upper() if len(note) <= 2 else note[0].upper() + note[1:]


def _run_on(html: str) -> str:
    """Text of several paragraphs, with the first freed to follow an item's name."""
    return html.removeprefix("<p>").replace("</p>", "", 1) if html.startswith("<p>") else html


def _stats_in(line: FilledLine) -> list[StatLine]:
    return [part for part in line if isinstance(part, StatLine)]


def _needs_a_paragraph(item: ShownItem) -> bool:
    text = line_text(item.line)
    return len(text) > _LONGEST_ITEM_IN_A_RUN or text.endswith((".", "!", "?"))


def _is_bare_number(stat: StatLine) -> bool:
    return stat.number is not None and len(stat.text) <= _LONGEST_BARE_NUMBER


def _is_short_text(stat: StatLine) -> bool:
    return len(stat.text) <= _LONGEST_SCORE and not stat.entries and not stat.items


def _is_sentence(stat: StatLine) -> bool:
    return stat.name != ITEM_NAME and stat.number is None and not (stat.entries or stat.choices)


def _is_prose(fact: Fact) -> bool:
    is_links = fact.stat is not None and bool(fact.stat.entries or fact.stat.items)
    return not is_links and len(re.sub("<[^<>]*>", "", fact.html)) > _LONGEST_DETAIL
