"""Takes the stats that are written in a row's prose, and makes columns of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from operator import ne

from ..prose.headed_abilities import take_abilities
from ..prose.stat_lines import Labels, Stat
from ..records import unused
from ..report import Report
from ..rows import Abilities, Row, Sheet, as_text
from ..vocabulary import USUAL_HEADINGS, heading_for, plain, short_form

_MAY_HOLD_STATS = (*USUAL_HEADINGS["description"], "stats", "statline", "statblock")


def with_stats_lifted(
    sheet: Sheet,
    labels: Labels,
    is_field: Callable[[str], bool],
    report: Report,
    *,
    every_label: bool,
) -> Sheet:
    """`sheet` with a column for each stat in its descriptions.

    Stats are taken out of a text only if one of them fills a field, or if `every_label` may
    become a field.
    """
    for column in sheet.columns:
        if plain(sheet.headings[column]) in _MAY_HOLD_STATS:
            texts = [as_text(row.cells.get(column, "")) for row in sheet.rows]
            learnt = labels.learn([text for text in texts if text])
            found = [learnt.read(text) for text in texts]
            is_usual = 3 * sum(len(stats) > 1 for stats, _ in found) >= sum(map(bool, texts))
            if every_label and is_usual:
                with_kinds = [learnt.read(text, with_kind=True) for text in texts]
                if 2 * sum(map(ne, found, with_kinds)) > len(texts):
                    found = with_kinds
            lifter = _Lifter(sheet, column, report)
            rows = []
            for row, (stats, rest) in zip(sheet.rows, found, strict=True):
                new = [stat for stat in stats if not row.cells.get(lifter.key_of(stat))]
                is_wanted = (every_label and is_usual) or any(is_field(s.label) for s in new)
                lifted = lifter.lifted(row, stats, rest) if stats and is_wanted else row
                wants = (lambda _: True) if every_label and is_usual else is_field
                rows.append(lifter.with_abilities(lifted, wants))
            sheet = replace(sheet, rows=rows, headings=lifter.headings, stat_line=lifter.stat_line)
    return sheet


class _Lifter:
    def __init__(self, sheet: Sheet, column: str, report: Report) -> None:
        self.column, self.report = column, report
        self.headings, self.stat_line = dict(sheet.headings), dict(sheet.stat_line)
        self.keys = {short_form(heading): key for key, heading in reversed(sheet.headings.items())}

    def key_of(self, stat: Stat) -> str:
        """The one column for every way in which the source writes this label."""
        return self.keys.setdefault(short_form(stat.label), stat.label)

    def with_abilities(self, row: Row, is_wanted: Callable[[str], bool]) -> Row:
        """`row` with a column for each heading such as "Actions" in its text."""
        found, rest = take_abilities(as_text(row.cells.get(self.column, "")))
        keys = [self.keys.setdefault(short_form(heading), heading) for heading in found]
        if not any(map(is_wanted, found)) or any(map(row.cells.get, keys)):
            return row
        for key, heading in zip(keys, found, strict=True):
            self.headings.setdefault(key, heading)
        self.report.change(self.column, "abilities are taken out of the text", ", ".join(found))
        lists = {
            key: Abilities(tuple(each)) for key, each in zip(keys, found.values(), strict=True)
        }
        return replace(row, cells=row.cells | lists | {self.column: rest})

    def lifted(self, row: Row, stats: list[Stat], rest: str) -> Row:
        cells = {key: cell for key, cell in row.cells.items() if key != self.column}
        for stat in stats:
            key = self.key_of(stat)
            if cells.get(key, "") not in ("", stat.value):
                key = unused(stat.label, cells)
            cells[key] = stat.value
            self.headings.setdefault(key, heading_for(key))
            if stat.is_in_a_run:
                self.stat_line.setdefault(key, stat.number_first)
        example = ", ".join(f"{stat.label} {stat.value}" for stat in stats)
        self.report.change(self.column, "stats are taken out of the text", example)
        return replace(row, cells=cells | {self.column: rest})
