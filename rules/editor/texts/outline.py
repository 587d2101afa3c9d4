"""The files that are edited as text, what each holds, and where the book shows it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ...model.game import Game
from ...model.manuscript import is_page, site_path
from ...problems import Document, Mistake, Place
from ...read.data_folder import data_files
from ...read.files import read_document
from ...read.folders import visible_files
from ..contents import Contents, OwnPage, heading_subject

_FENCE_OR_LANDMARK = re.compile(
    r"""
      ^(?P<fence>```+|~~~+) (?s:.*?) (?:^(?P=fence)|\Z)
    | \A---\n (?s:.*?) ^---$
    | ^\#{1,6} [ ]+ (?P<heading>.+)
    | \{\{-? \s* (?P<call>table|mechanic) \( \s* ["'] (?P<name>[^"'\n]+)
    """,
    re.VERBOSE | re.MULTILINE,
)
_HEADING_EXTRAS = re.compile(r"\{[:#. ][^{}]*\}$|#+$|[*`]|\[\[|\]\]")


@dataclass(frozen=True)
class Landmark:
    """Something to jump to. `address` is where the book shows it, if it does."""

    name: str
    kind: str
    line: int
    address: str = ""


@dataclass(frozen=True)
class TextFile:
    path: str
    address: str = ""
    landmarks: list[Landmark] = field(default_factory=list)


class _Definition(NamedTuple):
    name: str
    kind: str
    place: Place
    address: str = ""


def data_outline(root: Path, game: Game, contents: Contents) -> list[TextFile]:
    by_file: dict[str, list[_Definition]] = defaultdict(list)
    for each in _definitions(game, contents):
        by_file[each.place.document.name].append(each)
    for definitions in by_file.values():
        definitions.sort(key=lambda each: each.place.line)
    users = _users(list(by_file.values()))

    def landmark(each: _Definition) -> Landmark:
        address = each.address or users.get(each.name, "")
        return Landmark(each.name, each.kind, each.place.line, address)

    paths = (path.relative_to(root).as_posix() for path in data_files(root))
    return [TextFile(path, "", list(map(landmark, by_file[path]))) for path in paths]


def pages_outline(root: Path, folder: str, contents: Contents) -> list[TextFile]:
    """In the book's order, and then the files that are not pages of it."""
    pages = {page.path: page for page in contents.pages}
    positions = {path: at for at, path in enumerate(pages)}
    found = visible_files(root / folder, folder, [], inside=root)
    paths = [path.relative_to(root).as_posix() for path in found if is_page(path.name)]
    files = []
    for path in sorted(paths, key=lambda path: positions.get(path, len(positions))):
        page = pages.get(path, OwnPage("", path, ""))
        try:
            document = read_document(root / path, path)
        except Mistake:
            document = Document(path)  # opening it will say why
        files.append(TextFile(path, page.address, list(_on_page(document, page, contents))))
    return files


def _definitions(game: Game, contents: Contents) -> Iterator[_Definition]:
    def shown(subject: str) -> str:
        return contents.addresses.get(subject, "")

    for name, formula in game.constants.items():
        if name not in game.rulings:
            yield _Definition(name, "constant", formula.at.place)
    for name, ruling in game.rulings.items():
        yield _Definition(name, "ruling", ruling.place, shown(f"ruling:{name}"))
    for name, mechanic in game.mechanics.items():
        yield _Definition(name, "mechanic", mechanic.place, shown(f"mechanic:{name}"))
    for id, table in game.tables.items():
        address = shown(f"table:{id}")
        if table.for_each and (owner := game.collections[table.for_each]).published:
            address = f"{site_path(owner.path_of(owner.published[0]))}#table-{id}"
        yield _Definition(id, "table", table.place, address)
    for id, keyed in game.keyed_tables.items():
        yield _Definition(id, keyed.kind, keyed.place, shown(f"table:{id}"))
    for term in game.glossary:
        yield _Definition(term.name, "term", term.place, shown(f"term:{term.name}"))
    for claim in game.claims:
        says = " ".join(claim.says.split())
        yield _Definition(says, "claim", claim.place, shown(f"claim:{says}"))
    rated = f"{game.creatures.folder}/index.html" if game.rating else ""
    yield from (_Definition(name, "fight", each.place, rated) for name, each in game.fights.items())
    yield from (_Definition(name, "deck", each.place) for name, each in game.decks.items())
    yield from (_Definition(name, "sheet", each.place) for name, each in game.sheets.items())
    for collection in game.collections.values():
        if collection.place:
            address = f"{collection.folder}/index.html" if collection.published else ""
            yield _Definition(collection.name, "collection", collection.place, address)
        for entry in collection:
            address = site_path(collection.path_of(entry)) if entry.published else ""
            yield _Definition(entry.name, collection.noun, entry.place, address)


def _users(files: Sequence[Sequence[_Definition]]) -> dict[str, str]:
    """For each word, the address of the first table, mechanic or claim whose lines have it.

    That is where a constant or a deck can be seen at work, though no page shows it as such.
    """
    found: dict[str, str] = {}
    for kind in ("table", "mechanic", "claim"):
        for definitions in files:
            for each, after in pairwise([*definitions, None]):
                if each and each.kind == kind and each.address:
                    end = after.place.line_start if after else None
                    text = each.place.document.text[each.place.line_start : end]
                    found = dict.fromkeys(re.findall(r"\w+", text), each.address) | found
    return found


def _on_page(document: Document, page: OwnPage, contents: Contents) -> Iterator[Landmark]:
    for found in _FENCE_OR_LANDMARK.finditer(document.text):
        line = document.place(found.start()).line
        if found["heading"]:
            text = _HEADING_EXTRAS.sub("", found["heading"].strip()).strip()
            if found[0].startswith("# {{") and page.title:
                text = page.title
            subject = heading_subject(document.name, text)
            yield Landmark(text, "heading", line, contents.addresses.get(subject, ""))
        elif found["call"]:
            anchor = ("table-" if found["call"] == "table" else "roll--") + found["name"]
            address = page.address and f"{page.address}#{anchor}"
            yield Landmark(found["name"], found["call"], line, address)
