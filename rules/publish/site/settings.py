"""The MkDocs settings that a book needs, so that a project's mkdocs.yml can stay short."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import escape

from ...book.model import Book, NavEntry
from .mkdocs_internals import material_has_language
from .website import SCRIPTS, SEARCH_SHIM, STYLES

Settings = dict[str, Any]  # as MkDocs has them

UNNAMED = "Rulebook"
"""MkDocs demands a `site_name`. This one stands for the game's own title."""


def own_settings(book: Book) -> Settings:
    """What mkdocs.yml itself says. In MkDocs' `config`, that is mixed with its defaults."""
    own: Settings = dict(book.settings.values)
    if isinstance(own.get("theme"), str):
        own["theme"] = {"name": own["theme"]}
    return {key: value for key, value in own.items() if value is not None}


def settings_for(book: Book, own: Mapping[str, Any]) -> Settings:
    """The settings that a book needs, merged with the project's `own`.

    Material does not escape the text that it prints, so that is done here.
    """
    extra = own.get("extra", {})
    name = own.get("site_name", UNNAMED)
    return {
        "site_name": escape(book.title) if name == UNNAMED else name,
        "site_description": own.get("site_description", escape(book.subtitle)),
        "use_directory_urls": False,  # addresses never move, and work from a file on disk
        "nav": _nav(book.nav),
        "theme": _theme(book) | own.get("theme", {}),
        "extra_css": [STYLES, *own.get("extra_css", ())],
        "extra_javascript": [SCRIPTS, *own.get("extra_javascript", ())],
        "extra": {"generator": False}
        | extra
        | {"polyfills": [SEARCH_SHIM, *extra.get("polyfills", ())]},
    }


def _nav(entries: Sequence[NavEntry]) -> list[Settings]:
    return [{escape(entry.title): entry.target or _nav(entry.children)} for entry in entries]


def _theme(book: Book) -> Settings:
    schemes = (
        ("light", "default", "material/weather-night", "to_dark"),
        ("dark", "slate", "material/white-balance-sunny", "to_light"),
    )
    palette = [
        {
            "media": f"(prefers-color-scheme: {preference})",
            "scheme": scheme,
            "primary": "custom",
            "accent": "custom",
            "toggle": {"icon": icon, "name": escape(book.words[word])},
        }
        for preference, scheme, icon, word in schemes
    ]
    logo = {"logo": book.logo, "favicon": book.logo} if book.logo else {}
    return {
        "name": "material",
        "language": _language(book.language),
        "font": False,  # it would be fetched from Google
        "palette": palette,
        "icon": {"logo": "material/dice-d20"},
        "features": ["navigation.sections", "navigation.footer"],
        **logo,
    }


def _language(code: str) -> str:
    """The nearest language that Material has words for."""
    choices = (code, code.partition("-")[0])
    return next(filter(material_has_language, choices), "en")
