"""Reads the nodes of a YAML tree as text, formulas and records, and collects the problems."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..model.names import spelling
from ..problems import Mistake, Place, Problem, closest, suggest
from ..syntax.labels import parse_label, parse_loose_label
from ..syntax.parser import name_fault, parse
from ..syntax.tree import Excerpt, Formula, Label, Literal, Unreadable
from .inline_mappings import inline_pairs
from .keys import Keys, by_spelling
from .named_files import ProjectFiles
from .tree import Items, Pairs, Text, YamlNode, is_empty, is_list_of_text
from .yaml_syntax import advise_quotes, quoted

T = TypeVar("T")
Pair = tuple[Text, YamlNode]

TRUTHS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def unreadable(problem: Problem, place: Place, text: str = "") -> Unreadable:
    """A formula in place of one that could not be read. Using it repeats `problem`."""
    return Unreadable(Excerpt.whole(text, place), problem)


@dataclass
class Reader:
    """Reads nodes, and collects the problems.

    No method raises. Each reports what is wrong and returns what it can, so that reading goes on.
    `what` always names the node for a message, as in 'the deck "tarot"'. `complete` turns false
    when something that a formula or a page could name is left out.
    """

    files: ProjectFiles
    problems: list[Problem] = field(default_factory=list)
    complete: bool = True

    def error(self, message: str, place: Place, *also: Place) -> Problem:
        self.problems.append(Problem(message, place, also=also))
        return self.problems[-1]

    def warn(self, message: str, place: Place) -> None:
        self.problems.append(Problem(message, place, "warning"))

    def drop(self, message: str, place: Place) -> None:
        """Report an error for which something is left out of the game."""
        self.error(message, place)
        self.complete = False

    def caught(self, mistake: Mistake, place: Place, lead: str = "", advice: str = "") -> Problem:
        """Report `mistake` between `lead` and `advice`, at `place` unless it has its own."""
        return self.error(lead + mistake.problem.message + advice, mistake.problem.place or place)

    def scalar(self, node: YamlNode, what: str) -> Text | Problem:
        """`node` if it is a single value, or else the problem that was reported."""
        if isinstance(node, Text):
            return node
        kind = "a list" if isinstance(node, Items) else '"key: value" pairs'
        advice = "Write a single value."
        if node.is_inline:
            start = node.place.column - 1
            line = node.place.document.lines[node.place.line - 1]
            advice = advise_quotes(line[start : start + node.place.length])
        elif isinstance(node, Pairs):
            advice = 'If it is text with a colon, put it in quotes or start it with ">".'
        return self.error(f"YAML reads {what} as {kind}. {advice}", node.place)

    def text(self, node: YamlNode | None, what: str) -> str:
        """Words for people to read. Empty if there is no node, or it is not a single value."""
        if node is None or isinstance(found := self.scalar(node, what), Problem):
            return ""
        is_cut_short = found.comment[1:2] not in ("", " ", "#")  # as "door #3" is
        if is_cut_short:
            whole = f"{found.value} {found.comment}".strip()
            self.warn(
                f'YAML reads "{found.comment}" as a comment, and leaves it out of {what}. '
                f'{advise_quotes(whole)} (or, for a comment, a space after the "#").',
                found.place,
            )
        return found.value

    def joined_text(self, node: YamlNode, what: str) -> str:
        """Like `text`, but a list such as [rope, torch] is taken too, and joined with commas."""
        if is_list_of_text(node):
            return ", ".join(word.value for word in self.words(node, what))
        return self.text(node, what)

    def is_true(self, node: YamlNode | None, what: str, *, default: bool = False) -> bool:
        typed = self.text(node, what).strip().casefold()
        if node and typed and typed not in TRUTHS:
            self.error(f"{what} must be true or false.", node.place)
        return TRUTHS.get(typed, default)

    def label(self, node: YamlNode | None, what: str) -> Label:
        """Text in which curly brackets hold formulas."""
        text = self.text(node, what)
        try:
            return parse_label(text, node.place) if node else ()
        except Mistake as mistake:
            self.problems.append(mistake.problem)
            return (text,)

    def formula(self, node: YamlNode, what: str, lead: str = "") -> Formula:
        """The formula in `node`. Quoted signs, such as "—", are text.

        `lead` goes before the message if it cannot be parsed.
        """
        if isinstance(found := self.scalar(node, what), Problem):
            return unreadable(found, node.place)
        text, place = found.value, found.place
        if not text:
            return unreadable(self.error(f"Give a number or a formula for {what}.", place), place)
        if found.is_quoted and not any(each.isalnum() or each in "\"'“‘" for each in text):
            return Literal(Excerpt.whole(text, place), text)
        try:
            return parse(text, place)
        except Mistake as mistake:
            advice = ""
            if found.is_quoted and all(each.isalpha() or each in " .,!?-" for each in text):
                in_quotes = quoted(f'"{text}"')
                advice = f" If it is text, it needs two pairs of quotes: {in_quotes}"
            return unreadable(self.caught(mistake, place, lead, advice), place, text)

    def picture(self, node: YamlNode | None, what: str) -> str | None:
        """The path from the project's folder of the picture that `node` names, if it is there."""
        if node is None or not (typed := self.text(node, what)):
            return None
        try:
            return self.files.picture(typed, node.place.document.name)
        except Mistake as mistake:
            self.caught(mistake, node.place, f"{what[0].upper()}{what[1:]}: ")
            return None

    def is_name(self, key: Text) -> bool:
        """Whether formulas can use `key` as a name. If not, that is reported."""
        if fault := name_fault(key.value):
            self.drop(fault, key.place)
        return fault is None

    def items(self, node: YamlNode | None, what: str) -> list[YamlNode]:
        """The items of a list, without the empty ones."""
        if isinstance(node, Items):
            return [item for item in node.items if not is_empty(item)]
        if node and not is_empty(node):
            self.drop(f'Write {what} as a list, with "- " before each entry.', node.place)
        return []

    def words(self, node: YamlNode | None, what: str) -> list[Text]:
        """A list, which may be written without its brackets."""
        if isinstance(node, Text):
            words = (word.strip() for word in self.text(node, what).split(","))
            return [Text(node.place, word) for word in words if word]
        if isinstance(node, Pairs):
            self.error(f"Write {what} as a list, such as [one, two].", node.place)
            return []
        texts = (Text(item.place, self.text(item, what)) for item in self.items(node, what))
        return [text for text in texts if text.value]

    def pairs(self, node: YamlNode | None, what: str, *, bare_keys: bool = False) -> list[Pair]:
        """The pairs of a mapping, or of a list of mappings. A key may still come twice.

        With `bare_keys`, a key needs no value, so `a, b` is two pairs.
        """
        if node is None or is_empty(node):
            return []
        if isinstance(node, Pairs):
            return inline_pairs(node, self.problems, bare_keys) if node.is_inline else node.pairs
        if isinstance(node, Items):
            return [
                pair for item in node.items for pair in self.pairs(item, what, bare_keys=bare_keys)
            ]
        if bare_keys:
            return [(word, Text(word.place, "")) for word in self.words(node, what)]
        advice = " A space must follow the colon." if ":" in node.value else ""
        self.drop(f'Write {what} as "name: value" pairs.{advice}', node.place)
        return []

    def distinct_pairs(
        self, node: YamlNode | None, what: str, *, bare_keys: bool = False
    ) -> list[Pair]:
        return self.distinct(self.pairs(node, what, bare_keys=bare_keys), what)

    def distinct(
        self, pairs: Iterable[Pair], what: str, same: Callable[[str], str] = str
    ) -> list[Pair]:
        """`pairs` with each key once. A repeat is reported. Keys are compared through `same`."""
        first: dict[str, Pair] = {}
        for pair in pairs:
            key = pair[0]
            if not key.value:
                self.error(f"This entry of {what} needs a name before its colon.", key.place)
            elif earlier := first.get(same(key.value)):
                message = f'"{key.value}" comes twice in {what}. Rename or remove one.'
                self.error(message, key.place, earlier[0].place)
            else:
                first[same(key.value)] = pair
        return list(first.values())

    def record(self, pairs: Iterable[Pair], keys: Keys, owner: str, place: Place) -> Record:
        """`pairs` as a record that may have only `keys`.

        An unknown key is reported, and then read as the key that was probably meant.
        """
        record = Record(self, keys, owner, place)
        spellings = by_spelling(keys)
        known, unknown = [], []
        for key, value in pairs:
            if name := spellings.get(spelling(key.value)):
                known.append((Text(key.place, name), value))
            else:
                unknown.append((key, value))
        record.nodes = {key.value: value for key, value in self.distinct(known, owner)}
        for key, value in unknown:
            message = f'There is no key "{key.value}" in {owner}.{suggest(key.value, keys)}'
            record.slip = self.error(message, key.place)
            if meant := closest(key.value, keys):
                record.nodes.setdefault(meant, value)
            elif "inputs" in keys:  # it may have been meant as an input or a step
                self.complete = False
        return record

    def named_record(self, pair: Pair, keys: Keys, kind: str, bare: str | None = None) -> Record:
        """The record of `pair`, which is one `kind` of thing under its name.

        If it has a single value in place of keys, that is the value of the key `bare`.
        """
        name, node = pair
        owner = f'the {kind} "{name.value}"'
        if bare and not isinstance(node, Pairs):
            is_list_of_keys = keys[bare].shape in ("text", "result") and _is_block(node)
            if not is_list_of_keys:
                return Record(self, keys, owner, name.place, {bare: node})
        problems_before = len(self.problems)
        pairs = self.pairs(node, owner)
        slip = self.problems[-1] if len(self.problems) > problems_before else None
        record = self.record(pairs, keys, owner, name.place)
        record.slip = record.slip or slip
        return record


