"""One of the calculator's charts, as a table of the book. This runs in the calculator's worker."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..ask.engine import Engine
from ..ask.odds import Answer, Spread
from ..ask.tables import Tables
from ..importers.editing.edits import Edit
from ..importers.editing.saving import saved
from ..importers.records import Tree
from ..model.constants import with_constants
from ..model.names import folded
from ..problems import Document, Mistake, ProblemError, raise_errors
from ..read.project import read_game
from .calculator import MOST_OUTCOMES, Question, kind_of, outcome_labels, results
from .edits import new_table
from .game_now import GameNow
from .typed_text import tidied_name

_SHARES_OF_BUDGET = 5  # a new table may take one, so that the rest of the book can still be built


@dataclass(frozen=True)
class Keeping:
    """The `question` has the formulas of one chart, and `headings` one for each."""

    question: Question
    headings: list[str]
    title: str
    page: str  # its path in the project
    has_plot: bool = False


def kept_table(now: GameNow, keeping: Keeping, file: Document) -> tuple[str, list[Edit]]:
    """Its id, and the edits that add it to `file`. It is computed first, to be sure of it."""
    game = now.game()
    id = new_table.unused_id(keeping.title, [*game.tables, *game.keyed_tables])
    edits = new_table.with_table(file, id, _table(keeping, results(now, keeping.question)))
    draft = saved(file.text.encode(), file, edits).decode()
    reading = read_game(now.root, {file.name: draft}, budget=now.budget)
    raise_errors(reading.problems)
    engine = Engine(with_constants(reading.game, dict(now.tried)), now.budget)
    engine.budget.limit //= _SHARES_OF_BUDGET
    try:
        Tables(engine).get(id)
    except ProblemError as error:  # its place is in a text that will not be written
        raise Mistake(f"This cannot be kept. {error.problems[0].message}") from None
    return id, edits


def _table(keeping: Keeping, found: Sequence[Answer | Spread]) -> Tree:
    question = keeping.question
    headings = [tidied_name(each, "column") for each in keeping.headings]
    if len(found) != len(headings) or len(set(map(kind_of, found))) != 1:
        raise Mistake("The game has changed, and these formulas give other answers. Look again.")
    if len({folded(each) for each in headings}) != len(headings):
        raise Mistake("Give each column a heading of its own.")
    kind, spreads = kind_of(found[0]), [each for each in found if isinstance(each, Spread)]
    if kind == "values":
        layout = new_table.of_values([each for each in found if isinstance(each, Answer)])
    elif kind == "numbers":
        layout = new_table.of_numbers(spreads, question.measure)
    elif len(outcomes := outcome_labels(spreads)) <= MOST_OUTCOMES:
        layout = new_table.of_outcomes(spreads, outcomes)
    else:
        raise Mistake(f"This has over {MOST_OUTCOMES} results, which is too many for a table.")
    cells = (layout.cell(each.formula) for each in found)
    table: Tree = {"title": tidied_name(keeping.title, "table"), **layout.rows}
    table["columns"] = dict(zip(headings, cells, strict=True))
    if question.digits is not None:
        table["digits"] = str(question.digits)
    if keeping.has_plot and spreads:
        table["plot"] = "line" if kind == "numbers" and len(spreads) > 1 else "bar"
    return table
