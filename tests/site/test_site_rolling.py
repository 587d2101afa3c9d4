"""The browser's roller and Python's, given the same dice, must tell the same story."""

import json
from random import Random

import pytest
from rolling import Recording, scripts_page
from srdgen.ask.browser import exported
from srdgen.ask.recipes import formula_recipe
from srdgen.ask.rollers import mechanic_roller
from srdgen.ask.rolls import Rolled, roll_formula
from srdgen.dice.derived.makings import IN_ORDER
from srdgen.dice.operations import OPERATIONS
from srdgen.dice.pools.features import FEATURES
from srdgen.dice.pools.stages import FILTERS
from srdgen.dice.pools.terms import CUTS
from srdgen.problems import Mistake
from srdgen.project import OpenProject
from srdgen.publish.chat import roll_line
from srdgen.shipped import SHIPPED
from srdgen.syntax.parser import parse
from support import ROOT, make_project

ROLLS_EACH = 20
FORMULAS = [
    '"rope" in (if d2 == 1 then "A Rope." else "Europe")',
    *("d20 + 3 - d4", "-d6 * d6", "d6 / d4 - 2", "d2 / 1000", "-d2 / 1000", "abs(d6 - d8)"),
    *("min(d6, d6) + max(d4, d8)", "clamp(d20, 5, 15)", "(d6 > 3) + (d6 < 3)"),
    *(f"{name}((d12 - 6) / (d4 - 2.5))" for name in ("floor", "ceil", "round")),
    *(f"{name}((d12 - 6) * 0.25)" for name in ("floor", "ceil", "round")),
    "d6 * 10000000000000000000001 / 3 - 1/3",
    "x * 0.1 + x * 0.2 == x * 0.3 where x = d6",
    *(f"d4 {sign} d4" for sign in ("==", "!=", "<", "<=", ">", ">=")),
    *(f"count(5d6 {sign} d4)" for sign in ("==", "!=", "<", "<=", ">", ">=")),
    *("d8 in 3..5", "d8 in [1, 4, 8]", "count(6d6 in 2..4)", "count(6d6 in [1, 6])"),
    *("not (d6 > 3)", "d6 > 2 and d6 > 2 or d6 == 1", "if d3 - 1 then d6 else d8"),
    '(if d2 == 1 then "heads" else "tails") == "heads"',
    'if d2 == 1 then "a *star*" else d6',
    *(
        "6 / (d3 - 1)",
        "if d2 == 1 then 1 / 0 else 3",
        "(d3 - 2)d6",
        "d(d3 - 1)",
        "median((d2-1)d6)",
    ),
    *("d20", "4dF", "d%", "d66", "d(66)", "2d[1,1,2,5/2]", "(d4)d(d6)", "(d2)d(d2)!", "102d2"),
    *("median(3d20)", "median(4d6)", "highest(4d6, d3)", "lowest(4d6, 2)", "6 in 3d6"),
    *("largest_set(6d4)", "longest_run(6d6)", "highest(pool(d8, 2d6, 4), 2)"),
    *(
        f"5d6{modifiers}"
        for modifiers in (
            *("kh3", "kl2", "dh1", "dl2", "kh9", "dl9", "dl1dh1", "r1", "r<3", "ro1", "ro>=5"),
            *("!", "!>=5", "!!", "!!>4", "r1!", "r6!", "!r1", "ro1!!", "!!kh2", "!kh3", "kh3!"),
            *("kl3ro1", "r1r2!!dl1", "!!ro<3"),
        )
    ),
    *("size(3d6!)", "nth_highest(3d6, d4)", "nth_lowest(3d6, d4 - 1)", "size(sets(7d4))"),
    *("keep(5d6kh4 >= d6)", "keep(5d6 not in 2..4)", "keep(4d6 in 2d6)", "count(4d6 not in 2d6)"),
    *("cancel(5d4, pool(d6, 2d4!))", "matched(5d6r1)", "distinct(5d4)", "median(matched(3d6))"),
    *("pairs(4d6 > 3d6)", "pairs(2d6 <= pool(d8 + 1, 3d4))", "highest(sets(matched(6d4)))"),
    *("highest(3 of 4d6kh3, 2)", "(d3 - 1) of (2 of d4 * x) where x = d6", "3 of (d6 > 3)"),
    *("sum(x * d4 for x in 3d6 if x > 2)", "max(x + y for x in 3d6 if x < 4) where y = d4"),
    *("any(x > 4 for x in 2d6)", "sum(chance(d6 > x) for x in 3d4)", "pool(x / 2 for x in 3d4)"),
    *("sum(x * y for x in 2d4 for y in p) where p = 2d3", "draw([1, 1, 2, 5 / 2], d6)"),
    *('d["north", "*south*"]', '3d["a", "a", "b"]', 'draw(["a", "b", 3, "a"], d4)'),
    *('count(cancel(3d["a", "b"], 2d["b", "c"]) != "a")', "distinct(3 of check().outcome)"),
    *("draw(creatures, 3)", "sum(c.strength for c in draw(creatures, 2))", "draw(creatures).speed"),
    *("check(3, 15)", "contest(3d6, 2d6)", "contest(9, 12, 20).damage", 'creature("Moss bear")'),
]

