"""Stdout and stderr, which may be closed, full, or unable to show every character."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from .. import disk, progress
from ..problems import Mistake


@contextmanager
def prepared() -> Iterator[None]:
    """Set the streams up for a run, and tell of a failure to print that nothing else has caught."""
    if sys.stderr is None:  # closed, so only the exit status can tell of a problem
        sys.stderr = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8 on every system. A terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        yield
    except OSError as error:  # from "srdgen --help" or --version, which click prints itself
        with suppress(OSError):
            click.echo(_cannot_print(error), err=True)
        sys.exit(1)
    finally:
        _drop_unprintable()


def require_stdout() -> None:
    """For a command whose result is what it prints."""
    if sys.stdout is None:
        raise Mistake("The output cannot be printed, since stdout is closed.")


def print_text(text: str) -> None:
    """Print `text` to stdout as it is."""
    progress.clear()
    try:
        click.echo(text, nl=False)
    except BrokenPipeError:
        raise  # the reader, such as `head`, has had enough, and click ends the run quietly
    except OSError as error:
        raise _cannot_print(error) from None


def _cannot_print(error: OSError) -> Mistake:
    if disk.is_full(error):
        return Mistake("The output cannot be printed, since the disk that it is sent to is full.")
    return Mistake(f"The output cannot be printed: {error.strerror or error}.")


def _drop_unprintable() -> None:
    """Discard output that cannot be written, or Python would fail on it again as it exits."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
