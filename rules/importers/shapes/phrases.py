"""A small tree as the words that a book would print: `17 (natural)`, `walk 30 ft., fly 60 ft.`"""

from __future__ import annotations

import re

from ...read.collections import usual_singular
from ..records import Tree, Value, texts_in
from ..rows import as_text
from ..vocabulary import SIX_SCORES, heading_for, in_a_sentence, plain, short_form, words_of

_MAIN = ("value", "average", "total", "mod", "base", "number", "amount", "damage")
_NAMING = ("name", "label", "title", "type")
_NEED_NO_LABEL = frozenset(
    [
        "type",
        "name",
        "formula",
        "from",
        "details",
        "note",
        "notes",
        "special",
        "condition",
        "description",
        "desc",
        "unit",
        "units",
        "label",
        "tags",
        "senses",
        "otherSpeeds",
    ]
)
_SIGNED = re.compile(r"bonus|proficienc|modifier")
_NUMBER_AND_NOTE = re.compile(r"(\d+)(?: \(([^()]*)\))?")
_PROSE = 60  # characters


def is_prose(text: str) -> bool:
    """Whether `text` is sentences, and not a value."""
    ends_a_sentence = re.search(r"(?<!\bft)(?<!\blb)(?<!\blbs)(?<!\betc)[.!?][)\"”*]*$", text[-12:])
    return "\n" in text or len(text) > 3 * _PROSE or bool(ends_a_sentence and text.count(" ") > 0)


def has_prose(value: Value) -> bool:
    return any(len(text) > _PROSE and is_prose(text) for text in texts_in(value))


def phrase(value: Value, key: str = "") -> str:
    """`value` in words. `key` is the key that it stands under.

    >>> phrase({"type": "natural", "value": "17"}), phrase({"average": "7", "formula": "2d6"})
    ('17 (natural)', '7 (2d6)')
    >>> phrase({"walk": "30 ft.", "hover": "true"}), phrase({"2": "4d4", "3": "5d4"})
    ('walk 30 ft., hover', '2: 4d4; 3: 5d4')
    """
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return as_text([phrase(item, key) for item in value if item])
    # A value that names one of the keys beside it only says which to look at.
    tree = {k: v for k, v in value.items() if not (is_a_type(k) and str(v) in value)}
    main = next((k for k in (*_MAIN, key) if k in tree), None)
    is_one_of_many = key.endswith("s") and short_form(key) != "ac"  # as a weakness to cold is
    subjects = ("name", usual_singular(key), *(["type"] if is_one_of_many else []))
    subject = next((k for k in tree if k in subjects and k != main), None)
    if main and subject:  # as in {"proficiency": "Stealth", "value": 6}
        number = phrase(tree[main])
        sign = "+" if _SIGNED.search(key) and number.isdigit() else ""
        return _with_details(f"{phrase(tree[subject])} {sign}{number}", tree, (main, subject), key)
    main = main or next((k for k in tree if k in _NAMING or is_a_type(k)), None)
    if main:
        return _with_details(phrase(tree[main], key), tree, (main,), key)
    unit = next((phrase(tree.pop(k)) for k in ("unit", "units") if k in tree), "")
    parts = [_labelled(k, v, key) for k, v in tree.items()]
    parts = [part for part in parts if not any(f"({part})" in other for other in parts)]
    parts = [f"{part} {unit}".strip() if part[-1:].isdigit() else part for part in parts]
    return "; ".join(parts) if all(map(str.isdigit, tree)) else as_text(parts)


def is_one_value(tree: Tree) -> bool:
    """Whether `tree` is a value with some remarks, and not several values."""
    return any(key in tree for key in _MAIN if key != "damage")


def alternatives(phrases: list[str]) -> str | None:
    """Several values of one number as one, which a roll can be read from.

    >>> alternatives(["12 (natural)", "15 (Mage Armor)"])
    '12 (natural; 15 with Mage Armor)'
    """
    found = [parts for each in phrases if (parts := _NUMBER_AND_NOTE.fullmatch(each))]
    if len(found) < max(2, len(phrases)):
        return None
    first, *others = found
    notes = [first[2], *(f"{each[1]} with {each[2]}" if each[2] else each[1] for each in others)]
    return f"{first[1]} ({'; '.join(filter(None, notes)).replace('with with ', 'with ')})"


def is_a_type(key: str) -> bool:
    return words_of(key)[-1:] == ("type",)


def _with_details(head: str, tree: Tree, used: tuple[str, ...], parent: str) -> str:
    details = [
        phrase(value, key) if _needs_no_label(key, value) else _labelled(key, value, parent)
        for key, value in tree.items()
        if key not in used and value not in (head, "0")
    ]
    details = [f"from {each.upper()}" if each in SIX_SCORES else each for each in details]
    details = [re.sub(r"^\(([^()]*)\)$", r"\1", each) for each in details]
    return f"{head} ({as_text(details)})" if details else head


def _needs_no_label(key: str, value: Value) -> bool:
    is_a_name = all(text[:1].isupper() for text in texts_in(value))
    return key in _NEED_NO_LABEL or is_a_type(key) or is_a_name


def _labelled(key: str, value: Value, parent: str) -> str:
    first, _, rest = heading_for(key).partition(" ")
    label = rest if rest and plain(first) == plain(parent) else f"{first} {rest}".strip()
    label = label if key[:1].isupper() else in_a_sentence(label)
    if value == "true":
        return label.removeprefix("can ")
    text = phrase(value, key)
    reads_on = re.match(r"[-+(\d]", text) and not key[:1].isdigit()
    return f"{label} {text}" if reads_on else f"{label}: {text}"
