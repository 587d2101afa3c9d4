"""The labelled values of a game, such as its constants: where each is written, and setting one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from ...importers.editing.editor import Editor
from ...importers.editing.edits import Edit, past_any_fence
from ...importers.writing import block_yaml
from ...model.constants import rung_name
from ...model.game import Game
from ...model.names import readable
from ...problems import Document
from ...read.files import unfenced
from ...read.tree import Text
from .sections import Member, appended, sections_of

Kind = Literal["constant", "ruling", "rung"]

_NO_HELP = re.compile(r"#\s*(yaml-language-server:|[-=#\s]*$)")


@dataclass(frozen=True)
class Constant:
    """`name` is as a formula has it. A ruling may have no `value`."""

    name: str
    kind: Kind
    label: str
    help: str
    member: Member
    value: Member | None
    ladder: str = ""

    @property
    def text(self) -> str:
        node = self.value and self.value.node
        return node.value if isinstance(node, Text) else ""


def files_with_constants(game: Game) -> list[Document]:
    places = [formula.at.source_place for formula in game.constants.values()]
    places += [ruling.place for ruling in game.rulings.values()]
    places += [ladder.place for ladder in game.ladders.values()]
    return list(dict.fromkeys(place.document for place in places))


def constants_in(document: Document, game: Game) -> Iterator[Constant]:
    """With rulings and the rungs of ladders, in the file's order."""
    for section in sections_of(document):
        heading = section.name
        for member in section.members() if heading in ("constants", "rulings") else ():
            name, help = member.key.value, _comments(member)
            if heading == "constants" and name in game.constants:
                yield Constant(name, "constant", readable(name), help, member, member)
            elif heading == "rulings" and name in game.rulings:
                value = member.named("value")
                help = f"{help} {_comments(value)}".strip() if value else help
                yield Constant(name, "ruling", readable(name), help, member, value)
        for member in section.members() if heading == "difficulties" else ():
            if ladder := game.ladders.get(member.key.value):
                names = {row.key: rung_name(ladder, row) for row in ladder.rows}
                for rung in member.members():
                    if name := names.get(label := rung.key.value, ""):
                        yield Constant(name, "rung", label, _comments(rung), rung, rung, ladder.id)


def with_values(document: Document, game: Game, values: Mapping[str, str]) -> list[Edit]:
    """Set those of `values` that this file has. Whatever repeats one by its anchor follows it."""
    editor = Editor(unfenced(document))
    for constant in constants_in(document, game):
        if constant.value and values.get(constant.name, constant.text) != constant.text:
            editor.let_spread(constant.value.mapping, constant.value.at)
            editor.set(constant.value.mapping, constant.value.at, values[constant.name])
    return past_any_fence(document, editor.edits())


def with_setting(document: Document, key: str, text: str) -> list[Edit]:
    """Set a key of the `game` section, which is added if the file has none."""
    editor = Editor(unfenced(document))
    games = [each for each in sections_of(document) if each.name == "game"]
    members = [member for section in games for member in section.members()]
    if found := next((each for each in members if each.name == key), None):
        editor.let_spread(found.mapping, found.at)
        editor.set(found.mapping, found.at, text)
    elif members:
        editor.add(members[0].mapping, members[0].at, key, text)
    else:
        return [appended(document.text, block_yaml({"game": {key: text}}))]
    return past_any_fence(document, editor.edits())


def _comments(member: Member) -> str:
    """Those just above its line, and the one at the end of it."""
    place, value = member.key.place, member.node
    if member.mapping.is_inline:
        return ""
    lines, first = place.document.lines, place.line - 1
    while first and lines[first - 1].lstrip().startswith("#"):
        first -= 1
    comments = [line.strip() for line in lines[first : place.line - 1]]
    after = lines[place.line - 1][place.column - 1 + place.length :]
    if isinstance(value, Text) and value.comment and value.place.line == place.line:
        comments.append(value.comment)
    elif found := re.match(
        r"""\s*:\s*(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^"'#]*)\s+(#.*)""", after
    ):
        comments.append(found[1])
    return " ".join(each.lstrip("# ").rstrip() for each in comments if not _NO_HELP.match(each))
