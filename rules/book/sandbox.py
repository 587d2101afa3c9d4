"""Jinja for users' templates: it reaches neither Python's internals nor any file of its own."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping
from traceback import walk_tb
from types import CodeType, FrameType, MethodType

from jinja2 import (
    Environment,
    FunctionLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
    UndefinedError,
)
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace

from ..cache.memo import Memo
from ..problems import Document, Mistake, Place, ProblemError, closest, suggest
from .allowance import Allowance
from .jinja_internals import template_line
from .metering import TemplateMeter, metered
from .nesting import FILTER, Nesting, nested

_COMPILED = Memo[CodeType]("compiled pages")


class _Namespace(Namespace):
    def __repr__(self) -> str:
        return "namespace"  # its contents can change after they are measured


class Sandbox(ImmutableSandboxedEnvironment):
    """`documents` are the templates, by the names that they include each other by.

    Their work is charged to `allowance`. Without one, nothing is guarded, so they must be our own.
    Templates that make Markdown need `as_markdown`, which escapes each value that they print.
    """

    intercepted_binops = frozenset(("+", "-", "*", "/", "**", "%"))

    def __init__(
        self,
        documents: Mapping[str, Document],
        allowance: Allowance | None,
        as_markdown: Callable[[object], object] | None = None,
    ) -> None:
        super().__init__(
            loader=FunctionLoader(self._source),
            undefined=StrictUndefined,
            autoescape=True,
            finalize=as_markdown,
            keep_trailing_newline=True,
            # Not "{#", which is how Markdown gives a heading its id.
            comment_start_string="{# ",
        )
        self.documents = documents
        del self.globals["lipsum"], self.filters["random"]  # two builds give the same bytes
        self._makes_markdown = as_markdown is not None
        self.filters[FILTER] = nested
        self._meter = TemplateMeter(allowance) if allowance else None
        if self._meter:
            self.globals |= {"range": range, "namespace": _Namespace}
            self.filters |= self._meter.filters(self.filters)
            # Or Jinja would do sums while it compiles, with no line to blame.
            self.optimized = False
        else:  # our own templates need no guard, and take half the time without one
            self.sandboxed = False
            for name in ("getattr", "getitem"):
                setattr(self, name, MethodType(getattr(Environment, name), self))

    def render(self, name: str, context: Mapping[str, object]) -> str:
        """The template's text. Whatever goes wrong in it is a Mistake at its line."""
        if self._meter:
            self._meter.start_page()
        try:
            return self.get_template(name).render(context)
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

    def here(self) -> Place | None:
        """The line of the template that is calling."""
        frames, frame = [], inspect.currentframe()
        while frame:
            frames.append(frame)
            frame = frame.f_back
        return self._place_in(frames)

    def compile(  # type: ignore[override]
        self, source: str, name: str | None = None, filename: str | None = None
    ) -> CodeType:
        manner = self._makes_markdown, bool(self._meter), self.trim_blocks, self.lstrip_blocks
        key = source, name, filename, manner
        return _COMPILED.get(key, lambda: self._compiled(source, name, filename))

    def _compiled(self, source: str, name: str | None, filename: str | None) -> CodeType:
        tree = self.parse(source, name, filename)
        if self._makes_markdown:
            Nesting(re.split(r"\r\n?|\n", source)).visit(tree)
        return super().compile(metered(tree) if self._meter else tree, name, filename)

    def call_binop(self, context: Context, operator: str, left: object, right: object) -> object:
        assert self._meter
        self._meter.before_operator(operator, left, right)
        return self._meter.made(super().call_binop(context, operator, left, right))

    def call(
        self, context: Context, function: object, /, *args: object, **kwargs: object
    ) -> object:
        assert self._meter
        self._meter.before_call(function, args, kwargs)
        return self._meter.made(super().call(context, function, *args, **kwargs))

    def _source(self, name: str) -> tuple[str, str, None] | None:
        return (self.documents[name].text, name, None) if name in self.documents else None

    def _place_in(self, innermost_first: list[FrameType]) -> Place | None:
        found = template_line(innermost_first)
        return self._line(*found) if found else None

    def _line(self, name: str, number: int) -> Place:
        document = self.documents[name]
        line = document.lines[min(number, len(document.lines)) - 1]
        start = next((at for at in (line.find("{{"), line.find("{%")) if at >= 0), 0)
        return Place(document, number, start + 1, len(line) - start)

    def _explained(self, error: Exception, context: Mapping[str, object]) -> str:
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
        return f"This cannot be filled in: {str(error).rstrip('.') or type(error).__name__}."
