"""An edited text as bytes, in the encoding and with the line endings that its file has."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ...problems import Document, Mistake
from ...read.files import document_of
from .edits import Edit

_BREAK = re.compile(r"\r\r?\n|\r|\n")
_MARK = "\ufeff"
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252")


def saved(content: bytes, document: Document, edits: Sequence[Edit]) -> bytes:
    r"""`document` was read from `content`. If Windows-1252 lacks a new letter, it becomes UTF-8.

    >>> saved(b"a: \xe9\r\nb: 1\r\n", Document("", "a: é\nb: 1\n"), [Edit(8, 9, "2\nc: 3")])
    b'a: \xe9\r\nb: 2\r\nc: 3\r\n'
    """
    encoding, typed = _decoded(content, document.text)
    breaks = _BREAK.findall(typed)
    usual = Counter(breaks).most_common(1)[0][0] if breaks else "\n"
    text, pieces, at = document.text, [_MARK if typed.startswith(_MARK) else ""], 0
    own = iter(breaks)
    for start, end, new in (*edits, Edit(len(text), len(text), "")):
        pieces += [
            re.sub("\n", lambda _: next(own, usual), text[at:start]),
            new.replace("\n", usual),
        ]
        for _ in range(text.count("\n", max(at, start), end)):
            next(own, None)
        at = max(at, end)
    whole = "".join(pieces)
    if encoding == "cp1252" and not _reads_back_as_western(whole):
        encoding = "utf-8-sig"  # the mark tells Notepad of the change
    return whole.encode(encoding)


def _reads_back_as_western(text: str) -> bool:
    """Not if Windows-1252 lacks a letter, or the bytes would be taken for another encoding's."""
    try:
        return document_of(text.encode("cp1252"), "").text == _BREAK.sub("\n", text)
    except (UnicodeEncodeError, Mistake):
        return False


def _decoded(content: bytes, text: str) -> tuple[str, str]:
    """The encoding in which `content` reads as `text`, and all that it then holds."""
    for encoding in _ENCODINGS:
        with suppress(UnicodeDecodeError):
            typed = content.decode(encoding)
            if _BREAK.sub("\n", typed).replace(_MARK, "").removesuffix("\x1a") == text:
                return encoding, typed
    return "utf-8", text
