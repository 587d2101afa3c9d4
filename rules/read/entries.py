"""A collection's entries, as the section of its name has them."""

from __future__ import annotations

from collections.abc import Iterator

from ..model.collection import CREATURES, Collection, Entry
from ..model.fields import Field, FieldValue
from ..model.names import folded, spelling
from ..problems import Problem, closest
from .field_values import References, ValueReader, missing_field_message, unreadable_value
from .keys import by_spelling, entry_keys
from .reader import Pair, Reader
from .slugs import slug
from .tree import Pairs, Text, YamlNode, is_empty, is_list_of_text

_HAS_NOTE_ADVICE = " It has a note of that name: move it up, or import again with --force."
MAX_NAME = 200


def read_entries(
    reader: Reader, collection: Collection, sections: list[YamlNode], references: References
) -> tuple[Entry, ...]:
    """The entries of one collection, from its sections in all the files."""
    entries = EntryReader(reader, collection, references)
    by_slug: dict[str, Entry] = {}
    for section in sections:
        for heading, node in entries.listed(section):
            if not (entry := entries.entry(heading, node)):
                continue
            if (first := by_slug.setdefault(entry.slug, entry)) is not entry:
                message = (
                    f'Two {collection.plural} are called "{entry.name}". Rename or remove one.'
                )
                reader.error(message, entry.place, first.place)
    return tuple(by_slug.values())


