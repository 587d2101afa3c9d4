"""The links in Markdown that lead to an entry: `[[Name]]`, and `[words](bestiary/name.md)`."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from ....book.link_targets import targets_as_written
from ....book.links import linked_path
from ....book.targets import Found, Targets, name_key
from ....escaping import CODE, escape_markdown
from ....model.manuscript import Manuscript
from ....model.names import searchable
from ....problems import Place
from ....syntax.tree import Excerpt
from ....syntax.wikilinks import WikiLink, links_in
from .names import Change, NewName, english_plural

_CODE_OR_ADDRESS = re.compile(
    CODE
    + r"""
    | (?: (?:\[ (?P<words>[^\[\]\n]*))? \]\( <? | ^[ ]*\[[^\]\n]+\]:[ ]+ <? | href=["'] )
      (?P<address> [^\s()"'<>\#?]+ )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_WORDS = re.compile(r"(\\?\|)(.*)(?=\]\])", re.DOTALL)
_NOT_IN_BRACKETS = set("[]|#\\{}")


class Links:
    def __init__(self, new: NewName, manuscript: Manuscript) -> None:
        self._new, game = new, new.game
        after = {**game.collections, new.collection.name: new.collection_after}
        self._before = targets_as_written(game, manuscript)
        self._after = targets_as_written(replace(game, collections=after), manuscript)
        self._old_name, self._new_name = (
            f"{new.collection.name}/{name}" for name in (new.entry.name, new.text)
        )

    def changes(self, text: str, place: Place, page: str = "") -> Iterator[Change]:
        """`text` is on `page`, or else in the data."""
        folder = posixpath.dirname(page) if page else None
        for link, start in links_in(text) if "[[" in text else ():
            if link.name and (written := self._wikilink(link, folder)) != link.typed:
                yield Change("link", Excerpt(text, place, start, start + len(link.typed)), written)
        for found in _CODE_OR_ADDRESS.finditer(text) if "]" in text or "href" in text else ():
            if found["address"] and (address := self._address(found["address"], page)):
                start, words = found.start("address"), found["words"]
                if words and self._new.is_old(words):
                    between = text[found.end("words") : start]
                    start = found.start("words")
                    address = escape_markdown(self._new.like(words), "page") + between + address
                yield Change("link", Excerpt(text, place, start, found.end()), address)

    def _address(self, address: str, page: str) -> str | None:
        new = self._new
        path, _ = linked_path(page, address) or ("", "")
        stem, suffix = posixpath.splitext(path)
        # A part that pages include has no folder of its own, so its links may start further up.
        if stem.lstrip("./") != f"{new.collection.folder}/{new.entry.slug}":
            return None
        folder = address[: address.rstrip("/").rfind("/") + 1]
        name = quote(new.renamed.slug) if "%" in address else new.renamed.slug
        return folder + name + suffix + "/" * address.endswith("/")

    def _wikilink(self, link: WikiLink, folder: str | None) -> str:
        before, name = self._before.find(link.name, folder), link.name
        if not before.target and link.heading:  # the "#" may be part of a name: "Clone #2"
            name = f"{link.name} #{link.heading}"
            before = self._before.find(name, folder)
        if not before.target:
            return link.typed
        if before.target.kind == "entry" and before.target.full_name == self._old_name:
            return self._to_the_entry(link, before, name != before.words, folder)
        meant = before.target.full_name
        if before.fault or _leads_to(self._after, name, folder) == meant:
            return link.typed
        # The new name would take this link from what it means now.
        words = _WORDS.search(link.typed)
        qualified = f"{meant.partition('/')[0]}/{before.words}"
        if _leads_to(self._after, qualified, folder) != meant:
            qualified = meant
        rest = (f"#{link.heading}" if link.heading else "") + (words[0] if words else "")
        return f"{'!' * link.is_picture}[[{qualified}{rest}]]{link.ending}"

    def _to_the_entry(
        self, link: WikiLink, before: Found, is_qualified: bool, folder: str | None
    ) -> str:
        new, ending = self._new, link.ending
        name = new.like(before.words)
        short = name.partition(" (")[0]  # as "Plate" is for "Plate (3 Armor)"
        if "(" in new.entry.name and "(" not in before.words and self._fits(short, folder):
            name = short
        if name[-1].isalpha() and self._is_plural(link, before.words):
            plural = english_plural(name)
            if self._fits(plural, folder):
                name, ending = (name, "s") if ending and plural == f"{name}s" else (plural, "")
        bar, words = found.groups() if (found := _WORDS.search(link.typed)) else ("", "")
        if new.is_old(words):
            words = escape_markdown(new.like(words), "page")
        if set(name) & _NOT_IN_BRACKETS:
            path = posixpath.relpath(new.collection.path_of(new.renamed), folder or ".")
            words = words or escape_markdown(name, "page")
            return (f"[{words}]({quote(path)})" if new.entry.published else words) + ending
        if is_qualified and "/" in link.name:
            name = f"{link.name.partition('/')[0]}/{name}"
        elif _leads_to(self._after, name, folder) != self._new_name:
            name = f"{new.collection.name}/{name}"
        return f"{'!' * link.is_picture}[[{name}{bar}{words}]]{ending}"

    def _fits(self, name: str, folder: str | None) -> bool:
        qualified = f"{self._new.collection.name}/{name}"
        return _leads_to(self._after, qualified, folder) == self._new_name

    def _is_plural(self, link: WikiLink, typed: str) -> bool:
        if link.words or not self._new.game.settings.language.startswith("en"):
            return False
        old, typed = (searchable(name_key(each)) for each in (self._new.entry.name, typed))
        return link.ending in ("s", "es") or not old.startswith(typed)


def _leads_to(targets: Targets, name: str, folder: str | None) -> str | None:
    """The full name of the one thing that `name` fits."""
    found = targets.find(name, folder)
    is_clear = found.target and found.fault in ("", found.target.absence)
    return found.target.full_name if found.target and is_clear else None
