"""The names that the editor completes and highlights, from the declarations that check them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ...ask.formula_words import Word, attribute_words, inner_words, outer_words, unique
from ...book.link_targets import targets_as_written
from ...book.page_calls import PAGE_CALLS
from ...model.game import Game
from ...model.manuscript import PAGE_SUFFIXES, Manuscript
from ...read.named_files import PICTURE_SUFFIXES
from ...read.schema import Schema, schema_for
from ...syntax.dice_terms import DICE_WORD
from ...syntax.parser import KEYWORDS


@dataclass(frozen=True)
class Vocabulary:
    """`code/vocabulary.js` says what each of these is."""

    names: list[Word]
    inner_names: dict[str, list[Word]]
    attributes: list[Word]
    page_names: list[Word]
    quoted: dict[str, list[str]]
    linked: dict[str, str]
    links: list[Word]
    keywords: list[str]
    dice: str
    schema: Schema


def vocabulary_of(game: Game, manuscript: Manuscript | None) -> Vocabulary:
    names = outer_words(game)
    return Vocabulary(
        names=names,
        inner_names=inner_words(game),
        attributes=attribute_words(game),
        page_names=unique(_page_names(game, names)),
        quoted=_quoted(game),
        linked=dict(_linked(game)),
        links=unique(_links(game, manuscript)) if manuscript else [],
        keywords=[*sorted(KEYWORDS), "by"],
        dice=DICE_WORD.pattern,
        schema=schema_for(game),
    )


def _page_names(game: Game, names: list[Word]) -> Iterator[Word]:
    for name, call in PAGE_CALLS.items():
        yield Word(name, "function", call.example, call.help, is_called=True)
    yield from (word for word in names if word.name in game.constants)
    yield from (Word(name, "collection", "a list of entries") for name in game.collections)


def _quoted(game: Game) -> dict[str, list[str]]:
    entries = {each.singular: [entry.name for entry in each] for each in game.collections.values()}
    groups = (name for claim in game.claims for name in (claim.group, claim.name) if name)
    by_kind = {
        "table": [*game.tables, *game.keyed_tables],
        "mechanic": list(game.mechanics),
        "ruling": list(game.rulings),
        "claims": list(dict.fromkeys(groups)),
        "collection": list(game.collections),
        "creature": entries[game.creatures.singular],
        "entry": [name for names in entries.values() for name in names],
    }
    calls = {name: by_kind[call.takes] for name, call in PAGE_CALLS.items() if call.takes}
    return calls | entries


def _linked(game: Game) -> Iterator[tuple[str, str]]:
    for collection in game.collections.values():
        for field in collection.fields.values():
            if field.of in game.collections:
                yield f"{collection.name}/{field.name}", game.collections[field.of].singular


def _links(game: Game, manuscript: Manuscript) -> Iterator[Word]:
    """Each by a name that leads to it alone."""
    targets = targets_as_written(game, manuscript)
    for target in targets:
        if target.absence:
            continue
        # A link shows the name that is typed, so a title is best. A page's is its last alias.
        short = target.aliases[::-1] if target.kind == "file" else (target.name, *target.aliases)
        found = ((name, targets.find(name)) for name in short if name)
        name = next((name for name, it in found if it.target is target and not it.fault), None)
        kind: str = target.kind
        if kind == "file" and not target.path.lower().endswith((*PAGE_SUFFIXES, *PICTURE_SUFFIXES)):
            continue
        if kind == "file":
            kind = "page" if target.path in manuscript.pages else "picture"
        elif kind == "entry":
            kind = game.collections[target.full_name.partition("/")[0]].noun
        yield Word(name or target.full_name, "link", kind)
