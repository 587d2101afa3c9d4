"""A Markdown note: its front matter, any stat block in a fence, and its text."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from textwrap import dedent

from ...model.names import folded
from ...problems import Document, Mistake
from ...read.reader import Reader
from ...read.tree import Pairs
from ..prose.gaps import without_lines
from ..records import BODY, Record, Tree
from ..shapes.for_programs import FOR_PROGRAMS
from ..vocabulary import plain
from .context import Context
from .trees import read_foreign_yaml, tree_of

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_HEADING = re.compile(r"\s*(#{1,6}) +(.+)")
_KINDS_OF_NOTE = ("monster", "creature", "npc", "statblock")
_TOKEN = re.compile(r"(?m)^!\[\]\(https?://\S+#token\)\n")
STAT_BLOCK = re.compile(
    r"^(`{3,}|~{3,})[ \t]*(?:\w+-)?stat-?block[ \t]*\n(.*?)"
    r"(?:^\1[ \t]*(?:\n\^[\w-]+)?$\n*|\Z)",  # with Obsidian's ^id for the block
    re.S | re.M,
)
# Obsidian lets a value start with a link, which YAML would read as a list or a tag.
_BARE_LINK = re.compile(r"(?m)^([ \t]*(?:- +)?(?:[\w -]+: +)?)(!?\[\[[^\[\],\"'\n]+\]\].*)$")


@dataclass(frozen=True)
class Note:
    """A Markdown file. Its text begins at `start`, after any front matter."""

    document: Document
    front_matter: Tree | None
    start: int

    @property
    def text(self) -> str:
        return self.document.text[self.start :]


def read_note(document: Document, context: Context) -> Note:
    if not (front := FRONT_MATTER.match(document.text)):
        return Note(document, None, 0)
    values: Tree = {}
    for part in read_foreign_yaml(_as_yaml(document, 0, front.end(1)), context):
        values |= tree_of(part, context)
    return Note(document, values, front.end())


def whole_note(note: Note, context: Context) -> Record:
    """The note as one entry."""
    record = Record(note.document.place(), dict(note.front_matter or {}))
    text = take_stat_blocks(record, note.document, note.start, len(note.document.text), context)
    if not re.search(r"(?m)^ *[^>\s]", text) and context.labels.are_in(text):
        text = unquoted(text)
    heading, file_name = _HEADING.match(text), PurePosixPath(note.document.name).stem
    title = plain_title(heading[2]) if heading else ""
    if (name := context.name_in(record.values)) is None:
        is_its_title = heading and (heading[1] == "#" or plain(title) == plain(file_name))
        name = title if is_its_title else file_name
        record.values = {"name": name} | {k: v for k, v in record.values.items() if k != "name"}
    if record.values.get("aliases") in (name, [name]):
        del record.values["aliases"]
    if heading and folded(title) == folded(name):
        text = text[heading.end() :]
    record.add(BODY, unindented(text))
    return record


def take_stat_blocks(
    record: Record, document: Document, start: int, end: int, context: Context
) -> str:
    """The text from `start` to `end`, less its first fenced stat block, which `record` is given."""
    block = STAT_BLOCK.search(document.text, start, end)
    if block and block[0].lstrip("`~ ").startswith("ad-"):  # a box of Markdown, and not YAML
        context.report.change(BODY, "a stat block is taken out of its fence")
        inside = re.sub(r"\A(?:(?:title|collapse|icon):.*\n)+", "", block[2])
        if _TOKEN.search(inside):
            context.report.leave_out("a token's picture", FOR_PROGRAMS)
            inside = _TOKEN.sub("", inside)
        return f"{document.text[start : block.start()]}{inside}\n{document.text[block.end() : end]}"
    values = _stat_block(document, *block.span(2), context) if block else None
    if not block or values is None:
        return document.text[start:end]
    own = context.name_in(record.values)
    for key, value in values.items():
        if plain(key) == "name" and own and own != value:
            record.add("Also called", value)
        elif key == "type" and str(record.values.get(key)).lower() in _KINDS_OF_NOTE:
            context.report.leave_out("the note's own type", FOR_PROGRAMS)
            record.values[key] = value
        elif record.values.get(key) != value:
            record.add(key, value)
    before, after = document.text[start : block.start()], document.text[block.end() : end]
    lines = before.split("\n")
    text = without_lines(lines + after.split("\n"), {len(lines) - 1})
    if (above := before.rstrip().rpartition("\n")[2]).startswith("#") and above not in text:
        context.report.change(BODY, "a heading over only the stat block is removed", above)
    return text


def unquoted(text: str) -> str:
    """A stat block that is set as a quotation, as plain text."""
    return re.sub(r"(?m)^> ?", "", text)


def _stat_block(document: Document, start: int, end: int, context: Context) -> Tree | None:
    trial = replace(context, reader=Reader(context.reader.files))
    try:
        parts = read_foreign_yaml(_as_yaml(document, start, end), trial)
    except Mistake:
        parts = []
    if len(parts) == 1 and isinstance(parts[0], Pairs):
        values = tree_of(parts[0], trial)
        if all(problem.severity == "warning" for problem in trial.reader.problems):
            context.reader.problems += trial.reader.problems
            return values
    message = "This stat block is not valid YAML, so it stays in the description."
    context.report.warn(message, document.place(start), "stat block")
    return None


def _as_yaml(document: Document, start: int, end: int) -> Document:
    """Part of `document`, on the lines where it stands."""
    text = _BARE_LINK.sub(
        lambda found: found[1] + json.dumps(found[2].strip(), ensure_ascii=False),
        document.text[start:end],
    )
    return Document(document.name, "\n" * document.text.count("\n", 0, start) + text)


def plain_title(heading: str) -> str:
    """A heading or a cell as a name, without its links and emphasis.

    >>> plain_title("**[Marsh hag](#hag)** {#hag} ##"), plain_title("[[Imp|Imps]]")
    ('Marsh hag', 'Imps')
    """
    title = re.sub(r"\{[:#][^{}]*\}|\s#+\s*$|<[^<>]*>", "", heading[:1000])
    title = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)", r"\1\2", title)
    title = re.sub(r"^(\*{1,3}|_{1,3})(.+)\1$", r"\2", title.strip())
    return " ".join(title.replace("\\*", "*").split())


def unindented(text: str) -> str:
    """`text` as a data file can hold it, which is with no indent before its first line."""
    text = re.sub(r"\A\s*\n", "", text)
    return (dedent(text) if text[:1].isspace() else text).strip()
