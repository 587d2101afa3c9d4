"""The package document, which describes the book and lists its files, and the zip that holds it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from hashlib import sha256
from io import BytesIO
from pathlib import PurePosixPath
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from ...book.model import Book
from ...model.languages import direction
from ..archive import undated
from ..content.html_tree import parse_html
from .contents import CONTENTS
from .markup import attribute, label, tag, xml_file

_FOLDER = "EPUB"
_CONTAINER = (
    '<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
    f'<rootfile full-path="{_FOLDER}/package.opf" media-type="application/oebps-package+xml"/>'
    "</rootfiles></container>"
)
_MEDIA_TYPES = {
    ".xhtml": "application/xhtml+xml",
    ".opf": "application/oebps-package+xml",
    ".css": "text/css",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".gif": "image/gif",
}
_YEAR = re.compile(r"\b20\d\d\b")
_USUAL_YEAR = 2000
_SECONDS_IN_A_DAY = 24 * 60 * 60
_LONGEST_RIGHTS = 500  # characters; a whole licence is left to its page


def packed(book: Book, files: Mapping[str, bytes], cover: str | None) -> bytes:
    """The XHTML among `files` is in the order of reading. `cover` is one of the pictures."""
    inside = {"package.opf": _package(book, files, cover), **files}
    archive = BytesIO()
    with ZipFile(archive, "w") as epub:
        epub.writestr(undated("mimetype"), "application/epub+zip", ZIP_STORED)
        epub.writestr(undated("META-INF/container.xml"), xml_file(_CONTAINER), ZIP_DEFLATED)
        for name, content in inside.items():
            method = ZIP_STORED if _is_picture(name) else ZIP_DEFLATED
            epub.writestr(undated(f"{_FOLDER}/{name}"), content, method)
    return archive.getvalue()


def _package(book: Book, files: Mapping[str, bytes], cover: str | None) -> bytes:
    metadata = [*_identity(book, files), *_accessibility(book, files)]
    if cover:
        metadata.append(f'<meta name="cover" content="{cover}"/>')  # where older readers look
    items = [_item(name, content, name == cover) for name, content in files.items()]
    spine = [f'<itemref idref="{name}"/>' for name in files if name.endswith(".xhtml")]
    return xml_file(
        '<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="book" '
        f'xml:lang="{book.language}" dir="{direction(book.language)}">\n'
        f'<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">{_lines(metadata)}</metadata>\n'
        f"<manifest>{_lines(items)}</manifest>\n"
        f'<spine page-progression-direction="{direction(book.language)}">{_lines(spine)}</spine>\n'
        "</package>"
    )


def _identity(book: Book, files: Mapping[str, bytes]) -> Iterator[str]:
    """The identifier lasts from one revision to the next, so a library takes them for one book."""
    name = ascii(("srdgen", book.title, book.author, book.language))
    yield tag("dc:identifier", uuid5(NAMESPACE_URL, name).urn, id="book")
    yield tag("dc:title", label(book.title))
    yield tag("dc:language", book.language)
    licence = parse_html(book.licence_html).text
    rights = licence if len(licence) <= _LONGEST_RIGHTS else ""
    for key, words in {
        "creator": book.author,
        "description": book.subtitle,
        "rights": rights,
    }.items():
        if attribute(words).strip():
            yield tag(f"dc:{key}", label(words))
    yield _meta("dcterms:modified", _modified(book, files))


def _modified(book: Book, files: Mapping[str, bytes]) -> str:
    """EPUB wants a time that differs for each revision, and the clock would differ for each build.

    So this is New Year's Day of the last year in the licence, at a time that the files decide.
    """
    years = _YEAR.findall(parse_html(book.licence_html + book.credits_html).text)
    digest = sha256(b"".join(sha256(content).digest() for content in files.values())).digest()
    time = timedelta(seconds=int.from_bytes(digest) % _SECONDS_IN_A_DAY)
    return f"{datetime(max(map(int, years), default=_USUAL_YEAR), 1, 1) + time:%Y-%m-%dT%H:%M:%SZ}"


def _accessibility(book: Book, files: Mapping[str, bytes]) -> Iterator[str]:
    """Only what we can know. Whether a description does a picture justice, we cannot."""
    has_pictures = any(_is_picture(name) or _has_plot(name, each) for name, each in files.items())
    may_move = any(name.endswith(".gif") for name in files)
    features = [
        "tableOfContents",
        "structuralNavigation",
        "readingOrder",
        "displayTransformability",
    ]
    properties = {
        "accessMode": ["textual", "visual"] if has_pictures else ["textual"],
        "accessModeSufficient": ["textual,visual" if any(map(_is_picture, files)) else "textual"],
        "accessibilityFeature": [*features, "alternativeText"] if has_pictures else features,
        "accessibilityHazard": ["unknown" if may_move else "none"],
        "accessibilitySummary": [label(book.words["ebook_access"])],
    }
    for key, values in properties.items():
        yield from (_meta(f"schema:{key}", value) for value in values)


def _item(name: str, content: bytes, is_cover: bool) -> str:
    roles = {"nav": name == CONTENTS, "cover-image": is_cover, "svg": _has_plot(name, content)}
    properties = "".join(f' properties="{role}"' for role, has_it in roles.items() if has_it)
    return f'<item id="{name}" href="{name}" media-type="{_media_type(name)}"{properties}/>'


def _media_type(name: str) -> str:
    return _MEDIA_TYPES[PurePosixPath(name).suffix]


def _is_picture(name: str) -> bool:
    return _media_type(name).startswith("image/")


def _has_plot(name: str, content: bytes) -> bool:
    return name.endswith(".xhtml") and b"<svg " in content


def _meta(key: str, value: str) -> str:
    return f'<meta property="{key}">{value}</meta>'


def _lines(elements: Sequence[str]) -> str:
    return "\n".join(["", *elements, ""])
