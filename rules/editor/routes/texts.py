"""Editing the data files and the pages as text."""

from __future__ import annotations

import posixpath
import re
from dataclasses import dataclass, field
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Body

from ...book.nav import leaves
from ...escaping import escape_markdown
from ...model.manuscript import Manuscript, book_path, is_page
from ...problems import Document, Mistake
from ...read.data_folder import YAML_SUFFIXES
from ...read.locate import DATA_FOLDER
from ...read.manuscript import read_manuscript
from ...read.schema_files import SCHEMA_FILE, schema_comment
from ...read.site_settings import read_site_settings
from ..files import SavedFile, Write, changed_lines
from ..pictures import picture_write
from ..session import Session
from ..texts.merging import Choice, Clash, merge
from ..texts.outline import TextFile, data_outline, pages_outline
from ..texts.vocabulary import Vocabulary, vocabulary_of
from .common import CurrentSession

router = APIRouter(prefix="/api/texts")

Kind = Literal["rules", "pages"]


@dataclass(frozen=True)
class Outline:
    """Unless it `is_complete`, some file could not be read, and landmarks may be missing."""

    files: list[TextFile]
    is_complete: bool
    revision: int


@dataclass(frozen=True)
class Words:
    vocabulary: Vocabulary
    is_complete: bool


@dataclass(frozen=True)
class Typing:
    """`text` was made from `base`. A `choice` settles the clashes with the version `seen`."""

    path: str
    base: str
    text: str
    choice: Choice | None = None
    seen: str = ""


@dataclass(frozen=True)
class Change:
    """`start` and `end` are each a line and a column."""

    start: tuple[int, int]
    end: tuple[int, int]
    text: str


@dataclass(frozen=True)
class Synced:
    """With `clashes`, or if the file `is_gone`, nothing was written.

    Otherwise `changes` turn the text that was sent into what the file holds at `revision`.
    """

    revision: int
    version: str
    changes: list[Change] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    is_gone: bool = False


@dataclass(frozen=True)
class NewFile:
    kind: Kind
    name: str


@dataclass(frozen=True)
class Moving:
    path: str
    name: str


@dataclass(frozen=True)
class Chosen:
    path: str


@router.get("/outline")
def outline(session: CurrentSession, kind: Kind) -> Outline:
    revision, contents = session.revision, session.preview.contents
    if kind == "pages":
        folder = session.files.allowed.pages_folder
        return Outline(pages_outline(session.root, folder, contents), True, revision)
    reading = session.reading()
    return Outline(data_outline(session.root, reading.game, contents), reading.complete, revision)


@router.get("/words")
def words(session: CurrentSession) -> Words:
    reading = session.reading()
    return Words(vocabulary_of(reading.game, _manuscript(session)), reading.complete)


@router.get("/file")
def text_of(session: CurrentSession, path: str) -> str | None:
    """None if there is no such file."""
    file = _read(session, path)
    return None if file.content is None else file.document.text


@router.post("/sync")
def sync(session: CurrentSession, typing: Typing) -> Synced:
    """Save what was typed, and fetch what others have saved."""
    with session.files.lock:
        file = _read(session, typing.path)
        choice = typing.choice if typing.seen == file.version else None
        if file.content is None and not choice:
            return Synced(session.revision, file.version, is_gone=True)
        theirs = typing.base if file.content is None else file.document.text
        merged = merge(typing.base, typing.text, theirs, choice or "mine")
        if merged.clashes and not choice:
            return Synced(session.revision, file.version, clashes=merged.clashes)
        if file.content is None or merged.text != theirs:
            write = file.retyped(merged.text)
            label = f"Edit {posixpath.basename(file.path)}"
            session.files.write(label, [write], is_typing=not choice)
            file = SavedFile(file.path, write.content)
        return Synced(session.revision, file.version, _changes(typing.text, file.document.text))


