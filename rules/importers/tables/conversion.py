"""A source to drafts of tables: which grids are wanted, their text, and an id for each."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from ...escaping import CODE
from ...model.keyed_table import formula_name
from ...model.names import folded, numbered, spelling
from ...problems import Document, Mistake, Problem, ProblemError
from ...read.slugs import id_fault, slug
from ..conversion import Request
from ..prose.markup import conversions
from ..records import tidy
from ..report import Report, some_of
from .dice import (
    NOTHING,
    USUAL_SIZES,
    check_overlaps,
    fill_gaps,
    give_roll,
    hinted_dice,
    named_die,
    without_die,
)
from .drafts import LOOKUPS, ROLL_TABLES, TableDraft, as_key, results
from .finding import grids_in, under_heading
from .layouts import Layout, by_column

MAX_TABLES = 2000

_LARGEST_TO_READ_TWICE = 300_000
_CODE_OR_BRACE = re.compile(CODE + r"| \\[{\\] | (?P<brace>\{)", re.VERBOSE | re.DOTALL | re.M)
_LINK_IN_THE_SOURCE = re.compile(r"(?<![!\\\[])\[([^\[\]\n]+)\]\([^():\s]*\)")
_SECTIONS = {"rolltable": ROLL_TABLES, "randomtable": ROLL_TABLES, "lookup": LOOKUPS}


def table_section(into: str) -> str | None:
    """The section that `--into` names, if it is one of tables."""
    return _SECTIONS.get(spelling(into).replace("_", "").removesuffix("s"))


def read_tables(request: Request, report: Report) -> list[TableDraft]:
    """The source's tables, with no ids yet. One that cannot be read is left out, with a warning."""
    is_lookup = table_section(request.into) == LOOKUPS
    start = Document(request.source.as_posix()).place()
    if request.asked or request.accept_fields:
        raise Mistake("--map and --accept-fields are for entries. Tables keep all their columns.")
    found = _wanted_tables(request, report, is_lookup=is_lookup)
    if request.split_columns:
        found = [each for table in found for each in by_column(table)]
    if len(found) > MAX_TABLES:
        raise Mistake(f"This is over the limit of {MAX_TABLES:,} tables. Split it.", start)
    tables: list[TableDraft] = []
    faults: list[Problem] = []
    for table in found:
        try:
            _check_keys(table, report) if is_lookup else give_roll(table, report)
        except Mistake as mistake:
            faults.append(mistake.problem)
        else:
            tables.append(_cleaned(table, report))
    if not tables:
        kinds = "a Markdown table, a list, or a sheet with a row for each result"
        raise ProblemError(faults or [Problem(f"There is no table in this. Give {kinds}.", start)])
    for fault in faults:
        report.warn(f"{fault.message} This table is left out.", fault.place or start)
    return tables


def is_plainly_roll_tables(request: Request, *, has_failed: bool) -> bool:
    """Whether most of its tables name a die. If it `has_failed` as entries, numbers will do."""
    if not request.source.is_file() or request.source.stat().st_size > _LARGEST_TO_READ_TWICE:
        return False
    try:
        grids = grids_in(request.source, request.encoding, Report())
    except ProblemError:
        return False
    tables = [table for grid in grids for table in Layout(grid, Report()).tables()]
    rolled = [e for e in tables if named_die(e) or (e.is_keyed and (has_failed or hinted_dice(e)))]
    return 2 * len(rolled) > len(tables)


def give_ids(tables: list[TableDraft], taken: Iterable[str]) -> None:
    """An id from its title, or else with the heading above that, or else with a number."""
    used = set(map(formula_name, taken))
    for table in tables:
        own = _id(table.title)
        above = (_id(f"{without_die(each)} {table.title}") for each in table.grid.titles[1:-1][:1])
        names = chain([own], above, numbered(own))
        table.name = next(n for n in names if formula_name(n) not in used and not id_fault(n))
        used.add(formula_name(table.name))


def _id(title: str) -> str:
    """An id that starts with a letter, so that a formula can call the table.

    >>> _id("Bonus Item (roll again)"), _id("100 Spells"), _id("Helmets & Shields")
    ('bonus-item', 'spells-100', 'helmets-shields')
    """
    words = re.findall(r"[^\W_]+", re.sub(r"\(.*?\)|['’]", "", title))[:6]
    if words and words[0][0].isdigit():
        words = [*words[1:], words[0]]
    if not words or words[0][0].isdigit():
        words = ["table", *words]
    return slug(" ".join(words))[:32].rstrip("-")


