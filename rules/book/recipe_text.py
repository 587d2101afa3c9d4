"""The Markdown in a recipe as HTML, so that a browser has only to fill in the slots.

A recipe is the JSON from which a browser rolls a mechanic or a table. `ask/` exports it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import NamedTuple, cast

from ..ask.engine import Engine
from ..ask.results import Json
from ..ask.values import loosely_filled_in
from ..problems import Place
from ..syntax.wikilinks import without_links
from .slots import SLOT, fill_html, with_slots
from .text import as_phrase, is_one_paragraph, unwrapped

_LINK_TO_A_SLOT = re.compile(
    rf"""
      \[\[ (?P<name>[^\[\]|]*{SLOT}[^\[\]|]*) (?:\|(?P<label>[^\[\]]*))? \]\]
    | !?\[ (?P<words>[^\[\]]*) \] \([^()\n]*{SLOT}[^()\n]*\)
    """,
    re.VERBOSE,
)
_TAGGED_WITH_A_SLOT = re.compile(rf"<a [^<>]*{SLOT}[^<>]*>(?P<words>.*?)</a>", re.DOTALL)
_BLOCK_TAG = (
    r"</?(?:p|br|hr|[ou]l|li|d[ltd]|div|blockquote|details|summary|t(?:able|head|body|[rhd]))\b"
)
_LINE_END = re.compile(rf"<pre\b.*?</pre>|\s*({_BLOCK_TAG}[^<>]*>)\s*|\n", re.DOTALL)
_HEADING = re.compile(r"<p>(?=<strong>(?:(?!</strong>).)*</strong></p>)")


class CalledTable(NamedTuple):
    title: str
    place: Place | None


def called_tables(engine: Engine) -> dict[str, CalledTable]:
    """By id. A whole collection can be rolled on too, as in `{spells}`."""
    return {
        spec.id: CalledTable(without_links(loosely_filled_in(engine, spec.title)), spec.place)
        for spec in engine.evaluator.resolver.roll_tables.values()
    }


class RecipeText:
    """Converts recipes. `to_html` takes Markdown and the place where it is written.

    A fixed text, and a "join" of text with rolled values, gain `html` in place of their Markdown.
    Each table that the recipe calls gains its `title`.
    """

    def __init__(
        self, to_html: Callable[[str, Place | None], str], tables: Mapping[str, CalledTable]
    ) -> None:
        self._to_html, self._tables = to_html, tables
        self._done: dict[tuple[str, Place | None], str] = {}
        self._graphs: dict[int, tuple[Json, Json]] = {}  # each original is kept, to hold its id

    def converted(self, recipe: Json, place: Place | None) -> Json:
        """`recipe` is written at `place`. The tables that it calls have places of their own."""
        whole_text = cast(Json, recipe.get("text", {}))
        if "node" in whole_text:
            whole_text = cast(list[Json], recipe["nodes"])[cast(int, whole_text["node"])]

        own = {key: recipe[key] for key in recipe if key != "tables"}
        own = cast(Json, self._within(own, place, whole_text))
        tables = cast(dict[str, Json], recipe.get("tables", {}))
        return (
            own | {"tables": {id: self._table(id, tables[id]) for id in tables}} if tables else own
        )

    def _table(self, name: str, graph: Json) -> Json:
        if id(graph) not in self._graphs:
            title, place = self._tables[name]
            self._graphs[id(graph)] = (
                graph,
                cast(Json, self._within(graph, place)) | {"title": title},
            )
        return self._graphs[id(graph)][1]

    def _within(self, part: object, place: Place | None, whole_text: Json | None = None) -> object:
        """`part` of a recipe, converted. Each text is taken as a phrase, in which a lone "- 2"
        starts no list, except for `whole_text`, which is all that a generator writes.
        """
        if isinstance(part, list):
            return [self._within(each, place, whole_text) for each in part]
        if not isinstance(part, dict):
            return part
        found = {key: self._within(each, place, whole_text) for key, each in part.items()}
        return self._with_html(cast(Json, found), place, is_phrase=part is not whole_text)

    def _with_html(self, part: Json, place: Place | None, *, is_phrase: bool) -> Json:
        if part.get("do") == "join":
            readings = cast(list[str], part["around"])
            pieces = cast(list[str], part.pop("markdowns", readings))
        elif isinstance(part.get("markdown"), str):
            readings, pieces = [str(part["text"])], [str(part.pop("markdown"))]
        else:
            return part
        markdown = with_slots(pieces)
        html = self._html(as_phrase(markdown) if is_phrase else markdown, place)
        html = " " * markdown.startswith(" ") + html + " " * markdown.endswith(" ")
        is_plain = html == _as_elements(escape(with_slots(readings), quote=False))
        return part if is_plain else part | {"html": html}

    def _html(self, markdown: str, place: Place | None) -> str:
        if (markdown, place) not in self._done:
            html = self._to_html(_LINK_TO_A_SLOT.sub(_only_words, markdown), place)
            html = _as_elements(_TAGGED_WITH_A_SLOT.sub(r"\g<words>", html))
            self._done[markdown, place] = _laid_out(html)
        return self._done[markdown, place]


def html_in(part: object) -> Iterator[str]:
    """All the HTML in a converted recipe, or in any part of one."""
    if isinstance(part, dict) and isinstance(part.get("html"), str):
        yield part["html"]
    if isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            yield from html_in(each)


def _only_words(link: re.Match[str]) -> str:
    """An address that is rolled can be neither checked nor trusted."""
    return link["label"] or link["name"] or link["words"] or ""


def _as_elements(html: str) -> str:
    """`html` with a <slot> element for each slot, except inside tags."""
    return fill_html(html, "<slot name={}></slot>".format, lambda _: "")


def _laid_out(html: str) -> str:
    r"""Lines stay lines, as on the command line. One paragraph has no <p>, so it fits in another.

    >>> _laid_out("<p>STR 9\nDEX 7</p>")
    'STR 9<br>DEX 7'
    """
    html = _LINE_END.sub(lambda end: "<br>" if end[0] == "\n" else end[1] or end[0], html)
    if is_one_paragraph(html):
        return unwrapped(html)
    return _HEADING.sub('<p class="srd-heading">', html)
