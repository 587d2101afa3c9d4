"""`srdgen edit`."""

from __future__ import annotations

import signal
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from ..problems import Mistake
from ..read.locate import find_project
from .common import budget_option, project_option, say


@click.command("edit")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port to listen on. By default, the first that is free from 8100.",
)
@click.option("--no-browser", is_flag=True, help="Only print the editor's address.")
@project_option
@budget_option
def edit_command(port: int | None, no_browser: bool, folder: Path | None, budget: int) -> None:
    """Edit the game in your browser, or start a new one there."""
    from ..editor.server import running

    folder = folder or Path.cwd()
    if not folder.is_dir():
        raise Mistake(f'There is no folder "{folder}".')
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # to tidy up, as after Ctrl+C
    with suppress(KeyboardInterrupt), running(folder, find_project(folder), port, budget) as url:
        say(f"The editor is at {url}")
        say("Leave this window open while you work. Ctrl+C stops it.")
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        while True:
            time.sleep(3600)
