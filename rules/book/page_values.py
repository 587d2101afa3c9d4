"""The values that pass between the book and a page's template, other than through its calls."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import cast

from jinja2 import StrictUndefined, TemplateRuntimeError
from markupsafe import Markup

from ..ask.cells import cell
from ..ask.tables import Tables
from ..ask.values import shown
from ..escaping import escape_markdown
from ..model.names import folded
from ..problems import Mistake, ProblemError
from .blocks import Catalogue, StatBlock


def named_values(tables: Tables, catalogues: Mapping[str, Catalogue]) -> dict[str, object]:
    """What a page can name: the book's settings and words, its collections and its constants."""
    settings = tables.game.settings
    return {
        **{name: list(map(_described, each.entries)) for name, each in catalogues.items()},
        "game": {"title": settings.title, "subtitle": settings.subtitle},
        "words": dict(tables.engine.words),
        **dict(_constants(tables)),
    }


def printed(value: object, words: Mapping[str, str]) -> Markup:
    """What `{{ value }}` puts in the page. Text stays text."""
    if isinstance(value, Markup):
        return value
    if callable(value) and hasattr(value, "__wrapped__"):
        name = getattr(value, "__name__", "")
        raise Mistake(f'"{name}" needs brackets after it: {name}(…).')
    if isinstance(value, int | Fraction | float):
        value = cell(value if isinstance(value, int) else Fraction(value), words=words).text
    return Markup(escape_markdown(str(value), "page"))


def formula_inputs(names: Mapping[str, object]) -> dict[str, int | Fraction | str]:
    """The values that a page gives to the names in a formula."""
    values = {}
    for name, value in names.items():
        if not isinstance(value, int | float | Fraction | str):
            raise Mistake(f'"{name}" must be a number or text.')
        values[name] = Fraction(str(value)) if isinstance(value, float) else value
    return values


def _constants(tables: Tables) -> Iterator[tuple[str, object]]:
    for name, formula in tables.game.constants.items():
        try:
            value = tables.engine.answer(formula)
            is_plain = isinstance(value, int | Fraction | str)
            yield name, value if is_plain else shown(tables.engine, formula).text
        except ProblemError as error:
            yield name, _broken(error)


def _broken(error: ProblemError) -> StrictUndefined:
    """Stands in for a constant that has no value. A page that uses it has that same problem."""

    class RepeatedError(ProblemError):
        def __init__(self, message: str) -> None:
            super().__init__(error.problems)

    return StrictUndefined(exc=cast(type[TemplateRuntimeError], RepeatedError))


class _Tags(tuple[str, ...]):
    """`"wild" in creature.tags` holds in any case, as it does in a formula."""

    def __contains__(self, tag: object) -> bool:
        return isinstance(tag, str) and folded(tag) in map(folded, self)


def _described(entry: StatBlock) -> dict[str, object]:
    stats = {line.name: line.text for line in entry.stats}
    dice = entry.rank[0] if entry.rank else None
    return {
        "name": entry.name,
        "slug": entry.slug,
        "tags": _Tags(entry.tags),
        "stats": stats,
        "collection": entry.collection,
        "dice": dice,
    }
