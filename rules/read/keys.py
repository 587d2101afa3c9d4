"""The keys of the data format. The reader checks against them, and editors show their help."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, get_args

from ..model.field_types import FIELD_TYPES, HIT_DICE
from ..model.fields import Field
from ..model.game import MAX_DIGITS, Paper, Show
from ..model.mechanics import InputType
from ..model.names import spelling

FORMAT = 1

# A section of this name is not read: it only holds anchors for the rest of its file.
ANCHOR_SECTION = "^(x-.*|[_.].*|anchors|defaults|templates)$"


class Key(NamedTuple):
    """`shape` names one of the schema's shapes, or lists the choices."""

    help: str
    shape: str | tuple[str, ...] = "text"
    aliases: tuple[str, ...] = ()


Keys = Mapping[str, Key]


def by_spelling(keys: Keys) -> dict[str, str]:
    """Each spelling that is understood, and the key that it stands for."""
    aliases = {spelling(alias): name for name, key in keys.items() for alias in key.aliases}
    return aliases | {spelling(name): name for name in keys}


_TITLE = Key("The heading in the book. By default it is made from the name.")
_NOTE = Key("A line under the table. A formula in {curly brackets} is filled in.")
_INPUTS = Key("Each input's name and default. With no default it must be given.", "inputs")
_SHOW = Key("How to show numbers.", get_args(Show))
_DIGITS = Key(f"How many decimal places to show, from 0 to {MAX_DIGITS}.")

