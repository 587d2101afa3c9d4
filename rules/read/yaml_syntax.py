"""What to tell someone whose file is not YAML, in place of the parser's own words."""

from __future__ import annotations

import re
from typing import NamedTuple

import yaml

from ..problems import Document, Place, Problem

# A line that has a value, after its `lead`: an indent, any hyphens, and any key.
_ENTRY = re.compile(
    r"""(?P<lead>\ *(?:-\ +)*(?:(?:"[^"]*"|'[^']*'|(?!-\ )[^\s\[{"'\#][^:]*):\ +)|\ *(?:-\ +)+)
    (?P<value>\S.*)""",
    re.VERBOSE,
)
# The start of a value that YAML does not read as plain text.
_SIGN = re.compile(r"""[*&!%@`,\]}]|[-?:](?: |$)|[|>](?![-+0-9]*\s*(?:#|$))""")
_TIGHT_COLON = re.compile(r" *(?:- +)?(?P<key>[^\W\d][\w ]*)(?P<sign>:(?=[^\s/])|：| ?=)")
_WRONG_BULLET = re.compile(r" *([-–—•*](?=[^\s\d-])|[–—•*] )")
_PARTNERS = {"[": "]", "{": "}", '"': '"', "'": "'"}
_ONE_PER_LINE = "or write each entry on a line of its own, without the outer brackets."


class Diagnosis(NamedTuple):
    """`mended` is what the problem's line was meant to be, if there is no doubt of it."""

    problem: Problem
    mended: str | None = None


def quoted(text: str) -> str:
    """`text` as YAML that reads back the same.

    >>> print(quoted("Bite: 1d6"), quoted('"—"'))
    "Bite: 1d6" '"—"'
    """
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def advise_quotes(text: str) -> str:
    return (
        f"Put the text in quotes: {quoted(text)}" if len(text) < 70 else "Put the text in quotes."
    )


def diagnose(error: yaml.MarkedYAMLError, document: Document, lines: list[str]) -> Diagnosis:
    """The likely cause of `error`, which came from parsing `lines`."""
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    numbers = [min(mark.line, len(lines) - 1) for mark in marks] or [0]
    complaint = f"{error.context or ''} {error.problem or ''}".strip()
    here = Place(document, numbers[0] + 1, marks[0].column + 1 if marks else 1)

    if marker := re.search(r"(?m)^(?:<{7}|>{7}) ", document.text):
        message = "This is left from a merge conflict. Keep one version, and delete the markers."
        return Diagnosis(Problem(message, document.place(*marker.span())))
    if "\t" in lines[numbers[0]][: here.column] and re.match(r"[ -]*\t", lines[numbers[0]]):
        message = "YAML does not allow tabs for indents. Replace each tab with two spaces."
        return Diagnosis(Problem(message, Place(document, here.line, 1)))
    if "duplicate anchor" in complaint:
        return Diagnosis(Problem('Two anchors ("&name") have this name. Rename one.', here))
    if "escape" in complaint or "hexdecimal" in complaint:
        message = "A backslash is special between double quotes. Use 'single quotes', or \"/\"."
        return Diagnosis(Problem(message, here))
    # A quote or bracket that is left open is only noticed on some later line.
    is_open = "flow" in complaint or "quoted" in complaint
    for number in reversed(numbers) if is_open else numbers[:1]:
        if found := _in_value(lines[number], Place(document, number + 1), complaint):
            return found
    for number in range(numbers[0], max(numbers[0] - 50, -1), -1):
        if found := _left_open(lines[number], Place(document, number + 1), number, numbers):
            return found
    return Diagnosis(_in_layout(lines, here, complaint))


