"""Fields for the columns that a game has none for, with their types read from the data."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..book.exports import NOTE
from ..model.attack_lines import ALTERNATIVE, attacks_in
from ..model.collection import Collection
from ..model.field_types import CHOICE, HIT_DICE, LIST, ROLL, TEXT
from ..model.fields import Field, FieldType
from ..model.names import folded, searchable, spelling
from ..read import keys
from ..read.keys import entry_keys
from ..syntax.parser import name_fault
from .fitting import Fitter
from .glance import filters_among, in_reading_order, is_repeated, stat_line
from .proposed_field import ProposedField
from .rows import Abilities, Sheet
from .vocabulary import SCALES, SHORT_FORMS, plain, short_form

MAX_FIELDS = 40

_MOST_CHOICES = 16
_MOST_QUALITIES = 8
_LONGEST_CHOICE = 40
_LONGEST_TEXT = 120  # characters, on average. A column of longer texts stays a note.
_MISFITS = 0.1  # the share of words that a column of numbers may have
_NUMBER_OR_DICE = re.compile(
    r"[-+−]?(?:[\d.,．/\s'’]+(?:e[-+]\d+)?|\d*d\d+(?: ?[-+x×*] ?\d*d?\d+)*)(?: ?[(\[].*[)\]])?",
    re.I,
)
_DICE_FIRST = re.compile(r"\d*d\d", re.I)


@dataclass(frozen=True)
class Proposal:
    fields: tuple[ProposedField, ...] = ()
    line: str = ""


def propose(
    sheet: Sheet,
    goes_to: Mapping[str, str],
    collection: Collection,
    fitter: Fitter,
    types: Mapping[str, FieldType],
) -> Proposal:
    """A field for each column that `goes_to` a note, if its cells suit some type.

    A column in `types` becomes a field of that type, which the user has chosen.
    """
    taken = {*keys.by_spelling(entry_keys(collection.fields)), "slug", "published"}
    fields: list[ProposedField] = []
    for column in [each for each, to in goes_to.items() if to.startswith(NOTE) or each in types]:
        if column in types:
            label, type = sheet.headings[column], types[column]
            field: ProposedField | None = ProposedField(
                column, name_for(label), label, type, optional=type is ROLL
            )
        else:
            field = (
                _field_for(sheet, column, collection, fitter) if len(fields) < MAX_FIELDS else None
            )
        if field:
            names = {spelling(field.name), spelling(field.label)}
            if not names & taken:
                taken |= names
                fields.append(field)
    if collection.fields:  # its list and its line are the author's already
        return Proposal(tuple(fields))
    filters = filters_among(fields, sheet)
    fields = [
        replace(field, filter=field in filters, hidden=is_repeated(field, fields, sheet))
        for field in fields
    ]
    line = stat_line([field for field in fields if not field.hidden], sheet)
    return Proposal(tuple(in_reading_order(fields)), line)


def _field_for(
    sheet: Sheet, column: str, collection: Collection, fitter: Fitter
) -> ProposedField | None:
    texts, cells = sheet.texts(column), sheet.cells(column)
    label = SHORT_FORMS.get(plain(sheet.headings[column]), sheet.headings[column])
    if not texts or re.fullmatch(r"Column \d+|Notes?|.*[{}].*", label):
        return None
    field = ProposedField(column, name_for(label), label, TEXT)
    if any(isinstance(cell, Abilities) for cell in cells):
        return replace(field, type=LIST)
    if (qualities := _attack_qualities(texts)) is not None:
        return replace(field, type=LIST, qualities=qualities)
    has_gaps = len(texts) < len(sheet.rows) or bool(collection.entries)
    counts = Counter(texts)

    def share(type: FieldType) -> float:
        """Of the cells, how many the type reads with no doubt."""
        trial = Field(field.name, label, type)
        fit = (
            t for t in counts if (v := fitter.single(trial, t)) and not fitter.trial(trial, v)[1]
        )
        return sum(counts[text] for text in fit) / len(texts)

    if short_form(label) == "hd" and share(HIT_DICE) >= 0.5:
        return replace(field, type=HIT_DICE, optional=has_gaps)
    numbers = sum(
        n
        for text, n in counts.items()
        if _NUMBER_OR_DICE.fullmatch(text) or _DICE_FIRST.match(text)
    )
    if 2 * numbers > len(texts) and (rolls := share(ROLL)) >= 1 - _MISFITS:
        return replace(field, type=ROLL, optional=has_gaps or rolls < 1)
    many = any(isinstance(cell, list) and len(cell) > 1 for cell in cells)
    if choices := _choices(sheet, column, many=many):
        return replace(
            field, type=CHOICE, choices=choices, many=many, optional=has_gaps and not many
        )
    is_short = sum(map(len, texts)) <= _LONGEST_TEXT * len(texts)
    return field if is_short and not any("\n" in text for text in texts) else None


def _attack_qualities(texts: list[str]) -> tuple[str, ...] | None:
    """For lines of attacks, the commonest words beside their dice, as names of fields."""
    lines = [attacks for text in texts if (attacks := attacks_in(text))]
    if len(lines) < (1 - _MISFITS) * len(texts):
        return None
    attacks = [attack for line in lines for attack in line]
    counts = Counter(spelling(word) for attack in attacks for word in attack.qualities)
    taken = ("name", "damage", ALTERNATIVE)
    names = [name for name, _ in counts.most_common() if not name_fault(name) and name not in taken]
    has_choices = any(attack.is_alternative for attack in attacks)
    return (*names[:_MOST_QUALITIES], *([ALTERNATIVE] if has_choices else []))


def name_for(label: str, prefix: str = "stat") -> str:
    """
    >>> [name_for(label) for label in ("No. appearing", "Lair%", "d6", "Größe")]
    ['no_appearing', 'lair', 'stat_d6', 'grosse']
    """
    name = "_".join(re.findall(r"[^\W_]+", searchable(label)))[:40].rstrip("_")
    return f"{prefix}_{name}" if not name or name_fault(name) else name


def _choices(sheet: Sheet, column: str, *, many: bool) -> tuple[str, ...]:
    """The column's values, if it keeps using the same few."""
    values = sheet.texts(column)
    if many:
        cells = sheet.cells(column)
        values = [v for cell in cells for v in (cell if isinstance(cell, list) else [str(cell)])]
    spellings = {folded(value): value for value in reversed(values)}
    are_few = 1 < len(spellings) <= min(_MOST_CHOICES, len(values) / 3)
    are_alike = len(spellings) == len(set(values))  # or else some cell's capitals would change
    marks = r"[*_\[\n,;]" if many else r"[*_\[\n]"
    are_words = all(len(x) <= _LONGEST_CHOICE and not re.search(marks, x) for x in spellings)
    if not (are_few and are_alike and are_words):
        return ()
    scale = next((each for each in SCALES if spellings.keys() <= set(each)), None)
    order = sorted(spellings, key=scale.index) if scale else sorted(spellings, key=_natural)
    return tuple(spellings[each] for each in order)


def _natural(text: str) -> list[str]:
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", folded(text))]
