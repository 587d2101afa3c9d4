"""Claims and rulings, as the book shows them."""

from __future__ import annotations

from ..ask.checks import gathering
from ..ask.claims import try_claim
from ..ask.engine import Engine
from ..ask.values import shown
from ..escaping import escape_markdown
from ..problems import Place, Problem
from ..syntax.tree import Label
from .blocks import Verdict
from .data_text import DataText


def label_html(engine: Engine, label: Label, text: DataText, place: Place | None) -> str:
    """Markdown from the data, with the values of its formulas as plain text."""
    parts = (
        p if isinstance(p, str) else escape_markdown(shown(engine, p).text, "page") for p in label
    )
    return text.html("".join(parts), place)


def verdicts_of(engine: Engine, text: DataText, problems: list[Problem]) -> dict[int, Verdict]:
    """Each claim's verdict, by its position in the game. A claim with a mistake has none."""
    verdicts = {}
    for position, claim in enumerate(engine.game.claims):
        with gathering(problems):
            says = text.html(claim.says, claim.place)
            exactly = label_html(engine, claim.exactly, text, claim.place)
            verdict = try_claim(engine, claim, problems)
            verdicts[position] = Verdict(says, exactly, verdict, claim.says)
    return verdicts


def check_rulings(engine: Engine, text: DataText, problems: list[Problem]) -> None:
    """Find the problems in every ruling's formulas and links, even if no page shows it."""
    for ruling in engine.game.rulings.values():
        with gathering(problems):
            label_html(engine, ruling.says, text, ruling.place)
