"""A field that an import proposes, as it is told to the user and as it is declared."""

from __future__ import annotations

from dataclasses import dataclass

from ..model.field_types import LIST, ROLL
from ..model.fields import FieldType
from ..read.declared_fields import usual_label
from .records import Tree
from .report import some_of


@dataclass(frozen=True)
class ProposedField:
    """A field for one column."""

    column: str
    name: str
    label: str
    type: FieldType
    optional: bool = False
    choices: tuple[str, ...] = ()
    many: bool = False
    filter: bool = False
    qualities: tuple[str, ...] | None = None  # if it is a list of attacks
    hidden: bool = False

    @property
    def slot(self) -> str:
        """What stands for it in a stat line."""
        return f"{{{self.name}}}"

    @property
    def summary(self) -> str:
        """What it holds, in words."""
        holds = {ROLL: "a number or dice", LIST: "a list of named items"}.get(self.type)
        if self.qualities is not None:
            holds = "a list of attacks, each with its damage"
        if self.choices:
            holds = f"{'any' if self.many else 'one'} of {some_of(list(self.choices), 3)}"
        remarks = [holds or self.type.name]
        remarks += ["optional"] if self.optional else []
        remarks += ["only for formulas"] if self.hidden else []
        return "; ".join([*remarks, "a filter"] if self.filter else remarks)

    def as_tree(self) -> Tree:
        tree: Tree = {} if self.label == usual_label(self.name) else {"label": self.label}
        tree["type"] = self.type.name
        if self.choices:
            tree["choices"] = [*self.choices]
        switches = ("many", "optional", "filter", "hidden")
        if self.qualities is not None:
            damage: Tree = {"damage": {"default": "0", "rolled": "each use"}}
            tree["fields"] = damage | dict.fromkeys(self.qualities, "false")
        return tree | {key: "true" for key in switches if getattr(self, key)}
