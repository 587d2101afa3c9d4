"""One individual of an entry, such as this orc. Formulas read an entry's fields only here."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import partial

from ..dice.graph import Node
from ..model.collection import BUILT_IN_FIELDS, Collection, Entry, items_of
from ..model.field_types import CHOICE, ENTRY, HIT_DICE, LIST
from ..model.fields import Field, FieldValue
from ..model.hit_dice import HitDice
from ..problems import Mistake
from ..syntax.tree import Formula
from .context import Context, Names
from .dependencies import SUBJECT, Dependency, FieldRead
from .meanings import Compound, Meaning, Pool, Tags, as_value, marked_up
from .scope import Scope

AS_TYPED = "as typed "
"""Before a field's name, this asks for its text in place of its value."""


class NoOdds(Mistake):
    """A field is unknown, or is hit dice such as "4-6", so nothing can be computed from it."""


@dataclass(frozen=True)
class Chosen(Compound):
    """The value of a choice field. It is its text, which is empty if the field was left out."""

    text: str
    choices: tuple[str, ...]

    def part(self, name: str, use: Formula) -> Meaning:
        raise use.at.mistake(f'"{self.text}" is only text, so it has no ".{name}".')

    def whole(self, use: Formula) -> Meaning:
        return self.text


class NoEntry(Compound):
    """What a link is when it was left out: empty text, with no fields to give odds."""

    def __init__(self, owner: Individual, field: Field) -> None:
        self._owner, self._field = owner, field

    def part(self, name: str, use: Formula) -> Meaning:
        message = f"{self._owner.name} has no {self._field.label}, so this gives no odds."
        raise NoOdds(message, use.at.place)

    def whole(self, use: Formula) -> Meaning:
        return ""


