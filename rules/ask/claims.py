"""Testing a claim."""

from __future__ import annotations

from typing import Literal

from ..formula.functions.questions import no_condition
from ..formula.individuals import NoOdds
from ..model.game import Claim
from ..problems import Problem, shortened
from .engine import Engine, Undecided
from .values import truth


def try_claim(
    engine: Engine, claim: Claim, problems: list[Problem]
) -> Literal["holds", "fails", "undecided"]:
    """Whether the claim is true. If it is not, a warning joins `problems`."""
    quoted = '"' + shortened(" ".join(claim.says.split()), 80) + '"'
    try:
        holds = truth(engine, claim.holds)
    except (Undecided, NoOdds) as undecided:
        message = f"The claim {quoted} is undecided. {undecided.problem.message}"
        problems.append(Problem(message, claim.holds.at.place, "warning"))
        return "undecided"
    if holds is None:
        raise claim.holds.at.mistake(no_condition(claim.holds))
    if not holds:
        message = f"The claim {quoted} no longer holds, and is marked so. Reword it, or remove it."
        problems.append(Problem(message, claim.holds.at.place, "warning"))
    return "holds" if holds else "fails"