SECTIONS: Keys = {
    "format": Key(f"The version of the data format: {FORMAT}."),
    "game": Key("The book's title, language, paper and colours.", "game"),
    "print": Key("The printed book's size, columns and cover.", "print"),
    "constants": Key("Named numbers, for formulas and prose.", "formulas"),
    "rulings": Key("Points that you settled. One with a value is also a constant.", "rulings"),
    "mechanics": Key("Named rolls, which formulas can call.", "mechanics"),
    "stats": Key("What every creature has. A bare value is the stat's default.", "stats"),
    "creatures": Key("The bestiary.", "creatures"),
    "collections": Key(
        "Other kinds of entry, such as spells. Each is then a section.", "collections"
    ),
    "difficulties": Key("Named ladders, such as {Easy: 5, Tough: 15}.", "ladders"),
    "decks": Key("Cards to draw: each card and its number, such as {land: 24}.", "decks"),
    "fights": Key("How two sides fight until one falls.", "fights"),
    "rating": Key("The party that every creature is rated against.", "rating"),
    "tables": Key("Tables whose cells are computed.", "tables"),
    "screens": Key("Referee's screens: each a list of table ids and pages.", "screens"),
    "sheets": Key("Forms to write on, such as a character sheet.", "sheets"),
    "lists": Key("Tables of plain text, such as gear or spells.", "lists"),
    "lookups": Key("Tables that formulas can read too, such as experience by HD.", "lookups"),
    "roll_tables": Key("Tables to roll on, such as weather or encounters.", "roll_tables"),
    "glossary": Key("Terms and what they mean, such as {Dazed: Loses its next turn.}.", "glossary"),
    "claims": Key("Statements about the odds, checked at every build.", "claims"),
}
GAME: Keys = {
    "title": Key("The book's title."),
    "subtitle": Key("A line under the title."),
    "author": Key("Who wrote or publishes it, for the title page.", aliases=("authors",)),
    "language": Key("The book's language, as a code such as en or pt-BR."),
    "paper": Key("The paper size of the PDFs.", get_args(Paper)),
    "credits": Key("Who made the game, in Markdown."),
    "licence": Key("The terms of use, in Markdown.", aliases=("license",)),
    "logo": Key("A picture in the project: png, jpg, gif, svg or webp."),
    "colour": Key('The main colour: a name, or "#rrggbb" in quotes.', aliases=("color",)),
    "accent": Key('The second colour: a name, or "#rrggbb" in quotes.'),
    "versus": Key(
        "A formula that sets the creature `first` against the creature `second`.", "formula"
    ),
}
PRINT: Keys = {
    "size": Key("The book's page, such as 6in x 9in, 170mm x 240mm or a5. By default, `paper`."),
    "columns": Key("How many columns of text a page has: 1 or 2."),
    "contents_depth": Key("1 lists chapters, 2 their sections too, and 0 leaves the contents out."),
    "bleed": Key("How far a printer's files reach past the trimmed page, such as 0.125in."),
    "cover": Key("A picture in the project, for the front cover."),
    "back": Key("A picture in the project, for the back cover."),
    "pad_to": Key("A printer's interior gets blank pages, up to a multiple of this number."),
}
SHEET: Keys = {
    "title": _TITLE,
    "from": Key("The mechanic whose steps can fill the boxes in."),
    "rows": Key("Rows of boxes, each a step or any label, such as [[str, hp], [Notes]].", "boxes"),
}
RULING: Keys = {
    "says": Key("The ruling, in Markdown. A formula in {curly brackets} is filled in."),
    "value": Key("A number that formulas can use under the ruling's name.", "formula"),
}
MECHANIC: Keys = {
    "title": _TITLE,
    "description": Key("What the roll is for, in Markdown."),
    "inputs": _INPUTS,
    "steps": Key("Named formulas, in any order. Each name is one roll.", "steps"),
    "result": Key("The formula that a call to this mechanic gives.", "result"),
    "text": Key("What a generator writes, in Markdown. {Curly brackets} hold a step or a table."),
    "outcomes": Key("Named bands. The first that holds counts; `otherwise` ends them.", "outcomes"),
    "start": Key("For a mechanic that repeats: each name in its state, and its value.", "steps"),
    "next": Key("The state after a round, such as {hp: hp - d6}. The rest stays.", "formulas"),
    "until": Key("The condition that ends the rounds, such as hp <= 0 or rounds == 3.", "formula"),
    "troll": Key("A file with a Troll program, in place of steps and a result."),
}
INPUT: Keys = {
    "default": Key(
        "The value when none is given. Without one, the input must be given.", "formula"
    ),
    "label": Key("The input's name in the book."),
    "type": Key(
        "What a roller asks for. By default, whatever the default is.", get_args(InputType)
    ),
    "min": Key("The least that it may be.", "formula"),
    "max": Key("The most that it may be.", "formula"),
    "choices": Key("All that it may be, such as [bold, wary] or [d6, d8].", "words"),
    "hidden": Key("If true, a roller has no field for it, and uses its default."),
}
STEP: Keys = {
    "formula": Key("The step's formula.", "formula"),
    "label": Key("The step's name in the book."),
    "hidden": Key("If true, a roll does not show this step."),
}
RESULT: Keys = {
    "formula": Key("The formula that a call to this mechanic gives.", "formula"),
    "label": Key("The result's name in the book, such as Damage."),
    "hidden": Key("If true, a roll shows only its outcome and steps."),
}
FIGHT: Keys = {
    "title": _TITLE,
    "inputs": _INPUTS,
    "hit_points": Key(
        "A formula for each fighter's hit points. It sees `creature` and `side`.", "formula"
    ),
    "tracks": Key("What a creature can lose, and how much of each it starts with.", "formulas"),
    "starts": Key("The side that goes first, 1 or 2. It is rolled once.", "formula"),
    "attacks": Key("How many attacks a turn, or a list field. It sees `attacker`.", "formula"),
    "target": Key("Whom an attack goes to: first, weakest, random or all.", "formula"),
    "damage": Key(
        "A formula for one attack's damage. It sees `attacker` and `defender`.", "formula"
    ),
    "together": Key("A side's attacks on one foe are one blow, of this damage.", ("highest",)),
    "harm": Key("What each track loses in a blow. It sees `damage` and `defender`.", "formulas"),
    "out": Key(
        "Whether a blow puts its `defender` out. It also sees `damage` and `lost`.", "formula"
    ),
    "flees": Key(
        "Whether a `creature` flees after a loss. It also sees `fallen` and `size`.", "formula"
    ),
}
RATING: Keys = {
    "party": Key("Who the creatures are up against, such as [2 fighter, wizard].", "words"),
    "party_name": Key("What the book calls the party, such as four adventurers."),
    "fight": Key("Which of the fights. By default, the first."),
    "inputs": Key("Values for the fight's inputs, in place of their defaults.", "formulas"),
    "easy": Key("The party wins an easy fight at least this often. By default 95%."),
    "fair": Key("The party wins a fair fight at least this often. By default 75%."),
    "deadly": Key("The party wins a deadly fight less often than this. By default 50%."),
    "compare_with": Key("The stat that should foretell a rating. By default the level or HD."),
    "in_bestiary": Key("If false, the book has the encounter builder but no ratings."),
}
FIELD: Keys = {
    "label": Key("The stat's name in the book."),
    "type": Key("What the stat holds. By default, a roll.", tuple(FIELD_TYPES)),
    "default": Key("The value for an entry that gives none.", "anything"),
    "rolled": Key("Whether a creature rolls this once, or at each use.", ("once", "each use")),
    "choices": Key("All that it may be, such as [Fire, Mind].", "words", ("options",)),
    "of": Key("The collection that it links to, such as spells."),
    "many": Key("If true, it holds several choices or links."),
    "fields": Key("What each item of a list has, besides its name.", "stats"),
    "line": Key('How a list shows each item, in quotes, such as "{name} ({damage})".'),
    "optional": Key("If true, an entry may leave it out, and then has no value for it."),
    "filter": Key("If true, it is a column of the list, to sort and filter by."),
    "hidden": Key("If true, only formulas see it."),
}
COLLECTION: Keys = {
    "title": _TITLE,
    "singular": Key('What one entry is called, as in spell("Ember"). By default, a guess.'),
    "fields": Key("What every entry has. A bare value is the field's default.", "stats"),
    "line": Key('The stat line, in quotes, such as "Tier {tier} {school}".'),
    "cards": Key("If true, its entries are printed as cards."),
}
ENTRY_UNLESS_FIELD: Keys = {
    "published": Key("If false, the book leaves it out. A formula can still name it."),
}
ENTRY: Keys = {
    "name": Key("The creature's name. No two may be the same."),
    "tags": Key("Words to group and filter by, such as [town, beast].", "words"),
    "description": Key("What it is like, in Markdown."),
    "notes": Key("Any other fields, shown as written, such as {Lair: a damp cave}.", "notes"),
    "image": Key("A picture in the project: png, jpg, gif, svg or webp."),
}
COLUMN: Keys = {
    "cell": Key("The formula for each cell.", "formula"),
    "show": _SHOW,
    "digits": _DIGITS,
}
TABLE: Keys = {
    "title": _TITLE,
    "note": _NOTE,
    "rows": Key("A name and what it runs over, such as `n in 1..6`.", "formula"),
    "columns": Key("A second range for a grid, or each column's title and formula.", "columns"),
    "cell": Key("The formula for each cell of a grid.", "formula"),
    "row_label": Key('Each row\'s label, in quotes, such as "Level {n}".'),
    "column_label": Key('Each column\'s label in a grid, in quotes, such as "DC {dc}".'),
    "row_title": Key("What the rows are."),
    "column_title": Key("What the columns of a grid are."),
    "show": _SHOW,
    "digits": _DIGITS,
    "plot": Key("Draw the table as well.", ("line", "bar")),
    "sort": Key("The column to put the rows in order of. With - before it, the highest is first."),
    "for_each": Key("Make one table for each `creature`, `spell` or the like, on its page."),
}
LIST: Keys = {
    "title": _TITLE,
    "rows": Key("One entry for each row, such as {Name: Torch, Cost: 1 cp}.", "list_rows"),
}
LOOKUP: Keys = {
    "title": _TITLE,
    "note": _NOTE,
    "rows": Key("Each key and its value. Keys read 7, 2-4, 12+ or a word.", "roll_rows"),
    "row_title": Key("What the keys are, such as HD."),
    "column_title": Key("What the values are, such as XP."),
}
ROLL_TABLE: Keys = {
    "title": _TITLE,
    "note": _NOTE,
    "from": Key("A collection, such as spells. Each of its entries is a row."),
    "roll": Key("The dice to roll, such as 2d6, d100 or d66.", "formula"),
    "rows": Key("Each result and its text. Results read 7, 2-4, 12+ or 96-00.", "roll_rows"),
    "chance": Key("Whether the book shows each row's chance. By default, unless all are equal."),
}
CLAIM: Keys = {
    "says": Key("The claim in words."),
    "holds": Key("A condition that is true if the claim is.", "formula"),
    "id": Key("A name by which a page can show this claim."),
    "group": Key("A name by which a page can show several claims together."),
    "exactly": Key("The exact figures. A formula in {curly brackets} is filled in."),
}
TERM: Keys = {
    "term": Key("The term, if the glossary is written as a list.", aliases=("name",)),
    "definition": Key("What it means, in Markdown.", aliases=("description", "meaning", "text")),
    "aliases": Key("Other names that link to it, such as [HP].", "words", ("alias", "also")),
}


def entry_keys(fields: Mapping[str, Field]) -> Keys:
    """The keys of an entry that has these fields. A field also answers to its label."""
    hit_dice = [field for field in fields.values() if field.type is HIT_DICE]
    own = {}
    for field in fields.values():
        aliases = ("hit dice", "hitdice", "hd") if hit_dice == [field] else ()
        default = (
            f" By default, {field.default.text}." if field.default and field.default.text else ""
        )
        help = f"{field.label}: {field.example}.{default}"
        own[field.name] = Key(help, aliases=(field.label, *aliases))
    taken = {spelling(word) for field in fields.values() for word in (field.name, field.label)}
    free = {name: key for name, key in ENTRY_UNLESS_FIELD.items() if name not in taken}
    return {**ENTRY, **own, **free}
