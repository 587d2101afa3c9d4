"""The `game` section."""

from __future__ import annotations

import re

from ..model.game import Settings
from ..problems import suggest
from . import keys
from .reader import Pair, Reader, Record
from .tree import Text

_COLOURS = {
    "black": "#000000",
    "blue": "#0000ff",
    "brown": "#a52a2a",
    "crimson": "#dc143c",
    "cyan": "#00ffff",
    "darkblue": "#00008b",
    "darkgreen": "#006400",
    "darkred": "#8b0000",
    "gold": "#ffd700",
    "gray": "#808080",
    "green": "#008000",
    "grey": "#808080",
    "indigo": "#4b0082",
    "magenta": "#ff00ff",
    "maroon": "#800000",
    "navy": "#000080",
    "olive": "#808000",
    "orange": "#ffa500",
    "pink": "#ffc0cb",
    "purple": "#800080",
    "red": "#ff0000",
    "silver": "#c0c0c0",
    "teal": "#008080",
    "violet": "#ee82ee",
    "white": "#ffffff",
    "yellow": "#ffff00",
}


def read_settings(reader: Reader, pairs: list[Pair]) -> Settings:
    if not pairs:
        return Settings()
    game = reader.record(pairs, keys.GAME, 'the "game" section', pairs[0][0].place)
    return Settings(
        place=pairs[0][0].place,
        title=game.text("title") or Settings.title,
        subtitle=game.text("subtitle"),
        author=game.text("author"),
        language=_language(game),
        paper=game.choice("paper") or Settings.paper,
        credits=game.text("credits"),
        licence=game.text("licence"),
        logo=reader.picture(game.get("logo"), "the logo"),
        colour=_colour(game, "colour"),
        accent=_colour(game, "accent"),
        versus=game.optional_formula("versus"),
    )


def _language(game: Record) -> str:
    typed = game.text("language").replace("_", "-")
    if found := re.fullmatch(r"([A-Za-z]{2,3})((?:-[A-Za-z0-9]{2,8})*)", typed):
        return found[1].lower() + (found[2].upper() if len(found[2]) == 3 else found[2])
    if typed:
        message = f'"{typed}" is not a language code. Write one such as "en", "fr" or "pt-BR".'
        game.reader.error(message, game.nodes["language"].place)
    return Settings.language


def _colour(game: Record, key: str) -> str | None:
    """A colour's name or hex code, as "#rrggbb". None if it is not given, or is no colour."""
    node = game.nodes.get(key)
    if isinstance(node, Text) and not node.value and re.match(r"#\w", node.comment):
        code = node.comment.split()[0]
        game.reader.error(
            f'YAML reads {code} as a comment. Put it in quotes: "{code}".', node.place
        )
        return None
    if node is None or not (typed := game.text(key)):
        return None
    plain = typed.lower().replace(" ", "")
    if found := re.fullmatch(r"#([0-9a-f]{3})|#?([0-9a-f]{6})", _COLOURS.get(plain, plain)):
        return "#" + (found[2] or "".join(digit * 2 for digit in found[1]))
    advice = suggest(typed, _COLOURS) or ' Write a name such as "teal", or "#1a7f64" in quotes.'
    game.reader.error(f'"{typed}" is not a colour.{advice}', node.place)
    return None
