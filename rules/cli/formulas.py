"""Formulas and Troll programs from the command line, for `odds` and `roll`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..ask.engine import Engine
from ..model.constants import with_constants
from ..model.game import Game
from ..problems import Mistake, ProblemError
from ..read.locate import find_project
from ..syntax.parser import parse
from ..syntax.tree import Formula, Name, has_names
from .common import Asking
from .quoting import for_shell

if TYPE_CHECKING:
    from ..troll import Program

troll_option = click.option(
    "--troll",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Run a program in the Troll language. --set gives its parameters.",
)


def parse_all(texts: Sequence[str]) -> list[Formula]:
    if any(text.strip() in ("+", "-", "*", "/", "x", "in", "if", "where", "==") for text in texts):
        raise click.UsageError(f"Put a formula with spaces in quotes: {for_shell(' '.join(texts))}")
    formulas, problems = [], []
    for text in texts:
        try:
            formulas.append(parse(text))
        except Mistake as mistake:
            problems.append(mistake.problem)
    if problems:
        raise ProblemError(problems)
    return formulas


def engine_for(formulas: Sequence[Formula], asking: Asking) -> Engine:
    """The project's engine if a formula names anything. Plain dice need no project."""
    nodes = [node for formula in formulas for node in formula.walk()]
    named = {node.name for node in nodes if isinstance(node, Name)}
    needs_game = asking.constants or any(map(has_names, formulas))
    if asking.folder or (needs_game and find_project(Path.cwd())):
        return asking.project(named).engine
    return asking.engine(with_constants(Game(), asking.constants, named))


def read_troll(path: Path, settings: Mapping[str, str]) -> tuple[Program, dict[str, int]]:
    from ..read.files import read_document
    from ..troll import parse_program

    try:
        parameters = {name: int(value) for name, value in settings.items()}
    except ValueError:
        raise click.UsageError("A Troll parameter is a whole number, as in --set N=5.") from None
    return parse_program(read_document(path, path.as_posix())), parameters
