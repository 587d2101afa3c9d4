"""The Troll dice language, as a second front end on the dice engine."""

from .program import Program, parse_program
from .values import order, written

__all__ = ["Program", "order", "parse_program", "written"]
