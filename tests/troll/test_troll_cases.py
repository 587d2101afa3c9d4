"""Programs with the results that the original Troll gives for them."""

import pytest
from srdgen.dice.bounds import as_bounds
from srdgen.dice.odds import odds_of
from srdgen.problems import Document, Mistake
from srdgen.troll import order, parse_program, written
from support import cases

CASES = cases("troll.json")


def cases_with(key):
    return [pytest.param(case, id=case["name"]) for case in CASES if key in case]


def odds(case):
    return odds_of(parse_program(Document("case.t", case["program"])).unroll({}))


@pytest.mark.parametrize("case", cases_with("distribution"))
def test_the_odds_are_the_originals(case):
    found = odds(case)
    outcomes = sorted([*found.numbers, *found.others], key=order)
    chances = {written(outcome): as_bounds(found.chance(outcome)) for outcome in outcomes}
    for outcome, chance in case["distribution"].items():
        assert float(chances[outcome].low) == pytest.approx(chance, abs=1e-9)
        assert chances[outcome].high - chances[outcome].low <= 1e-20
    if case.get("unbounded"):
        assert as_bounds(found.unlisted).high < 1e-6
    else:
        assert chances.keys() == case["distribution"].keys()
        assert found.unlisted == 0


@pytest.mark.parametrize("case", cases_with("error"))
def test_a_faulty_program_is_refused_with_its_place(case):
    with pytest.raises(Mistake) as caught:
        odds(case)
    assert caught.value.problem.place.document.name == "case.t"
    assert "too much work" not in caught.value.problem.message
