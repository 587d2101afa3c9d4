"""A reader fills in a roller's fields and rolls, in a real browser."""

import pytest
from browsers import axe_faults
from playwright.sync_api import expect
from rolling import latest, load_dice, roll, roller
from srdgen.build import build
from support import make_project

GAME = """
    mechanics:
      check:
        inputs: {bonus: {default: 0, min: -5, max: 20}, dc: {default: 10, label: DC}}
        steps:
          dice: 3d20
          burst: {formula: d6!, label: Burst}
          roll: {formula: if 1 in dice then median(dice) - burst else median(dice), hidden: true}
          total: roll + bonus
        result: total
        outcomes: {Success: total >= dc, Failure: otherwise}
      contest:
        inputs:
          actor: {label: Acting score, min: 1}
          reactor: {label: Reacting score, default: actor}
        steps:
          a: {formula: ceil(actor / 3), hidden: true}
          b: {formula: ceil(reactor / 3), hidden: true}
          target: {formula: round(12 * a / (a + b)), label: Target}
          roll: d12
        result: {formula: roll <= target, hidden: true}
        outcomes: {Success: result, Failure: otherwise}
      strike:
        inputs:
          weapon: if flanking then d8 + secret else d6
          shield: {default: d4, choices: [d4, d8]}
          stance: {default: wary, choices: [bold, wary]}
          flanking: false
          secret: {default: 0, hidden: true}
        result:
          formula: weapon - shield + flanking + secret + (if stance == "bold" then 2 else 0)
          label: Damage
      sneak:
        inputs: {noise: 2}
        steps: {alertness: {formula: noise * 3, hidden: true}}
        result: d6 >= alertness
      guessed:
        inputs: {mood: , pool: , lucky: , cry: '"Charge"'}
        steps: {heard: cry}
        result: >
          highest(pool) + (if mood == "bold" then 10 else 0) + (if lucky then 100 else 0)
          + (if cry == "Flee" then 1000 else 0)
    roll_tables:
      weather: {roll: d6, rows: {"1, 3, 5-6": Rain, "2, 4": Sun}}
"""
NAMES = ("check", "contest", "strike", "sneak", "guessed")
PAGE = "# Rules\n\n" + "".join(f'{{{{ mechanic("{name}") }}}}\n\n' for name in NAMES)
# A roller's template that knows only each input's name, kind and default.
OWN_TEMPLATE = """
<div class="srd-panel"><p>{{ mechanic.title }}</p>
<form class="srd-roller" data-name="{{ mechanic.name }}"
  data-script='{{ mechanic.script | tojson }}'>
{% for input in mechanic.script.inputs %}<label><span>{{ input.name }}</span>
{% if input.kind == "condition" %}
<select data-input="{{ input.name }}"><option value="false">no<option value="true">yes</select>
{% else %}
<input data-input="{{ input.name }}"{% if input.kind == "number" %} type="number"{% endif %}>
{% endif %}</label>
{% endfor %}<button>Roll</button></form></div>
"""


@pytest.fixture(scope="module")
def home(sites, served):
    root = make_project(sites / "rollers", GAME, {"index.md": PAGE + '{{ table("weather") }}'})
    return served(build(root, pdf=False, strict=True)[0] / "index.html")


def working(panel):
    return " ".join(panel.locator(".srd-working").text_content().split())


def test_a_result_leads_with_the_verdict_and_shows_its_arithmetic(visit, home):
    page = visit(home)
    check, contest = roller(page, "check"), roller(page, "contest")
    check.get_by_role("spinbutton", name="Bonus").fill("3")
    roll(check, 1, 14, 15, 4)
    assert latest(check).startswith("Success Total 13")
    assert check.locator("mark").all_inner_texts() == ["14"]
    assert working(check) == "14 3d20 − 4 Burst + 3 Bonus"
    assert check.locator(".srd-steps dt").count() == 0

    contest.get_by_role("spinbutton", name="Acting score 1").fill("14")
    contest.get_by_role("spinbutton", name="Reacting").fill("9")
    roll(contest, 9)
    assert latest(contest) == "Failure 1d12 9 9 Roll > 8 Target Acting score 14 · Reacting score 9"


def test_the_arithmetic_does_not_give_away_a_hidden_step(visit, home):
    sneak = roller(visit(home), "sneak")
    roll(sneak, 4)
    assert latest(sneak) == "Result no 1d6 4 Noise 2"


def test_each_input_has_the_field_that_suits_it(visit, home):
    strike = roller(visit(home), "strike")
    assert strike.locator("[data-input]").count() == 4
    roll(strike, 6, 1)
    assert latest(strike).startswith("Damage 5 1d6 6 1d4 1")
    strike.get_by_role("spinbutton", name="Weapon").fill("2D6 + 1")
    strike.get_by_label("Shield").select_option("d8")
    strike.get_by_label("Stance").select_option("bold")
    strike.get_by_role("checkbox", name="Flanking").check()
    roll(strike, 6, 5, 8)
    assert latest(strike).startswith("Damage 7 2d6 6 5 1d8 8")
    roll(strike, 1, 1, 1)
    call = 'strike(weapon=2d6+1, shield=d8, stance="bold", flanking=true): '
    expect(strike.locator("li").first).to_contain_text(call)