class Individual(Compound, Scope[Meaning]):
    """It rolls each field once and keeps it, unless the field is rolled at each use.

    It is also the scope of its fields' formulas, so that one field can use another.

    The *subject* is the individual that a question is asked about. Every read of a field is
    recorded, so that the answer can be shared by each entry that is alike in what was read.
    """

    def __init__(
        self, context: Context, collection: Collection, entry: Entry, *, is_subject: bool = False
    ) -> None:
        super().__init__()
        self.context = context
        self.collection = collection
        self.fields_used: set[str] = set()
        self._entry = entry
        self._slug = SUBJECT if is_subject else entry.slug
        self._changes: Mapping[str, FieldValue] = {}
        self._rests_on: dict[str, set[Dependency]] = {}  # for each field that has been worked out
        self._lasting: Individual | None = None  # see `for_one_use`
        self._held: dict[str, tuple[Individual, ...]] = {}  # by each link or list that was used

    @property
    def name(self) -> str:
        self._record("name")
        return self._entry.name

    @property
    def kind(self) -> Hashable:
        """The same for individuals that differ only in what they roll."""
        return self._entry, self._slug, *self._changes.items()

    @property
    def changes(self) -> Mapping[str, FieldValue]:
        """The fields in which it was made to differ from its entry."""
        return self._changes

    def another(self, changes: Mapping[str, FieldValue] | None = None) -> Individual:
        """A new individual of the same kind, perhaps with other values for some fields."""
        other = self._twin()
        other._changes = {**self._changes, **changes} if changes else self._changes
        return other

    def _twin(self) -> Individual:
        twin = Individual(self.context, self.collection, self._entry)
        twin._slug = self._slug
        return twin

    def for_one_use(self) -> Individual:
        """A view of this individual for one use, such as a blow.

        The view rolls each `each_use` field once for itself, and asks this one for all the others.
        """
        view = self.another()
        view.fields_used, view._lasting = self.fields_used, self._lasting or self
        return view

    def rolled(self, field: str) -> Meaning | None:
        """What a field has come to, if it has been used and is still the same roll."""
        return self.values.get(field, self._lasting.rolled(field) if self._lasting else None)

    def rolled_once(self) -> list[Node]:
        """The rolls that this individual keeps for life."""
        lasting = self._lasting or self
        kept = lasting.values.values()
        terms = [term for each in kept if isinstance(each, Pool) for term in each.terms]
        held = (each for group in lasting._held.values() for each in group)
        theirs = [roll for each in held for roll in each.rolled_once()]
        return [*terms, *(each for each in kept if isinstance(each, Node)), *theirs]

    def whole(self, use: Formula) -> Meaning:
        collection = self.collection
        example = next(reversed(list(collection.fields)), "name")
        raise use.at.mistake(
            f"This is a {collection.noun}. "
            f'Ask for a {collection.field_noun}, as in "{use.at.text}.{example}".'
        )

    def part(self, name: str, use: Formula) -> Meaning:
        if name in self.collection.fields:
            return self.get(name, use, self.context.meaning)
        if (field := name.removeprefix(AS_TYPED)) in self.collection.fields:
            self._record(name)
            return marked_up((self._typed(field) or self.collection.value(self._entry, field)).text)
        if name not in BUILT_IN_FIELDS:
            raise use.at.mistake(self.collection.no_such_field(name))
        self._record(name)
        entry = self._entry
        if name == "description":
            return marked_up(entry.description.strip())
        return Tags(entry.tags) if name == "tags" else str(getattr(entry, name))

    def holder(self, name: str) -> Names | None:
        return self if name in self.collection.fields else None

    def get(
        self, name: str, use: Formula, work_out: Callable[[Formula, Names], Meaning]
    ) -> Meaning:
        """What a field means. Its formula is worked out, and its dice rolled, at the first use."""
        field = self.collection.fields[name]
        if self._lasting and not (field.each_use or field.type in (ENTRY, LIST)):
            return self._lasting.get(name, use, work_out)
        self.fields_used.add(name)
        value = self._typed(name) or self.collection.value(self._entry, name)
        if value.formula is None:
            return self._without_formula(field, value, use)
        self.formulas = {**self.formulas, name: value.formula}

        def rolled(formula: Formula, names: Names) -> Meaning:
            if value.hit_dice:
                names = self._with_hit_dice(name, value.hit_dice)
            meaning = work_out(formula, names)
            # A mechanic's roll is made a value now, so that a fight can tell whose dice these are.
            return meaning if isinstance(meaning, Pool | HitDice) else as_value(meaning, formula)

        recorder = self.context.recorder
        if name in self.values:  # it may first have been needed for some other cached answer
            recorder.found |= self._rests_on[name]
            return self.values[name]
        found, self._rests_on[name] = recorder.record(partial(super().get, name, use, rolled))
        if field.each_use and not self._lasting:
            del self.values[name]
        return found

    def _without_formula(self, field: Field, value: FieldValue, use: Formula) -> Meaning:
        """What a field means if it is links, a list, choices, text or hit dice."""
        if field.type in (ENTRY, LIST):
            held = self._holding(field, value)
            if field.many or field.type is LIST:
                return held
            return held[0] if held else NoEntry(self, field)
        if field.type is CHOICE:
            return Tags(value.names) if field.many else Chosen(value.text, field.choices)
        if field.type.is_text or value.hit_dice:
            return value.hit_dice or marked_up(value.text)
        message = f'{self.name} has {field.label} "{value.text}", which gives no odds.'
        if not value.text:
            message = f"{self.name} has no {field.label}, so this gives no odds."
        raise NoOdds(message, value.place or use.at.place)

    def _holding(self, field: Field, value: FieldValue) -> tuple[Individual, ...]:
        """The entries that a field links to, or the items of a list. It keeps them for life."""
        context = self.context
        if self._lasting:
            lasting = self._lasting._holding(field, value)
            if field.name not in self._held:
                self._held[field.name] = tuple(each.for_one_use() for each in lasting)
        elif field.type is ENTRY:
            collection = context.game.collections[field.of]
            # They are sought at every use, so that each answer is known to rest on them.
            entries = [context.entry(collection, name) for name in value.names]
            if field.name not in self._held:
                self._held[field.name] = tuple(Individual(context, collection, e) for e in entries)
        elif field.name not in self._held:
            items = items_of(field, value)
            self._held[field.name] = tuple(ListItem(self, items, item) for item in items)
        return self._held[field.name]

    def _typed(self, field: str) -> FieldValue | None:
        """The value that was given for a field, unless it has its default."""
        if field in self._changes:
            return self._changes[field]
        self._record(field)
        return self._entry.values.get(field)

    def _record(self, field: str) -> None:
        self.context.recorder.found.add(FieldRead(self.collection.name, self._slug, field))

    def _with_hit_dice(self, field: str, hit_dice: HitDice) -> Names:
        """The fields as `field` sees them, when it has hit dice of its own.

        Defaults that follow from hit dice are worked out again, from these.
        """
        fields = self.collection.fields
        own = {name: hit_dice for name, each in fields.items() if each.type is HIT_DICE}
        defaults = {
            name: each.default.formula
            for name, each in fields.items()
            if name != field and name not in own and each.default and each.default.formula
        }
        following: dict[str, Formula] = {}
        for _ in defaults:  # each pass finds those that follow by one more step
            changed = own.keys() | following.keys()
            following = {
                name: default
                for name, default in defaults.items()
                if default.names & changed and not self._typed(name)
            }
        return Scope(self, following, own)


class ListItem(Individual):
    """One item of a list, such as this bear's bite. Its formulas also see its owner's fields."""

    def __init__(self, owner: Individual, items: Collection, item: Entry) -> None:
        super().__init__(owner.context, items, item)
        self._owner = owner

    @property
    def kind(self) -> Hashable:
        return self._owner.kind, self.collection.name, self._slug

    def holder(self, name: str) -> Names | None:
        """In its own formula a name means the owner's, if there is one: `bonus: bonus + 1`."""
        own = super().holder(name)
        return own if own and not self.is_defining(name) else self._owner.holder(name) or own

    def _twin(self) -> Individual:
        return ListItem(self._owner, self.collection, self._entry)

    def _record(self, field: str) -> None:
        self._owner._typed(self.collection.name)  # the whole list is one of the owner's fields
