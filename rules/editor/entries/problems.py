"""Which of an entry's fields each problem belongs beside."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...importers.editing.spans import offset
from ...model.collection import Entry
from ...problems import Problem
from ...read.tree import Pairs
from .written import WrittenEntry, is_inside

WHOLE_ENTRY = ""

_ADVICE = {
    r'under "notes:", or .*': "in a note, or in a new field that holds text.",
    r'its own stat, or (?:give the stat|make it a) "type: list".*': (
        "its own field, or put them in a new field that holds a list."
    ),
    r'Add it to "choices:"': "Add it to them under Rules",
}


class ProblemFinder:
    def __init__(self, problems: Iterable[Problem]) -> None:
        placed = {each: each.place for each in problems if each.place}
        spots = [((at.document.name, offset(at)), each) for each, at in placed.items()]
        self._spots = sorted(spots, key=lambda spot: spot[0])

    def of(self, entry: Entry, written: WrittenEntry) -> dict[str, list[Problem]]:
        """By the key of each field, or under WHOLE_ENTRY."""
        found: dict[str, list[Problem]] = {}
        if not self._spots:
            return found
        lacking = {
            getattr(value.formula, "problem", None): key
            for key, value in entry.values.items()
            if value.place == entry.place and key not in written.values
        }
        for key, start, end in _stretches(written):
            for problem in self._between(written.file.document.name, start, end):
                if field := written.fields.get(lacking.get(problem, "")):
                    message = f"This needs a value, such as {field.example}."
                    found.setdefault(field.name, []).append(replace(problem, message=message))
                else:
                    message = _for_a_form(problem.message.removeprefix(f"{entry.name}, {key}: "))
                    found.setdefault(key, []).append(replace(problem, message=message))
        return found

    def _between(self, path: str, start: int, end: int) -> list[Problem]:
        first, last = (
            bisect_left(self._spots, (path, at), key=lambda spot: spot[0]) for at in (start, end)
        )
        return [problem for _, problem in self._spots[first:last]]


def _for_a_form(message: str) -> str:
    """The reader's advice is for someone who types YAML, and a form has other ways.

    >>> _for_a_form('"a lot" is not a number or dice. Put words under "notes:", or more.')
    '"a lot" is not a number or dice. Put words in a note, or in a new field that holds text.'
    """
    for advice, ours in _ADVICE.items():
        message = re.sub(advice, ours, message)
    return message[:1].upper() + message[1:]


def _stretches(entry: WrittenEntry) -> Iterator[tuple[str, int, int]]:
    """The key of each field, with the start and end of the text that gives it its value."""
    keys = {at: key for key, at in entry.positions.items() if key in entry.fields}
    key, start = WHOLE_ENTRY, offset(entry.place)
    for at, (typed, node) in enumerate(entry.body.pairs if isinstance(entry.body, Pairs) else []):
        field = keys.get(at, WHOLE_ENTRY)
        if is_inside(typed, entry.body):
            yield key, start, offset(typed.place)
            key, start = field, offset(typed.place)
        if not is_inside(node, entry.body):
            yield field, offset(node.place), offset(node.place) + node.place.length
    yield key, start, entry.end
