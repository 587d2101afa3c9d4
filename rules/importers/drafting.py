"""A row of a source, to the entry that a person would have typed for it."""

from __future__ import annotations

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..book.exports import NOTE
from ..model.collection import Collection
from ..model.field_types import CHOICE, ENTRY, HIT_DICE, LIST, ROLL, UNKNOWN
from ..model.fields import Field
from ..problems import Mistake
from ..read.entries import MAX_NAME
from .columns import PASSAGE, PRIVATE, PUBLISHED, SKIP, TAG, as_note
from .drafts import Draft
from .fitting import DATE, Fitter
from .pictures import Pictures
from .report import Report, excerpt
from .rows import BLANKS, DASHES, MAX_CELL, Cell, Passage, Row, Sheet, as_text, paragraphs, run_in
from .vocabulary import in_a_sentence

_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")  # as German writes 1200


@dataclass(frozen=True)
class Drafter:
    """Drafts an entry from each row of `sheet`. `fields` says where each column goes."""

    sheet: Sheet
    fields: Mapping[str, str]
    collection: Collection
    fitter: Fitter
    pictures: Pictures
    report: Report
    is_export: bool

    def entry(self, row: Row) -> Draft:
        entry = Draft(row.place, for_programs=dict(row.for_programs))
        filled = [(column, self.fields[column], cell) for column, cell in row.cells.items() if cell]
        self._name(entry, next((as_text(c) for _, f, c in filled if f == "name"), ""))
        opening, passages = [], []
        for column, goes_to, cell in filled:
            if goes_to == "description":
                opening.append(paragraphs(cell) if isinstance(cell, list) else as_text(cell))
            elif goes_to.startswith(PASSAGE):
                has_heading = isinstance(cell, Passage) and cell.has_heading
                heading = "" if has_heading else goes_to.removeprefix(PASSAGE)
                passages.append(run_in(heading, as_text(cell)))
            elif goes_to == PRIVATE:
                passages.append(f"%% {as_text(cell).replace('%%', '% %')} %%")
            elif goes_to.startswith(NOTE):
                entry.add_note(goes_to.removeprefix(NOTE), as_text(cell))
            elif not self._keep(entry, column, cell):
                entry.add_note(self._heading_of_misfit(column), as_text(cell))
        entry.description = self.pictures.in_text("\n\n".join(opening + passages), entry)
        entry.notes = {key: self.pictures.in_text(text, entry) for key, text in entry.notes.items()}
        self._complete(entry, {goes_to for _, goes_to, _ in filled})
        return entry

    def _heading_of_misfit(self, column: str) -> str:
        """The note for a cell that does not fit its field.

        A roll's note takes the field's label, so that the book shows it in that field's place.
        """
        field = self.collection.fields.get(self.fields[column])
        if field and field.type is ROLL:
            return field.label
        return as_note(self.sheet, column).removeprefix(NOTE)

    def _name(self, entry: Draft, typed: str) -> None:
        entry.name = _without_bold(typed) or "Unnamed"
        if not typed:
            message = f'This row has no name, so it is called "{entry.name}".'
            self.report.warn(message, entry.place, "no name")
        elif len(entry.name) > MAX_NAME:
            entry.add_note("Full name", entry.name)
            entry.name = entry.name[: MAX_NAME // 4].strip()
            message = "This name is too long. The whole of it is kept as a note."
            self.report.warn(message, entry.place, "long name")

    def _complete(self, entry: Draft, given: set[str]) -> None:
        """Write "unknown" in each required field that the row lacks."""
        fields = self.collection.fields
        for field in fields.values():
            if field.is_required and field.name not in entry.values:
                if field.type is CHOICE:
                    raise Mistake(
                        f"{entry.name} has no {field.label} that is one of its choices. Mend the "
                        f'source, add to "choices:", or give {field.name} "optional: true".',
                        entry.place,
                    )
                entry.values[field.name] = UNKNOWN
                if field.name in self.fields.values() and field.name not in given:
                    message = f'{entry.name} has no {field.label}. It is written as "{UNKNOWN}".'
                    self.report.warn(message, entry.place, (field.name, "missing"))
        entry.values = {name: entry.values[name] for name in fields if name in entry.values}

    def _keep(self, entry: Draft, column: str, cell: Cell) -> bool:
        """Put `cell` where its column goes, and say whether all of it could go there."""
        goes_to, text = self.fields[column], as_text(cell)
        if goes_to == "name":
            return _without_bold(text).startswith(entry.name)
        if goes_to == "image":
            return self.pictures.as_image(entry, column, text)
        if goes_to == "tags":
            entry.add_tags(self._tags(cell, entry))
        elif goes_to.startswith(TAG):
            entry.add_tags([in_a_sentence(goes_to.removeprefix(TAG))] if text == "yes" else [])
        elif goes_to == PUBLISHED:
            entry.published = text == "yes"
        elif goes_to != SKIP:
            field = self.collection.fields[goes_to]
            return goes_to not in entry.values and self._fill(entry, field, cell)
        return True

    def _tags(self, cell: Cell, entry: Draft) -> list[str]:
        if len(text := as_text(cell)) > MAX_CELL:
            raise Mistake(
                f"These tags are over the limit of {MAX_CELL:,} characters. If they are some other "
                'text, keep it with --map "Column=notes".',
                entry.place,
            )
        if not isinstance(cell, list):
            separator = "," if self.is_export else next((s for s in ",;|" if s in text), ",")
            lines = csv.reader(text.split("\n"), delimiter=separator, skipinitialspace=True)
            cell = [tag for line in lines for tag in line]
        return [tag.strip() for tag in cell if tag.strip()]

    def _fill(self, entry: Draft, field: Field, cell: Cell) -> bool:
        """Give `field` its value from `cell`, and say whether that holds all of the cell."""
        text = as_text(cell)
        if field.type is LIST:
            items, is_whole = self.fitter.items(field, cell)
            entry.values |= {field.name: items} if items else {}
            if not is_whole:
                self._warn(
                    entry, field, text, "says more than its items hold, so it is also a note."
                )
            return is_whole
        if field.default and text == field.default.text and (text != "0" or self.is_export):
            return True
        if field.type is not ROLL and field.type is not HIT_DICE:
            return self._fill_with_words(entry, field, cell)
        if value := self.fitter.single(field, text):
            entry.values[field.name] = value
            if value != text:
                self.report.change(field.label, "written as a plain number", text, value)
            if _MAYBE_THOUSANDS.fullmatch(text) and not self.is_export:
                advice = f"If it means {text.replace('.', '')}, remove the point."
                self._warn(entry, field, text, "is read as a decimal.", advice)
        as_unknown = "a note." if field.optional else f'a note, and written as "{UNKNOWN}".'
        unknown = {} if field.optional else {field.name: UNKNOWN}  # the default would be a guess
        if field.type is HIT_DICE and self.fitter.trial(field, text)[0].hit_dice is None:
            entry.values |= {} if value else unknown
            fault = (
                f"cannot be read, so it is kept as {'text, with no odds.' if value else as_unknown}"
            )
            if DATE.fullmatch(text):
                fault += (
                    " A spreadsheet may have turned hit dice such as 1/2 or 1-1 into this date."
                )
            self._warn(entry, field, text, fault)
        elif value and field.type is ROLL and not self.fitter.trial(field, value)[0].formula:
            self._warn(entry, field, text, "is not one roll, so it is shown with no odds.")
        elif not value and (text.lower() not in BLANKS or field.is_required):
            entry.values |= unknown
            self._warn(entry, field, text, f"is no number or dice, so it is kept as {as_unknown}")
        return bool(value) or text in DASHES

    def _fill_with_words(self, entry: Draft, field: Field, cell: Cell) -> bool:
        text = as_text(cell)
        if value := self.fitter.value(field, cell):
            entry.values[field.name] = value
        elif text.lower() not in BLANKS:
            among = f"the {field.of}" if field.type is ENTRY else "its choices"
            self._warn(entry, field, text, f"is not among {among}, so it is kept as a note.")
        return bool(value) or text in DASHES

    def _warn(self, entry: Draft, field: Field, text: str, fault: str, advice: str = "") -> None:
        message = f'{entry.name}: {field.label} "{excerpt(text)}" {fault} {advice}'
        self.report.warn(message.strip(), entry.place, (field.name, fault))


def _without_bold(name: str) -> str:
    """A name is never Markdown, so the marks would be printed."""
    return re.sub(r"^\*\*([^*]+)\*\*$", r"\1", " ".join(name.split()))
