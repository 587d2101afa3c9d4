"""How much work and text templates may take: for each page, and for the project."""

from __future__ import annotations

from ..problems import Mistake

PAGE_STEPS = 5_000_000
PROJECT_STEPS = 10_000_000
PAGE_CHARACTERS = 10_000_000
PROJECT_CHARACTERS = 50_000_000


class OverLimit(Mistake):
    """A template has gone past a limit."""


class Allowance:
    """Counts the steps and characters that templates use, and raises `OverLimit` past a limit.

    A step is about the work of reading one name in a template. `budget` multiplies every limit.
    `books` multiplies only those for the whole project: the theme's templates are filled in for
    each entry, so a very large book is allowed as much as several.
    """

    def __init__(self, budget: int = 1, books: int = 1) -> None:
        self._budget = budget
        self.most_characters = PAGE_CHARACTERS * budget
        self._project_steps = PROJECT_STEPS * budget * books
        self._project_characters = PROJECT_CHARACTERS * budget * books
        self._steps = self._characters = 0
        self.is_exceeded = False  # whether anything has been refused
        self.start_page()

    def start_page(self) -> None:
        self._last_step = min(self._project_steps, self._steps + PAGE_STEPS * self._budget)
        self._last_character = min(
            self._project_characters, self._characters + self.most_characters
        )

    def charge(self, steps: int, characters: int = 0) -> None:
        """Count `steps` of work, and `characters` that go into the page."""
        self._steps += steps
        self._characters += characters
        if self._steps > self._last_step:
            is_project = self._last_step == self._project_steps
            limit = self._project_steps if is_project else PAGE_STEPS * self._budget
            raise self._over(f"{limit:,} steps", is_project, "Use fewer or shorter loops")
        if self._characters > self._last_character:
            is_project = self._last_character == self._project_characters
            limit = self._project_characters if is_project else self.most_characters
            raise self._over(f"{limit:,} characters", is_project, "Make less text")

    def check_size(self, characters: int) -> None:
        """Refuse a value that could never fit in a page."""
        if characters > self.most_characters:
            raise self._over(f"{self.most_characters:,} characters", False, "Make less text")

    def _over(self, limit: str, is_project: bool, advice: str) -> OverLimit:
        self.is_exceeded = True
        whole = "the whole project" if is_project else "one page"
        return OverLimit(
            f"This goes over the limit of {limit} for {whole}. {advice}, "
            f'or raise the limit with "--budget {self._budget * 10}".'
        )