# As a reader may type them into a field.
TYPED_DICE = [
    *("d6", "2D6", "2d6+1", "3d6 - 2", "-d4", "10-d6", "d8+d6+1", "d%", "4dF", "d66", "4d6kh3"),
    *("2d20k", "2d20kl", "4d6dl1", "d6!", "3d6!!", "d10!>=9", "d6!5", "4d6r1kh3", "2d6ro<3"),
]
GAME = """
mechanics:
  total: {inputs: {dice: }, result: dice}
  best: {inputs: {dice: 2d6, n: 1}, result: "highest(dice, n) + count(dice >= 5)"}
  kept: {inputs: {dice: , n: 2}, result: "cancel(keep(dice > 1), n of 2d3) + size(dice)"}
  mixed: {inputs: {one: , other: one}, result: "highest(pool(one, other, d4), 2)"}
  strike:
    inputs:
      skill: {default: 1, min: 0, max: 5}
      stance: {default: wary, choices: [bold, wary]}
      weapon: {default: d6, choices: [d6, 2d4]}
      flanking: false
      secret: {default: 2, hidden: true}
    steps:
      reach: {formula: skill + secret, label: "*Reach*"}
      share: 6 / skill
      blow: if d2 == 1 then weapon else d12
      luck: {formula: d4, hidden: true}
      spare_die: d8
      total: blow + flanking + (if skill == 0 then 0 else share)
    result:
      formula: if stance == "bold" then total + luck + reach else total
      label: Damage
    outcomes: {Deep wound: result > 12, Scratch: otherwise}
  dodge:
    inputs: {need: 4}
    steps: {die: {formula: d6, label: Dodge}}
    result: {formula: die >= need, hidden: true}
    outcomes: {Clear: result, Caught: otherwise}
  broken: {inputs: {n: 1}, steps: {oops: 1 / 0}, result: d6 + n}
stats:
  hd: {type: hit dice, default: 3+1}
  claws: {default: 2d1, rolled: each use}
  might: {default: "hit_dice(hd, 6)", label: Raw might}
  guard: 3
creatures: [{name: Wolf}]
"""
CALLS = [
    *(("total", {"dice": dice}) for dice in TYPED_DICE),
    *(("best", typed) for typed in ({}, {"dice": "5d6!", "n": "d3"}, {"dice": "6"})),
    *(("kept", typed) for typed in ({"dice": "4d6"}, {"dice": "d4", "n": "d3"})),
    *(("mixed", typed) for typed in ({"one": "2d8"}, {"one": "d8+1", "other": "3"})),
    *(("strike", typed) for typed in ({}, {"skill": "0"}, {"skill": "d6", "flanking": "true"})),
    ("strike", {"stance": "Bold", "weapon": "2d4"}),
    ("dodge", {"need": "3"}),
    ("broken", {}),
]

ROLL_ALL = """async (cases) => {
  const { rollRecipe } = await import("./roller.js");
  const { readInput } = await import("./inputs.js");
  const { chatLine } = await import("./chat.js");
  const { Fraction, Unrollable } = await import("./fraction.js");
  return JSON.parse(cases).flatMap(({ title, recipe, typed, rolls }) => rolls.map((draws) => {
    const random = (below) => {
      const [wanted, drawn] = draws.shift() ?? [];
      if (below !== wanted) throw new Error(`${title} threw a d${below} for a d${wanted}`);
      return drawn;
    };
    const filled = recipe.inputs.filter(({ name }) => name in typed);
    const given = new Map(filled.map((input) => [input.name, readInput(input, typed[input.name])]));
    try {
      const rolled = rollRecipe(recipe, given, random);
      const result = rolled.result instanceof Fraction ? `${rolled.result}` : null;
      return { line: chatLine(title, rolled), result, unused: draws.length };
    } catch (error) {
      if (error instanceof Unrollable) return null;
      throw error;
    }
  }));
}"""


@pytest.fixture(scope="module")
def engine():
    return OpenProject(SHIPPED).engine


@pytest.fixture(scope="module")
def own_engine(tmp_path_factory):
    root = tmp_path_factory.mktemp("game")
    (root / "data").mkdir()
    (root / "data/game.yaml").write_text(GAME, encoding="utf-8")
    return OpenProject(root).engine


@pytest.fixture
def page(visit):
    return scripts_page(visit)


