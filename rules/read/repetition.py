"""The keys that make a mechanic roll again and again: `start`, `next` and `until`."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from ..model.mechanics import Repetition, Step
from ..problems import closest, suggest
from ..syntax.tree import Formula, Name
from .inputs import read_steps
from .reader import Reader, Record


def repeats(mechanic: Record) -> bool:
    return any(key in mechanic.nodes for key in ("start", "next", "until"))


def read_repetition(
    mechanic: Record, steps: Mapping[str, Step], results: Collection[Formula]
) -> Repetition:
    """A mechanic's `start`, `next` and `until`, with the `steps` of one round.

    `results` are its formulas that are worked out after the last round, so cannot use those steps.
    """
    reader = mechanic.reader
    pairs = reader.distinct_pairs(mechanic.get("start"), mechanic.what("start"))
    for key, _ in pairs:
        if key.value in steps or key.value == "result":
            other = "a step" if key.value in steps else "the mechanic's result"
            reader.drop(f'"{key.value}" is already the name of {other}. Rename one.', key.place)
    start = read_steps(reader, pairs)
    until = mechanic.formula("until")
    if troll := mechanic.get("troll"):
        message = (
            "A Troll program cannot repeat. Give it its own mechanic, and call that in a step."
        )
        reader.error(message, troll.place)
    one_round_only = steps.keys() - start.keys()
    for each in start.values():
        _refuse_steps(reader, each.formula, one_round_only, '"start" comes before the first round')
    _refuse_steps(reader, until, one_round_only, '"until" is tested between rounds')
    for formula in results:
        _refuse_steps(reader, formula, one_round_only, "this comes after the last round")
    return Repetition(start, steps, _next(mechanic, start), until)


def _next(mechanic: Record, start: Mapping[str, Step]) -> dict[str, Formula]:
    reader, formulas = mechanic.reader, {}
    if start and not mechanic.get("next"):
        mechanic.missing("next")
    for key, node in reader.distinct_pairs(mechanic.get("next"), mechanic.what("next")):
        name = key.value
        if name in start:
            formulas[name] = reader.formula(node, f'"{name}"')
            continue
        advice = f' Give it a first value there, as in "start: {{{name}: 0}}".'
        if closest(name, start):
            advice = suggest(name, start)
        reader.error(f'"{name}" is in "next", but not in "start".{advice}', key.place)
    return formulas


def _refuse_steps(reader: Reader, formula: Formula, steps: Collection[str], when: str) -> None:
    """Report each of `steps` that `formula` uses. `when` says why it cannot."""
    for name in sorted(name for name in formula.names if name in steps):
        use = next(each for each in formula.walk() if isinstance(each, Name) and each.name == name)
        reader.error(
            f'The step "{name}" lasts only for its round, and {when}. To keep it, add '
            f'"last_{name}: 0" to "start" and "last_{name}: {name}" to "next", and use '
            f'"last_{name}".',
            use.at.place,
        )