@router.post("/new")
def new(session: CurrentSession, wanted: NewFile) -> str:
    path = _path_for(session, wanted.kind, wanted.name)
    if wanted.kind == "pages":
        title = posixpath.splitext(posixpath.basename(path))[0].replace("-", " ")
        text = f"# {title[:1].upper()}{title[1:]}\n\n"
    else:
        text = schema_comment(path) if (session.root / SCHEMA_FILE).exists() else ""
    session.files.write(f"Add {posixpath.basename(path)}", [Write(path, text.encode())])
    return path


@router.post("/rename")
def rename(session: CurrentSession, moving: Moving) -> str:
    path = _path_for(session, "pages" if is_page(moving.path) else "rules", moving.name)
    if path == moving.path:
        return path
    with session.files.lock:
        file = _removable(session, moving.path, "Change that line in a text editor first")
        label = f"Rename {posixpath.basename(file.path)} to {posixpath.basename(path)}"
        session.files.write(label, [Write(path, file.content), file.deleted()])
    return path


@router.post("/delete")
def delete(session: CurrentSession, chosen: Chosen) -> None:
    with session.files.lock:
        file = _removable(session, chosen.path, "Remove that line in a text editor first")
        session.files.write(f"Delete {posixpath.basename(file.path)}", [file.deleted()])


@router.post("/picture")
def add_picture(
    session: CurrentSession, page: str, name: str, content: Annotated[bytes, Body()] = b""
) -> str:
    """Gives the Markdown that shows it on `page`."""
    stem = posixpath.splitext(name)[0]
    words = " ".join(re.split(r"[\s_-]+", stem)).strip().lower() or "picture"
    with session.files.lock:
        picture = picture_write(session.files, words, content, session.budget)
        session.files.write(f"Add {posixpath.basename(picture.path)}", [picture])
    address = quote(posixpath.relpath(picture.path, posixpath.dirname(page) or "."))
    return f"![{escape_markdown(words.capitalize(), 'page')}]({address})"


def _read(session: Session, path: str) -> SavedFile:
    if not is_page(path) and not path.lower().endswith(YAML_SUFFIXES):
        raise Mistake(f'"{path}" is neither a data file nor a page.')
    return session.files.read(path)


def _path_for(session: Session, kind: Kind, name: str) -> str:
    """`name` may have a folder, and need not have a suffix."""
    name = name.strip().replace("\\", "/")
    if not name or any(part.startswith(".") for part in name.split("/")):
        raise Mistake("Type a name that does not start with a dot.")
    if kind == "pages":
        path = posixpath.join(session.files.allowed.pages_folder, name.lstrip("/"))
        return posixpath.normpath(path if is_page(path) else f"{path}.md")
    return f"{DATA_FOLDER}/{name}" + ("" if name.lower().endswith(YAML_SUFFIXES) else ".yaml")


def _removable(session: Session, path: str, advice: str) -> SavedFile:
    """The file to move or delete. A page in the nav is refused, since we cannot edit the nav."""
    if (file := _read(session, path)).content is None:
        raise Mistake(f'Another program or tab has already moved or deleted "{path}".')
    if is_page(path) and (manuscript := _manuscript(session)):
        own = book_path(posixpath.relpath(path, manuscript.folder))
        for entry in leaves(manuscript.settings.nav):
            if book_path(entry.target) == own:
                message = f"The menu lists this page, and only you can edit mkdocs.yml. {advice}."
                raise Mistake(message, entry.place)
    return file


def _manuscript(session: Session) -> Manuscript | None:
    """None if mkdocs.yml has a mistake, which the preview tells of."""
    try:
        settings = read_site_settings(session.root / "mkdocs.yml", is_trusted=False)
    except Mistake:
        return None
    return read_manuscript(session.root, settings, "en", ())[0]


def _changes(old: str, new: str) -> list[Change]:
    document = Document("", old)

    def at(offset: int) -> tuple[int, int]:
        place = document.place(offset)
        return place.line, place.column

    return [Change(at(start), at(end), text) for start, end, text in changed_lines(old, new)]
