"""What a page can call. Each is a method of `PageWriter`, and the editor completes them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class PageCall(NamedTuple):
    """`takes` is the kind of thing that its first argument names, if it names one."""

    example: str
    help: str
    takes: str = ""
    may_be_hidden: bool = False  # a constant of the same name wins, for the sake of older games


PAGE_CALLS: Mapping[str, PageCall] = {
    call.example.partition("(")[0]: call
    for call in (
        PageCall('table("id")', "A table, ladder, list, look-up or roll table.", "table"),
        PageCall('value("average(3d6)")', "A formula's value. It takes digits and show."),
        PageCall('holds("average(3d6) > 10")', "Whether a condition is true, for {% if %}."),
        PageCall('creature("Wolf")', "A creature's stat block.", "creature"),
        PageCall('entry("Ember")', "Any entry's stat block.", "entry", may_be_hidden=True),
        PageCall('stat("Wolf", "armour")', "One stat of an entry.", "entry"),
        PageCall('link("Wolf")', "A link to an entry.", "entry"),
        PageCall('mechanic("name")', "A mechanic that the reader can roll.", "mechanic"),
        PageCall('source("name")', "A mechanic as you wrote it.", "mechanic"),
        PageCall('ruling("name")', "One ruling.", "ruling"),
        PageCall("rulings()", "Every ruling."),
        PageCall("claims()", "Every claim, or those with one group or id.", "claims"),
        PageCall("credits()", "The game's credits and licence."),
        PageCall("bestiary()", "The list of creatures."),
        PageCall('catalogue("spells")', "A collection's list.", "collection", may_be_hidden=True),
        PageCall("glossary()", "Every term and its definition.", may_be_hidden=True),
        PageCall("encounter_builder()", "The encounter builder.", may_be_hidden=True),
        PageCall("downloads()", "The list of PDFs."),
    )
}