def test_an_input_with_no_type_gets_one_from_its_use(visit, home):
    guessed = roller(visit(home), "guessed")
    roll(guessed)
    assert latest(guessed) == "Mood needs a choice."
    guessed.get_by_label("Mood").select_option("bold")
    guessed.get_by_role("spinbutton", name="Pool").fill("3d6")
    guessed.get_by_role("checkbox", name="Lucky").check()
    guessed.get_by_label("Cry").fill("flee")
    roll(guessed, 2, 5, 3)
    assert latest(guessed).startswith("Result 1115")
    assert guessed.locator("mark").all_inner_texts() == ["5"]
    guessed.get_by_label("Mood").select_option("other")
    roll(guessed, 2, 5, 3)
    assert latest(guessed).startswith("Result 1105")
    guessed.get_by_role("spinbutton", name="Pool").fill("3d6+1")
    roll(guessed, 2, 5, 3)
    assert latest(guessed).startswith("Pool needs one kind of dice with no bonus")


def test_what_a_field_refuses_is_told_by_its_name(visit, home):
    contest = roller(visit(home), "contest")
    field = contest.get_by_role("spinbutton", name="Acting score 1 or more")
    unread = ("", "2d", "2 6", "d6+", "1e3", "1,000", "3+1", "d6!!!", "2d6 fire", "12 HP")
    messages = dict.fromkeys(unread, "Acting score needs a number, or dice such as 2d6+1.") | {
        "0": "Acting score must be 1 or more, but is 0.",
        "-14": "Acting score must be 1 or more, but is −14.",
        "d1-3": "Acting score must be 1 or more, but is −2.",
        "d0": "Acting score cannot be rolled.",
        "9999999d6": "Acting score cannot be rolled.",
    }
    for typed, message in messages.items():
        field.fill(typed)
        field.press("Enter")
        assert latest(contest) == message, typed
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_be_focused()


def test_plus_and_minus_start_from_the_default_and_stay_in_range(visit, home):
    page = visit(home)
    contest, strike = roller(page, "contest"), roller(page, "strike")
    actor, reactor = contest.get_by_role("spinbutton").all()
    actor.fill("14")
    contest.get_by_role("button", name="Reacting score: More").click()
    expect(reactor).to_have_value("15")
    reactor.fill("")
    actor.fill("2d6")
    reactor.press("ArrowUp")
    expect(reactor).to_have_value("2d6+1")
    actor.fill("1")
    actor.press("ArrowDown")
    expect(actor).to_have_value("1")
    expect(strike.get_by_role("spinbutton")).to_have_attribute("placeholder", "d6")
    strike.get_by_role("checkbox").check()
    strike.get_by_role("button", name="Weapon: Less").click()
    expect(strike.get_by_role("spinbutton")).to_have_value("d8-1")
    pool = roller(page, "guessed").get_by_role("spinbutton", name="Pool")
    pool.fill("d6!")
    pool.press("ArrowUp")
    expect(pool).to_have_value("2d6!")


def test_a_row_of_a_roll_table_may_have_several_ranges(visit, home):
    page = visit(home)
    for face, weather in enumerate(["Rain", "Sun", "Rain", "Sun", "Rain", "Rain"], 1):
        load_dice(page, face)
        page.get_by_role("button", name="Roll d6").click()
        expect(page.locator("#table-weather .srd-outcome b")).to_have_text(weather)
    page.reload()
    expect(page.locator("#table-weather td.srd-lit").first).to_have_text("Rain")


def test_the_keyboard_reaches_every_control_with_focus_in_view(visit, home):
    page = visit(home, reduced_motion="reduce")
    page.set_viewport_size({"width": 390, "height": 400})
    strike = roller(page, "strike")
    strike.get_by_role("spinbutton").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
        expect(page.locator(":focus")).to_be_in_viewport(ratio=0.9)
    for control in strike.locator(":is(input, select, button, summary):visible").all():
        expect(control).to_be_focused()
        expect(control).to_be_in_viewport(ratio=0.9)
        page.keyboard.press("Tab")
    roll(roller(page, "check"), 1, 14, 15, 4)
    roll(roller(page, "contest"))
    assert axe_faults(page, "article") == []


def test_a_projects_own_template_still_rolls(visit, tmp_path):
    root = make_project(tmp_path, GAME, {"index.md": PAGE})
    (root / "templates/theme/site").mkdir(parents=True)
    (root / "templates/theme/site/roller.html").write_text(OWN_TEMPLATE, encoding="utf-8")
    strike = roller(visit((build(root, pdf=False)[0] / "index.html").as_uri()), "strike")
    strike.get_by_role("spinbutton", name="weapon").press_sequentially("2d6")
    strike.get_by_label("stance").fill("Bold")
    strike.get_by_label("flanking").select_option("true")
    roll(strike, 6, 5, 4)
    assert latest(strike).startswith("Damage 10 2d6 6 5 1d4 4")
    strike.get_by_label("stance").fill("blod")
    roll(strike)
    assert latest(strike) == "Stance must be one of these: bold, wary."
