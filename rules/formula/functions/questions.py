"""`chance` and `average`, which turn rolls into a number."""

from __future__ import annotations

from ...dice.budget import new_question
from ...dice.graph import Value, kind_of, nodes_under
from ...dice.tables.means import with_table_means
from ...syntax.tree import Call, DiceTerm, Formula
from ..caching import once
from ..context import Context, Names
from ..forgotten_rolls import forgotten_rolls, rolls_in
from ..knowing import answer_knowing, check_knowing, known_rolls
from ..meanings import Meaning
from .function import Function


def no_condition(formula: Formula) -> str:
    """What to say of a formula that stands where a condition should."""
    text = formula.at.text
    if isinstance(formula, DiceTerm) and formula.modifiers:
        kind, comparison, number = formula.modifiers[-1]
        if kind[0] == "!" and number:
            dice = text[: text.rindex("!") + 1]
            return (
                f'"{text}" only says which faces explode, so it is not a condition. '
                f'To compare, add spaces: "{dice} {comparison} {number.at.text}".'
            )
    return f'"{text}" is not a condition. Compare it with something, as in "{text} >= 5".'


def _question(context: Context, call: Call, names: Names) -> Meaning:
    def answer() -> Meaning:
        with new_question():
            return _answer(context, call, names)

    return once(context, call, names, answer)


def _answer(context: Context, call: Call, names: Names) -> Meaning:
    [asked] = call.arguments
    if call.name == "chance":
        value = _condition(context, asked, names)
    elif kind_of(value := context.value(asked, names)) == "text":
        raise asked.at.mistake('Text has no average. Ask for a chance, as in chance(… == "Miss").')
    given: Value = True
    if "given" in call.keywords:
        given = _condition(context, call.keywords["given"], names)
        ours, theirs = rolls_in(value), rolls_in(given)
        if ours and theirs and ours.isdisjoint(theirs):
            raise call.at.mistake(
                'This and its "given=" share no roll: dice written twice are rolled twice. Name '
                'the roll with "where", as in "chance(a + d6 >= 10, given=a == 6) where a = d6".'
            )
    if known := call.keywords.get("knowing"):
        rolls = known_rolls(context.meaning(known, names), nodes_under(value, given), known)
        return answer_knowing(value, given, rolls, context.bits, known)
    if given is True and (forgotten := forgotten_rolls(value, call, names)):
        quoted = " or ".join(f'"{name}"' for name in forgotten)
        cures = " or ".join(f'"knowing={name}"' for name in forgotten)
        context.warn(
            call,
            f"This question does not know what {quoted} rolled, so it counts every way that it "
            f"could fall. To ask after the roll, add {cures} inside its brackets.",
        )
    if given is True:
        value = with_table_means(value)
    return answer_knowing(value, given, [], context.bits, call)


def _condition(context: Context, formula: Formula, names: Names) -> Value:
    value = context.value(formula, names)
    if kind_of(value) != "condition":
        raise formula.at.mistake(no_condition(formula))
    return value


def _declared(name: str, example: str, help: str) -> Function:
    options = ("given", "knowing")
    return Function(name, example, help, _question, options=options, check=check_knowing)


FUNCTIONS = (
    _declared("chance", "chance(d20 >= 15)", "how likely a condition is"),
    _declared("average", "average(3d6)", "the average of a roll"),
)
