"""`srdgen serve`."""

from __future__ import annotations

import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import click

from ..problems import ProblemError, unforeseen
from .common import budget_option, project_option, root_of, say, tell


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="The port to listen on. 0 takes any that is free.",
)
@project_option
@budget_option
def serve_command(port: int, folder: Path | None, budget: int) -> None:
    """Preview the book in a browser, which follows your edits."""
    from ..previews import Previews
    from ..publish.site.preview import Preview

    root = root_of(folder)
    previews = Previews(root, budget)
    logging.getLogger("mkdocs.livereload").disabled = True

    def rebuild() -> None:
        started = time.monotonic()
        site = Path(mkdtemp(dir=scratch))
        try:
            built = previews.build(site)
            problems = built.problems
            preview.watch_also(built.used_elsewhere)
            preview.show_book(built.book, built.site, problems)
            news = f"Built in {time.monotonic() - started:.1f} s."
        except Exception as error:  # whatever it is, the next edit may mend it
            problems = error.problems if isinstance(error, ProblemError) else (unforeseen(error),)
            preview.show_problems(problems)
            shutil.rmtree(site, ignore_errors=True)
            news = "The preview will come back when that is mended."
        tell(problems)
        click.echo(news, err=True)

    with TemporaryDirectory(prefix="srdgen-") as scratch, suppress(KeyboardInterrupt):
        preview = Preview(rebuild, port, root, Path(scratch))
        try:
            rebuild()
            say(f"The book is at {preview.url} and follows your edits. Ctrl+C stops it.")
            preview.serve()  # type: ignore[no-untyped-call]
        finally:
            preview.shutdown()
