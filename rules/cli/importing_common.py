"""What the three kinds of import share: of entries, of tables, and --update."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from ..problems import Problem
from .common import say


@dataclass(frozen=True)
class ImportOptions:
    """Where and whether to write. `target` is --output, as a path from the project's `root`."""

    root: Path
    target: str | None
    force: bool
    dry_run: bool
    strict: bool
    budget: int


def show_changes(changes: Sequence[str]) -> None:
    if changes:
        say("\n".join(["Changed on the way:", *(f"  {line}" for line in changes), ""]))


def show_warnings(warnings: Iterable[Problem]) -> None:
    """Unlike `tell`, this leaves none out, since no later command can list them again."""
    for warning in warnings:
        click.echo(warning, err=True)


def show_skipped(already_there: int) -> None:
    if already_there:
        say(f"Skipped {already_there:,} that the project has already.")
