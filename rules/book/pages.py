"""Filling in a page's template: what `{{ table(…) }}`, `{{ value(…) }}` and the rest give."""

from __future__ import annotations

import inspect
import posixpath
import re
from collections.abc import Callable, Mapping
from functools import cached_property, wraps
from typing import get_args
from urllib.parse import quote

from markupsafe import Markup, escape

from ..ask.checks import is_budget_gone
from ..ask.results import Table
from ..ask.rollers import mechanic_roller
from ..ask.tables import Tables
from ..ask.values import loosely_filled_in, shown, truth
from ..escaping import escape_markdown, html_in_markdown
from ..model.collection import CREATURES
from ..model.game import MAX_DIGITS, Show
from ..model.mechanics import Mechanic
from ..problems import Document, Mistake, Problem, ProblemError, suggest
from ..syntax.parser import parse
from ..syntax.tree import Formula
from .allowance import Allowance, OverLimit
from .blocks import (
    Block,
    Catalogue,
    Claims,
    Downloads,
    EncounterBuilder,
    Glossary,
    Roller,
    RulingNote,
    Verdict,
    block_mark,
)
from .claims import label_html
from .data_text import DataText
from .dialect import standing_alone
from .page_calls import PAGE_CALLS
from .page_entries import PageEntries
from .page_values import formula_inputs, named_values, printed
from .sandbox import Sandbox

_STEPS_TO_PRINT, _STEPS_FOR_A_CALL, _STEPS_FOR_A_MISTAKE = 15, 15, 5000
_STEPS_TO_TEST = 50  # one entry against a condition
_STEPS = {"value": 200, "holds": 200, "mechanic": 1000, "ruling": 300, "credits": 300}


