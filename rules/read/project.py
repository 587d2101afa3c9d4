"""A project's data files, to a Game and every problem that reading them can find."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..formula.resolve import Resolver
from ..garbage import collection_paused
from ..model.collection import CREATURES
from ..model.game import Game
from ..model.names import folded, spelling
from ..problems import Document, Mistake, Problem, closest, in_order
from . import keys
from .claims import read_claims
from .collections import Collections
from .data_folder import read_data_folder
from .decks import read_deck
from .fights import read_fight
from .files import unfenced
from .glossary import read_glossary
from .ladders_and_lists import read_ladder, read_list
from .limits import DataSize, OverLimit
from .lookups import read_lookup
from .mechanics import read_formulas, read_mechanic, read_ruling
from .named_files import ProjectFiles
from .other_sections import holds_anchor, section_for
from .printing import read_print
from .rating import read_rating
from .reader import Pair, Reader
from .roll_tables import read_roll_table
from .screens import read_screen
from .settings import read_settings
from .sheets import read_sheets
from .slugs import id_fault
from .tables import read_table
from .tree import Pairs, Text, YamlNode, is_empty, read_yaml

_SECTION_SPELLINGS = keys.by_spelling(keys.SECTIONS)


@dataclass(frozen=True)
class Reading:
    """A game as far as it could be read, and the problems that were found.

    If it is not `complete`, something was left out that formulas or pages may name.
    """

    game: Game
    problems: tuple[Problem, ...]
    complete: bool


def read_game(
    root: Path,
    drafts: Mapping[str, str] | None = None,
    *,
    budget: int = 1,
    pictures: Container[str] = (),
) -> Reading:
    """Everything under `root`/data. Bad input gives problems, and never an exception.

    `drafts` gives the text of files that are about to be written, by their paths from `root`.
    `pictures` are the paths of those that are about to be copied in.
    """
    size = DataSize(budget)
    sections = _Sections(ProjectFiles(root, pictures), size)
    documents, problems = read_data_folder(root, drafts or {}, size)
    sections.reader.problems += problems
    if any(problem.severity == "error" for problem in problems):
        sections.reader.complete = sections.are_all_declared = False
    with collection_paused():
        try:
            for document in documents:
                sections.add_file(document)
        except OverLimit as mistake:
            return Reading(
                _Sections(ProjectFiles(root), size).game(), mistake.problems, complete=False
            )
        game = sections.game()
    return Reading(game, in_order(sections.reader.problems), sections.reader.complete)


class _Sections:
    """The sections of all the files, merged."""

    def __init__(self, files: ProjectFiles, size: DataSize) -> None:
        self.size = size
        self.reader = Reader(files)
        self.nodes: dict[str, list[YamlNode]] = defaultdict(list)
        self.others: list[Pair] = []  # collections' entries, or else slips
        self.are_all_declared = True  # unless a file that may declare fields is unreadable

    def add_file(self, document: Document) -> None:
        try:
            for part in read_yaml(unfenced(document), self.reader.problems, self.size):
                self.add_part(part)
        except OverLimit:
            raise
        except Mistake as mistake:
            self.reader.problems.append(mistake.problem)
            self.reader.complete = False
            if re.search(r"(?im)^\W*(stats|collections)\b", document.text):
                self.are_all_declared = False

    def add_part(self, part: YamlNode) -> None:
        """Take in the sections of one YAML document. A file has several if it has `---`."""
        if is_empty(part):
            return
        if not isinstance(part, Pairs):
            message = 'A data file starts with the name of a section, such as "creatures:".'
            raise Mistake(message, part.place)
        pairs = self.reader.pairs(part, "a data file")
        for key, node in pairs:
            if spelling(key.value) == "format":
                _check_format(node)
        if any(spelling(key.value) == "name" for key, _ in pairs):
            message = 'Put "creatures:" above this, and start each creature with "- name:".'
            raise Mistake(message, part.place)
        for key, node in pairs:
            is_value = isinstance(node, Text) and node.value and not holds_anchor(node)
            is_section = spelling(key.value) in _SECTION_SPELLINGS
            if is_value and not is_section and not closest(key.value, keys.SECTIONS):
                raise Mistake(f'"{key.value}" is no section. Indent it under one.', key.place)
        for key, node in pairs:
            if section := _SECTION_SPELLINGS.get(spelling(key.value)):
                self.nodes[section].append(node)
            else:
                self.others.append((key, node))

    def declare_collections(self) -> Collections:
        """Declare the collections, and give each the sections that hold its entries.

        This waits for all the files, since entries may come before the file that declares them.
        """
        for pair in list(self.others):
            is_slip = closest(pair[0].value, keys.SECTIONS) == "collections"
            if is_slip and not self.nodes["collections"] and isinstance(pair[1], Pairs):
                self.others.remove(pair)
                self.nodes[section_for(self.reader, pair, ()) or ""].append(pair[1])
        declarations = self.pairs("collections", bare_keys=True)
        names = [CREATURES.name, *(spelling(key.value) for key, _ in declarations)]
        for pair in self.others if self.are_all_declared else ():
            if section := section_for(self.reader, pair, names):
                self.nodes[section].append(pair[1])
        return Collections(self.reader, declarations, are_all_declared=self.are_all_declared)

    def pairs(self, section: str, *, bare_keys: bool = False) -> list[Pair]:
        """The pairs of one section, from all the files."""
        what, nodes = f'the "{section}" section', self.nodes[section]
        return [
            each for node in nodes for each in self.reader.pairs(node, what, bare_keys=bare_keys)
        ]

    def without_clashes(
        self, what: str, *groups: list[Pair], ids: bool = False
    ) -> Iterator[list[Pair]]:
        """Each of `groups`, less the pairs whose name came before in any of them.

        With `ids`, names that differ only in case clash too, since they become file names.
        """
        pairs = [pair for group in groups for pair in group]
        kept = {id(key) for key, _ in self.reader.distinct(pairs, what, folded if ids else str)}
        self.reader.complete &= len(kept) == len(pairs)
        return ([pair for pair in group if id(pair[0]) in kept] for group in groups)

    def with_usable_names(self, pairs: list[Pair]) -> list[Pair]:
        """Those of `pairs` whose names a formula can use."""
        return [pair for pair in pairs if self.reader.is_name(pair[0])]

    def game(self) -> Game:
        reader = self.reader
        collections = self.declare_collections()
        rulings = [
            (pair[0], *read_ruling(reader, pair))
            for pair in reader.distinct(self.pairs("rulings"), "the rulings")
        ]
        values = self.pairs("constants") + [(key, node) for key, _, node in rulings if node]
        decks = self.pairs("decks")
        what = f"the constants, rulings{', decks' if decks else ''} and ladders"
        constants, ladders, decks = self.without_clashes(
            what, values, self.pairs("difficulties"), decks
        )
        mechanics, fights = self.without_clashes(
            "the mechanics and fights", self.pairs("mechanics"), self.pairs("fights")
        )
        ladders, mechanics, fights = map(self.with_usable_names, (ladders, mechanics, fights))
        ladders, tables, lists, lookups, roll_tables = self.without_clashes(
            "the ids of tables, lists and ladders",
            ladders,
            *map(self.pairs, ("tables", "lists", "lookups", "roll_tables")),
            ids=True,
        )
        for key, _ in ladders + tables + lists + lookups + roll_tables:
            if fault := id_fault(key.value):
                reader.error(fault, key.place)
        keyed = [
            *(read_ladder(reader, pair) for pair in ladders),
            *(read_list(reader, pair) for pair in lists),
            *(read_lookup(reader, pair) for pair in lookups),
            *(read_roll_table(reader, pair, collections.declared) for pair in roll_tables),
        ]
        screens = reader.distinct(self.pairs("screens"), "the screens", folded)
        game = Game(
            settings=read_settings(reader, self.pairs("game")),
            print=read_print(reader, self.pairs("print")),
            constants=read_formulas(reader, constants),
            rulings={ruling.name: ruling for _, ruling, _ in rulings},
            decks={
                pair[0].value: read_deck(reader, pair) for pair in self.with_usable_names(decks)
            },
            mechanics={pair[0].value: read_mechanic(reader, pair) for pair in mechanics},
            fights={pair[0].value: read_fight(reader, pair) for pair in fights},
            collections=collections.declared,
            tables={
                pair[0].value: read_table(reader, pair, collections.declared) for pair in tables
            },
            keyed_tables={table.id: table for table in keyed if table},
            glossary=read_glossary(reader, self.nodes["glossary"]),
            claims=read_claims(reader, self.nodes["claims"]),
            screens=tuple(read_screen(reader, pair) for pair in screens),
        )
        filled = collections.read(self.pairs("stats"), self.nodes, Resolver(game))
        sheets = read_sheets(reader, self.pairs("sheets"), game.mechanics)
        game = replace(game, collections=filled, sheets=sheets)
        return replace(game, rating=read_rating(reader, self.pairs("rating"), game))


def _check_format(node: YamlNode) -> None:
    """Raise a Mistake unless a file's `format` is one that this version reads."""
    version = re.fullmatch(r"([0-9]{1,9})(?:\.0)?", node.value) if isinstance(node, Text) else None
    if version and int(version[1]) > keys.FORMAT:
        message = (
            f"This file is in format {version[1]}, and this srdgen reads format {keys.FORMAT}."
        )
        raise Mistake(f"{message} Install a newer srdgen.", node.place)
    if not is_empty(node) and not (version and int(version[1])):
        raise Mistake(f'The format is a whole number. Write "format: {keys.FORMAT}".', node.place)
