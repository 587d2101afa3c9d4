"""Which document the names given to `srdgen pdf` stand for."""

from __future__ import annotations

from collections.abc import Sequence

import click

from ..problems import Mistake, printable, suggest
from ..project import OpenProject
from ..publish.cards import cards_named
from ..publish.paper.jobs import DOCUMENTS
from .sheets import sheet_named

_DOCUMENTS = (*DOCUMENTS, "interior", "cover")
_AFTER_ENTRIES = ("sheets", "interior", "cover")  # in release 1.0, these could name a creature
_OPTIONS_FOR = {
    "--times": ("sheets",),
    "--seed": ("sheets",),
    "--spine": ("cover",),
    "--bleed": ("interior", "cover"),
    "--colour": ("interior",),
}


def choice(
    project: OpenProject, names: Sequence[str], options: Sequence[str]
) -> tuple[str, list[str]]:
    """The document, and the names of its tables, sheets or entries.

    Where a name has several meanings, any `options` that were given tell which.
    """
    choices: dict[str, list[str]] = {}
    for name in names or ["tables.pdf"]:
        document, item = _meaning(project, name, options)
        if item is None:
            if len(names) > 1:
                raise click.UsageError(f'"{name}" is a PDF by itself. Print one at a time.')
            _check_has(project, document)
            return document, []
        choices.setdefault(document, []).append(item)
    if len(choices) > 1:
        kinds = " and ".join(sorted(choices, reverse=True)[:2]).capitalize()
        raise click.UsageError(f"{kinds} go in separate PDFs. Print one kind at a time.")
    return choices.popitem()


def _meaning(project: OpenProject, name: str, options: Sequence[str]) -> tuple[str, str | None]:
    """The document, and the table, sheet or entry in it, unless the whole is meant."""
    game, document = project.game, name.lower().removesuffix(".pdf")
    meanings: dict[str, tuple[str, str | None]] = {}  # each by the name that picks it alone
    if name in project.tables.ids:
        meanings[name] = "tables", name
    if document in _DOCUMENTS:
        if document in _AFTER_ENTRIES and not meanings and game.creatures.find(name):
            meanings[name] = "cards", name
        meanings[f"{document}.pdf"] = document, None
    if sheet := sheet_named(game, name):
        meanings[f"sheets/{sheet.name}"] = "sheets", sheet.name
    if not meanings:
        _check_names_cards(project, name)
        meanings[name] = "cards", name
    for option in options:
        wanted = _OPTIONS_FOR[option]
        meanings = {way: each for way, each in meanings.items() if each[0] in wanted}
        if not meanings:
            raise click.UsageError(f"{option} is only for the {' and the '.join(wanted)}.")
    first, *others = meanings
    for way in others:
        click.echo(printable(f'"{name}" has another meaning. For that, write "{way}".'), err=True)
    return meanings[first]


def _check_has(project: OpenProject, document: str) -> None:
    section, content = {
        "tables": ("tables", project.tables.ids),
        "cards": ("creatures", project.game.creatures.published),
        "screen": ("screens", project.game.screens),
        "sheets": ("sheets", project.game.sheets),
    }.get(document, ("", True))
    if not content:
        raise Mistake(f'This game has no {section}. Add a "{section}" section in data/.')


def _check_names_cards(project: OpenProject, name: str) -> None:
    game = project.game
    if cards_named(game, name):
        return
    if name in project.tables.entry_ids:
        noun = game.collections[str(game.tables[name].for_each)].noun
        raise Mistake(f'Each {noun} has a table "{name}". Name a {noun}, to print its card.')
    if name in (screen.title for screen in project.game.screens):
        raise Mistake(f'"{name}" is a screen. "srdgen pdf screen" prints them all.')
    entries = (entry.name for each in game.collections.values() for entry in each.published)
    known = [*_DOCUMENTS, *game.sheets, *project.tables.ids, *game.collections, *entries]
    advice = suggest(name, known) or ' "srdgen table" and "srdgen creatures" list them.'
    noun = "entry" if len(game.collections) > 1 else "creature"
    raise Mistake(f'There is no table or {noun} "{name}".{advice}')
