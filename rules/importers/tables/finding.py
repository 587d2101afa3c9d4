"""The grids in a source: a page's tables and lists, a workbook's sheets, or a tabletop's JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from ...book.lines import FENCE, fence_end, is_table
from ...model.names import readable
from ...problems import Document, Mistake, Place, suggest
from ...read.files import read_bytes, unfenced
from ...read.folders import visible_files
from ...read.tree import Items, Pairs, Text, YamlNode
from ..report import Report
from ..sources.delimited import read_csv
from ..sources.grids import Line, check_size
from ..sources.json_files import read_json
from ..sources.notes import FRONT_MATTER, Note, plain_title
from ..sources.outline import sections_of
from ..sources.page_tables import table_at
from ..sources.reading import NOTES, WORKBOOKS, read_source
from ..vocabulary import plain
from .dice import die_in
from .drafts import Grid

_SHEETS = (".csv", ".tsv")
_KINDS = (*NOTES, *WORKBOOKS, *_SHEETS, ".txt", ".json")
_NUMBERED = re.compile(
    r"(?:[-*+•] +)?\**(?P<key>\d+(?: ?[-–—] ?\d+|\+)?)(?:\**[.):]\**\s+|\**\s+(?:[-–—] )?)(?=\S)"
)
_QUOTED = re.compile(r"^(?:> ?)+(?:\[!\w+\][-+]? ?)?")  # the marks of a quotation or a callout
_BULLET = re.compile(r"[-*+•]\s+(?=\S)")
_UNTITLED_SHEET = re.compile(r"(?:sheet|tabelle|feuil|hoja|blad|foglio) ?\d*", re.I)
_LONGEST_TITLE = 60


def grids_in(source: Path, encoding: str | None, report: Report) -> list[Grid]:
    grids = [grid for grid in _grids(source, encoding, report) if grid.lines]
    for grid in grids:
        check_size(len(grid.lines), grid.lines[-1])
    return grids


def _grids(source: Path, encoding: str | None, report: Report) -> list[Grid]:
    name, kind = source.as_posix(), source.suffix.lower()
    title = readable(source.stem.replace("-", " "))
    if source.is_dir():
        files = [each for each in visible_files(source, name, []) if each.suffix.lower() in _KINDS]
        return [grid for file in files for grid in grids_in(file, encoding, report)]
    if kind in WORKBOOKS:
        from ..sources.workbooks import read_workbook  # openpyxl is slow to import

        sheets = read_workbook(read_bytes(source, name), name, report)
        return [Grid(_sheet_titles(lines[0].place, name, title), lines) for lines in sheets]
    document = read_source(source, encoding)
    if kind == ".json":
        return [grid for part in read_json(document) for grid in _foundry(part, title)]
    if kind in _SHEETS or (kind == ".txt" and "\t" in document.lines[0]):
        return [Grid((title,), _sheet(unfenced(document), report))]
    if kind not in _KINDS:
        kinds = "Markdown, plain text, CSV, xlsx or Foundry's JSON"
        raise Mistake(f"Tables are read from {kinds}. Save it as one.", Document(name).place())
    return list(_page(document, title)) or _bare_lines(document, title)


def under_heading(grids: list[Grid], heading: str, place: Place) -> list[Grid]:
    exact = [grid for grid in grids if plain(heading) in map(plain, grid.titles)]
    near = [grid for grid in grids if any(plain(heading) in plain(each) for each in grid.titles)]
    if not near:
        advice = suggest(heading, (title for grid in grids for title in grid.titles))
        raise Mistake(f'There is no table or list under "{heading}".{advice}', place)
    return exact or near


def _sheet_titles(place: Place, file: str, title: str) -> tuple[str, ...]:
    own = place.document.name.removeprefix(file).strip(" []")
    return (title,) if _UNTITLED_SHEET.fullmatch(own) else (own, title)


def _sheet(document: Document, report: Report) -> list[Line]:
    lines = read_csv(document, lambda cell: die_in(cell) == cell.strip() != "", report)
    if 2 * sum(len(line.cells) > 1 for line in lines) > len(lines):
        return lines
    # It has one column, so a comma is part of the text.
    typed = [document.lines[line.place.line - 1] for line in lines]
    return [
        Line(line.place, [text]) if len(line.cells) > 1 else line
        for line, text in zip(lines, typed, strict=True)
    ]


def _page(document: Document, file_title: str) -> Iterator[Grid]:
    front = FRONT_MATTER.match(document.text)
    start = front.end() if front else 0
    sections = sections_of(Note(document, None, start))
    headings = {each.line for each in sections}
    lines, lead = [_QUOTED.sub("", line) for line in document.lines], ""
    at = document.text.count("\n", 0, start)
    while at < len(lines):
        rows: list[Line] = []
        end, is_list = at + 1, False
        if FENCE.match(lines[at]):
            end = fence_end(lines, at) or end
        elif is_table(lines, at):
            rows, end = table_at(document, lines, at)
        elif at not in headings:
            (rows, end), is_list = _list(document, lines, at), True
        if len(rows) > 1:
            above = [each.title for each in reversed(sections) if each.line < at < each.end]
            if _is_caption(lead, has_heading=bool(above)):
                above.insert(0, plain_title(lead.rstrip(":")))
            has_headings = not is_list and bool(rows[0].filled)
            yield Grid((*above, file_title), rows, has_headings, is_list, lead)
        if lines[at].strip(" =-") and not lines[at].startswith("`dice"):
            lead = "" if at in headings or len(rows) > 1 else lines[at].strip()
        at = end


def _is_caption(line: str, *, has_heading: bool) -> bool:
    """Whether the line before a table is its title, and not a sentence about it."""
    if not 0 < len(line) <= _LONGEST_TITLE or re.search(r"^\W*Roll\b|,|\.\W*$", line):
        return False
    return not has_heading or bool(die_in(line)) or (len(line.split()) < 5 and line[-1] != ":")


def _list(document: Document, lines: list[str], start: int) -> tuple[list[Line], int]:
    """The items of the list that begins at `start`, if one does, and the line after it."""
    marker = _NUMBERED if _is_numbered(lines, start) else _BULLET
    indent = len(lines[start]) - len(lines[start].lstrip())
    rows: list[Line] = []
    end = start + 1
    for at in range(start, len(lines)):
        text = lines[at].strip()
        is_inside = len(lines[at]) - len(lines[at].lstrip()) > indent + 1
        if (found := marker.match(text)) and not is_inside:
            key = [found["key"]] if marker is _NUMBERED else []
            if key == ["1"] and rows and rows[-1].cells[0] != "1":
                break
            rows.append(Line(Place(document, at + 1), [*key, text[found.end() :]]))
        elif rows and text and (is_inside or (at == end and text[0].islower())):
            rows[-1].cells[-1] += f" {text}"
        elif text or not rows:
            break
        else:
            continue
        end = at + 1
    if marker is _NUMBERED and {row.cells[0] for row in rows} == {"1"}:  # Markdown numbers these
        rows = [Line(row.place, [str(n), row.cells[1]]) for n, row in enumerate(rows, 1)]
    return rows, end


def _is_numbered(lines: list[str], start: int) -> bool:
    """In "- 50 feet of rope" the number is part of the text, unless the next item has one too."""
    first, second = (each.strip() for each in [*lines[start : start + 2], ""][:2])
    if not (found := _NUMBERED.match(first)):
        return False
    if not _BULLET.match(first):
        return True
    return bool(re.match(r"0*[123]\b|11", found["key"]) and _NUMBERED.match(second))


def _bare_lines(document: Document, title: str) -> list[Grid]:
    """Plain text with a row on each line."""
    if not document.name.lower().endswith(".txt"):
        return []
    numbered = enumerate(document.lines, 1)
    lines = [Line(Place(document, n), [text]) for n, text in numbered if text.strip()]
    return [Grid((title,), lines)]


def _foundry(node: YamlNode, title: str) -> Iterator[Grid]:
    """Each RollTable: a `name`, a `formula`, and `results` that each have a `range`."""
    if isinstance(node, Items):
        for item in node.items:
            yield from _foundry(item, title)
    elif isinstance(listed := _get(node, "results"), Items):
        lines = [Line(node.place, [_text(node, "formula"), ""])]
        for result in listed.items:
            span = _get(result, "range")
            items = span.items if isinstance(span, Items) else []
            ends = dict.fromkeys(each.value for each in items if isinstance(each, Text))
            texts = (_text(result, key) for key in ("name", "text", "description"))
            text = ": ".join(dict.fromkeys(filter(None, texts)))
            lines.append(Line(result.place, ["-".join(ends), text]))
        yield Grid((_text(node, "name") or title,), lines, True, note=_text(node, "description"))


def _get(node: YamlNode, key: str) -> YamlNode | None:
    pairs = node.pairs if isinstance(node, Pairs) else []
    return next((value for each, value in pairs if each.value == key), None)


def _text(node: YamlNode, key: str) -> str:
    value = _get(node, key)
    return value.value if isinstance(value, Text) and value.is_quoted else ""
