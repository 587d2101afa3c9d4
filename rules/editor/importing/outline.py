"""What an import would do, as the browser is told it."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace

from ...importers.columns import PASSAGE, PRIVATE, PUBLISHED, SKIP, TAG
from ...importers.drafts import Draft
from ...importers.proposal import Proposal
from ...importers.records import texts_in
from ...importers.report import excerpt
from ...importers.rows import Sheet
from ...importers.tables.drafts import TableDraft
from ...model.collection import Collection
from ...model.field_types import ROLL, TEXT
from ...problems import Problem

NOTES, LEFT_OUT = "notes", "skip"
NEW_FIELD = "new:"  # and then its type

_SAMPLES = 5
_NEW_TYPES = {ROLL.name: "numbers or dice", TEXT.name: "text"}
_OWN_KEYS = {"name": "Name", "tags": "Tags", "description": "Description", "image": "Picture"}
# What the command line's advice comes to in the view. Any other that names a flag is left out.
_ADVICE = {
    r'add --map "Column=\w+"': "choose it in the list of columns",
    r'(?:keep it|leave it out) with --map "Column=\w+"': "choose otherwise for its column",
    r'add --section "Heading"': 'type its heading under "More options"',
    r"name its encoding, as in --encoding \w+": 'choose its encoding under "More options"',
    r"add --(?:no-)?headings": 'say so under "More options"',
    r"Try --into lookups": "Try importing it as look-up tables",
    r"import with --accept-fields, .*": 'tick "Give the game new fields".',
    r"^--map sends (.*), which holds one\. Keep one": r"The list sends \1, which holds one",
    r"^--(?:into|map): ": "",
    r"(?:^|(?<=\. ))(?:[^.]|\.(?! ))*? --[a-z]{3}.*?(?:\. |$)": "",
}


@dataclass(frozen=True)
class Destination:
    """A column can be asked to go to a `value`. One with none is only the importer's to choose."""

    value: str
    label: str


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    samples: list[str]
    goes_to: Destination


@dataclass(frozen=True)
class Sample:
    """The first few `rows` of the entries, or of one table."""

    title: str
    headings: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Outline:
    """It would write `count` entries or tables to `target`. With an error, it would write none."""

    into: str
    noun: str
    plural: str
    accepts_fields: bool = False
    columns: list[Column] = field(default_factory=list)
    destinations: list[Destination] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    count: int = 0
    already_there: int = 0
    pictures: int = 0
    target: str = ""
    changes: tuple[str, ...] = ()


def destinations(collection: Collection) -> list[Destination]:
    name, *rest = (Destination(*pair) for pair in _OWN_KEYS.items())
    own = (Destination(each.name, each.label) for each in collection.fields.values())
    new = (Destination(NEW_FIELD + type, f"A new field of {it}") for type, it in _NEW_TYPES.items())
    last = Destination(NOTES, "A note"), Destination(LEFT_OUT, "Leave it out")
    return [name, *own, *rest, *new, *last]


def columns(
    sheet: Sheet,
    fields: dict[str, str],
    collection: Collection,
    new: Proposal,
    chosen: Container[str] = (),
) -> list[Column]:
    """`fields` says where each goes. `collection` is as it is now, without the `new` fields.

    The user has `chosen` the types of some of those, by their columns.
    """
    known = {each.value: each for each in destinations(collection)}
    known |= {SKIP: known[LEFT_OUT]}
    for each in new.fields:
        proposed = Destination("", f"New field: {each.summary.partition(';')[0]}")
        known[each.name] = known[NEW_FIELD + each.type.name] if each.column in chosen else proposed
    known |= {PUBLISHED: Destination("", "Whether it is published")}
    known |= {PRIVATE: Destination("", "A comment that readers do not see")}

    def destination(goes_to: str) -> Destination:
        if goes_to.startswith(TAG):
            return Destination("", "A tag, where it is true")
        if goes_to.startswith(PASSAGE):
            return Destination("", "The end of the description")
        return known.get(goes_to, known[NOTES])

    return [
        Column(
            column,
            sheet.headings.get(column) or column,
            [excerpt(text) for text in dict.fromkeys(sheet.texts(column)[:20])][:3],
            destination(goes_to),
        )
        for column, goes_to in fields.items()
    ]


def sample_of_entries(entries: list[Draft], collection: Collection) -> Sample:
    labels = {each.value: each.label for each in destinations(collection)} | {NOTES: "Notes"}
    trees = [each.as_tree() for each in entries[:_SAMPLES]]
    for tree, entry in zip(trees, entries, strict=False):
        if entry.notes:
            tree[NOTES] = "; ".join(map(": ".join, entry.notes.items()))
    keys = [key for key in labels if any(key in tree for tree in trees)]
    rows = [[excerpt(", ".join(texts_in(tree.get(key, "")))) for key in keys] for tree in trees]
    return Sample("", [labels[key] for key in keys], rows)


def sample_of_table(table: TableDraft) -> Sample:
    numbered = enumerate(table.rows[:3], 1)
    rows = [[row.key or str(number), *map(excerpt, row.cells)] for number, row in numbered]
    first = table.roll or table.key_title or "Row"
    rest = table.columns if len(table.columns) > 1 else ["Result"]
    return Sample(f"{table.title} ({len(table.rows):,} rows)", [first, *rest], rows)


def reworded(problem: Problem) -> Problem:
    """
    >>> reworded(Problem('No column holds HP. If one does, add --map "Column=hp".')).message
    'No column holds HP. If one does, choose it in the list of columns.'
    >>> reworded(Problem("It is there. Add --force to replace a.yaml. Or not.")).message
    'It is there. Or not.'
    """
    message = problem.message
    for advice, ours in _ADVICE.items():
        message = re.sub(advice, ours, message)
    return replace(problem, message=message.strip() or problem.message)
