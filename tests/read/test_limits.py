"""Input past a limit is refused by name, and no input raises."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

BOMB = "x-0: &a0 [lol, lol]\n" + "".join(
    f"x-{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 30)
)
EVERY_SECTION = (Path(__file__).parent / "every-section.yaml").read_text(encoding="utf-8")
SLIPS = [*"\t\n :-#\"'[]{},&*!|>?\\", "\n  ", ": ", "- ", "<<: ", "[]", "{}", "\xa0", "é", ""]


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "creatures: " + "[" * 100_000, "limit of 50 deep"),
        (lambda: "- " * 100_000 + "x", "limit of 50 deep"),
        (lambda: "creatures: " + "[" * 60 + "]" * 60, "limit of 50 deep"),
        (lambda: "constants:\n  a: " + "(" * 5000, "limit of 40 deep"),
        (lambda: BOMB, "limit of 500,000 values"),
        (lambda: "# " + "x" * 11_000_000, "limit of 10 MB"),
        (lambda: "lists: {a: [" + "1," * 500_000 + "]}", "limit of 400,000 lines"),
    ],
)
def test_limit(read, make, limit):
    (problem,) = read(make()).problems
    assert limit in problem.message


def test_the_file_that_slips_are_made_in_is_sound(read):
    assert read(EVERY_SECTION).problems == ()


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.integers(0, len(EVERY_SECTION)), st.integers(0, 12), st.sampled_from(SLIPS))
def test_any_slip_is_told_with_a_place(read, start, length, slip):
    reading = read(EVERY_SECTION[:start] + slip + EVERY_SECTION[start + length :])
    assert reading.complete or reading.problems
    for problem in reading.problems:
        assert str(problem).startswith("data/")
        assert 1 <= problem.place.line <= len(problem.place.document.lines)