class PageWriter:
    """The methods in `PAGE_CALLS` are what a template can call.

    A mistake in one call joins `problems`, and the rest of the page is still filled in.
    """

    def __init__(
        self,
        documents: Mapping[str, Document],
        tables: Tables,
        catalogues: Mapping[str, Catalogue],
        glossary: Glossary,
        verdicts: Mapping[int, Verdict],  # by the claim's position
        text: DataText,
        allowance: Allowance,
        problems: list[Problem],
    ) -> None:
        self._text, self._allowance = text, allowance
        self._sandbox = Sandbox(documents, allowance, self._printed)
        self._tables, self._engine, self._game = tables, tables.engine, tables.game
        self._catalogues, self._glossary = catalogues, glossary
        self._entries = PageEntries(tables.engine, catalogues, self._warn)
        self._verdicts, self._problems = verdicts, problems
        self._path = ""
        self._blocks: list[Block] = []

    def write(self, path: str) -> tuple[str, tuple[Block, ...]]:
        """The page's Markdown, and the blocks that it leaves places for."""
        self._path, self._blocks = path, []
        context = dict(self._context)
        for each in self._catalogues.values():
            if each.path == path:  # the theme has one page for the list of any collection
                context.setdefault("collection", {"name": each.name, "title": each.title})
        return self._sandbox.render(path, context), tuple(self._blocks)

    def table(self, id: str, creature: str | None = None, *, entry: str | None = None) -> Markup:
        return self._block(self._text.table(self._tables.get(str(id), entry or creature)))

    def value(
        self, formula: str, digits: int | None = None, show: Show | None = None, **names: object
    ) -> str:
        if show not in (None, *get_args(Show)):
            raise Mistake(f'"show" cannot be "{show}".{suggest(str(show), get_args(Show))}')
        if digits is not None and (not isinstance(digits, int) or not 0 <= digits <= MAX_DIGITS):
            raise Mistake(f'"digits" is a whole number from 0 to {MAX_DIGITS}.')
        return shown(self._engine, self._parsed(formula), formula_inputs(names), show, digits).text

    def holds(self, formula: str, **names: object) -> bool:
        answer = truth(self._engine, self._parsed(formula), formula_inputs(names))
        if answer is None:
            raise Mistake('"holds" needs a condition, such as "average(2d6) > 6".')
        return answer

    def creature(self, name: str) -> Markup:
        return self.entry(name, CREATURES.name)

    def entry(self, name: str, collection: str | None = None) -> Markup:
        return self._block(self._entries.find(str(name), collection))

    def stat(self, creature: str, name: str, collection: str | None = None) -> str:
        return self._entries.stat(str(creature), str(name), collection)

    def link(self, name: str, text: str = "", collection: str | None = None) -> Markup:
        entry = self._entries.find(str(name), collection)
        address = posixpath.relpath(entry.path, posixpath.dirname(self._path) or ".")
        return Markup(f"[{escape_markdown(str(text) or entry.name, 'page')}]({quote(address)})")

    def mechanic(self, name: str) -> Markup:
        mechanic = self._mechanic(name)
        script, warning = mechanic_roller(self._engine, mechanic)
        if warning:
            self._warn(warning)
        title = loosely_filled_in(self._engine, mechanic.title)
        description = self._text.html(mechanic.description, mechanic.place)
        script = script and self._text.recipe(script, mechanic.place)
        return self._block(Roller(name, title, description, script))

    def source(self, name: str) -> Markup:
        mechanic = self._mechanic(name)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", mechanic.written))])
        language = "yaml" if isinstance(mechanic.result, Formula) else "text"
        return Markup(standing_alone(f"{fence}{language}\n{mechanic.written.rstrip()}\n{fence}"))

    def ruling(self, name: str) -> Markup:
        if not (ruling := self._game.rulings.get(name)):
            raise Mistake(f'There is no ruling "{name}".{suggest(str(name), self._game.rulings)}')
        return self._block(
            RulingNote(name, label_html(self._engine, ruling.says, self._text, ruling.place))
        )

    def rulings(self) -> Markup:
        return Markup().join(map(self.ruling, self._game.rulings))

    def claims(self, group: str | None = None) -> Markup:
        claims = self._game.claims
        chosen = [at for at, claim in enumerate(claims) if group in (None, claim.group, claim.name)]
        if group is not None and not chosen:
            known = filter(None, (name for claim in claims for name in (claim.group, claim.name)))
            raise Mistake(f'No claim has the group or id "{group}".{suggest(str(group), known)}')
        verdicts = tuple(self._verdicts[at] for at in chosen if at in self._verdicts)
        return self._block(Claims(verdicts)) if verdicts else Markup()

    def credits(self) -> Markup:
        settings = self._game.settings
        parts = (
            self._text.html(each, settings.place) for each in (settings.credits, settings.licence)
        )
        return Markup(
            standing_alone(html_in_markdown(f'<div class="srd-credits">{"".join(parts)}</div>'))
        )

    def bestiary(self) -> Markup:
        return self.catalogue(CREATURES.name)

    def catalogue(self, collection: str, condition: str = "", /, **wanted: object) -> Markup:
        formula = self._parsed(condition) if condition else None
        whole = self._entries.part(collection, None, {})
        self._allowance.charge(len(whole.entries) * (_STEPS_TO_TEST if formula else 1))
        found = self._entries.part(collection, formula, wanted)
        if found.note and found.is_whole:
            note = html_in_markdown(f'<p class="srd-note">{escape(found.note)}</p>')
            return Markup(standing_alone(note)) + self._block(found)
        return self._block(found) if found.entries or found.is_whole else Markup()

    def glossary(self) -> Markup:
        if not self._glossary.terms:
            self._warn('There are no terms to show. Add a "glossary:" section to a data file.')
            return Markup()
        return self._block(self._glossary)

    def encounter_builder(self) -> Markup:
        if not self._game.rating:
            self._warn('The encounter builder needs a "rating:" section. Add one to a data file.')
            return Markup()
        return self._block(EncounterBuilder())

    def downloads(self) -> Markup:
        return self._block(Downloads())

    @cached_property
    def _context(self) -> dict[str, object]:
        calls = {name: self._guarded(getattr(self, name)) for name in PAGE_CALLS}
        reserved = {name: calls[name] for name in calls if not PAGE_CALLS[name].may_be_hidden}
        return calls | named_values(self._tables, self._catalogues) | reserved

    def _guarded(self, function: Callable[..., object]) -> Callable[..., object]:
        """`function` as a page calls it: charged for, and with its mistakes added to `problems`."""
        signature = inspect.signature(function)

        @wraps(function)
        def guarded(*arguments: object, **keywords: object) -> object:
            self._allowance.charge(_STEPS.get(function.__name__, _STEPS_FOR_A_CALL))
            try:
                try:
                    signature.bind(*arguments, **keywords)
                except TypeError as error:
                    raise Mistake(
                        f'This call of "{function.__name__}" is wrong: {error}.'
                    ) from None
                return function(*arguments, **keywords)
            except ProblemError as error:
                if isinstance(error, OverLimit) or is_budget_gone(error):
                    raise
                if isinstance(error, Mistake):
                    error.locate(self._sandbox.here())
                self._problems += error.problems
                self._allowance.charge(_STEPS_FOR_A_MISTAKE)
                return ""

        return guarded

    def _printed(self, value: object) -> Markup:
        is_text = isinstance(value, str) and not isinstance(value, Markup)
        self._allowance.charge(_STEPS_TO_PRINT + (len(str(value)) // 2 if is_text else 0))
        text = printed(value, self._engine.words)
        self._allowance.check_size(len(text))
        return text

    def _block(self, block: Block) -> Markup:
        self._allowance.charge(_steps_to_lay_out(block))
        self._blocks.append(block)
        return Markup(standing_alone(block_mark(len(self._blocks) - 1)))

    def _parsed(self, formula: str) -> Formula:
        """The formula, placed where its text stands in the template."""
        formula, place = str(formula), self._sandbox.here()
        if place and (start := place.document.text.find(formula, place.line_start)) >= 0:
            place = place.document.place(start, start + len(formula))
        return parse(formula, place)

    def _warn(self, message: str) -> None:
        self._problems.append(Problem(message, self._sandbox.here(), "warning"))

    def _mechanic(self, name: str) -> Mechanic:
        if not (mechanic := self._game.mechanics.get(name)):
            advice = suggest(str(name), self._game.mechanics)
            raise Mistake(f'There is no mechanic "{name}".{advice}')
        return mechanic


def _steps_to_lay_out(block: Block) -> int:
    if isinstance(block, Table):
        return 300 + 10 * len(block.rows) * (1 + len(block.columns))
    if isinstance(block, Glossary):
        return 300 + 20 * len(block.terms)
    return 300 + (20 * len(block.entries) if isinstance(block, Catalogue) else 0)
