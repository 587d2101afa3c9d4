"""Lists of named things, such as actions and traits, in the many shapes that sources give them."""

from __future__ import annotations

import re

from ..records import Tree, Value, put, texts_in
from ..report import Report
from ..rows import Ability, paragraphs
from ..vocabulary import heading_for, plain
from .blocks import blocks, holds_text, name_key_of
from .codes import DETAILS
from .for_programs import FOR_PROGRAMS
from .phrases import is_a_type, is_prose, phrase

WRAPPERS = frozenset(
    ["system", "data", "fields", "attributes", "properties", "details", "stats", "statblock"]
)
"""Keys that only hold other keys, and add nothing to their meaning."""

GROUPS = WRAPPERS | {
    "meta",
    "notes",
    "abilities",
    "abilityscores",
    "scores",
    "traits",
    "characteristics",
}
"""Keys whose own keys each stand alone, as a column."""

RESTATED = "as the text beside it says the same"
BONUS = "Bonus"

_LIMITS = ("usage", "usagelimits", "uses", "recharge", "frequency")
_FOR_PLAY = re.compile("bonus|damage|effect|level|mod|quantity|range|spelldc|tradition|traits")
_NUMBER_WORDS = re.findall(r"\w+", "zero one two three four five six seven eight nine ten")
_DEEPEST_DETAIL = 3
_SPELL_LISTS = {"will": "At will", "daily": "{}/day", "rest": "{}/rest", "spells": "Level {}"}


def abilities_in(
    value: Value, path: str, report: Report, *, is_sure: bool = False
) -> list[Ability] | None:
    """The abilities that `value` lists, or None if it is some other thing."""
    if isinstance(value, str):
        return None
    items = [{key: each} for key, each in value.items()] if isinstance(value, dict) else value
    found = [_ability(item, path, report) for item in items]
    named = [each for each in found if each and each.name]
    has_text = any(is_prose(each.text) for each in named)
    if isinstance(value, dict):
        is_each_prose = len(named) == len(found) and all(is_prose(each.text) for each in named)
        return named if is_each_prose and not any(map(holds_text, value)) else None
    are_records = all(isinstance(item, dict) and name_key_of(_opened(item)) for item in items)
    if (
        not is_sure
        and not has_text
        and not (are_records and any(each.details or each.text for each in named))
    ):
        return None
    return [each or Ability("", blocks(item)) for each, item in zip(found, items, strict=True)]


def _ability(item: Value, path: str, report: Report) -> Ability | None:
    if isinstance(item, list):
        is_a_pair = len(item) == 2 and all(isinstance(each, str) for each in item)
        return Ability(str(item[0]), str(item[1])) if is_a_pair else None
    if isinstance(item, str):
        return None
    tree = _opened(item)
    if not (name_key := name_key_of(tree)):
        if len(item) != 1:
            return None
        [(key, value)] = item.items()
        return Ability(heading_for(key), value) if isinstance(value, str) else None
    name = phrase(tree.pop(name_key))
    footer = blocks(tree.pop("footerEntries", ""))
    text = paragraphs([blocks(tree.pop(key)) for key in list(tree) if holds_text(key)])
    is_a_form = any(key in item for key in ("system", "data"))  # with a box for every setting
    details: dict[str, str] = {}
    lists = []
    for key, value in tree.items():
        column = f"{path}.{key}"
        is_how_it_is_held = is_a_form and key == "usage"
        if not is_how_it_is_held and (limit := _limit(key, value)):
            name += "" if "(" in name and _is_said(value, name) else f" ({limit})"
        elif (is_a_form or _is_a_script(value, text)) and not _is_for_play(key, value, text):
            report.leave_out(column, FOR_PROGRAMS)
        elif text and (_only_sorts(key, value, tree, path) or _is_said(value, f"{name} {text}")):
            report.leave_out(column, RESTATED)
        elif text.endswith(":") and not isinstance(value, str):  # the text leads up to it
            lists += _as_items(key, value)
        elif key in ("bonus", "mod") and re.fullmatch(r"-?\d{1,3}", str(value)):
            details = {BONUS: f"{int(str(value)):+}", **details}
        else:
            label = DETAILS.get(key) or heading_for(key)
            details[label] = "yes" if value == "true" else phrase(value, key)
    return Ability(" ".join(name.split()), paragraphs([text, *lists, footer]), details)


def _only_sorts(key: str, value: Value, tree: Tree, path: str) -> bool:
    """Whether this only tells a program what kind of item it has."""
    kinds = (*map(plain, tree), plain(path), "entries", "item")
    return is_a_type(key) and plain(str(value)) in kinds


