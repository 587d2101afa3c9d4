"""What would stop MkDocs, found without running any of the project's own code."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from copy import deepcopy
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, TemplateSyntaxError
from markdown.util import get_installed_extensions
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import get_plugins

from ...book.model import Book
from ...model.manuscript import SiteSettings
from ...problems import Problem, ProblemError, suggest
from ...read.files import relative_name
from .running import run_mkdocs, unusable_file, validated
from .website import Website

_RUN_CODE = ("hooks", "plugins", "extra_templates", "markdown_extensions", "mdx_configs")
_USUAL = {"site_name", "docs_dir", "use_directory_urls", "theme", "plugins", "nav"}


def site_problems(book: Book) -> tuple[Path | None, list[Problem]]:
    """The site's folder, if MkDocs accepts the settings, and what it would say of them."""
    settings = book.settings
    problems = [
        *_missing_plugins(settings),
        *_missing_extensions(settings),
        *_broken_hooks(settings),
    ]
    try:
        config = validated(settings, _without_code(settings), problems)
        site = Path(config.site_dir)
        if folder := config.theme.custom_dir:
            problems += _broken_templates(Path(folder), config, settings)
        elif _is_unusual(book) and not problems:
            with TemporaryDirectory() as trial:
                bare = Website(book, dict.fromkeys(book.pages, ()), {}, {}, {}, ())
                problems += run_mkdocs(config, bare, Path(trial), is_trial=True)
    except ProblemError as error:
        return None, [*problems, *error.problems]
    return site, problems


def _is_unusual(book: Book) -> bool:
    """Whether the theme will be given anything but our own settings, which it is known to take."""
    values = book.settings.values
    has_own_theme = values.get("theme") not in ("material", {"name": "material"})
    has_front_matter = any(page.front_matter for page in book.pages.values())
    return has_own_theme or has_front_matter or not _USUAL.issuperset(values)


def _without_code(settings: SiteSettings) -> dict[str, object]:
    values = {name: value for name, value in settings.values.items() if value is not None}
    safe = deepcopy({name: value for name, value in values.items() if name not in _RUN_CODE})
    for name in _RUN_CODE:
        if name in values and not _is_listing(values[name]):
            safe[name] = 0  # for MkDocs to say what it wants instead
    safe.setdefault("plugins", {"search": dict(settings.plugins.get("search", {}))})
    return safe


def _is_listing(value: object) -> bool:
    if not isinstance(value, list):
        return isinstance(value, dict)
    return all(
        isinstance(each, str) or (isinstance(each, dict) and len(each) == 1) for each in value
    )


def _missing_plugins(settings: SiteSettings) -> Iterator[Problem]:
    installed = {name.removeprefix("material/") for name in get_plugins()}
    for name in sorted(settings.plugins.keys() - installed):
        advice = suggest(name, sorted(installed)) or " Install it, or remove it."
        yield Problem(f'The plugin "{name}" is not installed.{advice}', settings.place("plugins"))


def _missing_extensions(settings: SiteSettings) -> Iterator[Problem]:
    for name in settings.unloaded_extensions:
        if name not in get_installed_extensions().names and not _is_module(name.partition(":")[0]):
            message = (
                f'The Markdown extension "{name}" is not installed. Mend its name, or install it.'
            )
            yield Problem(message, settings.place("markdown_extensions"))


def _is_module(name: str) -> bool:
    """Whether Python could import `name`. Neither it nor its packages are run to find out."""
    top, *below = name.split(".")
    spec = find_spec(top) if top else None
    for part in below:
        folders = spec.submodule_search_locations if spec else None
        spec = PathFinder.find_spec(part, list(folders)) if folders else None
    return spec is not None


def _broken_hooks(settings: SiteSettings) -> Iterator[Problem]:
    hooks = settings.values.get("hooks")
    for name in map(str, hooks if isinstance(hooks, list) else ()):
        if not (path := settings.path.parent / name).is_file():
            yield Problem(f'There is no hook "{name}". Mend its name.', settings.place("hooks"))
            continue
        try:
            ast.parse(path.read_bytes())
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            yield unusable_file(
                path, name, getattr(error, "msg", error), getattr(error, "lineno", 1)
            )


def _broken_templates(
    folder: Path, config: MkDocsConfig, settings: SiteSettings
) -> Iterator[Problem]:
    """Syntax errors in the templates in `folder` that replace the theme's, and so will be used."""
    reader = Environment(extensions=["jinja2.ext.i18n", "jinja2.ext.loopcontrols", "jinja2.ext.do"])
    themes = [Path(each) for each in config.theme.dirs if Path(each) != folder]
    names = {path.relative_to(theme) for theme in themes for path in theme.rglob("*.html")}
    for path in sorted(folder / name for name in names if (folder / name).is_file()):
        name = relative_name(path, settings.path.parent)
        try:
            reader.parse(path.read_text(encoding="utf-8"))
        except TemplateSyntaxError as error:
            yield unusable_file(path, name, error.message, error.lineno)
        except (UnicodeError, RecursionError) as error:
            yield unusable_file(path, name, error, 1)
