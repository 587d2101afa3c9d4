"""Claims and rulings, as the book shows them."""

from __future__ import annotations

from ..ask.claims import try_claim
from ..ask.engine import Engine
from ..ask.values import shown
from ..escaping import escape_markdown
from ..model.game import Claim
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


def verdict(engine: Engine, claim: Claim, text: DataText, problems: list[Problem]) -> Verdict:
    says = text.html(claim.says, claim.place)
    exactly = label_html(engine, claim.exactly, text, claim.place)
    return Verdict(says, exactly, try_claim(engine, claim, problems), claim.says)