def _wanted_tables(request: Request, report: Report, *, is_lookup: bool) -> list[TableDraft]:
    """Where some are plainly tables to roll on, a page's other tables and lists are left out."""
    grids = grids_in(request.source, request.encoding, report)
    if request.section:
        grids = under_heading(grids, request.section, Document(request.source.as_posix()).place())
    if request.headings is not None:
        grids = [g if g.is_list else replace(g, has_headings=request.headings) for g in grids]
    tables = [table for grid in grids for table in Layout(grid, report, is_lookup).tables()]
    tables = [table for table in tables if table.columns]
    if is_lookup:
        plain = [each for each in tables if each.is_keyed and not each.grid.is_list]
        wanted = plain or [each for each in tables if each.is_keyed]
    else:
        wanted = list(filter(_is_to_roll_on, tables)) or tables
    kept = set(map(id, wanted))
    if rest := [each for each in tables if id(each) not in kept]:
        titles = some_of(list(dict.fromkeys(f'"{each.title}"' for each in rest)), 3)
        reason = "have no keys" if is_lookup else "name no die"
        advice = "" if is_lookup else ' To import one, add --section "Heading".'
        message = f"Tables and lists that {reason} are left out, under {titles}.{advice}"
        report.warn(message, rest[0].place)
    return wanted


def _is_to_roll_on(table: TableDraft) -> bool:
    is_a_sheet = table.grid.has_headings is None or len(table.grid.titles) == 1
    if is_a_sheet or f"d{len(table.rows)}" in hinted_dice(table):
        return True
    if named_die(table):  # but "Spear (d6)" may head a list of what a spear can do
        return table.is_keyed or not table.grid.is_list or len(table.rows) >= 6
    is_steps = table.grid.is_list and len(table.rows) < 10 and len(table.rows) not in USUAL_SIZES
    return table.is_keyed and not is_steps


def _check_keys(table: TableDraft, report: Report) -> None:
    seen = set()
    for row in table.rows:
        if folded(row.key) in seen:
            raise Mistake(f'"{row.key}" comes twice in "{table.title}". Remove one.', row.place)
        seen.add(folded(row.key))
    if all(as_key(row.key) for row in table.rows):
        check_overlaps(table)
        spans = [each for row in table.rows for each in results(row.key)]
        ends = [int(end) for each in spans for end in each if end is not None]
        if any(each.low != each.high for each in spans) and max(ends) - min(ends) < 10**6:
            fill_gaps(table, list(range(min(ends), max(ends) + 1)), report)


def _cleaned(table: TableDraft, report: Report) -> TableDraft:
    title = without_die(table.title) or without_die("".join(table.columns[:1])) or "Table"
    table.title = " ".join(tidy(title).split()).replace("{", "(").replace("}", ")")
    table.grid = replace(table.grid, note=re.sub("[{}]", "", _text(table.grid.note, report)))
    used = [at for at in range(len(table.columns)) if any(row.cells[at] for row in table.rows)]
    names: list[str] = []
    for at in used or [0]:
        unheaded = ("Result", "Description")[len(names)] if len(names) < 2 else f"Column {at + 1}"
        name = tidy(table.columns[at])
        name = name if formula_name(name) or len(used) < 2 else unheaded
        free = numbered(name, "{} {}")
        names.append(next(e for e in free if formula_name(e) not in map(formula_name, names)))
    table.columns = names
    for at, row in enumerate(table.rows):
        cells = [_text(row.cells[column], report) for column in used or [0]]
        table.rows[at] = row._replace(cells=cells if any(cells) else [NOTHING, *cells[1:]])
    return table


def _text(cell: str, report: Report) -> str:
    """`cell` as Markdown on one line, in which nothing is taken for a formula."""
    text = tidy(cell)
    for kind, converted in conversions(text, is_latex=False):
        report.change("Rows", f"{kind} to Markdown", text, converted)
        text = converted
    text = re.sub(r"&#124;|&nbsp;", lambda found: html.unescape(found[0]), text)
    text = re.sub(r"\s*\n\s*", " ", text).strip()
    if (unlinked := _LINK_IN_THE_SOURCE.sub(r"\1", text)) != text:
        report.change("Rows", "a link within the source is now its words", text, unlinked)
    escaped = _CODE_OR_BRACE.sub(lambda found: r"\{" if found["brace"] else found[0], unlinked)
    if escaped != unlinked:
        report.change("Rows", "a curly bracket is marked as text", unlinked, escaped)
    return escaped
