"""Mappings between `{` and `}`, where YAML misreads a comma or a colon that has no space."""

from __future__ import annotations

from ..problems import Problem
from .tree import Pairs, Text, YamlNode, is_empty
from .yaml_syntax import advise_quotes


def inline_pairs(
    node: Pairs, problems: list[Problem], bare_keys: bool
) -> list[tuple[Text, YamlNode]]:
    """The entries of `node` as they were meant. Each that YAML misread adds to `problems`.

    YAML reads `{Cost: 1,200}` as a cost of 1, and then a key "200" with no value. With `bare_keys`
    a key may stand alone, so it is taken for part of a value only inside an open bracket.
    """
    pairs: list[tuple[Text, YamlNode]] = []
    rejoined: dict[int, Text] = {}
    for key, value in node.pairs:
        last = pairs[-1][1] if pairs else None
        if isinstance(last, Text) and last.value and not last.is_quoted:
            is_open = last.value.count("(") > last.value.count(")")
            if is_empty(value) and has_no_colon(key) and (is_open or not bare_keys):
                whole = Text(last.place, last.value + _comma_before(key) + key.value)
                pairs[-1] = (pairs[-1][0], whole)
                rejoined[len(pairs)] = whole
                continue
        if is_empty(value) and ":" in key.value and not key.is_quoted:
            name, _, rest = key.value.partition(":")
            problems.append(Problem(f'Put a space after the colon: "{name}: {rest}".', key.place))
            key, value = Text(key.place, name), Text(key.place, rest)
        pairs.append((key, value))
    for text in rejoined.values():
        message = f"Between {{ and }}, YAML cuts this at its comma. {advise_quotes(text.value)}"
        problems.append(Problem(message, text.place))
    return pairs


def _comma_before(text: Text) -> str:
    """The comma before `text`, with a space after it only if one was typed."""
    line = text.place.document.lines[text.place.line - 1]
    return "," if line.endswith(",", 0, text.place.column - 1) else ", "


def has_no_colon(key: Text) -> bool:
    """Whether `key` was typed with no colon, so that it may be the rest of the value before."""
    place = key.place
    after = place.document.lines[place.line - 1][place.column - 1 + place.length :]
    name, colon, _ = key.value.partition(":")
    holds_a_pair = bool(colon) and name.isidentifier()
    return not after.lstrip().startswith(":") and not holds_a_pair
