"""The command line. A command's module is imported only when it runs, so `odds` starts at once."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import click

from .. import disk, progress
from ..garbage import collect_seldom
from ..problems import Problem, ProblemError, unforeseen
from . import streams
from .common import tell
from .quoting import QUOTING_HELP, quoting_warnings

# Each command's module, in the order that the help lists them.
_COMMANDS = {
    "init": "init",
    "edit": "edit",
    "build": "build",
    "serve": "serve",
    "check": "check",
    "table": "table",
    "pdf": "pdf",
    "odds": "odds",
    "roll": "roll",
    "creatures": "listing",
    "list": "listing",
    "import": "importing",
    "fight": "fight",
    "rate": "rate",
    "diff": "diff",
}
_TAKE_FORMULAS = ("odds", "roll", "fight")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f".{_COMMANDS[cmd_name]}", __name__)
        command: click.Command = getattr(module, f"{cmd_name}_command")
        if cmd_name in _TAKE_FORMULAS:
            command.epilog = QUOTING_HELP
        if help_option := command.get_help_option(ctx):
            help_option.callback = _print_help
        return command

    def invoke(self, ctx: click.Context) -> object:
        tell(quoting_warnings(ctx.args))
        try:
            with progress.shown_on(sys.stderr):
                return super().invoke(ctx)
        except ProblemError as error:
            tell(error.problems)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except OSError as error:
            tell([_file_problem(error)])
        except Exception as error:
            if os.environ.get("SRDGEN_DEBUG"):
                raise
            advice = "SRDGEN_DEBUG=1 in the environment shows the details."
            tell([replace(unforeseen(error), context=advice)])
        raise click.exceptions.Exit(1)


def _print_help(context: click.Context, option: click.Parameter, is_asked: bool) -> None:
    """Click's own --help, except that a full disk is reported as a failure to print."""
    if is_asked and not context.resilient_parsing:
        streams.print_text(f"{context.get_help()}\n")
        context.exit()


def _file_problem(error: OSError) -> Problem:
    if disk.is_full(error):
        from tempfile import gettempdir  # slow to import

        named = [name for name in (error.filename, error.filename2) if isinstance(name, str)]
        places = named or [".", gettempdir()]
        return Problem(disk.explain(error, *(Path(place).absolute() for place in places)))
    name = f'"{error.filename}"' if error.filename else "A file"
    return Problem(f"{name} cannot be used: {error.strerror or error}.")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="srdgen", prog_name="srdgen")
def srdgen() -> None:
    """A rules engine that publishes its own rulebook, with exact odds.

    Start with "srdgen init my-game", or try "srdgen odds 4d6kh3".
    """


def main() -> None:
    collect_seldom()
    atexit.register(gc.freeze)  # searching a large cache for cycles at exit is wasted time
    with streams.prepared():
        srdgen(windows_expand_args=False)  # "*" is for multiplying