def _is_block(node: YamlNode) -> bool:
    return isinstance(node, Items) and not node.is_inline


@dataclass
class Record:
    """What was typed for the keys of one mechanic, table or the like.

    `owner` names it in messages. A key with no value is the same as one that is not there.
    """

    reader: Reader
    keys: Keys
    owner: str
    place: Place
    nodes: dict[str, YamlNode] = field(default_factory=dict)
    slip: Problem | None = None  # already reported, and may be why a field is missing

    def get(self, key: str) -> YamlNode | None:
        node = self.nodes.get(key)
        return None if node is None or is_empty(node) else node

    def what(self, key: str) -> str:
        return f'"{key}" in {self.owner}'

    def missing(self, key: str) -> Problem:
        """Report that `key` is needed, unless an earlier problem may be the reason."""
        help_text = self.keys[key].help
        message = f'Add "{key}:" to {self.owner}: {help_text[0].lower()}{help_text[1:]}'
        self.slip = self.slip or self.reader.error(message, self.place)
        return self.slip

    def text(self, key: str) -> str:
        return self.reader.text(self.nodes.get(key), self.what(key))

    def has_many(self, key: str) -> bool:
        """Whether the key holds a list or pairs. `text` reports that, and gives no text."""
        return isinstance(self.get(key), Items | Pairs)

    def is_true(self, key: str, *, default: bool = False) -> bool:
        return self.reader.is_true(self.nodes.get(key), self.what(key), default=default)

    def whole_number(self, key: str, least: int, most: int) -> int | None:
        if not (typed := self.text(key)):
            return None
        if re.fullmatch("[0-9]{1,3}", typed) and least <= int(typed) <= most:
            return int(typed)
        message = f"{self.what(key)} must be a whole number from {least} to {most}."
        self.reader.error(message, self.nodes[key].place)
        return None

    def parsed(self, key: str, parse_text: Callable[[str], T]) -> T | None:
        """What `parse_text` makes of the key's text. None if there is none, or it is refused."""
        if not (typed := self.text(key)):
            return None
        try:
            return parse_text(typed)
        except Mistake as mistake:
            self.reader.caught(mistake, self.nodes[key].place)
            return None

    def label(self, key: str) -> Label:
        return self.reader.label(self.nodes.get(key), self.what(key))

    def loose_label(self, key: str) -> Label:
        """A label in which brackets that hold no formula are only text."""
        node = self.nodes.get(key)
        return parse_loose_label(self.text(key), node.place) if node else ()

    def formula(self, key: str) -> Formula:
        """The formula of a key that must be given."""
        if node := self.get(key):
            return self.reader.formula(node, self.what(key))
        return unreadable(self.missing(key), self.place)

    def optional_formula(self, key: str) -> Formula | None:
        return self.formula(key) if self.get(key) else None

    def choice(self, key: str) -> Any:
        """One of the key's choices, or None. Which they are is known only from `keys`."""
        if not (node := self.get(key)) or not (text := self.text(key)):
            return None
        choices = {spelling(choice): choice for choice in self.keys[key].shape}
        if spelling(text) in choices:
            return choices[spelling(text)]
        advice = suggest(text, choices.values())
        self.reader.error(f'"{text}" is not a choice for {self.what(key)}.{advice}', node.place)
        return closest(text, choices.values())
