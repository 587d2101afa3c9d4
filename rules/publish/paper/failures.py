"""Which page or entry stopped Typst, and why."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from ...problems import Document, Place, Problem
from ..typesetting.culprits import culprits
from ..typesetting.theme import NO_PACKAGES, place_in
from ..typesetting.typst_process import Failure
from .jobs import Job

_ABOUT_A_PACKAGE = re.compile("failed to (?:download|load) package|package not found")


def explained(
    failure: Failure, job: Job, fails: Callable[[Job], bool], own_theme: Mapping[str, Document]
) -> Problem:
    """Why `job` failed, placed in the project's own theme file or else at the text to blame."""
    in_theme = place_in(failure["diagnostic"], own_theme)
    if _ABOUT_A_PACKAGE.match(failure["message"]):
        return Problem(NO_PACKAGES, in_theme)
    reason = re.sub(r" \(searched at .*\)", "", failure["message"])
    message = f"Typst cannot print this: {reason}."
    message += "".join(f" Hint: {hint}." for hint in failure["hints"])
    culprit = _culprit_place(job, fails)
    if in_theme:
        return Problem(message, in_theme, also=(culprit,) if culprit else ())
    if own_theme:
        message += f" Compare your own {', '.join(own_theme)} with the theme's."
    elif culprit:
        message += " Simplify what starts here, or use --no-pdf for the site alone."
    return Problem(message, culprit, context=f"It stopped {job.name}.pdf.")


def _culprit_place(job: Job, fails: Callable[[Job], bool]) -> Place | None:
    """The place of one creature, page, table or screen that fails when it is printed alone."""
    if fails(job.with_sections([])):
        return None
    creatures, sections = range(len(job.creature_places)), range(len(job.section_places))
    for at in culprits(creatures, lambda some: fails(job.with_creatures(some))):
        return job.creature_places[at]
    for at in culprits(sections, lambda some: fails(job.with_sections(some))):
        return job.section_places[at]
    return None
