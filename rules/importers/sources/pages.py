"""One long Markdown page, with a heading, a row or a headed paragraph for each entry."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from ...book.lines import is_table
from ...model.collection import CREATURES
from ...problems import Mistake, Place, suggest
from ...read.collections import usual_singular
from ..records import BODY, Record, texts_in
from ..report import Report, some_of
from ..vocabulary import plain
from .context import Context
from .notes import STAT_BLOCK, Note, take_stat_blocks, unindented, unquoted
from .outline import Section, outermost, sections_of
from .page_tables import records_in_table, table_at

_HEADED = re.compile(  # but not "**Relics** are…", where the sentence runs on
    r"(?:[-*+] +|\d+[.)] +)?(\*{2,3}|__)([^*_]{1,60}?)[.:]?\1"
    r"(?!(?<![.:]\*\*) [a-z]) ?[-–—:.,]? *(\S.*)"
)
_BY_LETTER = re.compile(r"(?:^|\W)[A-Z](?:\W|$)")  # as "Monsters (A)" is
_LARGEST_FAMILY = 16
_LONGEST_SHARED = 4000  # characters
_GEAR = ("gear", "equipment", "items")
_SPACER = re.compile(r"(?:\n+(?:<p></p>|<br ?/?>|[-*_]{3,}|\\page|>)[ \t]*){1,9}\Z")


class Page:
    """A note that may hold many entries. `whole` is all of its text, as one section."""

    def __init__(self, note: Note, context: Context) -> None:
        self.document = note.document
        self.context, self._note = context, note
        self._starts = [*note.document.line_starts, len(note.document.text)]
        self.sections = sections_of(note)
        first = note.document.text.count("\n", 0, note.start)
        last = len(note.document.lines)
        own_end = self.sections[0].line if self.sections else last
        self.whole = Section(note.document, "", 0, first - (not note.start), own_end, last)

    @cached_property
    def with_stats(self) -> list[Section]:
        """The sections whose own text has a stat line or a stat block."""
        return [
            each
            for each in self.sections
            if STAT_BLOCK.search(text := each.text(each.own_end))
            or self.context.labels.are_in(text)
        ]

    def entries(self) -> list[Record]:
        """Its entries, or those in the part that was asked for or is named for the collection."""
        context = self.context
        if context.section:
            return [
                record for part in self._asked(context.section) for record in self._entries_in(part)
            ]
        named = [each for each in self.sections if _is_about(each.title, context.collection)]
        if context.collection != CREATURES.name and named:
            trial = Page(self._note, replace(context, report=Report()))
            part = max(named, key=lambda each: _amount(trial._entries_in(each)))
            if len(trial._entries_in(part)) > 1:
                if any(each is not part and not part.holds(each) for each in self.sections):
                    message = f'Only "{part.title}" is read. To choose, add --section "Heading".'
                    context.report.warn(message, Place(self.document, part.line + 1))
                return self._entries_in(part)
        return self._entries_in(self.whole)

    def _asked(self, title: str) -> list[Section]:
        exact = [each for each in self.sections if plain(each.title) == plain(title)]
        found = exact or [each for each in self.sections if plain(title) in plain(each.title)]
        if not found:
            advice = suggest(title, (each.title for each in self.sections))
            raise Mistake(f'There is no heading "{title}".{advice}', self.document.place())
        return [each for each in found if not any(other.holds(each) for other in found)]

    def _entries_in(self, part: Section) -> list[Record]:
        """The entries in `part`, in whichever way of laying them out gives the most."""
        inside = [each for each in self.sections if part.holds(each)]
        chosen = outermost([each for each in self.with_stats if part.holds(each)])
        if len(chosen) > 1:
            chosen = self._with_siblings(chosen, inside)
        else:
            by_level = defaultdict(list)
            for each in inside:
                if each.text(each.own_end):
                    by_level[each.level].append(each)
            chosen = max((by_level[level] for level in sorted(by_level)), key=len, default=[])
            if not _are_mostly_prose(chosen):
                listed = max(self._rows(part), self._headed_paragraphs(part), key=len)
                if len(listed) > len(chosen):
                    self._tell_of_prose(part, listed)
                    return self._with_groups(listed, inside)
        records = [self._record(each) for each in chosen]
        families = [each for each in inside if _is_a_family(each, chosen)]
        for family in families:
            self._share_text(family, chosen, records)
        self._tell_left_out(chosen, [each for each in (part, *inside) if each not in families])
        return self._with_groups(records, inside)

    def _share_text(self, family: Section, chosen: list[Section], records: list[Record]) -> None:
        """What is said under "Dragon" is true of each dragon, so each gets it."""
        text = family.text(family.own_end)
        self.context.report.change(BODY, "a group's own text goes to each of its entries", text)
        for section, record in zip(chosen, records, strict=True):
            if family.holds(section):
                own = str(record.values[BODY])
                record.values[BODY] = (
                    f"{own}\n\n{'#' * min(section.level, 6)} {family.title}\n\n{text}"
                )

    def _with_groups(self, records: list[Record], sections: list[Section]) -> list[Record]:
        """The heading above each becomes its tag, such as "Weapons", unless all share it."""
        parents: dict[int, str] = {}
        for each in sections:
            parents |= dict.fromkeys(range(each.line + 2, each.end + 1), each.title)
        titles = [parents.get(record.place.line, "") for record in records]
        if len(set(titles)) > 1:
            first, last = records[0].place.line - 1, records[-1].place.line - 1
            over_all = [each.title for each in sections if each.line < first and last < each.end]
            for record, title in zip(records, titles, strict=True):
                if (
                    title not in ("", *over_all)
                    and not _BY_LETTER.search(title)
                    and "tags" not in record.values
                ):
                    record.values["tags"] = [title]
        return records

    def _tell_of_prose(self, part: Section, listed: list[Record]) -> None:
        lines, used = self.document.lines, " ".join(t for r in listed for t in texts_in(r.values))
        starts = {record.place.line - 1 for record in listed}
        for at in range(part.line + 1, part.end):
            is_prose = re.match(r"[*_]*[^\W\d_][^|]*$", lines[at])
            if is_prose and at not in starts and lines[at].strip() not in used:
                message = "This is outside the table or list of entries, so it is left out."
                self.context.report.warn(message, Place(self.document, at + 1), "outside")

    def _with_siblings(self, chosen: list[Section], inside: list[Section]) -> list[Section]:
        """Among headings that mostly have stats, one that has none is an entry all the same."""
        groups = defaultdict(list)
        above: list[Section] = []
        for each in inside:
            above = [outer for outer in above if outer.holds(each)]
            groups[above[-1].line if above else -1, each.level].append(each)
            above.append(each)
        lines = {each.line for each in chosen}
        for group in groups.values():
            if 3 * sum(each.line in lines for each in group) >= 2 * len(group):
                lines |= {s.line for s in group if s.own_end == s.end and s.text(s.end)}
        return outermost([each for each in inside if each.line in lines])

    def _tell_left_out(self, chosen: list[Section], sections: list[Section]) -> None:
        covered = {line for each in chosen for line in range(each.line, each.end)}
        rest = [s for s in sections if s.line not in covered and _has_words(s.text(s.own_end))]
        if chosen and rest:
            titles = some_of([f'"{s.title}"' if s.title else "the top" for s in rest], 3)
            message = f"The text under {titles} is in no entry, so it is left out."
            self.context.report.warn(message, Place(self.document, max(rest[0].line, 0) + 1))

    def _record(self, section: Section) -> Record:
        document = self.document
        record = Record(
            Place(document, section.line + 1), {"name": section.title}, is_hand_written=True
        )
        span = self._starts[section.line + 1], self._starts[section.end]
        text = take_stat_blocks(record, document, *span, self.context)
        if document.lines[section.line].startswith(">"):
            text = unquoted(text)
        record.add(BODY, _SPACER.sub("", unindented(text)))
        return record

    def _rows(self, part: Section) -> list[Record]:
        lines, records = self.document.lines, []
        at = part.line + 1
        while at < part.end:
            if is_table(lines, at):
                rows, end = table_at(self.document, lines, at)
                records += records_in_table(rows, self._numbers_heading(at), self.context)
                at = end
            else:
                at += 1
        return records

    def _numbers_heading(self, line: int) -> str:
        """What a table's unheaded numbers are, going by the headings above it."""
        titles = " ".join(each.title for each in self.sections if each.line < line < each.end)
        found = re.search(r"price|cost|weight", titles, re.I)
        return found[0].capitalize() if found else "Value"

    def _headed_paragraphs(self, part: Section) -> list[Record]:
        lines, records = self.document.lines, []
        for at in range(part.line + 1, part.end):
            if found := _HEADED.match(lines[at]):
                end = at + 1
                while end < part.end and lines[end].strip() and not _HEADED.match(lines[end]):
                    end += 1
                text = "\n".join([found[3], *lines[at + 1 : end]])
                place = Place(self.document, at + 1)
                records.append(
                    Record(place, {"name": found[2].strip(), BODY: text}, is_hand_written=True)
                )
        return records


