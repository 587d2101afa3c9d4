"""The rules that a formula can call: mechanics, with their inputs and steps."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ..dice.graph import Source
from ..problems import Place, suggest
from ..syntax.tree import Formula, Label
from .names import readable

InputType = Literal["number", "roll", "choice", "switch"]

TEXT = "text"  # the part that is a generator's text
NO_OUTCOME = "—"
ROUNDS = "rounds"


@dataclass(frozen=True)
class Input:
    """One of a rule's inputs. One with no default must be given.

    `type` is None unless the data states it, or gives choices.
    """

    name: str
    label: str
    default: Formula | None = None
    type: InputType | None = None
    min: Formula | None = None
    max: Formula | None = None
    choices: Mapping[str, Formula] = field(default_factory=dict)  # each as typed, and its value
    hidden: bool = False


@dataclass(frozen=True)
class Step:
    """A named part of a mechanic. `label` is empty unless the data gives one."""

    name: str
    label: str
    formula: Formula
    hidden: bool = False


@dataclass(frozen=True)
class Repetition:
    """The rounds of a mechanic that rolls again and again. `start` names its state.

    While `until` does not hold, `steps` are rolled afresh and `next` gives the new state.
    """

    start: Mapping[str, Step]
    steps: Mapping[str, Step]
    next: Mapping[str, Formula]
    until: Formula


@dataclass(frozen=True, eq=False, kw_only=True)
class Rule:
    """What a mechanic and a fight have in common: each is called by name, with inputs."""

    name: str
    title: Label
    inputs: Mapping[str, Input]
    place: Place

    @cached_property
    def defaults(self) -> Mapping[str, Formula]:
        return {name: each.default for name, each in self.inputs.items() if each.default}

    @cached_property
    def limited(self) -> tuple[str, ...]:
        """The names of the inputs that allow only some values."""
        return tuple(
            name
            for name, each in self.inputs.items()
            if each.min or each.max or each.choices or each.type == "switch"
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Mechanic(Rule):
    """A named roll. `result` is a formula, or a program that is given the inputs in order.

    One that repeats has no `steps` but those of its `repetition`.
    """

    steps: Mapping[str, Step]
    result: Formula | Source
    repetition: Repetition | None = None
    text: Formula | None = None  # a generator's; with no other result, `result` just refers to it
    result_label: str = ""
    hides_result: bool = False  # a roll shows only its outcome
    outcomes: Mapping[str, Formula | None] = field(default_factory=dict)  # None is "otherwise"
    description: str = ""
    written: str = ""  # the mechanic as its author typed it, to show in the book

    @cached_property
    def formulas(self) -> Mapping[str, Formula]:
        """Those of its steps, its text and its result, by name."""
        steps = {name: step.formula for name, step in self.steps.items()}
        steps |= {TEXT: self.text} if self.text else {}
        return steps | {"result": self.result} if isinstance(self.result, Formula) else steps

    @cached_property
    def labels(self) -> Mapping[str, str]:
        """What a roll shows each step and each name of the state as.

        One with no label has its name, which starts with a capital if any of the others has a
        label.
        """
        rule = self.repetition
        steps = {**rule.start, **rule.steps} if rule else self.steps
        has_labels = self.result_label or any(step.label for step in steps.values())
        usual = {
            name: readable(name) if has_labels else name.replace("_", " ")
            for name in (*steps, *self.state)
        }
        return usual | {name: step.label for name, step in steps.items() if step.label}

    @cached_property
    def results(self) -> tuple[Formula, ...]:
        """The formulas of its result and its outcomes."""
        return tuple(
            each
            for each in (self.text, self.result, *self.outcomes.values())
            if isinstance(each, Formula)
        )

    @cached_property
    def state(self) -> tuple[str, ...]:
        """The names that change from round to round.

        `ROUNDS` is one, to count them, unless the mechanic has its own use for that name.
        """
        if not self.repetition:
            return ()
        names = tuple(self.repetition.start)
        return names if ROUNDS in (*names, *self.inputs) else (*names, ROUNDS)

    @property
    def parts(self) -> list[str]:
        """What may follow a dot after a call."""
        parts = [*self.state, *self.steps, *self.inputs, *([TEXT] if self.text else []), "result"]
        return [*parts, "outcome"] if self.outcomes else parts

    def no_such_part(self, name: str) -> str:
        if name == "outcome":
            return f'The mechanic "{self.name}" has no "outcomes". Add some, or ask for a step.'
        if self.repetition and name in self.repetition.steps:
            return (
                f'The step "{name}" lasts only for its round. To ask for the last one, add '
                f'"last_{name}: 0" to "start" and "last_{name}: {name}" to "next".'
            )
        return f'The mechanic "{self.name}" has no step "{name}".{suggest(name, self.parts)}'
