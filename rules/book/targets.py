"""All that a `[[link]]` can lead to, and which of it a name means."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from ..model.languages import singulars
from ..model.manuscript import book_path
from ..model.names import MOST_NAMES, folded, searchable
from ..problems import closest

_MOST_CHOICES = 4
_BEFORE_BRACKETS = re.compile(r"([^()]+) \([^()]*\)")


@dataclass(frozen=True, eq=False)
class Target:
    """A link may use its `name` or one of its `aliases`, alone or after a qualifier and a slash."""

    kind: Literal["file", "entry", "term", "table", "mechanic"]  # a page is a file
    name: str
    full_name: str  # fits nothing else, as "spells/Shield" does
    path: str
    anchor: str = ""
    aliases: tuple[str, ...] = ()
    qualifiers: Collection[str] = ()
    absence: str = ""  # if it is on no page, why not, and what to do


class Found(NamedTuple):
    """`words` are the name as a link shows it. `fault` is a warning to give, if there is one."""

    target: Target | None
    words: str
    fault: str = ""

    @property
    def shown(self) -> Target | None:
        """The target, if it is on a page."""
        return self.target if self.target and not self.target.absence else None


class Targets:
    """Where a name fits several of `targets`, it leads to the first."""

    def __init__(self, targets: Iterable[Target], language: str) -> None:
        self._targets, self._language = list(targets), language
        self._by_name: dict[str, list[Target]] = defaultdict(list)
        for target in self._targets:
            for key in {name_key(name) for name in (target.name, *target.aliases)}:
                self._by_name[key].append(target)

    def __iter__(self) -> Iterator[Target]:
        return iter(self._targets)

    def find(self, name: str, folder: str | None = None) -> Found:
        """What `name` means, on a page in `folder` or else in the data."""
        words, fits = self._fitting(name)
        if not fits:
            return Found(None, name)
        if not (shown := [each for each in fits if not each.absence]):
            return Found(fits[0], words, fits[0].absence)
        first, *others = _likeliest(shown, words, folder)
        if first.kind in ("table", "mechanic") and words != name:
            words = first.name  # its title, for its id
        if not others:
            return Found(first, words)
        choices = " or ".join(f"[[{each.full_name}]]" for each in [first, *others][:_MOST_CHOICES])
        return Found(first, words, f'"{name}" fits more than one thing. Write {choices}.')

    def missing(self, name: str) -> str:
        """The warning for a name that fits nothing."""
        bare = name.partition("/")[2]
        if bare and (target := self.find(bare).target):
            meant: str | None = target.full_name
        else:
            meant = closest(bare or name, self._names)
        advice = f'Did you mean "{meant}"?' if meant else "Add it, or remove the double brackets."
        return f'No page, term, entry, table or picture is called "{name}". {advice}'

    def _fitting(self, name: str) -> tuple[str, list[Target]]:
        """What fits `name` exactly, or else loosely; and the name without its qualifier."""
        qualifier, _, bare = (part.strip() for part in name.partition("/"))
        for named in (self._exactly, self._loosely, self._by_short_name):
            if fits := named(name):
                return name, fits
            if fits := [each for each in named(bare) if name_key(qualifier) in each.qualifiers]:
                return bare, fits
        return name, []

    def _exactly(self, name: str) -> list[Target]:
        return self._by_name.get(name_key(name), [])

    def _loosely(self, name: str) -> list[Target]:
        """Without regard to accents, or to whether it is singular or plural."""
        plain, by_singular = self._loose_indexes
        key = searchable(name_key(name))
        forms = (plain.get(each) for each in (key, *singulars(key, self._language)))
        return next(filter(None, forms), None) or by_singular.get(key, [])

    def _by_short_name(self, name: str) -> list[Target]:
        """Without the brackets that end a name, so that "Plate" is "Plate (3 Armor, bulky)"."""
        key = searchable(name_key(name))
        forms = (self._short_names.get(each) for each in (key, *singulars(key, self._language)))
        return next(filter(None, forms), [])

    @cached_property
    def _short_names(self) -> dict[str, list[Target]]:
        found: dict[str, list[Target]] = defaultdict(list)
        for target in self._targets:
            if target.kind == "entry" and (short := _BEFORE_BRACKETS.fullmatch(target.name)):
                found[searchable(name_key(short[1]))].append(target)
        return found

    @cached_property
    def _loose_indexes(self) -> tuple[dict[str, list[Target]], dict[str, list[Target]]]:
        plain: dict[str, list[Target]] = defaultdict(list)
        by_singular: dict[str, list[Target]] = defaultdict(list)
        for key, targets in self._by_name.items():
            plain[bare := searchable(key)] += targets
            for singular in _singulars(bare, self._language):
                by_singular[singular] += targets
        return plain, by_singular

    @cached_property
    def _names(self) -> tuple[str, ...]:
        shown = (each for each in reversed(self._targets) if not each.absence)
        return tuple(name for each in shown for name in (*each.aliases, each.name))


@lru_cache(maxsize=MOST_NAMES)
def _singulars(name: str, language: str) -> frozenset[str]:
    return frozenset(singulars(name, language))


@lru_cache(maxsize=MOST_NAMES)
def name_key(name: str) -> str:
    """
    >>> name_key("Hag’s  road-hazard") == name_key("hag's road_hazard")
    True
    """
    return re.sub(r"[\s_-]+", " ", book_path(name)).casefold().replace("’", "'")


def _likeliest(fits: list[Target], name: str, folder: str | None) -> list[Target]:
    """The targets among `fits` that `name` could really mean, the likeliest first."""
    # A mechanic often has the name of the rule that it rolls, such as "save".
    fits = [each for each in fits if each.kind != "mechanic"] or fits
    if len(fits) == 1:
        return fits
    files = [each for each in fits if each.kind == "file"]
    key = name_key(name)
    # As in Obsidian, a file is meant by its whole path, or else by its name in the same folder.
    files = (
        [each for each in files if key in (name_key(each.name), name_key(each.path))]
        or [each for each in files if posixpath.dirname(each.path) == folder]
        or [each for each in files if key == name_key(posixpath.basename(each.name))]
        or files
    )
    pages = {each.path for each in files}
    exact = {each.qualifiers for each in fits if folded(each.name) == folded(name)}

    def is_rival(target: Target) -> bool:
        if target.kind == "file":
            return target in files
        if target.kind == "table":  # the page "Gear" may well show the table "gear"
            return target.path not in pages
        return folded(target.name) == folded(name) or target.qualifiers not in exact

    rivals = [each for each in dict.fromkeys(fits) if is_rival(each)]
    return sorted(rivals, key=lambda each: each.kind == "file" and not _is_its_file_name(each, key))


def _is_its_file_name(page: Target, key: str) -> bool:
    """Whether `key` names the page by its file, and not by its title."""
    return key in map(name_key, (page.name, page.path, posixpath.basename(page.name)))
