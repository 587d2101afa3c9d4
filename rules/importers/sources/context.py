"""What the reader of any source needs to know, and where it tells what it finds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ...read.reader import Reader
from ..prose.stat_lines import Labels
from ..records import Tree
from ..report import Report


@dataclass(frozen=True)
class Context:
    """`reader` gathers the errors in YAML, and `collection` is a plural, such as "spells"."""

    reader: Reader
    report: Report
    collection: str
    is_name: Callable[[str], bool]
    is_heading: Callable[[str], bool]
    labels: Labels
    encoding: str | None = None
    section: str | None = None

    def name_in(self, values: Tree) -> str | None:
        keys = sorted(filter(self.is_name, values), key=lambda key: key.casefold() != "name")
        names = (values[key] for key in keys)
        return next((name for name in names if name and isinstance(name, str)), None)
