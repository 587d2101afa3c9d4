"""The command line. A command's module is imported only when it runs, so `odds` starts at once."""

from __future__ import annotations

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from .. import progress
from ..problems import ProblemError
from .common import tell

# Each command's module, in the order that the help lists them.
_COMMANDS = {
    "init": "init",
    "build": "build",
    "serve": "serve",
    "check": "check",
    "table": "table",
    "pdf": "pdf",
    "odds": "odds",
    "roll": "roll",
    "creatures": "creatures",
    "import": "importing",
    "fight": "fight",
    "diff": "diff",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f".{_COMMANDS[cmd_name]}", __name__)
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with progress.shown_on(sys.stderr):
                return super().invoke(ctx)
        except ProblemError as error:
            tell(error.problems)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except OSError as error:
            name = f'"{error.filename}"' if error.filename else "A file"
            click.echo(f"{name} cannot be used: {error.strerror or error}.", err=True)
        except Exception as error:
            if os.environ.get("SRDGEN_DEBUG"):
                raise
            click.echo(
                f"srdgen itself has failed ({type(error).__name__}: {error}). Please report this; "
                "SRDGEN_DEBUG=1 in the environment shows the details.",
                err=True,
            )
        raise click.exceptions.Exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="srdgen", prog_name="srdgen")
def srdgen() -> None:
    """A rules engine that publishes its own rulebook, with exact odds.

    Start with "srdgen init my-game", or try "srdgen odds 4d6kh3".
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8 on every system. A terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    gc.set_threshold(20_000, 20, 20)  # odds make many small objects, and hardly any cycles
    srdgen(windows_expand_args=False)  # "*" is for multiplying
