"""Which field of a creature each column of a bestiary fills."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping

from ...formula.library import Stat
from ...problems import Mistake, suggest
from ..stats import creature_keys

NOTE = "notes."  # and then the note's heading
STAT = "stats."

# The likeliest heading comes first.
_USUAL = {
    "name": "name monstername creaturename monster creature nom nombre nome naam monstre npc title",
    "tags": "tags tag keywords categories category",
    "description": "description desc beschreibung descripcion flavortext flavourtext text body",
    "image": "image picture img portrait",
}
_MANY_COLUMNS = ("tags", "description")
_ALWAYS = {"description": "body"}  # the text of a note goes after any description in its fields


def plain(heading: str) -> str:
    """
    >>> plain(" Hit-Dice ") == plain("hit_dice") == plain("HITDICE")
    True
    """
    letters = unicodedata.normalize("NFKD", heading.casefold())
    return re.sub(r"[\s_.:*\u0300-\u036f-]+", "", letters)


class Columns:
    """`asked` holds the user's own choices, from a column's heading to a field."""

    def __init__(self, stats: Mapping[str, Stat], asked: Mapping[str, str]) -> None:
        self.headings = {field: usual.split() for field, usual in _USUAL.items()}
        for name, key in creature_keys(stats).items():
            if name in stats:
                spellings = [plain(each) for each in (name, *key.aliases)]
                self.headings[name] = [plain(STAT + name), *spellings]
        self.asked = {column: self._field(column, field) for column, field in asked.items()}
        for field in set(self.asked.values()) - set(_MANY_COLUMNS):
            if list(self.asked.values()).count(field) > 1:
                raise Mistake(f'--map sends two columns to "{field}", which holds one. Keep one.')
        chosen = [plain(column) for column, field in self.asked.items() if field == "name"]
        self._names = frozenset(chosen or self.headings["name"])

    def is_name(self, heading: str) -> bool:
        return len(heading) < 200 and plain(heading) in self._names

    def fields(self, columns: Iterable[str]) -> dict[str, str]:
        """The field for each column. One that is not recognised becomes a note."""
        fields = dict.fromkeys(columns, "")
        for typed, field in self.asked.items():
            matches = (
                [typed] if typed in fields else [c for c in fields if plain(c) == plain(typed)]
            )
            if not matches:
                raise Mistake(f'--map: there is no column "{typed}".{suggest(typed, fields)}')
            fields |= {c: NOTE + c if field == NOTE + typed else field for c in matches}
        for field, usual in self.headings.items():
            if field in fields.values() and field not in _MANY_COLUMNS:
                continue
            free = {c: plain(c) for c in fields if not fields[c] and not c.startswith(NOTE)}
            best = next((heading for heading in usual if heading in free.values()), None)
            fields |= {
                c: field for c, heading in free.items() if heading in (best, _ALWAYS.get(field))
            }
        return {column: field or as_note(column) for column, field in fields.items()}

    def _field(self, column: str, typed: str) -> str:
        if plain(typed) in ("notes", "note"):
            return NOTE + column
        if typed.lower().startswith(NOTE):
            return NOTE + typed[len(NOTE) :].strip()
        for field, usual in self.headings.items():
            if plain(typed) in (usual[:1] if field in _USUAL else usual):
                return field
        advice = suggest(typed, [*self.headings, "notes"])
        raise Mistake(f'--map: a creature has no field "{typed}".{advice}')


def as_note(column: str) -> str:
    heading = column.removeprefix(NOTE) if column.startswith(NOTE) else column.removeprefix(STAT)
    return NOTE + (heading.strip() or column)
