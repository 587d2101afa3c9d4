"""The fields that a collection's entries have. A creature's fields are its stats."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

from ..problems import Place
from ..syntax.tree import Excerpt, Formula, Literal
from .hit_dice import HitDice
from .stat_line import Line

ITEM_NAME = "name"
"""The field that the items of every list have."""


@dataclass(frozen=True)
class FieldValue:
    """A field as it was typed, and what it means. Two are equal if they were typed alike.

    | Typed                             | formula     | hit_dice |
    |-----------------------------------|-------------|----------|
    | `2d6`                             | 2d6         |          |
    | `2d6 bite`, which `has_words`     | 2d6         |          |
    | `3+1`, in a field of hit dice     |             | 3+1      |
    | `5 HD`, in a roll that uses them  | the default | 5        |
    | text, `?`, or hit dice of `4-6`   |             |          |

    `names` are the choices that were made, or the entries that are linked. `items` are a list's,
    and it `has_words` if they were typed as one line of attacks.
    """

    text: str
    formula: Formula | None = field(default=None, compare=False)
    hit_dice: HitDice | None = None
    place: Place | None = field(default=None, compare=False)
    has_words: bool = False
    names: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()


@dataclass(frozen=True)
class Item:
    """One item of a list. `values` holds the fields that were typed."""

    values: Mapping[str, FieldValue]
    place: Place = field(compare=False)

    def __hash__(self) -> int:
        return hash(frozenset(self.values.items()))


@dataclass(frozen=True)
class Typed:
    """What someone typed for a field, in a data file, an import or the side of a fight."""

    text: str
    place: Place | None
    as_formula: Callable[[], Formula]  # parses it, with advice that suits where it was typed
    warn: Callable[[str], None]
    called: Container[str] | None = None  # the names that a formula can call, if they are known


class FieldType(ABC):
    """A kind of value that a field can hold. They are all in `field_types`."""

    name: ClassVar[str]  # as written after `type:`
    example: ClassVar[str]
    is_text: ClassVar[bool] = False  # it is shown as words, and is never a number
    may_be_empty: ClassVar[bool] = False

    @abstractmethod
    def parse(self, typed: Typed, field: Field, fields: Mapping[str, Field]) -> FieldValue:
        """The value of `field`, which is one of `fields`. Raises a Mistake if there is none."""

    def of_number(self, number: int | Fraction, at: Excerpt) -> FieldValue:
        """The value for a number that a formula gives, as in `creature("Orc", hd=4)`."""
        return FieldValue(str(number), Literal(at, number))


@dataclass(frozen=True)
class Field:
    """One field, as its collection declares it."""

    name: str
    label: str
    type: FieldType
    default: FieldValue | None = None
    each_use: bool = False  # rolled at each use, and not once for each individual
    choices: tuple[str, ...] = ()
    of: str = ""  # the name of the collection that it links to
    many: bool = False  # several choices or links
    fields: Mapping[str, Field] = field(default_factory=dict)  # of a list's items
    line: Line | None = None  # how a list shows each item
    optional: bool = False  # an entry may leave it out, and then has no value for it
    filter: bool = False  # a column of the collection's list, to sort and filter by
    hidden: bool = False  # for formulas only

    @property
    def is_switch(self) -> bool:
        """Whether it is true or false, as its default shows."""
        return self.default is not None and self.default.text.lower() in ("true", "false")

    @property
    def is_required(self) -> bool:
        return self.default is None and not (self.type.may_be_empty or self.many or self.optional)

    @property
    def example(self) -> str:
        return " or ".join(self.choices[:3]) or self.type.example
