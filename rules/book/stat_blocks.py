"""Each published entry's stat block, with its odds and its roller."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .. import progress
from ..ask.checks import gathering
from ..ask.entries import rolled_fields
from ..ask.tables import Tables
from ..model.collection import CREATURES, Collection, Entry
from ..model.field_types import ROLL, UNKNOWN
from ..model.languages import alphabetical
from ..model.names import spelling
from ..problems import Problem
from .blocks import StatBlock
from .data_text import DataText
from .layout import Layout
from .stat_text import StatText
from .text import is_one_paragraph

_LONGEST_BRIEF_TEXT = 320  # characters
_MOST_BRIEF_FACTS = 5
_LONGEST_STAND_IN = 100  # characters


def stat_blocks(
    tables: Tables,
    collection: Collection,
    pictures: Mapping[str, str],
    problems: list[Problem],
    text: DataText,
    only: Sequence[Entry] = (),
) -> tuple[StatBlock, ...]:
    """The published entries of `collection`, or `only` those given, in order of name.

    `pictures` maps a path in the project to its path in the book.
    """
    game = tables.game
    ids = [id for id in tables.entry_ids if game.tables[id].for_each == collection.name]
    is_creature = collection.name == CREATURES.name
    expects_odds = bool(ids) or (is_creature and collection.line is None)
    entries = sorted(
        only or collection.published,
        key=lambda each: alphabetical(each.name, game.settings.language),
    )
    found = []
    for entry in progress.counted(collection.plural.capitalize(), entries):
        stand_ins = _notes_for_fields(collection, entry)
        in_words = {name: entry.notes[heading] for name, heading in stand_ins.items()}
        rolled = rolled_fields(tables.engine, collection, entry, in_words)
        own_tables = []
        for id in list(ids):
            before = len(problems)
            with gathering(problems):
                own_tables.append(tables.for_entry(id, entry))
            if len(problems) > before:  # trying it for the other entries would be slow
                ids.remove(id)
        is_hidden = any(line.is_hit_dice and line.hidden for line in rolled.lines)
        typed = None if is_hidden else collection.hit_dice_of(entry)
        hit_dice = typed.hit_dice if typed else None
        notes = {h: note for h, note in entry.notes.items() if h not in stand_ins.values()}
        notes_html = {h: text.phrase_html(note, entry.place) for h, note in notes.items()}
        description_html = text.html(entry.description, entry.place)
        layout = StatText(game.collections, collection, entry, text).layout(rolled, notes_html)
        has_dice = any(line.average and not line.hidden for line in rolled.lines)
        found.append(
            StatBlock(
                collection=collection.name,
                path=collection.path_of(entry),
                name=entry.name,
                slug=entry.slug,
                tags=collection.tags_of(entry),
                all_stats=rolled.lines,
                notes=notes,
                notes_html=notes_html,
                description=entry.description,
                description_html=description_html,
                image=pictures[entry.image] if entry.image else None,
                hit_dice=typed.text if typed else "",
                rank=(float(hit_dice.dice), hit_dice.bonus) if hit_dice else None,
                tables=tuple(map(text.table, filter(None, own_tables))),
                roller=rolled.roller if has_dice or is_creature else None,  # "versus" may need it
                place=entry.place,
                layout=layout,
                lacks_odds=expects_odds and bool(typed and typed.text and not hit_dice),
                is_brief=_is_brief(entry, description_html, layout),
            )
        )
    return tuple(found)


def _notes_for_fields(collection: Collection, entry: Entry) -> dict[str, str]:
    """For each rolled field that has no value, the heading of a short note to show in its place.

    An entry with no `damage` may have the note "Damage: by weapon".
    """
    headings = {
        spelling(heading): heading
        for heading, note in entry.notes.items()
        if len(note) <= _LONGEST_STAND_IN and "\n" not in note and "%%" not in note
    }
    return {
        name: heading
        for name, field in collection.fields.items()
        if (heading := headings.get(spelling(field.label)) or headings.get(spelling(name)))
        and field.type is ROLL
        and not field.hidden
        and collection.value(entry, name).text in ("", UNKNOWN)
    }


def _is_brief(entry: Entry, description_html: str, layout: Layout) -> bool:
    """Whether the entry is short enough to be shown whole in its collection's list."""
    return (
        (is_one_paragraph(description_html) or not description_html)
        and len(entry.description) <= _LONGEST_BRIEF_TEXT
        and "<img" not in description_html
        and len(layout.scores) + len(layout.details) <= _MOST_BRIEF_FACTS
        and not (layout.lists or layout.afterwords)
    )
