"""The file that declares a new collection, or the fields that an import has proposed."""

from __future__ import annotations

from pathlib import Path

from ..model.collection import CREATURES, Collection, find_collection
from ..model.game import Game
from ..model.names import numbered, readable, spelling
from ..problems import Mistake
from ..read import keys
from ..read.collections import usual_singular
from ..read.locate import DATA_FOLDER
from ..read.schema_files import schema_comment
from ..read.slugs import id_fault
from ..syntax.parser import name_fault
from .proposal import Proposal
from .records import Tree
from .target import holds_just
from .writing import declaration_yaml


def collection_named(game: Game, typed: str) -> Collection:
    """The game's collection of this name, or else a new one, which has no place yet."""
    if (found := find_collection(game.collections, typed)) is not None:
        return found
    name = spelling(typed)
    if name in ("monsters", "monster", "bestiary"):
        return game.creatures
    if name in keys.by_spelling(keys.SECTIONS) or name == "name":
        raise Mistake(
            f'--into: "{typed}" already has a meaning in data files. Choose another name.'
        )
    if fault := name_fault(name) or id_fault(name):
        raise Mistake(f"--into: {fault}")
    return Collection(name, usual_singular(name), title=readable(name))


def declaration(root: Path, collection: Collection, proposal: Proposal) -> dict[str, str]:
    """The path and the text of the file, if one is needed."""
    is_creatures, place = collection.name == CREATURES.name, collection.place
    if not proposal.fields and (is_creatures or place):
        return {}
    stem = "stats" if is_creatures else collection.folder
    names = (f"{DATA_FOLDER}/{each}.yaml" for each in numbered(stem))
    path = next(name for name in names if not (root / name).exists())
    if place and holds_just(root, own := place.document.name, _text(own, collection, Proposal())):
        path, place = own, None  # an earlier import wrote it, and it has not been edited
    return {path: _text(path, collection, proposal, is_declared=place is not None)}


def _text(path: str, collection: Collection, proposal: Proposal, is_declared: bool = False) -> str:
    fields: Tree = {field.name: field.as_tree() for field in proposal.fields}
    own: Tree = {"line": proposal.line} if proposal.line and not is_declared else {}
    sections: Tree = {}
    if collection.name == CREATURES.name:
        sections["stats"] = fields
    else:
        own = ({} if is_declared else {"title": collection.title}) | own
        own |= {"fields": fields} if fields else {}
    if own:
        sections["collections"] = {collection.name: own}
    return schema_comment(path) + "\n".join(declaration_yaml({k: v}) for k, v in sections.items())
