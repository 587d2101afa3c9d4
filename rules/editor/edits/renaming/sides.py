"""The creature in a group of a fight's side, such as "2 orcs strength=14"."""

from __future__ import annotations

import re

from ....model.collection import Collection, Entry
from ....model.languages import singulars
from ....model.names import folded
from .names import NewName, english_plural

_SETTING = re.compile(r"\s+\w+\s*=(?!=)")
_NAME_START = re.compile(r"^|(?<=[\s×*])(?=\S)")


def renamed_group(new: NewName, group: str, forbidden: str = "") -> str:
    """`group` as it must be after the rename. A name with a `forbidden` sign becomes its slug."""
    setting = _SETTING.search(group)
    for end in (len(group), *([setting.start()] if setting else [])):
        for start in (found.start() for found in _NAME_START.finditer(group[:end])):
            typed = group[start:end].strip()
            if meant := _one_or_many(new.collection, typed):
                return group[:start] + _name(new, meant, typed, forbidden) + group[end:]
    return group


def _name(new: NewName, meant: Entry, typed: str, forbidden: str) -> str:
    if meant is not new.entry:  # "orcs" must not come to mean a creature that is now called so
        return typed if _one_or_many(new.collection_after, typed) is meant else meant.name
    if _SETTING.search(new.text) or set(new.text) & set(forbidden):
        return new.renamed.slug
    name = new.in_place_of(typed)
    is_plural = not new.is_meant_by(typed) and new.game.settings.language.startswith("en")
    plural = english_plural(name)
    return (
        plural if is_plural and _one_or_many(new.collection_after, plural) is new.renamed else name
    )


def _one_or_many(creatures: Collection, typed: str) -> Entry | None:
    return next(filter(None, map(creatures.find, (typed, *singulars(folded(typed), "en")))), None)