class EntryReader:
    """Reads the entries of one collection, in each of the ways that they are typed."""

    def __init__(self, reader: Reader, collection: Collection, references: References) -> None:
        self.reader = reader
        self.collection = collection
        self.noun = collection.noun
        self.are_all_declared = references.are_all_declared  # if not, any key passes
        self.spellings = by_spelling(entry_keys(collection.fields))
        self.value_reader = ValueReader(reader, collection.fields, references)
        # "Hush: Nobody can speak." is a description. "Rook: 3" would be meant as a stat.
        self.takes_bare_text = collection.name != CREATURES.name
        self.meant_by_slip: dict[str, str | None] = {}

    def key(self, typed: Text) -> str | None:
        """The field or fixed key that `typed` is a spelling or a label of, if any."""
        return self.spellings.get(spelling(typed.value))

    def listed(self, section: YamlNode) -> Iterator[tuple[Text | None, YamlNode]]:
        """Each entry of a section: its heading, and the node with its fields.

        The heading is "Rook" in `Rook: {hp: 3}`. It is None in `{name: Rook, hp: 3}`.
        """
        if isinstance(section, Pairs):
            if any(self.key(k) == "name" and isinstance(v, Text) for k, v in section.pairs):
                message = f'Start each {self.noun} with a hyphen: "- name: …".'
                self.reader.drop(message, section.place)
            else:
                yield from self.reader.pairs(section, f"the {self.collection.plural}")
            return
        for item in self.rejoined(self.reader.items(section, f"the {self.collection.plural}")):
            if isinstance(item, Text) and ":" not in item.value:
                yield item, Text(item.place, "")
            elif isinstance(item, Pairs) and self.is_heading(item):
                yield item.pairs[0]
            else:
                yield None, item

    def rejoined(self, items: list[YamlNode]) -> list[YamlNode]:
        """`items`, joined into one entry where each of its fields was given a hyphen."""
        whole: list[YamlNode] = []
        is_reported = False
        for item in items:
            last = whole[-1] if whole else None
            if isinstance(item, Pairs) and isinstance(last, Pairs) and self.continues(last, item):
                if not is_reported:
                    message = (
                        f"A hyphen starts a new {self.noun}. Keep only the one before its name."
                    )
                    self.reader.error(message, item.place)
                whole[-1], is_reported = Pairs(last.place, last.pairs + item.pairs), True
            else:
                whole.append(item)
        return whole

    def continues(self, last: Pairs, item: Pairs) -> bool:
        """Whether `item` is one more field of the entry `last`, with a hyphen by mistake."""
        if len(item.pairs) != 1 or (key := self.key(item.pairs[0][0])) in (None, "name"):
            return False
        keys = [self.key(each) for each, _ in last.pairs]
        return "name" in keys and key not in keys

    def is_heading(self, item: Pairs) -> bool:
        """Whether `item` is an entry under its name, as in `- Rook: {hp: 3}`."""
        if len(item.pairs) != 1:
            return False
        key, value = item.pairs[0]
        if isinstance(value, Text) and self.takes_bare_text:
            return self.key(key) is None and self.meant(key) != "name"
        return isinstance(value, Pairs) and (self.key(key) is None or self.is_published_key(key))

    def is_published_key(self, key: Text) -> bool:
        return self.key(key) == "published" and "published" not in self.collection.fields

    def entry(self, heading: Text | None, node: YamlNode) -> Entry | None:
        """One entry, from what `listed` gave. None if a problem leaves it out."""
        reader = self.reader
        if heading and isinstance(node, Text) and self.takes_bare_text:
            node = Pairs(node.place, [(Text(node.place, "description"), node)])
        if not isinstance(node, Pairs) and not is_empty(node):
            message = f'Write a {self.noun} as "key: value" pairs, such as "name: Rook".'
            reader.drop(message, node.place)
            return None
        pairs = reader.pairs(node, f"a {self.noun}")
        if not (name := self.name(heading, node, pairs)):
            return None
        owner = name.value
        fields, slips = self.fields(pairs, owner)
        tags: dict[str, str] = {}
        for tag in reader.words(fields.get("tags"), f"the tags of {owner}"):
            tags.setdefault(folded(tag.value), tag.value)
        return Entry(
            name=owner,
            slug=slug(owner),
            place=name.place,
            values=self.values(name, fields, slips),
            tags=tuple(tags.values()),
            description=reader.text(fields.get("description"), f"the description of {owner}"),
            notes=self.notes(fields.get("notes"), f"the notes of {owner}"),
            image=reader.picture(fields.get("image"), f"the image of {owner}"),
            published=self.is_published(fields, owner),
        )

    def is_published(self, fields: dict[str, YamlNode], owner: str) -> bool:
        node = None if "published" in self.collection.fields else fields.get("published")
        return self.reader.is_true(node, f'"published" in {owner}', default=True)

    def name(self, heading: Text | None, node: YamlNode, pairs: list[Pair]) -> Text | None:
        """The entry's name: its "name", or else its heading, or else a misspelt "name"."""
        reader = self.reader
        names = [(key, value) for key, value in pairs if self.key(key) == "name"]
        if len(names) > 1:
            message = f'"name" comes twice in one {self.noun}. Start the second with "- name:".'
            reader.error(message, names[1][0].place, names[0][0].place)
            reader.complete = False
            return None
        if not names and not heading:
            names = [(key, value) for key, value in pairs if self.meant(key) == "name"]
        typed = names[0][1] if names else heading
        if typed is None or is_empty(typed):
            reader.drop(f'This {self.noun} has no name. Add one: "name: Rook".', node.place)
            return None
        name = " ".join(reader.text(typed, f"a {self.noun}'s name").split())
        if len(name) > MAX_NAME:
            reader.drop(f"A name may have at most {MAX_NAME} characters. Shorten it.", typed.place)
            return None
        reader.complete &= bool(name)
        return Text(typed.place, name) if name else None

    def meant(self, key: Text) -> str | None:
        """The key that `key` is probably a misspelling of, if any."""
        if key.value not in self.meant_by_slip:
            self.meant_by_slip[key.value] = self.spellings.get(
                closest(key.value, self.spellings) or ""
            )
        return self.meant_by_slip[key.value]

    def fields(
        self, pairs: list[Pair], owner: str
    ) -> tuple[dict[str, YamlNode], dict[str, Problem]]:
        """The known fields, and the problem with each that was misspelt."""
        known, slips = [], {}
        for key, value in pairs:
            if name := self.key(key):
                known.append((Text(key.place, name), value))
            elif self.are_all_declared:
                meant = self.meant(key)
                advice = f'Did you mean "{meant}"? If not, put' if meant else "Put"
                if not meant and self.collection.name != CREATURES.name:
                    advice = f'Add it to the "fields:" of the {self.collection.plural}, or put'
                noun = self.collection.field_noun
                message = f'{owner} has no {noun} "{key.value}". {advice} it under "notes:".'
                slips[meant or ""] = self.reader.error(message, key.place)
        return {key.value: value for key, value in self.reader.distinct(known, owner)}, slips

    def values(
        self, name: Text, nodes: dict[str, YamlNode], slips: dict[str, Problem]
    ) -> dict[str, FieldValue]:
        """Each field's value. A required field that is missing gets one that is a problem."""
        values = {}
        for field in self.collection.fields.values():
            node = nodes.get(field.name)
            if node and not is_empty(node):
                values[field.name] = self.value_reader.value(field, node, name.value)
            elif field.is_required:
                advice = _HAS_NOTE_ADVICE if _has_note(nodes, field) else ""
                problem = slips.get(field.name) or self.reader.error(
                    missing_field_message(name.value, field) + advice,
                    name.place,
                )
                values[field.name] = unreadable_value(problem, name.place)
        return values

    def notes(self, node: YamlNode | None, what: str) -> dict[str, str]:
        if node is None or is_empty(node):
            return {}
        if isinstance(node, Text) or is_list_of_text(node):
            return {"Notes": self.reader.joined_text(node, what)}
        pairs = self.reader.distinct(self.reader.pairs(node, what), what, folded)
        notes = {
            key.value: self.reader.joined_text(value, f'"{key.value}" in {what}')
            for key, value in pairs
        }
        return {key: text for key, text in notes.items() if text}


def _has_note(nodes: dict[str, YamlNode], field: Field) -> bool:
    """Whether a note is named for `field`, as after an import from before the field was added."""
    notes = nodes.get("notes")
    headings = [key.value for key, _ in notes.pairs] if isinstance(notes, Pairs) else []
    return any(spelling(each) in (field.name, spelling(field.label)) for each in headings)
