"""Front matter: the settings at the top of a page, between two `---` lines."""

from __future__ import annotations

import re
from collections.abc import Mapping

import yaml

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_BARE_FRONT_MATTER = re.compile(
    r"\A(?:(?:title|description|authors?|date|template): .*\n)+\n", re.I
)


def split_front_matter(text: str) -> tuple[str, str]:
    """The settings at the top of a page, with their `---` lines, and the rest.

    MkDocs would also take any first line with a colon, such as "Note: roll first", and drop it.
    """
    if bare := _BARE_FRONT_MATTER.match(text):
        pairs = (line.split(": ", 1) for line in bare[0].strip().split("\n"))
        settings = {name.lower(): value.strip() for name, value in pairs}
        return f"---\n{yaml.safe_dump(settings, allow_unicode=True)}---\n", text[bare.end() :]
    if (found := _FRONT_MATTER.match(text)) and page_settings(found[0]) is not None:
        return found[0].rstrip("\n") + "\n", text[found.end() :]
    return "", text


def has_broken_settings(text: str) -> bool:
    """Whether a page starts with what was meant for settings, but is not YAML."""
    found = _FRONT_MATTER.match(text)
    return bool(found and re.match(r"[a-z_]+:", found[1] or "") and page_settings(found[0]) is None)


def has_broken_boost(front_matter: str) -> bool:
    """Whether a page asks for a boost in the site's search that is not a number."""
    settings = page_settings(front_matter) if "boost" in front_matter else None
    search = settings and settings.get("search")
    return isinstance(search, dict) and "boost" in search and not is_boost(search["boost"])


def is_boost(value: object) -> bool:
    """
    >>> [is_boost(each) for each in (2, 0.5, "2", "high", float("inf"), None)]
    [True, True, True, False, False, False]
    """
    return bool(re.fullmatch(r"-?(?:\d+\.?\d*|\.\d+)(?:e-\d+)?", str(value)))


def page_settings(front_matter: str) -> Mapping[str, object] | None:
    """None if what stands between the `---` lines is not settings, and so is part of the page."""
    found = _FRONT_MATTER.match(front_matter)
    if not found or not found[1]:
        return {}
    try:
        settings = yaml.safe_load(found[1])
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    return settings if isinstance(settings, dict) else None