def _is_a_script(value: Value, text: str) -> bool:
    """Whether it is steps within steps, for a program to do what `text` says."""
    return bool(text) and not text.endswith(":") and _depth(value) > _DEEPEST_DETAIL


def _depth(value: Value) -> int:
    if isinstance(value, str):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


def _is_for_play(key: str, value: Value, text: str) -> bool:
    """Whether it has dice that `text` lacks, or a figure that there is no text to give."""
    dice = re.findall(r"\d+d\d+", " ".join(texts_in(value)))
    is_a_figure = not is_prose(text) and bool(_FOR_PLAY.search(plain(key)))
    return is_a_figure or any(each not in text for each in dice)


def _as_items(key: str, value: Value) -> list[str]:
    """
    >>> _as_items("spells", {"1": {"slots": "4", "spells": ["shield"]}})
    ['- Level 1 (4 slots): shield']
    >>> _as_items("daily", {"2e": ["fear", "fly"]})
    ['- 2/day each: fear, fly']
    """
    if not isinstance(value, dict):
        label = _SPELL_LISTS[key] if key == "will" else heading_for(key)
        return [f"- {label}: {phrase(value)}"]
    items = []
    for part, each in value.items():
        label = f"{heading_for(key)} {part}"
        if key in _SPELL_LISTS and (times := re.fullmatch(r"(\d+)(e?)", part)):
            label = _SPELL_LISTS[key].format(times[1]) + (" each" if times[2] else "")
            label = label.replace("Level 0", "Cantrips")
        if isinstance(each, dict) and key in each:
            rest = phrase({k: v for k, v in each.items() if k != key})
            rest = "1 slot" if rest == "slots 1" else re.sub(r"^slots (\d+)$", r"\1 slots", rest)
            label, each = f"{label} ({rest})" if rest else label, each[key]
        items.append(f"- {label}: {phrase(each)}")
    return items


def _opened(item: Tree) -> Tree:
    tree = dict(item)
    for key, value in item.items():
        if plain(key) in WRAPPERS and isinstance(value, dict):
            del tree[key]
            for inner, each in value.items():
                put(tree, inner, each)
        elif key in ("system", "data") and "text" not in tree:
            tree["text"] = tree.pop(key)
    return tree


def _limit(key: str, value: Value) -> str:
    """When or how often an ability can be used, if that is what `key` says.

    >>> _limit("usage", {"type": "per day", "times": "3"}), _limit("recharge", "5")
    ('3/day', 'Recharge 5–6')
    """
    if key == "actions" and value in ("1", "2", "3"):
        return "1 action" if value == "1" else f"{value} actions"
    if plain(key) == "actiontype" and value in ("reaction", "free"):
        return "free action" if value == "free" else "reaction"
    if plain(key) not in _LIMITS or value == "0":
        return ""
    words = " ".join(texts_in(value)).replace("_", " ").lower()
    numbers = re.findall(r"\b\d+\b", words)
    if len(numbers) == 1:
        if "recharge" in f"{key} {words}" and numbers[0] in ("2", "3", "4", "5", "6"):
            return f"Recharge {numbers[0]}–6".replace("6–6", "6")
        if period := re.search(r"\b(round|turn|hour|day|week|rest|scene)\b", words):
            return f"{numbers[0]}/{period[1]}"
    if isinstance(value, str):
        return f"{heading_for(key)} {value}" if value.isdigit() else value
    first, *others = texts_in(value)
    return phrase(value, key) if numbers or not others else f"{first}: {' or '.join(others)}"


def _is_said(value: Value, text: str) -> bool:
    """Whether `value` is a program's copy of what `text` says: all its dice, and most else."""
    squeezed = re.sub(r"\s", "", text.lower())

    def is_in_text(fact: str) -> bool:
        if fact.isdecimal() and len(fact) < 9:
            word = _NUMBER_WORDS[int(fact)] if int(fact) < len(_NUMBER_WORDS) else None
            return bool(
                re.search(rf"(?<![\dd]){fact}(?!d?\d)", text) or (word and word in squeezed)
            )
        return re.sub(r"\s", "", fact.lower()) in squeezed

    facts = {fact: is_in_text(fact) for fact in _facts(value) if fact != "0"}
    dice = [is_there for fact, is_there in facts.items() if re.match(r"\d*d\d", fact)]
    return all(dice) and 2 * sum(facts.values()) >= len(facts)


def _facts(value: Value) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, list):
        return [fact for item in value for fact in _facts(item)]
    return [fact for key, each in value.items() if not is_a_type(key) for fact in _facts(each)]
