"""Saying what a roll is: in dice notation, and in plain words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from ..dice.bounds import Number
from ..dice.derived.makings import IN_ORDER, Deal, Derived, Each, Repeat, pools_of, settings_of
from ..dice.graph import (
    LOOSE,
    Apply,
    Draw,
    Input,
    Making,
    Node,
    Read,
    Shape,
    Term,
    Value,
    nodes_under,
)
from ..dice.rounds.source import Repeating
from ..syntax.digit_dice import digit_faces, sides_notation
from .functions import FUNCTIONS

_COMPARED = {"==": "{}", "<": "under {}", "<=": "{} or less", ">": "over {}", ">=": "{} or more"}
_COUNTED = _COMPARED | {"!=": "anything but {}", "between": "{} to {}"}
_MOST_FACES = 20
_MODIFIERS = {
    "kh": "keep the highest {}",
    "kl": "keep the lowest {}",
    "dh": "drop the highest {}",
    "dl": "drop the lowest {}",
    "r": "reroll any die for as long as it shows {}",
    "ro": "reroll once any die that shows {}",
    "!": "add another die for each that shows {}, with no limit",
    "!!": "roll a die again and add to it for as long as it shows {}",
}
_DERIVED = {
    "cancel": "each die of the second pool removes one equal die of the first",
    "in": "keep those whose face is also in the second pool",
    "not in": "keep those whose face is not in the second pool",
    "matched": "keep those that match another",
    "distinct": "keep one of each face",
    "sets": "sort them into sets that match, and take each set's size as one die",
}
_PAIRED = {
    "==": "equal to",
    "!=": "unlike",
    "<": "under",
    "<=": "at most",
    ">": "over",
    ">=": "at least",
}
_FEATURES = {"sum": "add them up", "contains": "look for a {}"} | {
    name: function.wording for name, function in FUNCTIONS.items() if function.wording
}


def dice_notation(value: Value, words: Mapping[str, str]) -> str | None:
    """A simple roll as a referee would write it, such as "3d6 + 1". None for any other."""
    if isinstance(value, int | Fraction):
        return str(value)
    if isinstance(value, Read) and value.feature == "sum" and len(value.terms) == 1:
        return term_notation(value.terms[0])
    if not isinstance(value, Apply):
        return None
    first, second = value.inputs[0], value.inputs[-1]
    if value.operation == "ceil" and isinstance(first, Apply) and first.operation == "*":
        die, part = first.inputs
        if (
            isinstance(part, Fraction)
            and isinstance(die, Read)
            and (dice := dice_notation(die, words))
        ):
            share = f"/ {part.denominator}" if part.numerator == 1 else f"× {part}"
            return f"{dice} {share}, {words['rounded_up']}"
    if value.operation not in ("+", "-", "max"):
        return None
    if not (left := dice_notation(first, words)) or not (right := dice_notation(second, words)):
        return None
    if value.operation == "max" and second == 1:
        return left if _is_surely_positive(first, left) else f"{left}, {words['at_least_one']}"
    if value.operation in ("+", "-") and not isinstance(second, Node):
        if second == 0:
            return left
        sign = "−" if right.startswith("-") != (value.operation == "-") else "+"
        comma = "," if "," in left else ""  # as in "rounded up, + 1"
        return f"{left}{comma} {sign} {right.lstrip('-')}"
    # After a comma, words such as "at least 1" would seem to be about the whole sum.
    is_clear = "," not in left and words["at_least_one"] not in right
    return f"{left} + {right}" if value.operation == "+" and is_clear else None


def _is_surely_positive(roll: Value, notation: str) -> bool:
    """Whether it only adds to ordinary dice, so that "at least 1" goes without saying."""
    terms = [node for node in nodes_under(roll) if isinstance(node, Term)]
    is_ordinary = all(term.shape == Shape() and term.inputs[0] != 0 for term in terms)
    return is_ordinary and "−" not in notation and "-" not in notation


def term_notation(term: Term, values: list[Value] | None = None) -> str | None:
    """A dice term with its numbers filled in, if they are fixed or given as `values`."""
    if isinstance(term.shape, Making):
        return term.origin.text if term.origin else None
    inputs = iter(values or term.inputs)
    if not values and any(isinstance(value, Node) for value in term.inputs):
        return None
    count = next(inputs)
    listed = [str(next(inputs)) for _ in range(term.shape.faces)]
    faces = _faces_notation(listed) if listed else sides_notation(str(next(inputs)))
    text = f"{count}d{faces}"
    for kind, comparison, has_number in term.shape.modifiers:
        text += kind + (f"{comparison.replace('==', '')}{next(inputs)}" if has_number else "")
    return text


def _faces_notation(faces: list[str]) -> str:
    """
    >>> _faces_notation(["-1", "0", "1"]), _faces_notation(["1", "1", "2"])
    ('F', '[1,1,2]')
    """
    if faces == ["-1", "0", "1"]:
        return "F"
    return faces[-1] if _is_digit_die(faces) else f"[{','.join(faces)}]"


def _is_digit_die(faces: list[str]) -> bool:
    """Whether these are the faces of a d66, a d666 or a d6666."""
    return faces == digit_faces(faces[-1])


def readings(*values: Value) -> Iterator[str]:
    """How each dice term in a roll was read, and how any rounds end, a sentence each."""
    nodes = nodes_under(*values)
    said: set[str] = set()
    for term in nodes:
        if isinstance(term, Draw) and isinstance(term.source, Repeating):
            rounds = term.source.rounds
            until = " ".join(rounds.until_text.split())
            ending = f"{rounds.name}: roll round after round, until {until}."
            changes = (value for each in rounds.variables.values() for value in each)
            new = [each for each in (ending, *readings(*changes, rounds.until)) if each not in said]
            said.update(new)
            yield from new
        if isinstance(term, Term) and term.origin and term.shape != LOOSE:
            reads = [node for node in nodes if isinstance(node, Read) and term in node.terms]
            if any(read.feature == IN_ORDER for read in reads):  # they are counted only for commas
                reads = [read for read in reads if read.feature != "size"]
            steps = [*_making(term), *dict.fromkeys(filter(None, map(_reading, reads)))]
            text = term.origin.text
            sentence = f"{text if 'hit_dice' not in text else term_notation(term) or text}: "
            if (sentence := sentence + "; ".join(steps) + ".") not in said:
                said.add(sentence)
                yield sentence


def _in_text(value: Value) -> str:
    """A number as it is, and a roll as its formula in brackets."""
    if isinstance(value, Input) and not value.origin:  # a name of the state, or the total of one
        return f"({value.name.split()[0]})"
    if isinstance(value, Node):
        return f"({value.origin.text})" if value.origin else "(a roll)"
    return str(value)


def _making(term: Term) -> Iterator[str]:
    """How a term gets its dice."""
    match shape := term.shape:
        case Shape():
            yield from _rolling(term, shape)
        case Deal(puts_back=True):
            faces = Counter(dict(zip(shape.labels, shape.copies, strict=True))).elements()
            yield f"roll {_number_of_dice(term.inputs[0])} with the faces {_face_list(list(faces))}"
        case Deal():
            yield f"draw {_in_text(term.inputs[0])} of {sum(shape.copies)}, and put none back"
        case Repeat():
            yield f"make {_in_text(term.inputs[0])} separate rolls, and take each result as one die"
        case Each():
            yield "work out a value for each die"
        case Derived(operation="keep"):
            verb = "drop" if shape.is_negated else "keep"
            yield f"{verb} those that {_test_in_words(shape.comparison, settings_of(term), [term])}"
        case Derived(operation="pairs"):
            yield "sort both pools from the top, and pair them off"
            yield f"keep each pair whose first die is {_PAIRED[shape.comparison]} its second"
        case Derived():
            yield _DERIVED[shape.operation]


def _test_in_words(comparison: str, settings: Sequence[Value], terms: Sequence[Term]) -> str:
    """What the dice that pass a test do, as in "show 5 or more"."""
    labels = {face: label for term in terms for face, label in _labels(term).items()}
    said = [
        labels.get(each, str(each)) if isinstance(each, Number) else _in_text(each)
        for each in settings
    ]
    if labels and any(isinstance(each, Node) for each in settings):
        return "match"
    if comparison in _COUNTED:
        return f"show {_COUNTED[comparison].format(*said)}"
    return f"show {' or '.join(said) or 'nothing'}"


def _labels(term: Term) -> dict[Number, str]:
    """The text that each of a term's faces stands for, if they stand for any."""
    match shape := term.shape:
        case Deal():
            return dict(zip(shape.faces, shape.labels, strict=False))
        case Repeat() | Each():
            return dict(shape.labels)
    return {k: v for pool in pools_of(term) for each in pool for k, v in _labels(each).items()}


