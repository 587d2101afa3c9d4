"""Charging a template for its work, as it runs.

Jinja has no limits of its own. So a template's tree is rewritten to pay for each turn of a loop
and each value that it makes, and whatever can turn a small value into a huge one is priced first.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set, Sized, ValuesView
from fractions import Fraction
from functools import wraps
from math import prod

from jinja2 import Environment, nodes, pass_context
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer

from ..problems import Mistake
from .allowance import Allowance
from .nesting import FILTER as NESTED

MAX_BITS = 10_000

_CHARACTERS_PER_STEP = 30  # to copy or search
_STEPS_FOR_A_CALL = 10
_TEXTS = (str, bytes)
_CONTAINERS = (list, tuple, dict, Set, ValuesView)
_QUICK_FILTERS = ("count", "d", "default", "first", "last", "length", "safe")
_PADDING = ("center", "ljust", "rjust", "zfill", "to_bytes", "round")
_IN_PIECES = ("batch", "slice")
_AT_EACH_PLACE = ("expandtabs", "indent", "tojson", "urlize", "wordwrap", "translate", "pprint")


class TemplateMeter:
    """Prices what a template does, and charges that to `allowance`."""

    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        # Each holds on to its value, so that no other can come to have the same id.
        self._sizes: dict[int, tuple[object, int]] = {}

    def start_page(self) -> None:
        self.allowance.start_page()
        self._sizes.clear()

    def filters(self, own: Mapping[str, Callable[..., object]]) -> dict[str, Callable[..., object]]:
        """Jinja's `own` filters with their prices, and those that `metered` puts in a tree."""

        # Asking for the context keeps Jinja from running these once, while it compiles.
        @pass_context
        def step(_: Context, steps: int, characters: int) -> bool:
            self.allowance.charge(steps, characters)
            return True

        @pass_context
        def made(_: Context, value: object) -> object:
            return self.made(value)

        @pass_context
        def printed(_: Context, value: object) -> object:
            self.allowance.charge(0, self.size(value))
            return value

        priced = {name: self._priced(name, own[name]) for name in own if name not in _QUICK_FILTERS}
        return priced | {"_step": step, "_made": made, "_printed": printed}

    def made(self, value: object) -> object:
        """Charge for a value that a template has made, and give it back unless it is too large."""
        if isinstance(value, int | Fraction):
            if max(value.numerator.bit_length(), value.denominator.bit_length()) > MAX_BITS:
                raise _too_many_digits()
            return value
        size = self.size(value)
        self.allowance.check_size(size)
        self.allowance.charge(size // _CHARACTERS_PER_STEP)
        return value

    def size(self, value: object) -> int:
        """About how many characters `value` is when written out."""
        if isinstance(value, _TEXTS):
            return len(value)
        if known := self._sizes.get(id(value)):
            return known[1]
        if isinstance(value, int):
            return 1 + value.bit_length() // 3
        if isinstance(value, range):
            return 4 * len(value)
        if not isinstance(value, _CONTAINERS):
            return 8
        self.allowance.charge(1 + len(value))
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        size = 2 * len(parts) + sum(map(self.size, parts))
        self._sizes[id(value)] = value, size
        return size

    def before_operator(self, operator: str, left: object, right: object) -> None:
        if operator == "**":
            if isinstance(left, int | Fraction) and isinstance(right, int | Fraction):
                bits = max(abs(left.numerator), left.denominator).bit_length() - 1
                if bits * abs(right.numerator) > MAX_BITS * right.denominator:
                    raise _too_many_digits()
        elif operator == "*":
            factors = [each if isinstance(each, int) else self.size(each) for each in (left, right)]
            if isinstance(left, Sized) or isinstance(right, Sized):
                self.allowance.check_size(prod(factors))
        elif operator == "%" and isinstance(left, str):
            self.before("format", left, right if isinstance(right, tuple) else [right])

    def before_call(
        self, function: object, arguments: Sequence[object], keywords: Mapping[str, object]
    ) -> None:
        method = getattr(function, "__wrapped__", function)  # the sandbox wraps str.format
        name, subject = getattr(method, "__name__", ""), getattr(method, "__self__", None)
        # Jinja passes its own variables as keywords such as "_loop_vars".
        given = [*arguments, *(keywords[key] for key in keywords if not key.startswith("_"))]
        if not isinstance(subject, str | bytes | int | list | tuple):
            self.allowance.charge(_STEPS_FOR_A_CALL)
        elif name == "join" and given:  # the method has them the other way round from the filter
            self.before(name, given[0], [subject])
        else:
            self.before(name, subject, given)

    def before(self, name: str, subject: object, arguments: Sequence[object]) -> None:
        """Price the filter or method `name`, and refuse it if what it makes could be too large."""
        size = self.size(subject)
        length = len(subject) if isinstance(subject, Sized) else 1
        numbers = [abs(each) for each in arguments if isinstance(each, int)]
        longest = max([0, *map(self.size, arguments)])
        steps = _STEPS_FOR_A_CALL + (size + longest) // _CHARACTERS_PER_STEP
        if name in _PADDING:
            size += max([0, *numbers]) * (1000 if name == "round" else 1)
        elif name in _IN_PIECES:
            steps += 10 * (length + max([0, *numbers]))
            size += max([0, *numbers]) * longest
        elif name in _AT_EACH_PLACE:
            places = (
                subject.count("\n") + 1 if name == "indent" and isinstance(subject, str) else size
            )
            size += places * max([longest, *(() if name in ("wordwrap", "urlize") else numbers)])
            steps += length
        elif name == NESTED:
            size += str(subject).count("\n") * longest
        elif name == "replace" and arguments:
            size += str(subject).count(str(arguments[0])) * max([0, *map(self.size, arguments[1:])])
        elif name == "join":
            size += length * longest
        elif name == "sum":
            steps += (
                length * size // 1000 if any(isinstance(a, list | tuple) for a in arguments) else 0
            )
        elif name in ("format", "format_map"):
            size += _most_formatted(str(subject), longest, arguments)
        self.allowance.check_size(size)
        self.allowance.charge(steps)

    def _priced(self, name: str, function: Callable[..., object]) -> Callable[..., object]:
        @wraps(function)  # this keeps Jinja's mark of what it must pass first
        def priced(*arguments: object, **keywords: object) -> object:
            subject, *rest = (each for each in arguments if not _is_jinjas(each))
            self.allowance.charge(len(subject) // 2 if isinstance(subject, Sized) else 0)
            self.before(name, subject, [*rest, *keywords.values()])
            result = function(*arguments, **keywords)
            return self.made(list(result) if isinstance(result, Iterator) else result)

        return priced


def _is_jinjas(argument: object) -> bool:
    """Whether Jinja passed this to a filter itself, ahead of the template's own arguments."""
    return isinstance(argument, Context | nodes.EvalContext | Environment)


def _most_formatted(pattern: str, longest: int, arguments: Sequence[object]) -> int:
    """The most that formatting could add to `pattern`, if no argument is longer than `longest`."""
    fields = re.findall(r"%(?:\([^)]*\))?[-+ #*.\d]*|\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}", pattern)
    given_widths = sum(field.count("*") + field.count("{", 1) for field in fields)
    widths = sum(map(_largest_number, fields))
    if given_widths:
        widths += given_widths * _largest_number(str(arguments))
    return widths + len(fields) * longest


def _largest_number(text: str) -> int:
    return max([0, *(int(digits[:12]) for digits in re.findall(r"[1-9][0-9]*", text))])


def _too_many_digits() -> Mistake:
    return Mistake("This number is too large: it has thousands of digits. Use a smaller one.")


def metered(template: nodes.Template) -> nodes.Template:
    """`template`, paying as it goes through the filters of a `TemplateMeter`."""
    _Metering().visit(template)
    return template


class _Metering(NodeTransformer):
    def generic_visit(self, node: nodes.Node, *args: object, **kwargs: object) -> nodes.Node:
        super().generic_visit(node)
        match node:
            case nodes.For():
                if node.test:
                    node.test = nodes.And(_step([node.test]), node.test, lineno=node.lineno)
                node.body.insert(0, _paying(node.body, node.lineno))
            case nodes.Macro() | nodes.CallBlock() | nodes.Block():
                node.body.insert(0, _paying(node.body, node.lineno))
            case nodes.Template() | nodes.If():
                node.body.insert(0, _paying(node.body, node.lineno or 1))
            case nodes.Output():
                node.nodes = [_through("_printed", part) for part in node.nodes]
            case nodes.Concat() | nodes.Test():
                _meter_parts(node)
                return _through("_made", node)
            case nodes.Compare() | nodes.Operand():
                node.expr = _through("_made", node.expr)
            case nodes.Tuple() if node.ctx != "load":
                pass
            case nodes.List() | nodes.Tuple() | nodes.Dict() | nodes.Getitem(arg=nodes.Slice()):
                return _through("_made", node)
        return node


def _meter_parts(node: nodes.Concat | nodes.Test) -> None:
    if isinstance(node, nodes.Concat):
        node.nodes = [_through("_made", part) for part in node.nodes]
    else:
        node.args = [_through("_made", part) for part in node.args]


def _through(name: str, node: nodes.Expr) -> nodes.Expr:
    """`node`, passed through the filter `name`."""
    if isinstance(node, nodes.TemplateData | nodes.Const):  # `_step` counts these
        return node
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)


def _paying(body: Sequence[nodes.Node], line: int) -> nodes.ExprStmt:
    return nodes.ExprStmt(_step(body), lineno=line)


def _step(body: Sequence[nodes.Node]) -> nodes.Filter:
    """An expression that charges for running `body` once."""
    steps, characters = 3, 0
    for node in _run_once(body):
        steps += 5 * _STEPS_FOR_A_CALL if isinstance(node, nodes.Include) else 1
        characters += len(node.data) if isinstance(node, nodes.TemplateData) else 0
        characters += (
            len(node.value) if isinstance(node, nodes.Const) and isinstance(node.value, str) else 0
        )
    return nodes.Filter(nodes.Const(steps), "_step", [nodes.Const(characters)], [], None, None)


def _run_once(body: Sequence[nodes.Node]) -> Iterator[nodes.Node]:
    """The nodes of `body`, less those inside it that pay for themselves."""
    for node in body:
        yield node
        pays = isinstance(node, nodes.For | nodes.If | nodes.Macro | nodes.CallBlock | nodes.Block)
        yield from _run_once(list(node.iter_child_nodes(exclude=("body",) if pays else None)))
