"""Testing the claims."""

from __future__ import annotations

from ..dice.graph import kind_of
from ..formula.creatures import NoOdds
from ..formula.engine import Undecided
from ..formula.functions import no_condition
from ..formula.syntax import Label
from ..game.model import Claim
from ..problems import Problem, shortened
from .model import Verdict
from .tables import Tables
from .text import as_markdown, markdown_html


def label_html(tables: Tables, label: Label) -> str:
    """Markdown from the data, with the values of its formulas as plain text."""
    parts = (p if isinstance(p, str) else as_markdown(tables.value(p).text) for p in label)
    return markdown_html("".join(parts))


def verdict(tables: Tables, claim: Claim, problems: list[Problem]) -> Verdict:
    says, exactly = markdown_html(claim.says), label_html(tables, claim.exactly)
    quoted = '"' + shortened(" ".join(claim.says.split()), 80) + '"'
    try:
        holds = tables.engine.answer(claim.holds)
    except (Undecided, NoOdds) as undecided:
        message = f"The claim {quoted} is undecided. {undecided.problem.message}"
        problems.append(Problem(message, claim.holds.at.place, "warning"))
        return Verdict(says, exactly, "undecided")
    if kind_of(holds) != "condition":
        raise claim.holds.at.mistake(no_condition(claim.holds))
    if not holds:
        message = f"The claim {quoted} no longer holds, and is marked so. Reword it, or remove it."
        problems.append(Problem(message, claim.holds.at.place, "warning"))
    return Verdict(says, exactly, "holds" if holds else "fails")
