"""Abilities as a stat block in Markdown has them: under "Actions", each with its name in bold."""

from __future__ import annotations

import re

from ..rows import Ability

TRAITS = "Traits"
"""The heading for abilities that stand above the first heading."""

_HEADING = re.compile(r"#{1,6} +(.+?)[ #]*|\*\*([^*.]+?):?\*\*:?\s*")
_OF_ABILITIES = re.compile(r"(?:\w+ )?(?:(?:re)?actions|traits|abilities|features)", re.I)
_NAMED = re.compile(
    r"(\*{2,3}|\*\*_|_\*\*)([^\W_][^*_\n]{0,79}?)(\.?)(?:\*{2,3}|_\*\*|\*\*_)(\.?) (.+)"
)


def take_abilities(text: str) -> tuple[dict[str, list[Ability]], str]:
    r"""The abilities under each heading, and the rest of `text`.

    >>> found, rest = take_abilities("A hag.\n\n***Sly.*** She lies.\n## Actions\n**Claw**. Ow.")
    >>> {heading: [each.name for each in items] for heading, items in found.items()}, rest
    ({'Traits': ['Sly'], 'Actions': ['Claw']}, 'A hag.')
    """
    sections = _sections(text)
    titles = [title.casefold() for title, _ in sections if _OF_ABILITIES.fullmatch(title)]
    if not titles or len(set(titles)) < len(titles) or "```" in text:  # twice is two creatures
        return {}, text
    found, kept = {}, []
    for title, lines in sections:
        start = next((at for at, line in enumerate(lines) if _named(line)), None)
        if start is not None and _OF_ABILITIES.fullmatch(title):
            found[title.capitalize()], after = _abilities(lines[1:])
        elif start is not None and not title and TRAITS.casefold() not in titles:
            found[TRAITS], after = _abilities(lines[start:])
            after = lines[:start] + after
        else:
            after = lines
        kept += after
    return found, "\n".join(kept).strip()


def _sections(text: str) -> list[tuple[str, list[str]]]:
    """Each title with its lines, the first of which is its heading. The first title is empty."""
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line in text.split("\n"):
        if heading := _HEADING.fullmatch(line):
            sections.append((heading[1] or heading[2], []))
        sections[-1][1].append(line)
    return sections


def _abilities(lines: list[str]) -> tuple[list[Ability], list[str]]:
    """The abilities, each running to the next name, and the lines after the last one ends."""
    items: list[tuple[str, list[str]]] = [("", [])]
    end = next((at for at, line in enumerate(lines) if _is_an_end(line)), len(lines))
    for line in lines[:end]:
        if named := _named(line):
            items.append((named[2], [named[5]]))
        else:
            items[-1][1].append(line)
    found = (Ability(name, "\n".join(text).strip()) for name, text in items)
    return [each for each in found if each.text], lines[end:]


def _named(line: str) -> re.Match[str] | None:
    found = _NAMED.fullmatch(line)
    return found if found and (found[3] or found[4]) else None


def _is_an_end(line: str) -> bool:
    return bool(re.match(r"[-_*]{3,}\s*$|!\[|\*\*[^*.:]+\*\* [a-z]|An? \*\*", line))
