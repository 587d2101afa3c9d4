"""The template of a stat line, such as "{hp} HP, {armor} Armor".

An entry may leave some fields empty. `without_gaps` then takes their words and punctuation out too.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

_SEPARATOR = re.compile(r"\s*[,;.]\s+|\s+[-–—·•|/]\s+|\s*\n\s*")
_TOKENS = re.compile(rf"(\{{[^{{}}]*\}}|[()\[\]]|\*{{1,3}}|\b_|_\b|{_SEPARATOR.pattern})")
_ABBREVIATION = re.compile(r"\w{1,4}")
_EMPHASIS = ("*", "**", "***", "_")
_BRACKETS = {"(": ")", "[": "]"} | {mark: mark for mark in _EMPHASIS}


@dataclass(frozen=True)
class Slot:
    """Where a field goes in a line."""

    field: str


Line = tuple[str | Slot, ...]
"""Each bracket, mark of emphasis and separator, such as ", ", is a part by itself."""


def parse_line(text: str) -> Line:
    return tuple(
        Slot(token[1:-1].strip()) if token[0] + token[-1] == "{}" else token
        for token in _TOKENS.split(text)
        if token
    )


def without_gaps(line: Line, filled: Container[str]) -> Line:
    """`line` without the fields that are not `filled`, or the words that go with them.

    >>> def kept(text, *filled):
    ...     parts = without_gaps(parse_line(text), filled)
    ...     return "".join(each if isinstance(each, str) else each.field for each in parts)
    >>> kept("{hp} HP, {armor} Armor, {weapon} ({damage}).", "hp", "weapon")
    'hp HP, weapon.'
    >>> kept("Tier {tier} {school}", "school")
    'school'
    """
    if all(part.field in filled for part in line if isinstance(part, Slot)):
        return line
    stop: Line = ()
    if isinstance(last := line[-1], str) and last.endswith("."):
        line, stop = (*line[:-1], last[:-1]), (".",)
    kept: list[str | Slot] = []
    pending = ""  # the strongest separator since the last phrase that was kept
    for separator, phrase in _phrases(line):
        pending = max(separator, pending, key=_strength)
        if words := _trimmed(_phrase_without_gaps(phrase, filled)):
            kept += [pending, *words] if kept else words
            pending = ""
    return (*kept, *stop) if kept else ()


def _strength(separator: str) -> list[bool]:
    """A key that ranks a line break over a full stop, and that over a semicolon or the rest."""
    return [mark in separator for mark in "\n.;"]


def _phrases(line: Line) -> Iterator[tuple[str, list[str | Slot | Line]]]:
    """Each phrase after its separator. What is in brackets or emphasis is one part of it."""
    separator, start = "", 0
    phrase: list[str | Slot | Line] = []
    while start < len(line):
        part, end = line[start], start + 1
        if isinstance(part, Slot):
            phrase.append(part)
        elif part in _BRACKETS and _BRACKETS[part] in line[end:]:
            end = line.index(_BRACKETS[part], end) + 1
            phrase.append(line[start:end])
        elif _SEPARATOR.fullmatch(part) and not _ends_abbreviation(phrase, part):
            yield separator, phrase
            separator, phrase = part, []
        else:
            phrase.append(part)
        start = end
    yield separator, phrase


def _ends_abbreviation(phrase: list[str | Slot | Line], separator: str) -> bool:
    """Whether this is the full stop of an abbreviation, as in "Att. {attacks}"."""
    word = phrase[0] if len(phrase) == 1 else None
    return separator == ". " and isinstance(word, str) and bool(_ABBREVIATION.fullmatch(word))


def _phrase_without_gaps(phrase: list[str | Slot | Line], filled: Container[str]) -> Line:
    """One phrase, without its empty fields and their words.

    If it starts with a field, as "{hp} HP" does, words belong to the field before them. Otherwise
    they belong to the next, as in "Tier {tier}".
    """
    groups: list[list[str | Slot | Line]] = [[]]
    words_follow = bool(phrase) and isinstance(phrase[0], Slot)
    for part in phrase:
        if words_follow and isinstance(part, Slot):
            groups.append([])
        groups[-1].append(part)
        if not words_follow and isinstance(part, Slot):
            groups.append([])
    if len(groups) > 1 and not any(isinstance(part, Slot) for part in groups[-1]):
        groups[-2:] = [groups[-2] + groups[-1]]
    kept: list[str | Slot] = []
    for group in groups:
        has_gap = any(isinstance(part, Slot) and part.field not in filled for part in group)
        for part in group:
            if not isinstance(part, tuple):
                kept += [] if has_gap else [part]
                continue
            inner = without_gaps(part[1:-1], filled)
            marked = (part[0], *inner, part[-1])
            if has_gap and _has_slot(inner):  # with nothing to qualify, it needs no brackets
                alone = marked if part[0] in _EMPHASIS else inner
                kept += [" ", *alone] if kept else alone
            elif inner and not has_gap:
                kept += marked
            else:
                kept = [*_trimmed(tuple(kept))]
    has_fields = any(_has_slot(part if isinstance(part, tuple) else (part,)) for part in phrase)
    return () if has_fields and not _has_slot(tuple(kept)) else tuple(kept)


def _has_slot(line: Line) -> bool:
    return any(isinstance(part, Slot) for part in line)


def _trimmed(line: Line) -> Line:
    parts = list(line)
    if parts and isinstance(parts[0], str):
        parts[0] = parts[0].lstrip(" /:")
    if parts and isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip(" /:")
    return tuple(part for part in parts if part)