def recipe_of(engine, text):
    formula = parse(text)
    with engine.working_on(formula):
        return exported(formula_recipe(engine, formula))


def rolled_in_python(engine, text, seed):
    random = Recording(seed)
    try:
        rolled = roll_formula(engine, parse(text), random)
    except Mistake:
        return random.draws, None
    is_number = rolled.result and rolled.result.text not in ("yes", "no")
    exact = rolled.result.as_json().get("exact") if is_number else None
    return random.draws, {"line": roll_line(rolled), "result": exact, "unused": 0}


def assert_same_rolls(page, engine, questions, times=ROLLS_EACH):
    """Each question is a formula for Python, and the recipe and typed inputs that should match."""
    cases, expected = [], []
    for title, recipe, typed in questions:
        rolls = [rolled_in_python(engine, title, seed) for seed in range(times)]
        draws = [draws for draws, _ in rolls]
        cases.append({"title": title, "recipe": recipe, "typed": typed, "rolls": draws})
        expected += [(title, rolled) for _, rolled in rolls]
    found = page.evaluate(ROLL_ALL, json.dumps(cases))
    for each, (title, wanted) in zip(found, expected, strict=True):
        assert each == wanted, title
    return found


def test_the_formulas_use_all_that_a_recipe_can_hold(engine):
    nodes = [node for text in FORMULAS for node in recipe_of(engine, text)["nodes"]]
    features = FEATURES.keys() - {"faces"} | {IN_ORDER}  # only the odds use "faces"
    assert {node["do"] for node in nodes} == {
        *("apply", "throw", "make", "read", "choose", "pick", "join", "fail")
    }
    makings = {"deal", "repeat", "each", "keep", "pairs", "sets", *FILTERS}
    assert {node["how"] for node in nodes if "how" in node} == makings
    assert {node["operation"] for node in nodes if "operation" in node} == set(OPERATIONS)
    assert {node["feature"] for node in nodes if "feature" in node} == features
    modifiers = {kind for node in nodes for kind, _, _ in node.get("modifiers", ())}
    assert modifiers == {*CUTS, "r", "ro", "!", "!!"}


def test_every_feature_of_a_pool_has_a_twin_in_the_browser(page):
    twins = page.evaluate('async () => Object.keys((await import("./operations.js")).FEATURES)')
    assert set(twins) == set(FEATURES)


def test_the_same_dice_give_the_same_line(engine, page):
    questions = [(text, recipe_of(engine, text), {}) for text in FORMULAS]
    assert None in assert_same_rolls(page, engine, questions)


def test_what_is_typed_in_a_field_rolls_as_it_does_in_a_call(own_engine, page):
    questions = [('creature("Wolf")', recipe_of(own_engine, 'creature("Wolf")'), {})]
    for name, typed in CALLS:
        recipe = mechanic_roller(own_engine, own_engine.game.mechanics[name]).recipe
        written = (
            f"{key}={text!r}" if key == "stance" else f"{key}={text}" for key, text in typed.items()
        )
        questions.append((f"{name}({', '.join(written)})", recipe, typed))
    found = assert_same_rolls(page, own_engine, questions)
    assert ROLLS_EACH < found.count(None) < 2 * ROLLS_EACH  # "broken", and a d6 of skill at 6


def test_rounds_are_played_alike(page, tmp_path):
    game = (ROOT / "tests/repeating/game.yaml").read_text(encoding="utf-8")
    engine = OpenProject(make_project(tmp_path, game)).engine
    calls = [(name, {}) for name in engine.game.mechanics if name != "stuck"]
    calls += [("clock", {"size": "12"}), ("wounds", {"hp": "2d6"}), ("lower", {"dice": "5d8"})]
    calls += [("pushing", {"dice": "5", "need": "2"}), ("rethrow", {"sides": "8"})]
    questions = [("dying() + clock(2)", recipe_of(engine, "dying() + clock(2)"), {})]
    for name, typed in calls:
        recipe, warning = mechanic_roller(engine, engine.game.mechanics[name])
        assert not warning
        written = ", ".join(map("=".join, typed.items()))
        questions.append((f"{name}({written})", recipe, typed))
    assert None not in assert_same_rolls(page, engine, questions, times=4)


def test_text_is_escaped_alike(page):
    random, signs = Random(1), [*"\\`*[]|~$^{}_<>&%=+#-!?:.) \n", *"a1é字", "==", " ", "_"]
    texts = ["".join(random.choices(signs, k=random.randint(1, 7))) for _ in range(5000)]
    lines = """async (texts) => {
      const { chatLine } = await import("./chat.js");
      const blank = { throws: [], steps: [], result: null };
      return texts.map((outcome) => chatLine("", { ...blank, outcome }));
    }"""
    assert page.evaluate(lines, texts) == [roll_line(Rolled("", [], None, text)) for text in texts]
