"""Jinja for users' templates: it reaches neither Python's internals nor any file of its own."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from traceback import walk_tb
from types import FrameType
from typing import Any

from jinja2 import (
    FunctionLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
    UndefinedError,
)
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ..problems import Document, Mistake, Place, ProblemError, closest, suggest

MAX_CHARACTERS = 10_000_000
MAX_LOOPING = 1_000_000


class Sandbox(ImmutableSandboxedEnvironment):
    """`documents` are the templates, by the names that they include each other by."""

    intercepted_binops = frozenset(("*", "**"))

    def __init__(
        self, documents: Mapping[str, Document], finalize: Callable[[Any], Any] | None = None
    ) -> None:
        super().__init__(
            loader=FunctionLoader(self._source),
            undefined=StrictUndefined,
            autoescape=True,
            finalize=finalize,
            keep_trailing_newline=True,
            # Not "{#", which is how Markdown gives a heading its id.
            comment_start_string="{# ",
        )
        self.documents = documents
        self.globals["range"] = self._range
        del self.globals["lipsum"], self.filters["random"]  # two builds give the same bytes
        self._looping = 0

    def render(self, name: str, context: Mapping[str, Any]) -> str:
        """The template's text. Whatever goes wrong in it is a Mistake at its line."""
        self._looping = size = 0
        parts = []
        try:
            for part in self.get_template(name).generate(context):
                parts.append(part)
                if (size := size + len(part)) > MAX_CHARACTERS:
                    raise OverflowError(f"it is over the limit of {MAX_CHARACTERS:,} characters")
        except TemplateSyntaxError as error:
            advice = 'To show curly brackets as they are, put them in "{% raw %}…{% endraw %}".'
            place = self._line(error.name or name, error.lineno)
            raise Mistake(
                f"This cannot be read: {str(error.message).rstrip('.')}. {advice}", place
            ) from None
        except Exception as error:  # a template can raise anything that Python can
            frames = [frame for frame, _ in walk_tb(error.__traceback__)]
            place = self._place_in(frames[::-1]) or self._line(name, 1)
            if isinstance(error, Mistake):
                error.locate(place)
            if isinstance(error, ProblemError):
                raise
            raise Mistake(self._explained(error, context), place) from None
        return "".join(parts)

    def here(self) -> Place | None:
        """The line of the template that is calling."""
        frames, frame = [], inspect.currentframe()
        while frame:
            frames.append(frame)
            frame = frame.f_back
        return self._place_in(frames)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        sizes = [len(each) if hasattr(each, "__len__") else abs(each) for each in (left, right)]
        is_repeat = hasattr(left, "__len__") or hasattr(right, "__len__")
        if operator == "**":
            is_huge = sizes[1] * int(sizes[0]).bit_length() > 10_000
        else:
            is_huge = sizes[0] * sizes[1] > (MAX_CHARACTERS if is_repeat else 1 << 10_000)
        if is_huge:
            raise OverflowError("the result is too large")
        return super().call_binop(context, operator, left, right)

    def _source(self, name: str) -> tuple[str, str, None] | None:
        return (self.documents[name].text, name, None) if name in self.documents else None

    def _range(self, *arguments: int) -> range:
        numbers = range(*arguments)
        self._looping += len(numbers)
        if self._looping > MAX_LOOPING:
            raise OverflowError(f"its loops are over the limit of {MAX_LOOPING:,} turns")
        return numbers

    def _place_in(self, innermost_first: list[FrameType]) -> Place | None:
        for frame in innermost_first:
            if template := frame.f_globals.get("__jinja_template__"):
                return self._line(template.name, template.get_corresponding_lineno(frame.f_lineno))
            # In a traceback Jinja puts frames of its own, which are numbered by template line.
            if "__jinja_exception__" in frame.f_globals:
                return self._line(frame.f_code.co_filename, frame.f_lineno)
        return None

    def _line(self, name: str, number: int) -> Place:
        document = self.documents[name]
        line = document.lines[min(number, len(document.lines)) - 1]
        start = next((at for at in (line.find("{{"), line.find("{%")) if at >= 0), 0)
        return Place(document, number, start + 1, len(line) - start)

    def _explained(self, error: Exception, context: Mapping[str, Any]) -> str:
        if isinstance(error, SecurityError):
            return "A template cannot reach into Python. Remove this."
        if isinstance(error, TemplateNotFound):
            advice = suggest(str(error.name), self.documents)
            return f'There is no page "{error.name}" to include.{advice}'
        if isinstance(error, UndefinedError) and str(error).endswith("' is undefined"):
            name = str(error).split("'")[1]
            advice = (closest(name, context) and suggest(name, context)) or (
                ' Put text and formulas in quotes, as in table("id") or value("chance(d6 > 3)").'
            )
            return f'Nothing is called "{name}".{advice}'
        if isinstance(error, UndefinedError) and " has no attribute " in str(error):
            name = str(error).split("'")[-2]
            parts = (key for each in context.values() if isinstance(each, dict) for key in each)
            advice = suggest(name, parts) or ' For a creature\'s, write stat("Wolf", "STAT").'
            return f'This has no part "{name}".{advice}'
        if isinstance(error, TypeError) and "'str'" in str(error):
            return 'This is text. Do the sum inside value("…"), or test with holds("…").'
        if isinstance(error, RecursionError):
            return "This includes or calls itself without end. Remove it."
        return f"This cannot be filled in: {str(error).rstrip('.')}."
