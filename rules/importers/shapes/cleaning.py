"""A record's tree, with only what a reader could want, and its text in Markdown."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ...read.tree import MAX_DEPTH
from ..prose.markup import conversions, note_conversions
from ..records import BODY, UNPRINTABLE, Tree, Value, put, tidy
from ..report import Report
from ..vocabulary import ABBREVIATIONS, SIX_SCORES, plain, short_form
from .abilities import GROUPS
from .codes import alignment_for, word_for
from .for_programs import FOR_PROGRAMS, is_a_setting, is_bookkeeping, is_for_programs, is_random_id
from .idioms import as_printed, with_signs
from .phrases import phrase

_ONLY_HOLDS = ("value", "name", "mod", "base", "total", "label", "public", "type", "flat")


@dataclass(frozen=True)
class Cleaner:
    """`is_wanted` says whether the game has a field for a key, which is then always kept."""

    report: Report
    is_wanted: Callable[[str], bool]
    is_latex: bool
    adds_to_rolls: bool  # its saves and skills are bonuses, and not numbers to roll under

    def clean(self, value: Value, path: str, *, in_item: bool = False) -> Value:
        """`value` with no empty parts, no fields for programs, and no wrappers of one value."""
        if isinstance(value, str):
            if (inner := json_in(value)) is not None and path.count(".") < MAX_DEPTH:
                return self.clean(inner, path, in_item=in_item)
            return self.text(value, path)
        if isinstance(value, list):
            items = [self.clean(item, path, in_item=True) for item in value]
            if _column(path) == "alignment" and (words := alignment_for([*map(str, items)])):
                return self._printed(path, items, words)
            is_a_row = in_item and all(isinstance(item, str) for item in value)
            return items if is_a_row and any(items) else [item for item in items if item]
        if value and all(map(is_random_id, value)):
            return self.clean(list(value.values()), path)
        return self._mapping(value, path, in_item=in_item)

    def _mapping(self, value: Tree, path: str, *, in_item: bool) -> Value:
        tree: Tree = {}
        for key, each in value.items():
            if not each or each == "false":
                continue
            is_noise = is_for_programs(key, each) or (in_item and is_bookkeeping(key, each))
            is_noise = is_noise or is_a_setting(f"{path}.{key}", each)
            if is_noise and (in_item or not self.is_wanted(key)):
                self.report.leave_out(key, FOR_PROGRAMS)
            elif kept := self.clean(each, f"{path}.{key}", in_item=in_item):
                put(tree, key, kept)
        if tree.keys() == set(SIX_SCORES):  # which a program may have sorted by name
            tree = {key: tree[key] for key in SIX_SCORES}
        own_key = path.removesuffix(".value").rpartition(".")[2]
        tree = self._without_zeros(tree, path)
        if self.adds_to_rolls and (signed := with_signs(tree, own_key)) != tree:
            self._printed(path, tree, phrase(signed))
            tree = signed
        if len(tree) == 1 and (key := next(iter(tree))) in _ONLY_HOLDS:
            return tree[key]
        words = as_printed(tree, own_key)
        return self._printed(path, tree, words) if words else tree

    def _printed(self, path: str, stored: Value, words: str) -> str:
        self.report.change(_column(path), "written as a book prints it", phrase(stored), words)
        return words

    def _without_zeros(self, tree: Tree, path: str) -> Tree:
        """Drop the zeros of a form that has a box for every kind of speed or coin."""
        mains = {k: v.get("value") if isinstance(v, dict) else v for k, v in tree.items()}
        numbers = [key for key, main in mains.items() if str(main).isdigit()]
        zeros = [key for key in numbers if mains[key] == "0"]
        are_stats = any(self.is_wanted(key) or short_form(key) in ABBREVIATIONS for key in zeros)
        is_a_group = plain(path.rpartition(".")[2]) in GROUPS
        if len(numbers) < 2 or 2 * len(zeros) < len(numbers) or are_stats or is_a_group:
            return tree
        if "value" in zeros and len(zeros) < len(tree):  # the zero is what the others describe
            return tree
        self.report.leave_out(_column(path), "only in the parts that are 0")
        return {key: value for key, value in tree.items() if key not in zeros}

    def text(self, text: str, path: str, *, is_hand_written: bool = False) -> str:
        if UNPRINTABLE.search(text):
            self.report.change(_column(path), "invisible control characters are removed")
        text = tidy(text)
        if not is_hand_written and (word := word_for(_column(path), text)):
            return self._printed(path, text, word)
        steps = (
            note_conversions(text) if path == BODY else conversions(text, is_latex=self.is_latex)
        )
        for kind, converted in steps:
            self.report.change(_column(path), f"{kind} became Markdown", text, converted)
            text = converted
        return text.strip()


def _column(path: str) -> str:
    """The part of `path` that a report names, so that it has one line for a column."""
    keys = path.split(".")
    return next((key for key in keys if plain(key) not in GROUPS), keys[-1])


def json_in(text: str) -> Value | None:
    """What a database has packed into one cell, as JSON."""
    if text.startswith(('[{"', '{"', '["', "[]", "{}")) and _depth(text) < MAX_DEPTH:
        with suppress(ValueError):
            return _as_value(json.loads(text, parse_int=str, parse_float=str))
    return None


def _depth(text: str) -> int:
    deepest = depth = 0
    for character in text:
        depth += (character in "[{") - (character in "]}")
        deepest = max(deepest, depth)
    return deepest


def _as_value(parsed: object) -> Value:
    if isinstance(parsed, dict):
        return {key: _as_value(value) for key, value in parsed.items()}
    if isinstance(parsed, list):
        return [_as_value(item) for item in parsed]
    if isinstance(parsed, str):
        return parsed
    return "" if parsed is None else json.dumps(parsed)
