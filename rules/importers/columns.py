"""Where each column of a source goes: to one of an entry's fields, or to a note."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..book.exports import NOTE
from ..model.collection import CREATURES, Collection
from ..model.stat_line import Slot
from ..problems import Mistake, suggest
from ..read.keys import entry_keys
from .prose.stat_lines import ATTACKS, Labels
from .rows import Passage, Sheet, as_text
from .shapes.flattening import matches
from .shapes.for_programs import is_private
from .vocabulary import USUAL_HEADINGS, plain, short_form

# Where a column may go, besides to a field. Those that end in a dot are followed by a heading.
SKIP = "(left out)"
PUBLISHED = "(published)"
PRIVATE = "(a hidden comment)"
TAG = "tags."  # a tag, on the entries for which the column is true
PASSAGE = "description."  # a passage at the end of the description

_MANY_COLUMNS = ("tags", "description")
# Columns that add to a field even when another column fills it already.
_ADDS_TO = {"notetext": "description", "tags": "tags"}
_TAKES_ATTACKS = ("attack", "weapon", "weapons", "damage")


class Columns:
    """Matches headings to a collection's fields. `asked` holds the user's own matches."""

    def __init__(self, collection: Collection, asked: Mapping[str, str]) -> None:
        self.collection = collection
        self.headings = {field: list(usual) for field, usual in USUAL_HEADINGS.items()}
        if collection.name != CREATURES.name:
            own = plain(collection.singular)
            self.headings["name"][1:1] = [f"{own}name", own]
        keys, in_line = entry_keys(collection.fields), _labels_in_line(collection)
        spellings = {name: (name, *keys[name].aliases, *in_line[name]) for name in in_line}
        for name, each in spellings.items():
            self.headings[name] = [plain(f"stats.{name}"), *map(plain, each)]
        self.labels = Labels(label for each in spellings.values() for label in each)
        self._short = {short_form(x): name for name in reversed(spellings) for x in spellings[name]}
        self.asked = {column: self._field(column, field) for column, field in asked.items()}
        for field in set(self.asked.values()) - {*_MANY_COLUMNS, SKIP}:
            if list(self.asked.values()).count(field) > 1:
                raise Mistake(f'--map sends two columns to "{field}", which holds one. Keep one.')
        chosen = [plain(column) for column, field in self.asked.items() if field == "name"]
        self._names = frozenset(chosen or self.headings["name"])

    def is_name(self, heading: str) -> bool:
        return len(heading) < 200 and plain(heading) in self._names

    def is_field(self, heading: str) -> bool:
        """Whether a column with this heading would fill one of the collection's own fields."""
        asked = (field for typed, field in self.asked.items() if matches(typed, heading))
        return short_form(heading) in self._short or next(asked, SKIP) in self.collection.fields

    def is_heading(self, text: str) -> bool:
        if len(text) > 200:
            return False
        is_usual = any(plain(text) in usual for usual in self.headings.values())
        return is_usual or text in self.labels or self.is_field(text)

    def fields(self, sheet: Sheet) -> dict[str, str]:
        """Where each column goes. One that is not recognised becomes a note."""
        fields = dict.fromkeys(sheet.columns, "")
        for typed, field in self.asked.items():
            found = [typed] if typed in fields else [c for c in fields if matches(typed, c)]
            if not found:
                raise Mistake(f'--map: there is no column "{typed}".{suggest(typed, fields)}')
            fields |= {c: as_note(sheet, c) if field == NOTE + typed else field for c in found}

        def give(column: str, field: str, heading: str = "") -> None:
            rivals = [other for other in fields if fields[other] == field]
            if _ADDS_TO.get(heading) == field or not _shares_a_row(column, rivals, sheet):
                fields[column] = fields[column] or field

        free = [column for column in fields if not column.startswith(NOTE)]
        # The likeliest headings choose first, so a stat called "body" gets that column, which
        # would otherwise go to the description.
        ranked = [(n, f, h) for f, usual in self.headings.items() for n, h in enumerate(usual)]
        for spelt in ({c: plain(c) for c in free}, {c: plain(sheet.headings[c]) for c in free}):
            for _, field, heading in sorted(ranked):
                for column in (column for column in free if spelt[column] == heading):
                    give(column, field, heading)
        for column in free:
            if own := self._short.get(short_form(sheet.headings[column])):
                give(column, own)
        if ATTACKS in sheet.stat_line:
            for own in filter(None, map(self._short.get, _TAKES_ATTACKS)):
                give(ATTACKS, own)
        return {column: field or _unrecognised(sheet, column) for column, field in fields.items()}

    def _field(self, column: str, typed: str) -> str:
        if plain(typed) in ("notes", "note"):
            return NOTE + column
        if typed.lower().startswith(NOTE):
            return NOTE + typed[len(NOTE) :].strip()
        for field, usual in self.headings.items():
            if plain(typed) in (usual[:1] if field in USUAL_HEADINGS else usual):
                return field
        if plain(typed) == "skip":
            return SKIP
        advice = suggest(typed, [*self.headings, "notes", "skip"])
        collection = self.collection
        section = "stats" if collection.name == CREATURES.name else "fields"
        raise Mistake(
            f'--map: a {collection.noun} has no field "{typed}".{advice} '
            f'A new {collection.field_noun} must first be added under "{section}:" in data/.'
        )


def as_note(sheet: Sheet, column: str) -> str:
    """The note that `column` becomes. A lower-case key stays so, as the book adds the capital."""
    heading = sheet.headings[column].strip()
    return NOTE + (column if column == heading.lower() or not heading else heading)


def shown(column: str, goes_to: str) -> str:
    """Where a column goes, for the user. A heading is mentioned only if it changes."""
    kind, dot, heading = goes_to.partition(".")
    if dot and heading in ("", column, column.removeprefix(NOTE)):
        return kind
    return f"{kind}, as {heading}" if dot else goes_to


def _unrecognised(sheet: Sheet, column: str) -> str:
    heading, cells = sheet.headings[column], sheet.cells(column)
    if column.startswith(NOTE) or not cells:
        return as_note(sheet, column)
    if is_private(heading):
        return PRIVATE
    if column in sheet.switches:
        return PUBLISHED if plain(column) in ("published", "publish") else TAG + heading
    if any(isinstance(cell, Passage) for cell in cells):
        return PASSAGE + heading
    # A text that starts with a heading of its own, in bold, needs none from its column.
    headed = sum(bool(re.match(r"\*\*[^*]+[.:]\*\* ", as_text(cell))) for cell in cells)
    is_text = all(isinstance(cell, str) for cell in cells)
    return PASSAGE if is_text and 2 * headed > len(cells) else as_note(sheet, column)


def _labels_in_line(collection: Collection) -> dict[str, list[str]]:
    """The word that the game's stat line prints beside each field, as in "{guard} GD"."""
    labels: dict[str, list[str]] = {name: [] for name in collection.fields}
    line = "".join(f"{{{p.field}}}" if isinstance(p, Slot) else p for p in collection.line or ())
    for part in re.split(r"[,;·•|\n]", line):
        found = re.fullmatch(r"\s*([\w ]*?):? ?\{(\w+)\} ?([\w ]*?)\.?\s*", part)
        if found and found[2] in labels and bool(found[1]) != bool(found[3]):
            labels[found[2]].append(found[1] or found[3])
    return labels


def _shares_a_row(column: str, rivals: list[str], sheet: Sheet) -> bool:
    """Whether a row has both. Two sheets or notes may each have their own word for a field."""
    return any(column in row.cells and each in row.cells for each in rivals for row in sheet.rows)
