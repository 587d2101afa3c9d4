"""How entries are headed and their stats explained, and how the index of a list groups them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby

from ...book.blocks import StatBlock, StatLine
from ...book.catalogues import only_give_hit_points
from ...book.layout import Column, Fact, values_of
from .data import Data
from .text import printable_line

FEWEST_TO_INDEX = 12  # entries

_STARS_AND_NOTE = re.compile(r"\*+| ?\(.*\)")  # as in "9** (+8)"
_MOST_GROUPS = 36  # in an index


def run_in(label: str, html: str) -> str:
    """`html` with a label in bold at the start of its first line.

    >>> run_in("Hush", "<p>All is quiet.</p>"), run_in("Rope", "")
    ('<p><strong>Hush.</strong> All is quiet.</p>', '<p><strong>Rope</strong></p>')
    """
    stop = "" if not html or label.endswith((".", "!", "?", ":")) else "."
    bold = f"<strong>{escape(label)}{stop}</strong>"
    return (
        f"<p>{bold} {html[3:]}" if html.startswith("<p>") else f"<p>{bold} {html}".rstrip() + "</p>"
    )


def rank_text(entry: StatBlock) -> str:
    """What stands beside its name, such as "HD 3"."""
    return printable_line(f"{stat.label} {stat.text}") if (stat := hit_dice_of(entry)) else ""


def remark_on(fact: Fact, entry: StatBlock, words: Mapping[str, str]) -> str:
    """What follows a stat in brackets: its dice and its average."""
    if not (stat := fact.stat):
        return ""
    has_average = stat.average and entry.layout.shows_averages
    average = f"{words['on_average']}\xa0{stat.average}" if has_average else ""
    return printable_line(", ".join(filter(None, [stat.dice, average])))


def grouped_if_many(entries: Sequence[StatBlock], columns: Sequence[Column]) -> list[Data]:
    """As `index_groups`, but a few entries make one group with no title."""
    if len(entries) >= FEWEST_TO_INDEX:
        return index_groups(entries, columns)
    return [{"title": "", "members": range(len(entries))}] if entries else []


def index_groups(entries: Sequence[StatBlock], columns: Sequence[Column]) -> list[Data]:
    """The entries' positions, by hit dice or else by a column that makes a few groups.

    Hit dice such as "2d6" only give hit points, so a number such as a level is preferred to them.
    """
    if only_give_hit_points(entries):
        numbers = {stat.name for each in entries for stat in each.stats if stat.number is not None}
        usable = (each for each in columns if not each.is_hit_dice)
        with_gaps = {each.name for each in columns if not all(stat_in(e, each) for e in entries)}
        for column in sorted(usable, key=lambda c: (c.name not in numbers, c.name in with_gaps)):
            if 1 < len(groups := list(_by_column(entries, column))) <= _MOST_GROUPS:
                return groups
    return list(_by_hit_dice(entries))


def _by_hit_dice(entries: Sequence[StatBlock]) -> Iterator[Data]:
    order = sorted(range(len(entries)), key=lambda at: entries[at].rank or (float("inf"), 0))
    for rank, run in groupby(order, lambda at: entries[at].rank):
        members = list(run)
        titles = (rank_text(entries[at]) for at in members)
        plain_titles = (_STARS_AND_NOTE.sub("", title) for title in titles)
        yield {"title": min(plain_titles, key=len) if rank else "", "members": members}


def _by_column(entries: Sequence[StatBlock], column: Column) -> Iterator[Data]:
    groups: dict[tuple[float, str], list[int]] = defaultdict(list)
    for at, entry in enumerate(entries):
        if (stat := stat_in(entry, column)) is None:
            groups[float("inf"), ""].append(at)
        elif stat.is_switch:
            groups[stat.is_none, f"{column.label}: {stat.text}"].append(at)
        elif stat.number is not None:
            groups[stat.number, f"{column.label} {_STARS_AND_NOTE.sub('', stat.text)}"].append(at)
        else:
            for value in values_of(stat):
                rank = column.choices.index(value) if value in column.choices else 0
                groups[rank, value].append(at)
    for (_, title), members in sorted(groups.items()):
        yield {"title": printable_line(title), "members": members}


def hit_dice_of(entry: StatBlock) -> StatLine | None:
    return next((stat for stat in entry.stats if stat.is_hit_dice), None)


def stat_in(entry: StatBlock, column: Column) -> StatLine | None:
    return next((stat for stat in entry.stats if stat.name == column.name), None)