def _is_about(title: str, collection: str) -> bool:
    """Whether a heading names the collection, and is not that of a table to roll on."""
    names = _GEAR if collection in _GEAR else (collection, usual_singular(collection))
    words = " ".join(re.findall(r"\w+", title.casefold()))
    return any(f" {name} " in f" {words} " for name in names) and not re.search(r"\bd\d", words)


def _is_a_family(section: Section, entries: list[Section]) -> bool:
    """Whether it has text of its own, and then a few of the entries."""
    members = sum(map(section.holds, entries))
    is_a_letter = _BY_LETTER.search(section.title)
    has_text = 0 < len(section.text(section.own_end)) <= _LONGEST_SHARED
    return 0 < members < min(len(entries), _LARGEST_FAMILY) and has_text and not is_a_letter


def _amount(records: list[Record]) -> tuple[int, int]:
    return len(records), sum(len(text) for record in records for text in texts_in(record.values))


def _has_words(text: str) -> bool:
    return bool(re.search(r"(?m)^(?!\{\{).*\w.*(?<!__)$", text))  # and not only rules and frames


def _are_mostly_prose(sections: list[Section]) -> bool:
    """Whether these are entries with some table or list in them, and not groups of entries."""
    lines = [line for each in sections for line in each.text(each.end).split("\n")]
    listed = sum(len(line) for line in lines if "|" in line or _HEADED.match(line))
    openings = [each.text(each.end).partition("\n")[0] for each in sections]
    opens_with_prose = sum("|" not in line and not _HEADED.match(line) for line in openings)
    return len(sections) > 1 and (
        2 * listed < sum(map(len, lines)) or 3 * opens_with_prose > 2 * len(sections)
    )
