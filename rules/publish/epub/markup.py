"""XHTML as text. Users' words get into it only through `text` and `attribute`."""

from __future__ import annotations

import re
from html import escape
from urllib.parse import quote, unquote, urlsplit, urlunsplit

from ...model.languages import direction
from ..content.text import MAY_BREAK, printable_line

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_HOST = re.compile(r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)*[a-z][a-z0-9-]*(?<!-)|\d+(?:\.\d+){3}")
_STRAY_PERCENT = re.compile("%(?![0-9a-fA-F]{2})")
_SAFE_IN_ADDRESS = "%/:?@!$&'()*+,;="


def text(words: str) -> str:
    return escape(words).replace(MAY_BREAK, "<wbr/>")


def attribute(words: str) -> str:
    """For an attribute's value, or wherever else no element may be."""
    return escape(printable_line(words).replace(MAY_BREAK, ""))


def tag(name: str, inside: str, style: str = "", id: str = "") -> str:
    """
    >>> tag("p", text("1 < 2"), "note")
    '<p class="note">1 &lt; 2</p>'
    """
    start = name + (f' class="{style}"' if style else "") + (f' id="{id}"' if id else "")
    return f"<{start}>{inside}</{name}>"


def xml_file(root: str) -> bytes:
    return _NOT_IN_XML.sub("", f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n').encode()


def xhtml_file(title: str, body: str, language: str) -> bytes:
    return xml_file(
        '<!DOCTYPE html>\n<html xmlns="http://www.w3.org/1999/xhtml" '
        'xmlns:epub="http://www.idpf.org/2007/ops" '
        f'lang="{language}" xml:lang="{language}" dir="{direction(language)}">\n'
        f'<head><title>{label(title)}</title><link rel="stylesheet" href="book.css"/></head>\n'
        f"<body>\n{body}\n</body>\n</html>"
    )


def label(title: str) -> str:
    """A title for the reading system to show. It may not be blank."""
    return _NOT_IN_XML.sub("", attribute(title)).strip() or "…"


def strict_address(address: str) -> str | None:
    """A web or mail address as RFC 3986 wants it, or None if it cannot be made so.

    >>> strict_address("https://h%C3%A9.example/a[1]?b=5%#c#d"), strict_address("http://a b/")
    ('https://xn--h-bga.example/a%5B1%5D?b=5%25#c%23d', None)
    """
    try:
        url = urlsplit(_STRAY_PERCENT.sub("%25", address))
        host = unquote(url.hostname or "").lower().encode("idna").decode()
        port = f":{url.port}" if url.port else ""
    except ValueError:
        return None
    if not (url.path if url.scheme == "mailto" else _HOST.fullmatch(host)):
        return None
    path, query, fragment = (quote(part, _SAFE_IN_ADDRESS) for part in url[2:])
    return urlunsplit((url.scheme, host + port, path, query, fragment))
