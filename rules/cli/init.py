"""`srdgen init`."""

from __future__ import annotations

import re
from pathlib import Path

import click

from .common import say
from .quoting import for_shell

_PLAIN_NAME = re.compile(r"[\w./:-]+")


@click.command("init")
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option(
    "--example",
    metavar="NAME",
    help="Start from an example: blank, moves, highest-die, d20-attack, success-pool, armour or "
    "whole-game.",
)
@click.option("--github-pages", is_flag=True, help="Add a workflow that publishes the site.")
def init_command(folder: Path, example: str | None, github_pages: bool) -> None:
    """Start a project in DIR: a copy of our book, or an example."""
    from ..starter import WORKFLOW, add_pages_workflow, start_project

    only_adds_workflow = github_pages and not example and (folder / "mkdocs.yml").is_file()
    if not only_adds_workflow:
        start_project(folder, example)
        name = folder if _PLAIN_NAME.fullmatch(folder.as_posix()) else for_shell(str(folder))
        say(
            f"Started a project in {name}.\nIts rules are in data/, its pages in templates/pages/."
            f"\n\n  cd {name}\n  srdgen edit     edit it in your browser"
            "\n  srdgen build    make the site and the PDFs"
        )
    if github_pages:
        add_pages_workflow(folder)
        say(f"\nAdded {WORKFLOW}. Open it, and follow the steps at its top.")
