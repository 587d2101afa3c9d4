"""Which proposed fields a reader wants at a glance: the list's filters, and the stat line."""

from __future__ import annotations

from ..book.prices import is_price
from ..model.field_types import HIT_DICE, ROLL
from .proposed_field import ProposedField
from .prose.stat_lines import ATTACKS, KIND, SPECIAL
from .rows import Sheet
from .vocabulary import ABBREVIATIONS, SIX_SCORES, short_form

_MOST_FILTERS = 6
_MOST_IN_A_LINE = 14
_LONGEST_LINE = 170  # characters in its values, on average
_RANKS = ("cr", "level", "tier", "rank")
_LOOKED_UP_BY = (*_RANKS, "ac", "hp", "hd", "armor", "xp", "cost", "price")
_USUAL_ORDER = (
    *("ac", "hd", "hp", "attackbonus", "noofattacks", "attacks", "damage", "mv", "speed"),
    *("noappearing", "saveas", "ml", "treasure", "xp"),
)
_CREDITS = ("source", "sources", "publication", "documenttitle")


def in_reading_order(fields: list[ProposedField]) -> list[ProposedField]:
    """The source's order, unless that is only the alphabet's.

    A rank goes first, since the book's index is by the first filter. Credits go last.
    """
    columns = [each.column for each in fields]
    is_by_alphabet = len(columns) > _MOST_FILTERS and columns == sorted(columns)

    def position(field: ProposedField) -> tuple[bool, bool, int]:
        word = short_form(field.label)
        usual = _USUAL_ORDER.index(word) if word in _USUAL_ORDER else len(_USUAL_ORDER)
        return not _is_a_rank(field), word in _CREDITS, usual if is_by_alphabet else 0

    return sorted(fields, key=position)


def is_repeated(field: ProposedField, fields: list[ProposedField], sheet: Sheet) -> bool:
    """Whether these are hit dice that another field repeats, as "6d10+12" does "6d10"."""
    return field.type is HIT_DICE and any(
        all(map(str.startswith, sheet.texts(other.column), sheet.texts(field.column)))
        for other in fields
        if short_form(other.label.removesuffix(" roll")) == "hp" and other.label.endswith(" roll")
    )


def filters_among(fields: list[ProposedField], sheet: Sheet) -> list[ProposedField]:
    """The numbers that people look things up by, then the choices, then any other numbers."""
    numbers = list(filter(_is_number, fields))
    if any(map(_is_a_rank, numbers)):  # then hit dice only give hit points
        numbers = [each for each in numbers if each.type is not HIT_DICE]
    prices = [each for each in fields if all(map(is_price, sheet.texts(each.column)[:3]))]
    sought = [
        each
        for word in _LOOKED_UP_BY
        for each in numbers + prices
        if short_form(each.label) == word
    ]
    words = [each for each in fields if _is_a_word(each) and _is_common(each, sheet)]
    are_few = len(fields) <= _MOST_FILTERS + 2
    ranked = dict.fromkeys([*sought[:3], *words[:3], *(numbers if are_few else [])])
    return list(ranked)[:_MOST_FILTERS]


def stat_line(fields: list[ProposedField], sheet: Sheet) -> str:
    """The source's own line, if it is short. Otherwise what an entry is, and its chief numbers."""
    own = [each for each in fields if each.column in sheet.stat_line]
    length = sum(len(text) for each in own for text in sheet.texts(each.column)) / len(sheet.rows)
    is_the_main_line = 3 * len(own) >= sum(map(_is_number, fields))
    if 1 < len(own) <= _MOST_IN_A_LINE and length < _LONGEST_LINE and is_the_main_line:
        return ", ".join(_as_in_the_source(each, sheet) for each in own)
    numbers = _chief_numbers(fields, sheet)
    if kind := _kind(fields):
        return f"{kind}\n{', '.join(numbers)}".strip()
    words = [each.slot for each in fields if each.filter and _is_a_word(each) and not each.many]
    return ", ".join(numbers + words) if len(numbers + words) > 1 else ""


def _as_in_the_source(field: ProposedField, sheet: Sheet) -> str:
    if sheet.stat_line[field.column]:
        return f"{field.slot} {field.label}"
    had_no_label = field.column in (ATTACKS, SPECIAL) and any(sheet.stat_line.values())
    return field.slot if had_no_label else f"{field.label} {field.slot}"


def _kind(fields: list[ProposedField]) -> str:
    """As in "Large giant (troll), chaotic evil"."""
    slots = {short_form(each.label): each.slot for each in fields}
    if not {"size", "type"} <= slots.keys():
        return next((each.slot for each in fields if each.column == KIND), "")
    forms = {"size": "{}", "type": " {}", "subtype": " ({})", "alignment": ", {}"}
    return "".join(form.format(slots[key]) for key, form in forms.items() if key in slots)


def _chief_numbers(fields: list[ProposedField], sheet: Sheet) -> list[str]:
    """The numbers that people look up most. If the six scores get their own row, all the rest."""
    numbers = [each for each in fields if _is_number(each) and _is_common(each, sheet)]
    others = [each for each in numbers if short_form(each.label) not in SIX_SCORES]
    has_scores = len(numbers) - len(others) == len(SIX_SCORES) and len(others) <= 8
    stats = (*_LOOKED_UP_BY, *ABBREVIATIONS)
    sought = [each for each in fields if each.filter and short_form(each.label) in stats]
    chosen = others if has_scores else sought
    parts = {short_form(each.label): f"{each.label} {each.slot}" for each in chosen}
    for each in chosen:
        label = each.label.removesuffix(" roll")
        if label != each.label and short_form(label) in parts:  # as in "HP 45 (6d10+12)"
            parts[short_form(label)] += f" ({each.slot})"
            del parts[short_form(each.label)]
    return list(parts.values())


def _is_number(field: ProposedField) -> bool:
    return field.type in (ROLL, HIT_DICE)


def _is_a_rank(field: ProposedField) -> bool:
    return _is_number(field) and short_form(field.label) in _RANKS


def _is_a_word(field: ProposedField) -> bool:
    """Whether it is a choice that needs no label, as "Evocation" does not."""
    return bool(field.choices) and all(len(x) > 2 and not x[0].isdigit() for x in field.choices)


def _is_common(field: ProposedField, sheet: Sheet) -> bool:
    return 2 * len(sheet.texts(field.column)) >= len(sheet.rows)
