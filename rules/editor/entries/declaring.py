"""New fields and new collections. The game is read with each before it is written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from ...book.page_calls import PAGE_CALLS
from ...importers.editing.editor import Shared
from ...importers.editing.edits import applied
from ...importers.proposal import name_for
from ...importers.proposed_field import ProposedField
from ...importers.records import Tree
from ...model.collection import CREATURES, Collection
from ...model.field_types import CHOICE, ENTRY, FIELD_TYPES, LIST, PLAIN_ROLL, ROLL
from ...model.fields import Field, FieldValue
from ...model.game import Game
from ...model.names import folded, numbered, spelling
from ...problems import Mistake
from ...read import keys
from ...read.collections import usual_singular
from ...read.data_folder import data_files
from ...read.keys import entry_keys
from ...read.locate import DATA_FOLDER
from ...read.project import Reading, read_game
from ...read.slugs import id_fault
from ...syntax.parser import name_fault
from ..edits.declarations import found_along, with_declaration
from ..files import SavedFile, Write
from ..session import Session
from ..typed_text import tidied_name
from .saving import collection_in, path_for_new_entries, require_complete

_LONGEST_LABEL = 40


class _Harmful(Mistake):
    """The game would have a problem that it does not have now."""


@dataclass(frozen=True)
class NewField:
    """A `kind` is a type, or else a "switch" for yes or no, or a list of "attacks"."""

    collection: str
    label: str
    kind: Literal["roll", "text", "choice", "switch", "entry", "list", "attacks", "hit dice"]
    default: str = ""
    choices: tuple[str, ...] = ()
    of: str = ""
    many: bool = False
    filter: bool = False


@dataclass(frozen=True)
class NewCollection:
    """If the `singular` is empty, the reader guesses it."""

    title: str
    singular: str = ""
    cards: bool = False


def add_field(session: Session, new: NewField) -> str:
    """Gives its name in formulas. It is never required, since no entry has it yet."""
    with session.files.lock:
        before = _reading_now(session)
        collection = collection_in(before, new.collection)
        label = _label(new.label, "field")
        name = _unused_field_name(before.game, collection, label)
        is_creatures = collection.name == CREATURES.name
        path = ["stats"] if is_creatures else ["collections", collection.name, "fields"]
        declaring = [file for file in _data_files(session) if _declares(file, path)]
        declaring.sort(key=lambda file: len(found_along(file.document, path)))
        file = declaring[-1] if declaring else session.files.read(path_for_new_entries(collection))
        declared: Tree = {name: _field_declaration(new, name, label)}
        write = _harmless_write(session, before, file, path, declared)
        session.files.write(f"Add the field {label}", [write])
    return name


def add_collection(session: Session, new: NewCollection) -> str:
    """Gives its name."""
    with session.files.lock:
        name, write = planned_collection(session, new)
        session.files.write(f"Add the collection {_label(new.title, 'collection')}", [write])
    return name


def planned_collection(session: Session, new: NewCollection) -> tuple[str, Write]:
    """Its name, and the write that declares it in the file where its entries will go."""
    before = _reading_now(session)
    title = _label(new.title, "collection")
    name = _collection_word(title)
    clash = Mistake(
        f'"{title}", or the word for one of them, already means something else here. '
        "Choose another name."
    )
    if name in PAGE_CALLS:
        raise clash
    if id_fault(name):
        raise Mistake(f'"{title}" cannot be the name of a folder. Choose another name.')
    for other in before.game.collections.values():
        if name in (other.name, other.singular) or folded(title) == folded(other.heading):
            raise Mistake(f'The game has "{other.heading}" already. Choose another name.')
    settings: Tree = {"title": title}
    singular = new.singular.strip() and _collection_word(_label(new.singular, "collection"))
    if singular and singular != usual_singular(name):
        settings["singular"] = singular
    if new.cards:
        settings["cards"] = "true"
    file = session.files.read(path_for_new_entries(Collection(name, name)))
    try:
        return name, _harmless_write(session, before, file, ["collections"], {name: settings})
    except _Harmful:  # the reader's own advice is for someone who types YAML
        raise clash from None


def _reading_now(session: Session) -> Reading:
    """The session's own may be a moment behind a change that another program has made."""
    require_complete(reading := read_game(session.root, budget=session.budget))
    return reading


def _label(typed: str, noun: str) -> str:
    label = tidied_name(typed, noun, _LONGEST_LABEL)
    if not any(map(str.isalnum, label)):
        raise Mistake("A name needs a letter or a digit in it. Choose another name.")
    return label


