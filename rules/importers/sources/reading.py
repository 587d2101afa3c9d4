"""Tells what kind of source a file or folder is, and reads its records."""

from __future__ import annotations

from pathlib import Path

from ...problems import Document, Mistake
from ...read.files import read_bytes, read_document, unfenced
from ...read.folders import visible_files
from ..records import MAX_RECORDS, Record, Tree
from ..shapes.for_programs import is_for_programs
from .context import Context
from .delimited import read_csv
from .grids import TITLE_LINES, records_in
from .json_files import read_json
from .notes import STAT_BLOCK, Note, read_note, whole_note
from .outline import outermost
from .pages import Page
from .trees import read_foreign_yaml, records_of

NOTES = (".md", ".markdown")
WORKBOOKS = (".xlsx", ".xlsm")
_DATA_FILES = (".json", ".jsonl", ".yaml", ".yml", ".csv", ".tsv", ".db", *WORKBOOKS)
_OTHER_SHEETS = (".xls", ".ods", ".numbers")
_ABOUT_THE_FOLDER = ("readme", "index", "_index", "license", "licence", "changelog", "_folders")


def read_records(source: Path, context: Context) -> list[Record]:
    start, kind = Document(source.as_posix()).place(), source.suffix.lower()
    if context.section and (source.is_dir() or kind not in NOTES):
        raise Mistake("--section chooses a part of one Markdown page, and this is not one.", start)
    if source.is_dir():
        records = _folder(source, context)
    elif kind in NOTES:
        records = _page(read_note(read_source(source, context.encoding), context), context)
    elif kind in _OTHER_SHEETS:
        raise Mistake("This kind of spreadsheet cannot be read. Save it as xlsx or CSV.", start)
    else:
        records = _data_file(source, context)
    if len(records) > MAX_RECORDS:
        limit = f"{MAX_RECORDS:,} {context.collection}"
        raise Mistake(f"This is over the limit of {limit}. Split it.", start)
    if not records:
        kinds = "CSV, xlsx, JSON, YAML or Markdown, or a folder of such files"
        raise Mistake(f"There are no {context.collection} in this. It should be {kinds}.", start)
    return records


def read_source(path: Path, encoding: str | None) -> Document:
    try:
        return read_document(path, path.as_posix(), encoding)
    except Mistake as mistake:
        message, place = mistake.problem.message, mistake.problem.place
        if "encoding" in message and not encoding:
            message += " Or name its encoding, as in --encoding cp1251."
        raise Mistake(message, place) from None


def _data_file(source: Path, context: Context) -> list[Record]:
    kind = source.suffix.lower()
    if kind in WORKBOOKS:
        return _workbook(source, context)
    document = unfenced(read_source(source, context.encoding))
    looks_like_json = kind not in (".csv", ".tsv") and document.text.lstrip()[:1] in ("[", "{")
    if kind in (".yaml", ".yml"):
        parts = read_foreign_yaml(document, context)
    elif kind in (".json", ".jsonl") or looks_like_json:
        parts = read_json(document)
    else:
        return records_in(read_csv(document, context.is_name, context.report), context)
    return [record for part in parts for record in records_of(part, context)]


def _workbook(source: Path, context: Context) -> list[Record]:
    """The rows of every sheet that has a column of names."""
    from .workbooks import read_workbook  # openpyxl is slow to import

    name = source.as_posix()
    sheets = read_workbook(read_bytes(source, name), name, context.report)
    named = [
        lines
        for lines in sheets
        if any(any(map(context.is_name, line.cells)) for line in lines[:TITLE_LINES])
    ]
    chosen = named or sheets[:1]
    for lines in sheets:
        if lines not in chosen:
            message = "This sheet has no column of names, so it is left out."
            context.report.warn(message, lines[0].place)
    return [record for lines in chosen for record in records_in(lines, context)]


def _page(note: Note, context: Context) -> list[Record]:
    """A page of many entries, or else the note as one."""
    if context.section:
        return Page(note, context).entries()
    records = _entries_on(note, context, needs_stats=False)
    return records or ([whole_note(note, context)] if note.document.text.strip() else [])


def _entries_on(note: Note, context: Context, *, needs_stats: bool) -> list[Record]:
    """The entries that share `note`, if it is not about just one. Each gets its front matter."""
    fields = _fields_of(note)
    if any(context.is_name(key) or key in context.labels for key in fields):
        return []
    page = Page(note, context)
    opening = page.with_stats[:1]
    if context.labels.are_in(page.whole.text(page.whole.own_end)) or (
        opening and opening == outermost(page.sections)
    ):
        return []  # it starts with its own stats, and any others are those of its variants
    if (fields or needs_stats) and len(page.with_stats) < (3 if fields else 2):
        return []
    records = page.entries()
    for record in records:
        record.values = fields | record.values
    return records if len(records) > 1 else []


def _folder(folder: Path, context: Context) -> list[Record]:
    """Its notes, if any has front matter. If not, its data files, or else its plain notes."""
    problems = context.reader.problems
    files = sorted(visible_files(folder, folder.as_posix(), problems), key=Path.as_posix)
    notes = []
    for path in (each for each in files if each.suffix.lower() in NOTES):
        try:
            notes.append(read_note(read_source(path, context.encoding), context))
        except Mistake as mistake:
            problems.append(mistake.problem)
    data = [each for each in files if each.suffix.lower() in _DATA_FILES]
    data = [each for each in data if each.stem.lower() not in _ABOUT_THE_FOLDER]
    has_front_matter = any(note.front_matter is not None for note in notes)
    reads_data = not has_front_matter and len(data) >= len(notes)
    for name in [note.document.name for note in notes] if reads_data else map(Path.as_posix, data):
        kind = "data files" if reads_data else "notes"
        message = f"This folder is read for its {kind}, so this file is left out."
        context.report.warn(message, Document(name).place(), "other kind of file")
    if reads_data:
        return [record for path in data for record in _data_file(path, context)]
    return [record for note in notes for record in _in_a_folder(note, has_front_matter, context)]


def _in_a_folder(note: Note, others_have_fields: bool, context: Context) -> list[Record]:
    if records := _entries_on(note, context, needs_stats=True):
        return records
    is_about_folder = Path(note.document.name).stem.lower() in _ABOUT_THE_FOLDER or (
        "has_children" in (note.front_matter or {})
    )
    has_stats = STAT_BLOCK.search(note.text) or context.labels.are_in(note.text)
    is_plain = note.front_matter is None and others_have_fields
    if not has_stats and not _fields_of(note) and (is_plain or is_about_folder):
        message = 'This note has no stats, nor fields between "---" lines, so it is left out.'
        context.report.warn(message, note.document.place(), "plain note")
        return []
    return [whole_note(note, context)]


def _fields_of(note: Note) -> Tree:
    """Its front matter, less what any page of a website has."""
    pairs = (note.front_matter or {}).items()
    return {key: each for key, each in pairs if key != "title" and not is_for_programs(key, each)}
