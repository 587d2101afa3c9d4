"""Running MkDocs, with whatever it has to say turned into problems."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from jinja2 import TemplateSyntaxError
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort

from ...problems import Document, Place, Problem, ProblemError
from .adapter import WebsitePlugin
from .website import Website

CONFIG = "mkdocs.yml"

_SRDGEN = Path(__file__).resolve().parents[2]


def read_config(root: Path, problems: list[Problem]) -> MkDocsConfig:
    with _listening(root, problems):
        return load_config(str(root / CONFIG))


def run_mkdocs(config: MkDocsConfig, website: Website, folder: Path) -> list[Problem]:
    """Write the site into `folder`, which is emptied first. A `config` serves for one run."""
    plugin = config.plugins.get("srdgen")
    if not isinstance(plugin, WebsitePlugin):
        plugin = config.plugins["srdgen"] = WebsitePlugin()
    plugin.website = website
    config.site_dir = str(folder)
    warnings: list[Problem] = []
    with _listening(Path(config.config_file_path).parent, warnings):
        try:
            config.plugins.on_startup(command="build", dirty=False)
            build(config)
        finally:
            config.plugins.on_shutdown()
            vars(plugin).pop("website", None)  # MkDocs keeps a plugin for the next build
    return warnings


class _Listener(logging.Handler):
    def __init__(self, root: Path, problems: list[Problem]) -> None:
        super().__init__(logging.WARNING)
        self.root, self.problems = root, problems

    def emit(self, record: logging.LogRecord) -> None:
        self.problems.append(_told(self.root, record.getMessage(), record.levelno))


@contextmanager
def _listening(root: Path, problems: list[Problem]) -> Iterator[None]:
    logger, listener = logging.getLogger("mkdocs"), _Listener(root, problems)
    logger.addHandler(listener)
    try:
        yield
    except Exception as error:  # mkdocs.yml can name any code, and that can raise anything
        if isinstance(error, ProblemError) or (isinstance(error, OSError) and error.errno):
            raise
        if isinstance(error, Abort) and problems:
            raise ProblemError(problems) from None
        raise ProblemError([_failure(root, error)]) from None
    finally:
        logger.removeHandler(listener)


def _told(root: Path, message: str, level: int = logging.ERROR) -> Problem:
    """What MkDocs said, at the setting that it names."""
    lines = [line for line in message.splitlines() if not line.startswith("  File ")]
    text = " ".join(line.strip() for line in lines if not line.startswith("    "))
    document = _document(root, root / CONFIG)
    place = document.place()
    if (key := re.match(r"Config value '(\w+)'", text)) and (
        found := re.search(rf"^{key[1]}\b", document.text, re.MULTILINE)
    ):
        place = document.place(*found.span())
    elif at := re.search(r"line (\d+), column (\d+)", text):
        place = Place(document, int(at[1]), int(at[2]))
        if (space := document.text.find("\N{NO-BREAK SPACE}")) >= 0:
            return Problem("This is a no-break space. Type a plain one.", document.place(space))
    return Problem(f"MkDocs says: {text}", place, "error" if level >= logging.ERROR else "warning")


def _failure(root: Path, error: Exception) -> Problem:
    """At the line of the project's own template or hook, if one was running."""
    frames = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, TemplateSyntaxError):
        frames.append((error.filename or "", error.lineno))
    for name, line in reversed(frames):
        path = Path(name)
        is_installed = "site-packages" in path.parts or path.is_relative_to(_SRDGEN)
        if path.is_relative_to(root) and not is_installed:
            reason = str(getattr(error, "message", None) or error).rstrip(".")
            place = Place(_document(root, path), line or 1)
            return Problem(f"MkDocs cannot use this: {reason}.", place)
    return _told(root, str(error) or type(error).__name__)


def _document(root: Path, path: Path) -> Document:
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
    return Document(path.relative_to(root).as_posix(), text)