def _number_of_dice(count: Value) -> str:
    return "one die" if count == 1 else f"{_in_text(count)} dice"


def _face_list(faces: Sequence[str]) -> str:
    return ", ".join(faces if len(faces) <= _MOST_FACES else [*faces[:_MOST_FACES], "…"])


def _rolling(term: Term, shape: Shape) -> Iterator[str]:
    """How thrown dice are rolled, and then what each modifier does."""
    dice, inputs = _number_of_dice(term.inputs[0]), map(_in_text, term.inputs[1:])
    listed = [next(inputs) for _ in range(shape.faces)]
    if listed and _is_digit_die(listed):
        yield f"roll {dice} from {listed[0]} to {listed[-1]}, with a d6 for each digit"
    elif listed:
        yield f"roll {dice} with the faces {_face_list(listed)}"
    else:
        yield f"roll {dice} with {next(inputs)} sides"
    for kind, comparison, has_number in shape.modifiers:
        faces = _COMPARED[comparison].format(next(inputs)) if has_number else "its top face"
        yield _MODIFIERS[kind].format(faces)


def _reading(read: Read) -> str:
    """What is done with the dice to read one feature. It is empty if that goes without saying."""
    settings = list(map(_in_text, read.inputs))
    [first, *others] = read.terms
    has_modifiers = isinstance(first.shape, Shape) and first.shape.modifiers
    if read.feature == "sum" and first.inputs[0] == 1 and not others and not has_modifiers:
        return ""
    if read.feature in ("faces", IN_ORDER):
        return ""
    if read.feature == "contains" and any(map(_labels, read.terms)):
        words = f"see whether any {_test_in_words('among', read.inputs, read.terms)}"
    elif read.feature in _FEATURES:
        words = _FEATURES[read.feature].format(*settings)
    else:
        words = f"count those that {_test_in_words(read.feature, read.inputs, read.terms)}"
    return f"with the rest of the pool, {words}" if others else words
