"""A collection's entries, as the section of its name has them."""

from __future__ import annotations

from collections.abc import Iterator

from ..model.collection import CREATURES, Collection, Entry
from ..model.fields import Field, FieldValue
from ..model.names import folded
from ..problems import Problem, closest
from .fields import References, ValueReader, entry_keys, failed, lacks
from .keys import by_spelling, spelling
from .reader import Pair, Reader
from .slugs import slug
from .tree import Items, Pairs, Text, YamlNode, is_empty

_NOTED = " It has a note of that name: move it up, or import again with --force."
MAX_NAME = 200


def read_entries(
    reader: Reader, collection: Collection, sections: list[YamlNode], references: References
) -> tuple[Entry, ...]:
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
    def __init__(self, reader: Reader, collection: Collection, references: References) -> None:
        self.reader = reader
        self.collection = collection
        self.noun = collection.noun
        self.knows_fields = references.are_all_declared  # if not, any key passes
        self.spellings = by_spelling(entry_keys(collection.fields))
        self.value_reader = ValueReader(reader, collection.fields, references)
        # "Hush: Nobody can speak." is a description. "Rook: 3" would be meant as a stat.
        self.takes_bare_text = collection.name != CREATURES.name
        self.likely: dict[str, str | None] = {}

    def key(self, typed: Text) -> str | None:
        return self.spellings.get(spelling(typed.value))

    def listed(self, section: YamlNode) -> Iterator[tuple[Text | None, YamlNode]]:
        """Each entry's fields, after its name if that stands above them."""
        if isinstance(section, Pairs):
            if any(self.key(k) == "name" and isinstance(v, Text) for k, v in section.pairs):
                message = f'Start each {self.noun} with a hyphen: "- name: …".'
                self.reader.drop(message, section.place)
            else:
                yield from self.reader.pairs(section, f"the {self.collection.plural}")
            return
        for item in self.gathered(self.reader.items(section, f"the {self.collection.plural}")):
            if isinstance(item, Text) and ":" not in item.value:
                yield item, Text(item.place, "")
            elif isinstance(item, Pairs) and self.is_heading(item):
                yield item.pairs[0]
            else:
                yield None, item

    def gathered(self, items: list[YamlNode]) -> list[YamlNode]:
        """`items`, joined into one entry where each of its fields was given a hyphen."""
        whole: list[YamlNode] = []
        is_told = False
        for item in items:
            last = whole[-1] if whole else None
            if isinstance(item, Pairs) and isinstance(last, Pairs) and self.goes_on(last, item):
                if not is_told:
                    message = (
                        f"A hyphen starts a new {self.noun}. Keep only the one before its name."
                    )
                    self.reader.error(message, item.place)
                whole[-1], is_told = Pairs(last.place, last.pairs + item.pairs), True
            else:
                whole.append(item)
        return whole

    def goes_on(self, last: Pairs, item: Pairs) -> bool:
        if len(item.pairs) != 1 or (key := self.key(item.pairs[0][0])) in (None, "name"):
            return False
        keys = [self.key(each) for each, _ in last.pairs]
        return "name" in keys and key not in keys

    def is_heading(self, item: Pairs) -> bool:
        if len(item.pairs) != 1:
            return False
        key, value = item.pairs[0]
        if isinstance(value, Text) and self.takes_bare_text:
            return self.key(key) is None and self.meant(key) != "name"
        return isinstance(value, Pairs) and (self.key(key) is None or self.is_switch(key))

    def is_switch(self, key: Text) -> bool:
        return self.key(key) == "published" and "published" not in self.collection.fields

    def entry(self, heading: Text | None, node: YamlNode) -> Entry | None:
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
        if key.value not in self.likely:
            self.likely[key.value] = self.spellings.get(closest(key.value, self.spellings) or "")
        return self.likely[key.value]

    def fields(
        self, pairs: list[Pair], owner: str
    ) -> tuple[dict[str, YamlNode], dict[str, Problem]]:
        """The known fields, and the problem with each that was misspelt."""
        known, slips = [], {}
        for key, value in pairs:
            if name := self.key(key):
                known.append((Text(key.place, name), value))
            elif self.knows_fields:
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
        values = {}
        for field in self.collection.fields.values():
            node = nodes.get(field.name)
            if node and not is_empty(node):
                values[field.name] = self.value_reader.value(field, node, name.value)
            elif field.is_required:
                advice = _NOTED if _has_note(nodes, field) else ""
                problem = slips.get(field.name) or self.reader.error(
                    lacks(name.value, field) + advice,
                    name.place,
                )
                values[field.name] = failed(problem, name.place)
        return values

    def notes(self, node: YamlNode | None, what: str) -> dict[str, str]:
        if node is None or is_empty(node):
            return {}
        if isinstance(node, Text) or (isinstance(node, Items) and _is_all_text(node)):
            return {"Notes": read_cell(self.reader, node, what)}
        entries = self.reader.distinct(self.reader.pairs(node, what), what, folded)
        notes = {
            key.value: read_cell(self.reader, value, f'"{key.value}" in {what}')
            for key, value in entries
        }
        return {key: text for key, text in notes.items() if text}


def read_cell(reader: Reader, node: YamlNode, what: str) -> str:
    """Text, which may be given as a list of its parts."""
    if isinstance(node, Items) and _is_all_text(node):
        return ", ".join(word.value for word in reader.words(node, what))
    return reader.text(node, what)


def _is_all_text(node: Items) -> bool:
    return all(isinstance(item, Text) for item in node.items)


def _has_note(nodes: dict[str, YamlNode], field: Field) -> bool:
    """Whether a note is named for `field`, as after an import from before the field was added."""
    notes = nodes.get("notes")
    headings = [key.value for key, _ in notes.pairs] if isinstance(notes, Pairs) else []
    return any(spelling(each) in (field.name, spelling(field.label)) for each in headings)
