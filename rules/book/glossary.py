"""The game's terms, as the book shows them."""

from __future__ import annotations

from ..ask.engine import Engine
from ..ask.values import loosely_filled_in
from ..model.languages import alphabetical
from .blocks import TERM_ANCHOR, Definition, Glossary
from .data_text import DataText


def glossary_of(engine: Engine, text: DataText) -> Glossary:
    game = engine.game
    terms = sorted(game.glossary, key=lambda term: alphabetical(term.name, game.settings.language))
    return Glossary(
        tuple(
            Definition(
                name=term.name,
                aliases=term.aliases,
                anchor=TERM_ANCHOR + term.slug,
                html=text.html(loosely_filled_in(engine, term.definition), term.place),
                place=term.place,
            )
            for term in terms
        )
    )
