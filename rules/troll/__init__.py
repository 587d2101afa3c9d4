"""The Troll dice language, as a second front end on the dice engine.

- `program` is the way in: a parsed program, which gives its odds or a roll.
- `tokens` and `parser` turn a program's text into a `tree`.
- `values` are what an expression gives, and `operators` and `text` say what each operator does.
- `roller` rolls a tree once. Read it first, for the meaning of each form.
- `exact` works out a tree's odds, on the memo in `solver`. It leaves collections of many rolls to
  `unions` and `pools`, loops and recursion to `horizon`, and the arithmetic to `distributions`.
- `views`, `name_uses` and `named_rolls` save it from listing every way that the dice can fall.
- `trampoline` lets all of these recurse deeper than Python's stack.
"""

from .program import Program, parse_program
from .values import order, written

__all__ = ["Program", "order", "parse_program", "written"]
