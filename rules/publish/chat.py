"""Rolls as lines to paste into Discord or a forum."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from ..ask.rolls import Face, Rolled, Throw
from ..escaping import escape_markdown
from ..syntax.wikilinks import without_links
from .text import one_line

MOST_DICE_SHOWN = 100
LONGEST_MESSAGE = 2000  # Discord's limit
BETWEEN_MESSAGES = "\n\n-------- next message --------\n\n"

_PLAIN_DICE = re.compile(r"""\d+d[^\s"'*_]*""")  # anything else is a formula as its author wrote it


def roll_line(rolled: Rolled) -> str:
    """The theme's chat.js writes the same line. Any rounds follow it, on a line each."""
    steps = [
        f"{chat_text(label)} {chat_text(rolled.steps[name].text)}"
        for name, label in rolled.shown_steps.items()
    ]
    middle = " · ".join([*map(throw_text, rolled.throws), *steps])
    result = rolled.result.text if rolled.result and not rolled.hides_result else ""
    outcome = _as_shown(rolled.outcome) if rolled.outcome_is_markdown else rolled.outcome
    endings = [_ending(rolled.result_label, result), _ending("", outcome)]
    title = one_line(rolled.formula).replace("*", "×")
    is_only_dice = len(rolled.throws) == 1 and rolled.throws[0].dice in (title, f"1{title}")
    heading = f"{chat_text(title)}:" if middle else chat_text(title)
    line = " ".join(filter(None, ["" if is_only_dice else heading, middle, *endings]))
    return "\n- ".join([line, *map(roll_line, rolled.rounds)])


def in_messages(text: str) -> Iterator[str]:
    """`text` cut into messages: between rounds if it can be, or else between lines or words."""
    while _length(text[: LONGEST_MESSAGE + 1]) > LONGEST_MESSAGE:
        start = text[:LONGEST_MESSAGE]
        while _length(start) > LONGEST_MESSAGE:
            start = start[:-1]
        breaks = (start.rfind(gap) for gap in ("\n\n", "\n", " "))
        end = next((at for at in breaks if at > len(start) // 4), len(start))
        yield text[:end].rstrip()
        text = text[end:].lstrip()
    yield text


def _length(text: str) -> int:
    """As a chat program counts it, where an emoji may be two characters."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def throw_text(throw: Throw) -> str:
    dice = [_die(faces) for faces in throw.faces[:MOST_DICE_SHOWN]]
    if hidden := len(throw.faces) - len(dice):
        dice.append(f"and {hidden:,} more")
    name = throw.dice if _PLAIN_DICE.fullmatch(throw.dice) else chat_text(throw.dice)
    return f"{chat_text(throw.table)} {name} [{', '.join(dice)}]".lstrip()


def _die(faces: Sequence[Face]) -> str:
    """Rerolls, then the faces that add up: "~~1~~ 6!+2"."""
    runs = groupby(faces, key=lambda face: face.counts)
    parts = []
    for counts, run in runs:
        text = "".join(chat_text(face.text) + ("!+" if face.exploded else " ") for face in run)[:-1]
        parts.append(text if counts else f"~~{text}~~")
    return " ".join(parts)


@lru_cache(maxsize=1024)
def _as_shown(markdown: str) -> str:
    """The words that a browser shows for a cell, so that its line and ours are the same.

    That takes the book's own converter: `reading_of` knows only the marks within a line.
    """
    # These are slow to import, and most rolls have no use for them.
    from markupsafe import Markup

    from ..book.data_text import DataText
    from ..book.lines import without_comments

    unlinked = without_links(without_comments(markdown))
    return Markup(DataText().phrase_html(unlinked, None)).striptags()


def _ending(label: str, text: str) -> str:
    return " ".join(filter(None, ["→", chat_text(label), f"**{chat_text(text)}**"])) if text else ""


def chat_text(text: str) -> str:
    return escape_markdown(one_line(text), "chat")
