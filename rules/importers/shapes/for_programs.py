"""Fields that are there for a program, and that no reader wants: ids, addresses and settings."""

from __future__ import annotations

import re

from ..records import Value
from ..vocabulary import plain, words_of

FOR_PROGRAMS = "as it is there for programs"

_ANYWHERE = re.compile("id|[ug]?uid|pk|slug|index|ur[il]|href|permalink|(created|updated)at")
# A person may head a sheet's column with one of these, so they count only in other sources.
_IN_TREES = re.compile(
    """
    # databases and APIs
      key | model | route | pageno | foreignkey | v2convertedpath
    # virtual tabletops
    | (prototype)?token | flags | folder | sort | ownership | permission | soundclip
    | (srd|basicrules)[0-9]* | othersources | reprintedas | (created|modified)time
    | braces | cond | calc | referencesources | legendarygroup | displayas
    # site generators and note-taking programs
    | layout | (grand)?parent | nav(order|exclude) | haschildren | hastoc | searchexclude
    | redirectfrom | sidebarposition | cssclass(es)? | obsidianuimode | statblock(link)?
    | dgpublish | created | modified | updated | lastmod
    """,
    re.VERBOSE,
)
_INSIDE_ITEMS = ("img", "icon", "publication", "source", "rules", "activities", "identifier")
# Under "system", a virtual tabletop also keeps its settings and the state of a game in play.
_OF_A_TABLETOP = re.compile(
    r"""(?:\w+\.)?system\.(?:
        (?:.*\.)?(?:spent|mode|chat|statistic|revision|equipped|attuned|identified|identifier
                    |activities|source\.rules|baseItem)
      | attributes\.(?:attunement|exhaustion|concentration|death)
    )""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"(?:https?://|/api/|(?:systems|modules|icons|worlds)/|Compendium\.)\S+")
_PRIVATE = re.compile("(private|gm|dm|secret)(notes?|description)")
_RANDOM_ID = re.compile(r"(?=.*\d|.*[a-z][A-Z].*[a-z][A-Z])[A-Za-z0-9]{16,32}|[0-9a-f-]{36}")


def is_for_programs(key: str, value: Value, *, is_hand_written: bool = False) -> bool:
    """Whether no reader wants this. If the key `is_hand_written`, only the surest signs count.

    >>> is_for_programs("document__slug", "srd"), is_for_programs("art", "/api/images/hag.png")
    (True, True)
    """
    words = words_of(key)
    if _ANYWHERE.fullmatch(plain(key)):
        return True
    if is_hand_written:
        return False
    if _IN_TREES.fullmatch(plain(key)) or key.startswith(("_", "$")) or is_address(value):
        return True
    if key == "type" and value in ("npc", "character"):  # a tabletop's kinds of sheet
        return True
    if len(words) < 2:
        return False
    is_a_switch = words[0] == "has" and value in ("true", "false")
    is_for_a_filter = "tags" in words[1:] or "inflict" in words or "forced" in words
    return words[-1] in ("id", "ids", "uuid", "slug", "url") or is_a_switch or is_for_a_filter


def is_a_setting(path: str, value: Value) -> bool:
    is_unset = value == "0" and path.endswith((".init.bonus", ".details.spellLevel"))
    return is_unset or bool(_OF_A_TABLETOP.fullmatch(path))


def is_bookkeeping(key: str, value: Value) -> bool:
    """Whether this is of no use to a reader inside an item, though it may be for a whole entry."""
    if key == "rarity":
        return value == "common"
    return plain(key) in _INSIDE_ITEMS and not (isinstance(value, str) and " " in value)


def is_address(value: Value) -> bool:
    if isinstance(value, list):
        return bool(value) and all(map(is_address, value))
    return isinstance(value, str) and bool(_ADDRESS.fullmatch(value))


def is_private(key: str) -> bool:
    return bool(_PRIVATE.fullmatch(plain(key)))


def is_random_id(key: str) -> bool:
    return bool(_RANDOM_ID.fullmatch(key))