def _in_value(line: str, start: Place, complaint: str) -> Diagnosis | None:
    """The cause, if it is a value on `line` that needs quotes."""
    if not (entry := _ENTRY.fullmatch(line.rstrip())):
        return None
    value = entry["value"]
    place = Place(start.document, start.line, entry.start("value") + 1, len(value))
    first, partner = value[0], _PARTNERS.get(value[0])
    bare = re.sub(r"\s+#.*", "", value)
    if "undefined alias" in complaint and re.fullmatch(r"\*[\w-]+", bare):
        message = f'There is no anchor "&{bare[1:]}" above. If this is text, put it in quotes.'
        return Diagnosis(Problem(message, place))
    if partner and partner not in value[1:]:
        return None
    is_mapping = first == "{" and ": " in bare
    if first in "[{" and (is_mapping or bare.endswith(_PARTNERS[first])) and "flow" in complaint:
        message = (
            f"Between {first} and {partner}, YAML gives commas, colons and brackets a meaning. "
            f"Look for a missing comma, put quotes round any value that holds one, {_ONE_PER_LINE}"
        )
        return Diagnosis(Problem(message, place))
    if is_mapping or (partner and _is_yaml(value)):
        return None
    if partner or _SIGN.match(value):
        cause = f"YAML gives a meaning to the {first} that this starts with."
    elif re.search(r":(?: |$)", bare):
        cause = "YAML takes the colon in this text for the start of another field."
    else:
        return None
    return Diagnosis(
        Problem(f"{cause} {advise_quotes(value)}", place), entry["lead"] + quoted(value)
    )


def _left_open(line: str, start: Place, number: int, blamed: list[int]) -> Diagnosis | None:
    """The cause, if `line` leaves a quote or bracket open. The parser named the lines `blamed`."""
    if not (entry := _ENTRY.fullmatch(line.rstrip())):
        return None
    first = entry["value"][0]
    if first not in _PARTNERS or _PARTNERS[first] in entry["value"][1:]:
        return None
    if first in "[{" and number not in blamed:
        return None
    if first in "\"'" and _is_closed_later(start, first):
        return None
    place = Place(start.document, start.line, entry.start("value") + 1)
    message = f"This {first} is not closed. End it with {_PARTNERS[first]}"
    if first in "[{":
        message += ", and put commas between its entries"
    return Diagnosis(Problem(f"{message}.", place))


def _is_closed_later(start: Place, quote: str) -> bool:
    later = (line.rstrip() for line in start.document.lines[start.line :] if quote in line)
    closing = next(later, "")
    return closing.count(quote) == 1 and closing.endswith(quote)


def _in_layout(lines: list[str], here: Place, complaint: str) -> Problem:
    """The cause, taken to be a slip in a colon, a hyphen or an indent."""
    number = here.line - 1
    above = next((n for n in range(number - 1, -1, -1) if lines[n].split("#")[0].strip()), number)
    for each in (above, number):
        if (tight := _TIGHT_COLON.match(lines[each])) and ": " not in lines[each]:
            place = Place(here.document, each + 1, tight.start("key") + 1, len(tight["key"]) + 1)
            return Problem(f'Write a colon and then a space: "{tight["key"].strip()}: …".', place)
        if (dash := _WRONG_BULLET.match(lines[each])) and ": " in lines[each]:
            place = Place(here.document, each + 1, dash.start(1) + 1)
            return Problem('An entry of a list starts with a hyphen and then a space: "- ".', place)
    if "expected ':'" in complaint:
        line = lines[above] if ":" not in lines[above] else lines[number]
        place = Place(
            here.document, lines.index(line, above) + 1, _indent(line) + 1, len(line.strip())
        )
        message = (
            'This line has no "key: value". If it goes on from the line above, indent it more.'
        )
        return Problem(message, place)
    place = Place(here.document, here.line, _indent(lines[number]) + 1, len(lines[number].strip()))
    if "mapping values" in complaint:
        if ":" not in lines[above] and re.fullmatch(r"[\w -]+", lines[above].strip()):
            word = lines[above].strip(" -")
            start = Place(here.document, above + 1, lines[above].index(word) + 1, len(word))
            return Problem("A colon is missing on this line, after the key.", start)
        return Problem(
            "This line is indented as if it went on from the line above. Line it up with the "
            'other fields or, if it is text with a colon, write ">" after the key of that text.',
            place,
        )
    if "block" in complaint:
        return Problem("This line does not line up with those above it. Check its indent.", place)
    return Problem(f"This is not valid YAML ({complaint}). Check quotes and indents.", here)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_yaml(text: str) -> bool:
    try:
        list(yaml.parse(f"key: {text[:2000]}", yaml.BaseLoader))
    except yaml.YAMLError:
        return False
    return True
