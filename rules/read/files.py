"""Reading a text file, in whatever encoding and with whatever line endings it was saved."""

from __future__ import annotations

import codecs
import os
import re
from pathlib import Path

from ..problems import Document, Mistake, Place

MAX_MEGABYTES = 10

# Byte-order marks, and the encoding that each announces.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_FENCED = re.compile(r"(\s*```\w*\n)(.*\n)```", re.S)
_SAVE_AS = 'Open it in your editor, choose "Save as", and pick the encoding UTF-8.'

# Nearly any bytes decode as Windows-1252. These are the signs that they were something else.
_UTF8_PAIR = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_FOREIGN_WORD = re.compile(r"[À-ÖØ-öø-ÿ]{4}|(?<![A-Za-z])[À-ÖØ-öø-ÿ]{3}(?![A-Za-z])")
_ODD_SIGN = re.compile(
    r"[ƒˆ˜‰¤¦¨¬¯¸]|[A-Za-z][ŽŠŸ][a-z]|"
    r"[^\W\d²³¹¼½¾][£¥©±³¹¼¾¿¡‡‹›¶÷]+[^\W\d]|[a-z][ŒÀ-ÖØ-Þ„‚][a-z]"
)


def relative_name(path: Path, folder: Path) -> str:
    """The way from `folder` to `path`. To another of Windows' drives, that is the whole path."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:
        return path.as_posix()


def read_document(path: Path, name: str, encoding: str | None = None) -> Document:
    """The text of the file at `path`, which problems will call `name`."""
    return document_of(read_bytes(path, name), name, encoding)


def document_of(content: bytes, name: str, encoding: str | None = None) -> Document:
    """Decode a file's bytes. With no `encoding`, it is worked out from them."""
    return Document(name, _plain_lines(_decode(content, name, encoding)))


def read_bytes(path: Path, name: str) -> bytes:
    """The file's bytes. Raises a Mistake if it cannot be read or is too large."""
    start = Document(name).place()
    limit = MAX_MEGABYTES * 2**20
    try:
        if path.exists() and not path.is_file():
            raise Mistake("This is not a file.", start)
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise Mistake(f"This file cannot be read: {error.strerror}.", start) from None
    if len(content) > limit:
        message = f"This file is over the limit of {MAX_MEGABYTES} MB. Split it into several."
        raise Mistake(message, start)
    return content


def unfenced(document: Document) -> Document:
    """`document` without the ``` lines that come along when data is copied from a page."""
    if fenced := _FENCED.fullmatch(document.text.rstrip()):
        return Document(document.name, "\n" * fenced[1].count("\n") + fenced[2])
    return document


def _plain_lines(text: str) -> str:
    # Files that were joined carry a byte-order mark each, and DOS ended a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text


def _decode(content: bytes, name: str, encoding: str | None) -> str:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        message = "This was saved as an office document. Save it as plain text, in UTF-8."
        raise Mistake(message, Document(name).place())
    known = encoding or _evident_encoding(content)
    try:
        return content.decode(known or "utf-8")
    except UnicodeDecodeError as error:
        if known is None and (text := _as_western(content)):
            return text
        place = _place_of(error, name, known or "utf-8")
    if known:
        raise Mistake(f"This is not valid {known.removesuffix('-sig').upper()}. {_SAVE_AS}", place)
    raise Mistake(f"This file's encoding is neither UTF-8 nor Windows-1252. {_SAVE_AS}", place)


def _evident_encoding(content: bytes) -> str | None:
    """The encoding that a byte-order mark gives, or UTF-16 if every other byte tends to be 0."""
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[:400:2].count(0), content[1:400:2].count(0)
    if abs(even - odd) > len(content[:400]) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _as_western(content: bytes) -> str | None:
    """`content` as Windows-1252, unless that would plainly garble another encoding."""
    try:
        text = content.decode("cp1252")
    except UnicodeDecodeError:
        return None
    is_partly_utf8 = any(_is_likely_utf8(found[0]) for found in _UTF8_PAIR.finditer(content))
    is_garbled = is_partly_utf8 or _FOREIGN_WORD.search(text) or _ODD_SIGN.search(text)
    return None if is_garbled else text


def _is_likely_utf8(sequence: bytes) -> bool:
    # With any other first byte it may well be Windows-1252: a letter and a curly quote, as in É”.
    return sequence[0] in b"\xc2\xc3\xc5\xd0\xd1\xe2"


def _place_of(error: UnicodeDecodeError, name: str, encoding: str) -> Place:
    """The line and column of the first byte that could not be decoded."""
    before = _plain_lines(error.object[: error.start].decode(encoding, errors="replace"))
    whole = _plain_lines(error.object.decode(encoding, errors="replace"))
    return Document(name, whole).place(len(before))
