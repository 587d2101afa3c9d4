"""Running MkDocs, with whatever it has to say turned into problems."""

from __future__ import annotations

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb
from typing import Any

from jinja2 import TemplateNotFound, TemplateSyntaxError
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort

from ...model.manuscript import SiteSettings
from ...problems import Document, Mistake, Place, Problem, ProblemError
from ...read.locate import PAGES_FOLDER
from .adapter import WebsitePlugin
from .website import Website

_SRDGEN = Path(__file__).resolve().parents[2]


def read_config(settings: SiteSettings, problems: list[Problem]) -> MkDocsConfig:
    """mkdocs.yml as MkDocs reads it, which runs any code that it names."""
    with _listening(settings, problems):
        return load_config(str(settings.path), **_defaults(settings))


def validated(
    settings: SiteSettings, values: dict[str, object], problems: list[Problem]
) -> MkDocsConfig:
    """As `read_config`, but with `values` in place of all that the file says."""
    empty = io.BytesIO()
    with _listening(settings, problems):
        return load_config(
            empty, config_file_path=str(settings.path), **_defaults(settings) | values
        )


def _defaults(settings: SiteSettings) -> dict[str, Any]:
    """Where mkdocs.yml names no folder of pages, ours is meant, and not MkDocs' own docs/."""
    return {} if settings.values.get("docs_dir") else {"docs_dir": PAGES_FOLDER}


def run_mkdocs(
    config: MkDocsConfig, website: Website, folder: Path, *, is_trial: bool = False
) -> list[Problem]:
    """Write the site into `folder`, which is emptied first. A `config` serves for one run.

    A trial writes only the pages.
    """
    plugin = config.plugins.get("srdgen")
    if not isinstance(plugin, WebsitePlugin):
        plugin = config.plugins["srdgen"] = WebsitePlugin()
    plugin.website, plugin.is_trial = website, is_trial
    config.site_dir = str(folder)
    warnings: list[Problem] = []
    with _listening(website.book.settings, warnings):
        try:
            config.plugins.on_startup(command="build", dirty=False)
            build(config)
        except (TypeError, AttributeError) as error:
            raise _front_matter_mistake(website, warnings, error) or error from None
        finally:
            config.plugins.on_shutdown()
            if hasattr(plugin, "on_startup"):  # MkDocs keeps such a plugin for the next build
                vars(plugin).pop("website", None)
    return warnings


def _front_matter_mistake(
    website: Website, said: list[Problem], error: Exception
) -> Mistake | None:
    """If the theme failed on a page that has settings of its own, those are the likely cause."""
    is_in_theme = any(frame.filename.endswith(".html") for frame in extract_tb(error.__traceback__))
    for page in website.book.pages.values():
        has_failed = any(f"Error building page '{page.source}'" in each.message for each in said)
        if is_in_theme and has_failed and page.front_matter:
            return Mistake(f"The theme cannot use this page's settings: {error}.", page.place)
    return None


class _Listener(logging.Handler):
    def __init__(self, settings: SiteSettings, problems: list[Problem]) -> None:
        super().__init__(logging.WARNING)
        self.settings, self.problems = settings, problems

    def emit(self, record: logging.LogRecord) -> None:
        self.problems.append(_told(self.settings, record.getMessage(), record.levelno))


@contextmanager
def _listening(settings: SiteSettings, problems: list[Problem]) -> Iterator[None]:
    logger, listener = logging.getLogger("mkdocs"), _Listener(settings, problems)
    logger.addHandler(listener)
    try:
        yield
    except Exception as error:  # mkdocs.yml can name any code, and that can raise anything
        if isinstance(error, ProblemError) or (isinstance(error, OSError) and error.errno):
            raise
        if isinstance(error, Abort) and problems:
            raise ProblemError(problems) from None
        raise ProblemError([_failure(settings, error)]) from None
    finally:
        logger.removeHandler(listener)


def _told(settings: SiteSettings, message: str, level: int = logging.ERROR) -> Problem:
    """What MkDocs said, at the setting that it names."""
    lines = [line for line in message.splitlines() if not line.startswith("  File ")]
    text = " ".join(line.strip() for line in lines if not line.startswith("    "))
    setting = re.match(r"Config value '(\w+)'", text)
    place = settings.place(setting[1] if setting else "")
    return Problem(f"MkDocs says: {text}", place, "error" if level >= logging.ERROR else "warning")


def _failure(settings: SiteSettings, error: Exception) -> Problem:
    """At the line of the project's own template or hook, if one was running."""
    root = settings.path.parent
    frames = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, TemplateSyntaxError):
        frames.append((error.filename or "", error.lineno))
    for name, line in reversed(frames):
        path = Path(name)
        is_installed = "site-packages" in path.parts or path.is_relative_to(_SRDGEN)
        if path.is_relative_to(root) and not is_installed:
            reason = getattr(error, "message", None) or error
            return unusable_file(path, path.relative_to(root).as_posix(), reason, line)
    if isinstance(error, TemplateNotFound):
        return _missing_template(settings, str(error.name))
    return _told(settings, str(error) or type(error).__name__)


def _missing_template(settings: SiteSettings, name: str) -> Problem:
    icon = re.fullmatch(r"\.icons/(.*)\.svg", name)
    kind, name = ("icon", icon[1]) if icon else ("template", name)
    message = (
        f'The theme has no {kind} "{name}". Mend it here, or at the top of the page that names it.'
    )
    at = settings.document.text.find(name)
    return Problem(
        message, settings.document.place(at, at + len(name)) if at >= 0 else settings.place("theme")
    )


def unusable_file(path: Path, name: str, reason: object, line: int | None) -> Problem:
    """The problem of a project's own template or hook, which messages call `name`."""
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
    message = f"MkDocs cannot use this: {str(reason).rstrip('.')}."
    return Problem(message, Place(Document(name, text), line or 1))
