"""Records to rows: which keys of a tree become columns, and what each cell holds."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase

from ...book.exports import NOTE
from ...problems import Mistake
from ...read.collections import usual_singular
from ..prose.markup import is_latex
from ..records import BODY, MAX_COLUMNS, Record, Tree, Value, texts_in, tidy, unused
from ..report import Report
from ..rows import Abilities, Ability, Cell, Passage, Row, Sheet, as_text
from ..vocabulary import (
    LIST_HEADINGS,
    SIX_SCORES,
    heading_for,
    in_a_sentence,
    plain,
    short_form,
    words_of,
)
from .abilities import BONUS, GROUPS, RESTATED, abilities_in
from .blocks import blocks, table_in
from .cleaning import Cleaner
from .codes import KINDS_OF_ITEM, heading_at
from .for_programs import FOR_PROGRAMS, is_for_programs
from .phrases import alternatives, has_prose, is_one_value, is_prose, phrase
from .siblings import is_restated, joined

_INTEGER = re.compile(r"[-+]?\d{1,4}")
_NUMBERING = re.compile(r"no\.?|nr\.?|#|d\d+", re.I)
_KIND_AND_THING = re.compile(r"([A-Za-z ]{3,20}): (\S.*)")


def flatten(
    records: list[Record],
    asked: Mapping[str, bool],
    is_wanted: Callable[[str], bool],
    report: Report,
) -> Sheet:
    """A row for each record. `asked` has the paths named in --map, and whether to keep each."""
    texts = (text for record in records for text in texts_in({**record.values, BODY: ""}))
    keys = {key for record in records for key in record.values}
    is_d20 = "system" in keys or "cr" in map(short_form, keys)
    cleaner = Cleaner(report, is_wanted, is_latex=any(map(is_latex, texts)), adds_to_rolls=is_d20)
    flattener = _Flattener(cleaner, asked)
    trees = [flattener.cleaned(record) for record in records]
    for _, tree in trees:
        flattener.choose_groups(tree, "")
    for row, tree in trees:
        flattener.fill(row, tree, "", "")
        _drop_restated_dice(row, flattener.dice_columns, report)
    _drop_numbering([row for row, _ in trees], flattener, report)
    sheet = Sheet([row for row, _ in trees], flattener.headings)
    if len(sheet.headings) > MAX_COLUMNS:
        message = f"This is over the limit of {MAX_COLUMNS:,} columns. Remove some from the source."
        raise Mistake(message, records[0].place)
    sheet.switches = {key for key in flattener.switches if {*sheet.texts(key)} <= {"yes", "no"}}
    return sheet


class _Flattener:
    def __init__(self, cleaner: Cleaner, asked: Mapping[str, bool]) -> None:
        self.cleaner = cleaner
        self.report = cleaner.report
        self.asked = asked
        self.groups: set[str] = set()  # the mappings whose keys each become a column
        self.headings: dict[str, str] = {}
        self.dice_columns: set[str] = set()
        self.switches: set[str] = set()

    def cleaned(self, record: Record) -> tuple[Row, Tree]:
        row, tree = Row(record.place), Tree()
        for key, value in self._asked_for_first(record.values, ""):
            if not self.is_asked(key) and is_for_programs(
                key, value, is_hand_written=record.is_hand_written
            ):
                if value:
                    self.report.leave_out(key, FOR_PROGRAMS)
                if value and isinstance(value, str):
                    row.for_programs[key] = tidy(value)
            elif self._asked(key) is False:
                tree[key] = ""
            elif value in ("true", "false") and not record.is_hand_written:
                tree[key] = "yes" if value == "true" else "no"
                self.switches.add(key)
            elif record.is_hand_written and isinstance(value, str):
                tree[key] = self.cleaner.text(value, key, is_hand_written=True)
            else:
                tree[key] = self.cleaner.clean(value, key)
        if record.is_hand_written:
            return row, tree
        own = {key: value for key, value in tree.items() if self._asked(key) is None}
        whole = joined(own, self.report)
        kept = (key for key in tree if key in whole or key not in own)
        return row, {key: whole.get(key, tree[key]) for key in kept}

    def is_asked(self, column: str) -> bool:
        return self.cleaner.is_wanted(column) or self._asked(column) is not None

    def _asked(self, path: str) -> bool | None:
        """Whether the user wants `path` kept, if they have named it."""
        kept = (keep for pattern, keep in self.asked.items() if matches(pattern, path))
        return next(kept, None)

    def _asked_for_first(self, tree: Tree, prefix: str) -> list[tuple[str, Value]]:
        """The pairs of `tree`, with each inner path that the user has named as one more."""
        pairs = []
        for key, value in tree.items():
            path = prefix + key
            may_hold_one = any(
                "*" in each or plain(each).startswith(plain(path)) for each in self.asked
            )
            if isinstance(value, dict) and may_hold_one:
                inner = self._asked_for_first(value, f"{path}.")
                rest = {p[len(path) + 1 :]: v for p, v in inner if self._asked(p) is None}
                named = [(p, v) for p, v in inner if self._asked(p) is not None]
                pairs += [(path, rest), *named] if rest or not named else named
            else:
                pairs.append((path, value))
        return pairs

    def choose_groups(self, tree: Tree, prefix: str) -> None:
        """Note the mappings in `tree` whose keys should each be a column."""
        for key, value in tree.items():
            if isinstance(value, dict) and self._asked(prefix + key) is None:
                is_deep = any(isinstance(v, dict) and not is_one_value(v) for v in value.values())
                holds_the_name = not prefix and "name" in value and "name" not in tree
                is_group = plain(key) in GROUPS or holds_the_name or is_deep
                if plain(key) == "notes" or (
                    is_group and not table_in(value) and not abilities_in(value, key, Report())
                ):
                    self.groups.add(prefix + key)
                    self.choose_groups(value, f"{prefix}{key}.")

    def fill(self, row: Row, tree: Tree, prefix: str, parent: str) -> None:
        """Give `row` the cells of `tree`. Their headings start with `parent`, as in "Speed fly"."""
        for key, value in tree.items():
            path = prefix + key
            own = prefix.split(".")[-2] if prefix and key == "value" and not parent else key
            heading = key if prefix == NOTE else heading_at(path, value) or _heading(own, parent)
            if prefix and value == "true":
                self.switches.add(path)
            if isinstance(value, dict) and path in self.groups:
                only_wraps = plain(key) in GROUPS or (not prefix and "name" not in tree)
                self.fill(row, value, f"{path}.", parent if only_wraps else heading)
                continue
            for part, cell in self._cells(value, path, key):
                column = unused(f"{path}.{part}" if part else path, row.cells)
                own = heading_for(part) if part else heading
                is_a_list = isinstance(cell, Abilities)
                self.headings.setdefault(
                    column, LIST_HEADINGS.get(plain(own), own) if is_a_list else own
                )
                row.cells[column] = cell

    def _cells(self, value: Value, path: str, key: str) -> list[tuple[str, Cell]]:
        """The cell for `value`. If it makes several, each comes with its own name."""
        if isinstance(value, str) or not value:
            is_switched_on = value == "true" and path in self.switches
            return [("", "yes" if is_switched_on else value if isinstance(value, str) else "")]
        is_text = plain(key) in ("desc", "description", "text") or key.startswith("entries")
        if plain(key) == "items" and (kinds := _by_type(value)) and self._asked(path) is None:
            named = [
                (k, abilities_in(v, path, self.report, is_sure=True)) for k, v in kinds.items()
            ]
            return [(kind, _as_a_cell(found)) for kind, found in named if found]
        if not is_text and (found := abilities_in(value, path, self.report)):
            return [("", Abilities(tuple(found)))]
        if table := table_in(value):
            return [("", Passage(table, has_heading=table.startswith("**")))]
        is_all_prose = all(map(is_prose, texts_in(value)))
        if is_text or is_all_prose or (isinstance(value, list) and has_prose(value)):
            text = blocks(value)
            return [("", Passage(text, has_heading=is_text and text.startswith("**")))]
        if isinstance(value, dict):
            return [("", phrase(value, key))]
        items = [phrase(item, key) for item in value]
        if all(map(_INTEGER.fullmatch, items)) and self._asked(path) is None:
            if len(items) == len(SIX_SCORES) and plain(key) in GROUPS:
                self.report.change(path, "six numbers are read as STR, DEX, CON, INT, WIS and CHA")
                return list(zip(SIX_SCORES, items, strict=True))
            if len(items) == 3 and {"roll", "dice"} & set(words_of(key)):
                self.dice_columns.add(path)
                dice = _as_dice(*map(int, items))
                self.report.change(path, "three numbers are read as dice", as_text(items), dice)
                return [("", dice)]
        if any(isinstance(item, dict) for item in value) and (one := alternatives(items)):
            return [("", one)]
        parted = [_KIND_AND_THING.fullmatch(item) for item in items]
        are_named = all(isinstance(item, dict) and usual_singular(key) in item for item in value)
        if are_named and all(parted) and self._asked(path) is None:
            by_kind = defaultdict(list)  # as in "Skill: Stealth +6" and "Saving Throw: DEX +4"
            for kind in filter(None, parted):
                by_kind[kind[1].lower() + "s"].append(kind[2])
            return list(by_kind.items())
        return [("", items)]


def matches(pattern: str, path: str) -> bool:
    """Whether `pattern`, as typed after --map, names this column.

    >>> matches("Hit dice", "hit_dice"), matches("token.*", "token.width")
    (True, True)
    """
    if pattern.endswith((".*", "_*")) or pattern.startswith("*"):
        return fnmatchcase(path.casefold(), pattern.casefold().replace("[", "[[]"))
    return plain(pattern) == plain(path)


def _heading(key: str, parent: str) -> str:
    """
    >>> _heading("fly", "Speed"), _heading("damage_type", "Damage"), _heading("value", "AC")
    ('Speed fly', 'Damage type', 'AC')
    """
    if "." in key and " " not in key and not key.endswith("."):  # a path that the user has named
        *outer, key = key.split(".")
        parent = "" if plain(outer[-1]) in GROUPS else heading_for(outer[-1])
    heading = heading_for(key) if key else ""
    if not parent or plain(heading).startswith(plain(parent)):
        return heading
    return parent if key in ("value", "mod") else f"{parent} {in_a_sentence(heading)}"


def _by_type(items: Value) -> dict[str, list[Value]]:
    """A tabletop keeps attacks, spells and gear in one list, in which each says which it is."""
    kinds: dict[str, list[Value]] = defaultdict(list)
    for item in items:
        if not isinstance(item, dict) or not isinstance(kind := item.get("type"), str):
            return {}
        kinds[KINDS_OF_ITEM.get(kind, kind)].append({k: v for k, v in item.items() if k != "type"})
    return kinds


def _as_a_cell(items: list[Ability]) -> Cell:
    """Items that have only a bonus are a run of words: "Stealth +5, Athletics +2"."""
    if all(not item.text and item.details.keys() == {BONUS} for item in items):
        return [f"{item.name} {item.details[BONUS]}" for item in items]
    return Abilities(tuple(items))


def _as_dice(count: int, sides: int, bonus: int) -> str:
    return f"{count}d{sides}{bonus:+}".removesuffix("+0") if count and sides else str(bonus)


def _drop_numbering(rows: list[Row], flattener: _Flattener, report: Report) -> None:
    """Leave out a column that only counts the rows, unless the user has asked for it."""
    for column in filter(_NUMBERING.fullmatch, flattener.headings):
        numbers = [row.cells.get(column) for row in rows]
        if numbers == [str(n + 1) for n in range(len(rows))] and not flattener.is_asked(column):
            report.leave_out(column, "as it only counts the rows")
            for row in rows:
                del row.cells[column]


def _drop_restated_dice(row: Row, dice_columns: set[str], report: Report) -> None:
    """Leave out a program's copy of dice that another cell has, as in "2d6, Lair 4d6"."""
    others = {k: v for k, v in row.cells.items() if k not in dice_columns and isinstance(v, str)}
    for column in [each for each in row.cells if each in dice_columns]:
        if is_restated(column, as_text(row.cells[column]), others):
            row.cells[column] = ""
            report.leave_out(column, RESTATED)
