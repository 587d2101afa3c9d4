"""A source to drafts of entries: every step of an import that writes nothing and names no file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..book.exports import NOTE
from ..model.collection import CREATURES, Collection
from ..model.field_types import CHOICE, FIELD_TYPES, HIT_DICE, ROLL, UNKNOWN
from ..model.game import Game
from ..problems import Document, Mistake, Problem, ProblemError, raise_errors
from ..read.named_files import ProjectFiles
from ..read.reader import Reader
from .columns import SKIP, Columns, as_note
from .drafting import Drafter
from .drafts import Draft
from .fitting import DICE, Fitter
from .links import link_by_name
from .pictures import Pictures
from .proposal import Proposal, propose
from .records import Record
from .report import Report
from .rows import Sheet
from .shapes.exported import as_exported, is_exported
from .shapes.flattening import flatten, matches
from .shapes.lifting import with_stats_lifted
from .sources.context import Context
from .sources.reading import read_records
from .vocabulary import plain


@dataclass(frozen=True)
class Request:
    """What the user has asked for. `asked` is --map: the field for some of the columns.

    In an update, `earlier` has the field that each column filled last time, if it filled one.
    `new_fields` has the type for each column that is to become a field, whatever is proposed.
    """

    source: Path
    asked: Mapping[str, str]
    into: str = CREATURES.name
    section: str | None = None
    encoding: str | None = None
    accept_fields: bool = False
    split_columns: bool = False
    headings: bool | None = None
    earlier: Mapping[str, str] | None = None
    new_fields: Mapping[str, str] | None = None

    @property
    def source_name(self) -> str:
        """What messages call the source. The folder "." has no name of its own."""
        return self.source.name or str(self.source)


class Conversion:
    """Reads the source at once. Then come `proposal`, if it is wanted, and `drafts`."""

    def __init__(self, root: Path, request: Request, game: Game, collection: Collection) -> None:
        self.request, self.report = request, Report()
        self._reader = Reader(ProjectFiles(root))
        self._start = Document(request.source.as_posix()).place()
        self._game, self._collection = game, collection
        self._columns = columns = Columns(collection, request.asked)
        records = self._records()
        self._is_export = all(map(is_exported, records))
        if self._is_export:
            self._sheet = as_exported(records)
        else:
            kept = {column: goes_to != SKIP for column, goes_to in columns.asked.items()}
            self._sheet = flatten(records, kept, columns.is_field, self.report)

    @property
    def warnings(self) -> list[Problem]:
        return [*self._reader.problems, *self.report.warnings]

    def sheet(self) -> Sheet:
        """The source's rows, as `drafts` will find them."""
        return self._with_stats(self._columns, Report(), every_label=self.request.accept_fields)

    def proposal(self) -> Proposal:
        """Fields for the columns that would otherwise be notes, unless the user has chosen that."""
        sheet = self._with_stats(self._columns, Report(), every_label=True)
        free = {
            column: goes_to
            for column, goes_to in self._columns.fields(sheet).items()
            if not column.startswith(NOTE)
            and not any(matches(typed, column) for typed in self.request.asked)
        }
        fitter = Fitter(self._reader, self._game, self._collection, sheet, is_export=False)
        types = {key: FIELD_TYPES[name] for key, name in (self.request.new_fields or {}).items()}
        return propose(sheet, free, self._collection, fitter, types)

    def drafts(
        self, game: Game, collection: Collection, accepted: Proposal, pictures: Pictures
    ) -> tuple[dict[str, str], list[Draft]]:
        """Where each column goes, and the entries. `collection` has the fields of `accepted`."""
        columns = Columns(collection, self.request.asked)
        sheet = self._with_stats(columns, self.report, every_label=self.request.accept_fields)
        columns.asked |= {field.column: field.name for field in accepted.fields}
        if self.request.earlier is not None:
            self._repeat_choices(columns, sheet, self.request.earlier)
        fitter = Fitter(self._reader, game, collection, sheet, self._is_export)
        fields = columns.fields(sheet)
        self._check_names(fields)
        for column, name in fields.items():
            is_ours_to_choose = name in collection.fields and name not in columns.asked.values()
            if is_ours_to_choose and not self._suits(sheet, column, collection, name, fitter):
                fields[column] = as_note(sheet, column)
                message = f'"{column}" mostly holds no numbers or dice, so it becomes a note.'
                self.report.warn(message, self._start)
        self._tell_of_gaps(sheet, fields, columns)
        drafter = Drafter(sheet, fields, collection, fitter, pictures, self.report, self._is_export)
        shown = {
            column: name for column, name in fields.items() if name == SKIP or sheet.cells(column)
        }
        drafts = [drafter.entry(row) for row in sheet.rows]
        if not self._is_export:
            link_by_name(drafts, self.report)
        return shown, drafts

    def _records(self) -> list[Record]:
        request, columns = self.request, self._columns
        context = Context(
            self._reader,
            self.report,
            self._collection.plural,
            columns.is_name,
            columns.is_heading,
            columns.labels,
            request.encoding,
            request.section,
        )
        try:
            records = read_records(request.source, context)
        except Mistake as mistake:
            raise ProblemError([*self.warnings, mistake.problem]) from None
        raise_errors(self._reader.problems)
        return records

    def _with_stats(self, columns: Columns, report: Report, *, every_label: bool) -> Sheet:
        if self._is_export:
            return self._sheet
        return with_stats_lifted(
            self._sheet, columns.labels, columns.is_field, report, every_label=every_label
        )

    def _repeat_choices(self, columns: Columns, sheet: Sheet, earlier: Mapping[str, str]) -> None:
        for typed in list(columns.asked):
            if not any(typed == column or matches(typed, column) for column in sheet.columns):
                self.report.warn(f'--map: there is no column "{typed}" now.', self._start)
                del columns.asked[typed]
        chosen = set(columns.asked.values())
        for column, name in earlier.items():
            is_asked = any(matches(typed, column) for typed in self.request.asked)
            if column in sheet.columns and name not in chosen and not is_asked:
                columns.asked[column] = name

    def _check_names(self, fields: Mapping[str, str]) -> None:
        if "name" not in fields.values():
            columns = list(fields)
            likely = (column for column in columns if plain(column).endswith(("name", "title")))
            first = next(likely, columns[0] if columns else "Column")
            raise Mistake(
                f'No column holds the names. Say which does, as in --map "{first}=name". '
                f"The columns are: {', '.join(columns[:12])}.",
                self._start,
            )

    def _suits(
        self, sheet: Sheet, column: str, collection: Collection, name: str, fitter: Fitter
    ) -> bool:
        """Whether the column holds this field, or only shares its name, like a speed in feet."""
        field = collection.fields[name]
        if field.type is not ROLL or self._is_export:
            return True
        fits = [
            bool(fitter.single(field, text) or DICE.search(text)) for text in sheet.texts(column)
        ]
        return sum(fits) * 2 >= len(fits)

    def _tell_of_gaps(self, sheet: Sheet, fields: Mapping[str, str], columns: Columns) -> None:
        collection = columns.collection
        if not any(field.type is HIT_DICE for field in collection.fields.values()):
            for column in (each for each in fields if plain(each) in ("hd", "hitdice")):
                if fields[column] == as_note(sheet, column) and column not in columns.asked:
                    message = (
                        f'This game has no hit dice, so "{column}" becomes a note. To use them, '
                        'import with --accept-fields, or add "hd: {label: HD, type: hit dice}" '
                        'under "stats:" and import again with --force.'
                    )
                    self.report.warn(message, self._start)
        for field in collection.fields.values():
            if field.is_required and field.type is not CHOICE and field.name not in fields.values():
                message = (
                    f'No column holds {field.label}, so it is written as "{UNKNOWN}" and the '
                    f"{collection.plural} have no odds. If one does, add "
                    f'--map "Column={field.name}".'
                )
                self.report.warn(message, self._start)
