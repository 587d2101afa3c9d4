"""`srdgen init`."""

from __future__ import annotations

from pathlib import Path

import click

from .common import say


@click.command("init")
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option(
    "--example",
    metavar="NAME",
    help="Start from an example: blank, moves, highest-die, d20-attack, success-pool or armour.",
)
@click.option("--github-pages", is_flag=True, help="Add a workflow that publishes the site.")
def init_command(folder: Path, example: str | None, github_pages: bool) -> None:
    """Start a project in DIR: a copy of our book, or an example."""
    from ..starter import WORKFLOW, add_pages_workflow, start_project

    if not (github_pages and not example and (folder / "mkdocs.yml").is_file()):
        start_project(folder, example)
        name = f'"{folder}"' if " " in str(folder) else folder
        say(
            f"Started a project in {name}.\nIts rules are in data/, its pages in templates/pages/."
            f"\n\n  cd {name}\n  srdgen serve    preview it as you edit"
            "\n  srdgen build    make the site and the PDFs"
        )
    if github_pages:
        add_pages_workflow(folder)
        say(f"\nAdded {WORKFLOW}. Open it, and follow the steps at its top.")
