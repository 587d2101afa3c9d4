"""A grid to its tables. One may lie sideways or run on in a second column, or have neighbours."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ...read.collections import usual_singular
from ..report import Report, excerpt
from ..sources.grids import Line
from ..sources.notes import plain_title
from ..vocabulary import plain
from .dice import USUAL_SIZES, die_in, without_die
from .drafts import Grid, RowDraft, TableDraft, as_key, lowest

_USUAL_HEADINGS = ("name", "names", "result", "results", "item", "entry", "text", "description")
_FACES = list("123456")
_DATE = re.compile(r"\d+([-/.])\d+\1\d+|\d+[-. ]+[^\W\d]{3}|[^\W\d]{3}-\d+")
_REMARK = re.compile(r"#|//|[^:]+: ")


@dataclass(frozen=True)
class Layout:
    """With `has_word_keys`, as in a look-up, the first column is the keys whatever it holds."""

    grid: Grid
    report: Report
    has_word_keys: bool = False

    def tables(self) -> list[TableDraft]:
        lines = _upright(_with_die_first(_trimmed(self.grid.lines)))
        if _has_keys(lines) and not (self.has_word_keys and _has_words(lines[1:])):
            return [table for run in self._runs(lines) for table in self._numbered(*run)]
        return self._unnumbered(lines) if lines else []

    def _runs(self, lines: list[Line]) -> list[tuple[list[Line], list[Line]]]:
        """Each table that is stacked here: the lines above its numbers, and its rows."""
        runs: list[tuple[list[Line], list[Line]]] = []
        waiting: list[Line] = []
        last = 0.0
        for line in lines:
            key = as_key(line.cells[0])
            is_longer_neighbour = runs and not waiting and not line.cells[0]
            if key and (not runs or (waiting and lowest(key) <= last)):
                runs.append((waiting, [line]))
            elif key or (is_longer_neighbour and any(map(as_key, line.cells))):
                self._leave_out(waiting, runs[-1][0])
                runs[-1][1].append(line)
            else:
                waiting.append(line)
                continue
            waiting, last = [], lowest(key) if key else last
        self._leave_out(waiting, runs[-1][0])
        return runs

    def _leave_out(self, lines: list[Line], headings: list[Line]) -> None:
        for line in lines:
            if all(line.cells != each.cells for each in headings):
                text = excerpt(", ".join(line.texts))
                message = f'"{text}" has no number, such as 7 or 2-4, so it is left out.'
                if _DATE.fullmatch(line.cells[0]):
                    message += " A spreadsheet turns 1-3 into a date: retype it as text."
                self.report.warn(message, line.place)

    def _numbered(self, above: list[Line], body: list[Line]) -> Iterator[TableDraft]:
        grid, headings = self.grid, [""] * len(body[0].cells)
        headed = [each for each in above if any(each.cells[1:]) or _is_a_die(each.cells[0])]
        if top := max(reversed(headed), key=lambda each: _is_a_die(each.cells[0]), default=None):
            headings = [plain_title(cell) for cell in top.cells]
        higher = above[: above.index(top)] if top else above
        title = next((e for e in higher if e.filled == 1 and not _REMARK.match(e.texts[0])), None)
        if title:
            grid = replace(grid, titles=(title.texts[0].removesuffix(":"), *grid.titles))
        self._leave_out([each for each in above if each not in (top, title)], [])
        starts = [
            0,
            *(at for at in range(2, len(headings) - 1) if _starts_a_table(at, headings, body)),
        ]
        tables: list[TableDraft] = []
        for start, end in pairwise([*starts, len(headings)]):
            rows = [
                RowDraft(e.place, as_key(e.cells[start]), e.cells[start + 1 : end]) for e in body
            ]
            for row in rows:
                if not row.key and any(row.cells):
                    self._leave_out([Line(row.place, row.cells)], [])
            rows = [row for row in rows if row.key]
            table = TableDraft(grid, "", rows, headings[start], headings[start + 1 : end])
            if tables and _goes_on(tables[-1], table):
                tables[-1].rows += rows
                tables[-1].rows.sort(key=lambda row: lowest(row.key))
            elif rows:
                tables.append(table)
        for table in tables:
            own = table.columns[0] if len(tables) > 1 else ""
            is_telling = plain(own) not in ("", *_USUAL_HEADINGS)
            table.title = own if is_telling else grid.titles[0]
            yield _as_d66(table)

    def _unnumbered(self, lines: list[Line]) -> list[TableDraft]:
        grid, width = self.grid, len(lines[0].cells)
        if width > 1 and len(lines) > 2 and lines[0].filled == 1 < lines[1].filled:
            grid, lines = replace(grid, titles=(*lines[0].texts, *grid.titles)), lines[1:]
        headings = [""] * width
        if self._opens_with_headings(lines):
            headings, lines = [plain_title(cell) for cell in lines[0].cells], lines[1:]
        if not lines:
            return []
        if self.has_word_keys and width > 1:
            self._leave_out([line for line in lines if not line.cells[0]], [])
            rows = [RowDraft(e.place, plain_title(e.cells[0]), e.cells[1:]) for e in lines]
            rows = [row for row in rows if row.key]
            return (
                [TableDraft(grid, grid.titles[0], rows, headings[0], headings[1:])] if rows else []
            )
        rows = [RowDraft(line.place, "", line.cells) for line in lines]
        table = TableDraft(grid, grid.titles[0], rows, "", headings)
        filled = [[bool(row.cells[at]) for row in rows] for at in range(width)]
        are_lists = all(column == sorted(column, reverse=True) for column in filled)
        if are_lists and (not all(map(all, filled)) or all(map(die_in, headings))):
            return by_column(table)
        return [table]

    def _opens_with_headings(self, lines: list[Line]) -> bool:
        if self.grid.has_headings is not None:
            return self.grid.has_headings
        first, title = lines[0].cells[0], plain(self.grid.titles[0])
        is_named = plain(first) in (title, usual_singular(title), *_USUAL_HEADINGS)
        if is_named or without_die(first) != first:
            return True
        is_likely = len(lines[0].cells) > 1 or len(lines) - 1 in USUAL_SIZES
        taken, flag = ("headings", "--no-headings") if is_likely else ("a row", "--headings")
        message = f'"{excerpt(", ".join(lines[0].texts))}" is read as {taken}. If not, add {flag}.'
        self.report.warn(message, lines[0].place, flag)
        return is_likely


def by_column(table: TableDraft) -> list[TableDraft]:
    """A table for each column, so that each is rolled by itself."""
    if len(table.columns) < 2:
        return [table]
    tables = []
    grid = replace(table.grid, titles=(table.title, *table.grid.titles))
    for at, heading in enumerate(table.columns):
        rows = [row._replace(cells=[row.cells[at]]) for row in table.rows if row.cells[at]]
        title = heading or f"{without_die(table.title)} {at + 1}"
        tables.append(TableDraft(grid, title, rows, table.key_title, [heading]))
    return [each for each in tables if each.rows]


def _trimmed(lines: list[Line]) -> list[Line]:
    """Lines of one width, with no empty line or column."""
    lines = [line for line in lines if line.filled]
    used = sorted({at for line in lines for at, cell in enumerate(line.cells) if cell.strip()})
    return [
        Line(line.place, ["".join(line.cells[at : at + 1]).strip() for at in used])
        for line in lines
    ]


def _is_a_die(heading: str) -> bool:
    return bool(die_in(heading)) and not without_die(plain_title(heading))


def _with_die_first(lines: list[Line]) -> list[Line]:
    """The column of numbers may stand anywhere, if a die heads it."""
    dice = [at for at, cell in enumerate(lines[0].cells) if _is_a_die(cell)] if lines else []
    if len(dice) != 1 or not _rises([line.cells[dice[0]] for line in lines[1:]]):
        return lines
    [at] = dice
    return [Line(e.place, [e.cells[at], *e.cells[:at], *e.cells[at + 1 :]]) for e in lines]


def _rises(cells: list[str]) -> bool:
    keys = [as_key(cell) for cell in cells if cell]
    return bool(keys) and all(keys) and all(lowest(a) < lowest(b) for a, b in pairwise(keys))


def _has_keys(lines: list[Line]) -> bool:
    firsts = [line.cells[0] for line in lines if line.cells[0] and line.filled > 1]
    keys = sum(map(bool, map(as_key, firsts)))
    return keys > 1 and (2 * keys > len(firsts) or _is_a_die(firsts[0]))


def _has_words(lines: list[Line]) -> bool:
    return any(line.filled > 1 and not as_key(line.cells[0]) for line in lines)


def _upright(lines: list[Line]) -> list[Line]:
    """Where the numbers run along a row, or along every other row, turn them into a column."""
    if len(lines) < 2 or lines[0].filled < 2 or not _rises(lines[0].cells[1:]):
        return lines
    is_one_wide_row = len(lines) == 2 and lines[0].filled > 2
    if all(as_key(line.cells[0]) for line in lines[1:]) and not is_one_wide_row:
        return lines
    has_labels = not as_key(lines[0].cells[0])
    tops = [at for at, line in enumerate(lines) if _rises(line.cells) and not has_labels]
    if tops != list(range(0, len(lines), 2)):
        tops = [0]
    return [
        Line(lines[top].place, [line.cells[at] for line in lines[top:end]])
        for top, end in pairwise([*tops, len(lines)])
        for at in range(len(lines[top].cells))
        if any(line.cells[at] for line in lines[top:end])
    ]


def _starts_a_table(at: int, headings: list[str], body: list[Line]) -> bool:
    """Whether a column holds keys, and not such numbers as prices."""
    cells = [line.cells[at] for line in body]
    if _is_a_die(headings[at]):
        return _rises(cells)
    first = as_key(next(filter(None, cells), ""))
    if headings[at] != headings[0] or not first:
        return False
    return _rises(cells) or (bool(headings[0]) and all(as_key(cell) for cell in cells if cell))


def _goes_on(table: TableDraft, other: TableDraft) -> bool:
    """Whether `other` is more of `table`, set beside it to save space."""
    starts_again = other.rows and lowest(other.rows[0].key) == lowest(table.rows[0].key)
    is_alike = (table.key_title, table.columns) == (other.key_title, other.columns)
    return is_alike and not starts_again


def _as_d66(table: TableDraft) -> TableDraft:
    """A square with one die down its side and another along its top."""
    if table.columns != _FACES or [row.key for row in table.rows] != _FACES:
        return table
    rows = [
        RowDraft(row.place, row.key + face, [cell])
        for row in table.rows
        for face, cell in zip(_FACES, row.cells, strict=True)
    ]
    return replace(table, rows=rows, key_title="d66", columns=[""])
