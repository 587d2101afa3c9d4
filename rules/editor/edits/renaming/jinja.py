"""The texts in a page's Jinja that name an entry, or that are formulas which do."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ....model.collection import CREATURES, Collection, find_collection
from ....problems import Document
from ....syntax.parser import parsed
from ....syntax.tree import Excerpt, Formula
from .names import Change, NewName

_TEXT = r""" "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' """
_TAG = re.compile(
    rf"""
      \{{%-?\s*raw\s*-?%\}} .*? \{{%-?\s*endraw\s*-?%\}} | \{{\#[ ] .*? \#\}}
    | \{{[{{%] (?P<code> (?:{_TEXT} | [^"'])*? ) [}}%]\}}
    """,
    re.VERBOSE | re.DOTALL,
)
_TOKEN = re.compile(
    rf"(?P<text>{_TEXT}) | (?P<called>\w*)\s*\( | (?P<keyword>\w+)\s*=(?!=) | \w+ | [\[\]{{}}),]",
    re.VERBOSE | re.DOTALL,
)
_PARAMETERS = {
    "creature": ("name",),
    "entry": ("name", "collection"),
    "link": ("name", "text", "collection"),
    "stat": ("creature", "field", "collection"),
    "table": ("id", "creature"),
    "catalogue": ("collection", "formula"),
    "value": ("formula",),
    "holds": ("formula",),
    **dict.fromkeys(("mechanic", "source", "ruling", "claims"), ("id",)),
}


class _Text(NamedTuple):
    """A quoted text. `starts` has where each character of its `value` is, and then its end."""

    value: str
    quote: str
    starts: list[int]


@dataclass
class _Call:
    """`texts` has those in each argument, by its parameter. The outermost "call" is a whole tag."""

    name: str = ""
    texts: dict[str, list[_Text]] = field(default_factory=dict)
    end: int = 0  # where its closing bracket is

    def first(self, parameter: str) -> str:
        return next((each.value for each in self.texts.get(parameter, ())), "")


def jinja_changes(
    new: NewName, page: Document, in_formula: Callable[[Formula], Iterator[Change]]
) -> Iterator[Change]:
    def change(text: _Text, start: int, end: int, written: str | None) -> Change:
        at = Excerpt(page.text, page.place(), text.starts[start], text.starts[end])
        return Change("page", at, written and re.sub(rf"[\\{text.quote}]", r"\\\g<0>", written))

    for call in _calls(page.text):
        for parameter, texts in call.texts.items():
            for text in texts:
                if parameter == "formula":
                    formula = parsed(text.value)
                    for _, at, written in in_formula(formula) if formula else ():
                        yield change(text, at.start, at.end, written)
                elif new.is_meant_by(text.value):
                    is_meant = _is_the_entry(new, call, parameter, text.value)
                    if is_meant is not False:
                        written = new.in_place_of(text.value) if is_meant else None
                        yield change(text, 0, len(text.value), written)
                    if is_meant and _needs_its_collection(new, call, parameter):
                        at = Excerpt(page.text, page.place(), call.end, call.end)
                        yield Change("page", at, f', collection="{new.collection.name}"')


def _is_the_entry(new: NewName, call: _Call, parameter: str, typed: str) -> bool | None:
    """Whether this argument, which reads as its name, means it. None if there is no telling."""
    game = new.game
    match call.name, parameter:
        case _, "id" | "field" | "collection":
            return False
        case "creature", _:
            return new.collection.name == CREATURES.name
        case "link", "text":
            return new.is_meant_by(call.first("name")) and _owner(new, call) is new.collection
        case "entry" | "link" | "stat", _:
            return _owner(new, call) is new.collection
        case "table", _:
            table = game.tables.get(call.first("id"))
            return table.for_each == new.collection.name if table else None
        case "catalogue", _:
            listed = find_collection(game.collections, call.first("collection"))
            chosen = listed.fields.get(parameter) if listed is not None else None
            return bool(chosen and chosen.of == new.collection.name)
    is_plainly_it = typed == new.entry.name and not (new.has_namesake or new.is_also_a_choice)
    return True if is_plainly_it else None


def _owner(new: NewName, call: _Call) -> Collection | None:
    """The collection in which a page finds the old name: the first, or the first with the stat."""
    collections = new.game.collections
    if typed := call.first("collection"):
        return find_collection(collections, typed)
    owners = [e for e in collections.values() if (it := e.find(new.entry.name)) and it.published]
    return next(iter([e for e in owners if call.first("field") in e.fields] or owners), None)


def _needs_its_collection(new: NewName, call: _Call, parameter: str) -> bool:
    """Whether the new name alone would fit an entry of another collection too."""
    if call.name not in ("entry", "link", "stat") or parameter == "text":
        return False
    others = (each for each in new.game.collections.values() if each is not new.collection)
    return not call.first("collection") and any(each.find(new.text) for each in others)


def _calls(page: str) -> Iterator[_Call]:
    for tag in _TAG.finditer(page):
        if tag["code"]:
            yield from _calls_in(_TOKEN.finditer(page, *tag.span("code")))


def _calls_in(tokens: Iterator[re.Match[str]], name: str = "") -> Iterator[_Call]:
    """The call that has just opened, after those inside it. It takes `tokens` up to its end."""
    call, positions, depth = _Call(name), iter(_PARAMETERS.get(name, ())), 0
    parameter = next(positions, "")
    for token in tokens:
        if token["text"]:
            call.texts.setdefault(parameter, []).append(_text(token))
        elif token["called"] is not None:
            yield from _calls_in(tokens, token["called"])
        elif token["keyword"] and name in _PARAMETERS:
            parameter = (
                "field" if (name, token["keyword"]) == ("stat", "name") else token["keyword"]
            )
        elif token[0] == "," and not depth:
            parameter = next(positions, "")
        elif token[0] == ")":
            call.end = token.start()
            break
        else:
            depth += (token[0] in "[{") - (token[0] in "]}")
    yield call


def _text(token: re.Match[str]) -> _Text:
    start, end = token.start() + 1, token.end() - 1
    letters = list(re.compile(r"(?s)\\[\\\"']|.").finditer(token.string, start, end))
    value = "".join(each[0][-1] for each in letters)
    return _Text(value, token[0][0], [*(each.start() for each in letters), end])
