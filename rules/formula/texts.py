"""Whatever a formula stands for, as it reads in a text or is compared with one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal
from urllib.parse import quote

from ..dice.graph import Value, choose, join, kind_of
from ..dice.tables.sifting import compare
from ..dice.text import RichText, comma_template, markdown_of
from ..model.mechanics import TEXT
from ..syntax.tree import Formula
from .context import Context
from .individuals import Individual, ListItem
from .meanings import Compound, Either, Meaning, as_value, listed
from .mechanics import MechanicRoll
from .picks import Picked, part_of


@dataclass
class SpeltNumber(Compound):
    """A cell such as "+1" or "5%". It counts as its `number`, and a text shows its `spelling`."""

    number: Value
    spelling: Value

    def part(self, name: str, use: Formula) -> Meaning:
        return part_of(self.number, name, use)

    def whole(self, use: Formula) -> Meaning:
        return self.number


def as_read(meaning: Meaning, use: Formula) -> Value:
    """As `as_value`, but an entry is its name."""
    return _as_one_value(meaning, use, lambda one: as_value(one, use), "value")


def in_words(context: Context, meaning: Meaning, use: Formula) -> Value:
    """What a slot in a text shows for `meaning`. A list shows its items, with commas."""
    return _as_one_value(meaning, use, partial(_listed_out, context, use), "words")


def as_cell(context: Context, meaning: Meaning, use: Formula) -> Value:
    """As `in_words`, but a number stays one, however it is spelt."""
    return _as_one_value(meaning, use, partial(_listed_out, context, use), "cell")


def _listed_out(context: Context, use: Formula, meaning: Meaning) -> Value:
    if (items := listed(meaning, use.at)) is None:
        return as_value(meaning, use)
    return with_commas(context, [in_words(context, item, use) for item in items], use)


def with_commas(context: Context, values: Sequence[Value], use: Formula) -> Value:
    return join(comma_template(len(values), context.show), values, use.at)


def compared(
    operator: str, meanings: Sequence[Meaning], operands: Sequence[Formula], use: Formula
) -> Value:
    """The comparison "==", "!=" or "among", of things that may be text or entries."""
    values = list(map(as_read, meanings, operands))
    if any(kind_of(each) != "text" for each in values):  # an entry is no number
        values = list(map(as_value, meanings, operands))
    return compare(operator, *values, origin=use.at)


def linked_name(individual: Individual) -> str:
    """An individual's name, as a link to its entry if that has a page."""
    name, collection = individual.name, individual.collection
    entry = None if isinstance(individual, ListItem) else individual.context.find(collection, name)
    if entry is None or not entry.published:
        return name
    if set(name) & set("[]|#\\"):  # double brackets cannot hold these
        return RichText.of(name, f"[{markdown_of(name)}]({quote(collection.path_of(entry))})")
    return RichText.of(name, f"[[{collection.name}/{name}|{markdown_of(name)}]]")


def _as_one_value(
    meaning: Meaning,
    use: Formula,
    action: Callable[[Meaning], Value],
    wanted: Literal["value", "cell", "words"],
) -> Value:
    """`meaning` as one value: an entry is its name, and `action` deals with what is left.

    Unless its value is `wanted`, a generator is its text, even if it has another result.
    """

    def of(each: Meaning) -> Value:
        return _as_one_value(each, use, action, wanted)

    match meaning:
        case Individual():
            return linked_name(meaning)
        case SpeltNumber() if wanted == "words":
            return meaning.spelling
        case MechanicRoll() if wanted != "value" and meaning.mechanic.text:
            return as_value(meaning.part(TEXT, use), use)
        case Picked():
            return as_value(meaning.each(of, use), use)
        case Compound():
            return of(meaning.whole(use))
        case Either(condition, then, otherwise):
            return choose(condition, of(then), of(otherwise), use.at)
    return action(meaning)
