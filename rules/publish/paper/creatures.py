"""An entry, for its card and for its place in the rulebook. The theme calls any a "creature"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import unescape

from ...book.blocks import StatBlock
from ...book.layout import Fact
from ...problems import width
from ..content.data import Data
from ..content.entries import hit_dice_of, rank_text, remark_on, run_in
from ..content.resources import Resources
from ..content.surroundings import data_prose, shown_text
from ..content.text import printable_line
from .tables import table_data

_FEW_NOTES = 3
_LETTERS_IN_A_LINE = 36


def creature_data(entry: StatBlock, resources: Resources, depth: int = 0) -> Data:
    layout, rank = entry.layout, hit_dice_of(entry)
    facts = (*layout.scores, *layout.details)
    line = [Fact("", layout.line_html)] if layout.line_html else []
    fields = [*line, *(fact for fact in facts if fact.stat and fact.stat is not rank)]
    stats = [_fact(fact, entry, resources, depth) for fact in fields]
    notes = [_fact(fact, entry, resources, depth) for fact in facts if not fact.stat]
    own = {
        "kind": "creature",
        "name": printable_line(entry.name),
        "rank": rank_text(entry) if any(fact.stat is rank for fact in facts) else "",
        "tags": list(map(printable_line, entry.tags)),
        # The odds come before a long run of notes, to stay on the first card.
        "stats": stats + notes if len(notes) <= _FEW_NOTES else stats,
        "notes": [] if len(notes) <= _FEW_NOTES else notes,
        "description": list(_text(entry, resources, depth)),
        "picture": resources.use_picture(entry.image, entry.place) if entry.image else None,
        "has-odds": not entry.lacks_odds,
    }
    resources.use_text(own, entry.place)
    tables = [table_data(each, resources, compact=True) for each in entry.tables]
    return own | {"tables": tables, "lines": _lines(entry, stats + notes, tables)}


def subheading(label: str) -> Data:
    """It stays on the page of what follows it."""
    return {
        "kind": "terms",
        "look": "part",
        "items": [{"term": True, "body": [printable_line(label)]}],
    }


def _text(entry: StatBlock, resources: Resources, depth: int) -> Iterator[Data]:
    """Its lists, each under a heading; its description; and what follows."""
    layout = entry.layout
    for each in layout.lists:
        yield subheading(each.label)
        for item in each.items_html:
            yield from data_prose(item, entry.place, resources, depth)
    yield from data_prose(entry.description_html, entry.place, resources, depth)
    for fact in layout.afterwords:
        if fact.is_section:
            yield subheading(fact.label)
        html = fact.html if fact.is_section else run_in(fact.label, fact.html)
        yield from data_prose(html, entry.place, resources, depth)


def _lines(entry: StatBlock, facts: Sequence[Data], tables: Sequence[Data]) -> int:
    """About how many lines it takes in a narrow column. Typst is slow to measure thousands."""
    layout = entry.layout
    texts = [
        entry.name,
        *filter(None, [rank_text(entry)]),
        " ".join(entry.tags),
        *(fact["label"] + fact["text"] for fact in facts),
        *(text for each in layout.lists for text in (each.label, *each.items_html)),
        *entry.description.splitlines(),
        *(text for fact in layout.afterwords for text in fact.html.splitlines()),
    ]
    for table in tables:
        pieces = 1 + len(table["columns"]) // 8
        texts += [table["title"], table["note"], *map(" ".join, table["rows"] * pieces), "", ""]
    html = entry.description_html + "".join(entry.notes_html.values())
    pictures = bool(entry.image) + html.count("<img")
    pictures += sum(bool(table["plot"]) for table in tables)
    return sum(1 + width(text) // _LETTERS_IN_A_LINE for text in texts) + 12 * pictures


def _fact(fact: Fact, entry: StatBlock, resources: Resources, depth: int) -> Data:
    """One with Markdown or links in it has "prose" as well as "text"."""
    text = printable_line(unescape(fact.html))
    remark = remark_on(fact, entry, resources.settings.words)
    data: Data = {"label": printable_line(fact.label), "text": text, "remark": remark}
    if "<" in fact.html:
        data["text"] = shown_text(text, fact.html)
        data["prose"] = data_prose(fact.html, entry.place, resources, depth)
    layout = entry.layout
    data["is-alone"] = not (fact in layout.scores or layout.shows_averages or layout.line_html)
    return data