def _collection_word(label: str) -> str:
    """Messages and buttons show it, so it keeps its accents if it can.

    >>> _collection_word("Sortilèges mineurs"), _collection_word("Potions & brews")
    ('sortilèges_mineurs', 'potions_brews')
    """
    return name_for(label, prefix="my") if name_fault(spelling(label)) else spelling(label)


def _unused_field_name(game: Game, collection: Collection, label: str) -> str:
    """It must not hide a constant that the collection's formulas use, or a fight's `hp_left`."""
    name = name_for(label)
    taken = keys.by_spelling(entry_keys(collection.fields))
    if spelling(label) in taken or name in ("slug", *keys.ENTRY):
        raise Mistake(f'There is a field "{label}" already. Choose another name.')
    used = {
        each
        for values in ({}, *(entry.values for entry in collection))
        for each in _names_in_formulas(collection.fields, values)
    }
    used |= {each for fight in game.fights.values() for each in fight.tracks_left}
    return next(each for each in numbered(name, "{}_{}") if each not in {*taken, *used})


def _names_in_formulas(
    fields: Mapping[str, Field], values: Mapping[str, FieldValue]
) -> Iterator[str]:
    for field in fields.values():
        value = values.get(field.name) or field.default
        if value and value.formula:
            yield from value.formula.names
        for item in ({}, *(each.values for each in value.items)) if value else ({},):
            yield from _names_in_formulas(field.fields, item)


def _field_declaration(new: NewField, name: str, label: str) -> Tree:
    type = {"switch": ROLL, "attacks": LIST}.get(new.kind) or FIELD_TYPES[new.kind]
    field = ProposedField("", name, label, type, filter=new.filter)
    extras: Tree = {}
    if new.kind == "switch":
        extras["default"] = "false"
    elif new.kind == "attacks":
        field = replace(field, qualities=())
    elif type is ROLL and (default := new.default.strip()):
        if not PLAIN_ROLL.fullmatch(default):
            raise Mistake(f'"{default}" is not a number or dice. Type one such as 10 or 2d6+1.')
        extras["default"] = default
    elif type is CHOICE:
        field = replace(field, choices=_choices(new), many=new.many, optional=not new.many)
    elif type is ENTRY:
        field, extras = replace(field, many=new.many), {"of": new.of}
    else:
        field = replace(field, optional=not type.may_be_empty)
    tree = field.as_tree() | extras
    return {key: value for key, value in tree.items() if (key, value) != ("type", ROLL.name)}


def _choices(new: NewField) -> tuple[str, ...]:
    choices: dict[str, str] = {}
    for choice in (tidied_name(each, "choice") for each in new.choices if each.strip()):
        choices.setdefault(folded(choice), choice)
    if not choices:
        raise Mistake("Type the choices, such as Small, Medium and Large.")
    return tuple(choices.values())


def _data_files(session: Session) -> Iterator[SavedFile]:
    for path in data_files(session.root):
        with suppress(Mistake):  # it is one that the editor may not change
            yield session.files.read(path.relative_to(session.root).as_posix())


def _declares(file: SavedFile, path: Sequence[str]) -> bool:
    """Whether it has the "stats" of `path`, or else that collection under "collections"."""
    may_have_it = path[0] in file.document.text.lower()  # which saves parsing most files
    return may_have_it and len(found_along(file.document, path)) >= len(path[:2])


def _harmless_write(
    session: Session, before: Reading, file: SavedFile, path: list[str], new: Tree
) -> Write:
    """If `file` cannot take it safely, as when an anchor shares the spot, a new file does."""
    names = (f"{DATA_FOLDER}/{each}.yaml" for each in numbered("fields"))
    unused = next(name for name in names if not (session.root / name).exists())
    refusal = ""
    for target in (file, SavedFile(unused, None)):
        with suppress(Shared):
            edits = with_declaration(target.document, path, new)
            draft = {target.path: applied(target.document.text, edits)}
            refusal = _harm(before, read_game(session.root, draft, budget=session.budget))
            if not refusal:
                return target.edited(edits)
    raise _Harmful(refusal)


def _harm(before: Reading, after: Reading) -> str:
    """The first problem that is new, or else an empty text."""
    old, new = (Counter(each.message for each in reading.problems) for reading in (before, after))
    return next(iter(new - old), "")
