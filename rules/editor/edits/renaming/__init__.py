"""Renames an entry, and all that refers to it. Prose that only mentions the name stays.

`data`, `formulas`, `markdown` and `jinja` each find the references of one kind, as changes to a few
words. `scalars` turns those in YAML into edits of the file.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ....importers.editing.edits import Edit, applied, past_any_fence
from ....importers.receipts import read_receipts
from ....model.collection import Collection, Entry
from ....model.game import Game
from ....problems import Document, Mistake, Place, Problem, ProblemError
from ....read.data_folder import read_data_folder
from ....read.entries import MAX_NAME as MAX_NAME
from ....read.files import read_document, unfenced
from ....read.limits import DataSize
from ....read.manuscript import read_manuscript
from ....read.project import Reading, read_game
from ....read.site_settings import read_site_settings
from ....read.slugs import slug as slug
from ....syntax.tree import Excerpt
from ...typed_text import entry_name
from . import data
from .formulas import FormulaTexts
from .jinja import jinja_changes
from .markdown import Links
from .names import Change, Kind, NewName
from .scalars import DataFiles


@dataclass(frozen=True)
class Renaming:
    """`edits` are for each file as it is now, and `receipts` are whole files.

    `left` are the places that may mean the entry, and that the user must see to.
    """

    name: str
    edits: Mapping[Document, list[Edit]]
    receipts: Mapping[str, bytes]
    updated: Sequence[tuple[Kind, Place]]
    left: list[Problem]


def rename(root: Path, reading: Reading, collection: str, name: str, new_name: str) -> Renaming:
    """Nothing is written. A rename that would give the data a new error is refused."""
    new = _checked(reading, collection, name, new_name)
    search = _Search(root, new)
    in_data, on_pages = list(dict.fromkeys(search.data())), list(search.pages())
    edits = dict(_data_edits(root, search.files, in_data))
    _check_reads_back(root, reading, new, edits)
    for page, changes in _by_document(on_pages).items():
        document = read_document(root / page.name, page.name)
        edits[document] = sorted(Edit(at.start, at.end, text) for at, text in changes)
    made = [*in_data, *on_pages]
    updated = [(e.kind, e.at.place) for e in made if e.text and e.kind != "name" and e.at.text]
    message = f'This may mean "{new.entry.name}". If so, change it to "{new.text}".'
    left = [Problem(message, each.at.place, "warning") for each in made if each.text is None]
    left += _in_the_settings(new, search.settings.document)
    return Renaming(new.text, edits, dict(_receipts(root, new)), updated, left)


def references(root: Path, game: Game, collection: Collection, entry: Entry) -> list[Place]:
    """The places that refer to an entry, or may do: those that a rename would look at."""
    search = _Search(root, NewName(game, collection, entry, f"Former {entry.name} itself"))
    found = (*search.data(), *search.pages())
    places = (each.at.place for each in found if each.kind != "name")
    return list({(place.document, place.line): place for place in places}.values())


def _checked(reading: Reading, collection: str, name: str, new_name: str) -> NewName:
    if not reading.complete:
        errors = (each for each in reading.problems if each.severity == "error")
        advice = "Some of the data cannot be read, so not every use of the name can be found."
        raise ProblemError([Problem(f"{advice} Mend that first."), *errors])
    if (owner := reading.game.collections.get(collection)) is None:
        raise Mistake(f'There is no collection "{collection}".')
    entry = owner.entry(name)
    return NewName(reading.game, owner, entry, entry_name(owner, new_name, entry))


class _Search:
    def __init__(self, root: Path, new: NewName) -> None:
        self.settings = read_site_settings(root.resolve() / "mkdocs.yml", is_trusted=False)
        folders = (each.folder for each in new.game.collections.values())
        manuscript, _ = read_manuscript(root, self.settings, new.game.settings.language, folders)
        self._root, self._new, self._manuscript = root, new, manuscript
        self._links, self.files = Links(new, manuscript), DataFiles()
        tables = new.game.keyed_tables.items()
        self._keys = {id: list(data.row_keys(new, table)) for id, table in tables}
        self._cells = {id: list(data.row_cells(new, table, self.files)) for id, table in tables}
        self._renamed_keys = _with_changes(self._keys) | {
            id for id, table in tables if data.has_linked_key(new, table)
        }

    def data(self) -> Iterator[Change]:
        new, files = self._new, self.files
        own = getattr(files.node_at(new.entry.place), "value", new.entry.name)
        yield Change("name", Excerpt.whole(own, new.entry.place), new.text)
        yield from data.link_fields(new, files)
        yield from data.party(new, files)
        for changes in (*self._keys.values(), *self._cells.values()):
            yield from changes
        yield from self._in_formulas(new.game)
        for document in read_data_folder(self._root, {}, DataSize())[0]:
            if any(sign in document.text for sign in ("[[", "](", "]: ")):
                for text in files.of(unfenced(document)).texts:
                    yield from self._links.changes(text.value, text.place)

    def pages(self) -> Iterator[Change]:
        for path, page in {**self._manuscript.parts, **self._manuscript.pages}.items():
            yield from self._links.changes(page.text, page.place(), path)
            yield from jinja_changes(self._new, page, self._in_formulas)

    def _in_formulas(self, part: object) -> Iterator[Change]:
        texts = FormulaTexts(self._new, self._renamed_keys, _with_changes(self._cells))
        texts.search(part)
        return texts.changes()


def _with_changes(tables: Mapping[str, list[Change]]) -> set[str]:
    return {id for id, changes in tables.items() if any(each.text for each in changes)}


def _by_document(changes: list[Change]) -> dict[Document, list[tuple[Excerpt, str]]]:
    found = defaultdict(list)
    for _, at, text in changes:
        if text is not None:
            found[at.source_place.document].append((at, text))
    return found


def _data_edits(
    root: Path, files: DataFiles, changes: list[Change]
) -> Iterator[tuple[Document, list[Edit]]]:
    for read, inside in _by_document(changes).items():
        document = read_document(root / read.name, read.name)
        if unfenced(document).text != read.text:
            raise Mistake(f"{read.name} has just changed. Try again.")
        yield document, past_any_fence(document, files.of(read).edits(inside))


def _check_reads_back(
    root: Path, before: Reading, new: NewName, edits: Mapping[Document, list[Edit]]
) -> None:
    def errors(reading: Reading) -> Counter[str]:
        places = (e.place for e in reading.problems if e.severity == "error" and e.place)
        return Counter(place.document.name for place in places)

    after = read_game(root, {file.name: applied(file.text, each) for file, each in edits.items()})
    renamed = after.game.collections.get(new.collection.name)
    entry = renamed.find(new.text) if renamed is not None else None
    if errors(after) - errors(before) or not entry or entry.name != new.text:
        raise Mistake(
            f'With the name "{new.text}", the data would not read as it should, so nothing was '
            "changed. Try a name with fewer signs."
        )


def _in_the_settings(new: NewName, settings: Document) -> Iterator[Problem]:
    old, now = (new.collection.path_of(each) for each in (new.entry, new.renamed))
    if old != now and (start := settings.text.find(old)) >= 0:
        message = f'The editor never changes this file. Change "{old}" to "{now}" yourself.'
        yield Problem(message, settings.place(start, start + len(old)), "warning")


def _receipts(root: Path, new: NewName) -> Iterator[tuple[str, bytes]]:
    """So that an update of the import knows the entry, however little it holds."""
    for receipt in read_receipts(root):
        if receipt.target == new.entry.place.document.name:
            entries = [
                replace(each, called=new.text) if new.is_old(each.called or each.name) else each
                for each in receipt.entries
            ]
            if entries != receipt.entries:
                yield receipt.path, replace(receipt, entries=entries).as_bytes()
