"""mkdocs.yml to the settings that shape the book. MkDocs judges the rest, in `publish/site/`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from ..model.manuscript import NavEntry, SiteSettings
from ..problems import Place
from .locate import PAGES_FOLDER
from .mkdocs_yaml import FromFolder, NotRun, PlacedText, load
from .safe_code import extensions_key, safe_options

_OURS = ("srdgen", "search")


def read_site_settings(path: Path, *, is_trusted: bool) -> SiteSettings:
    """The settings in the mkdocs.yml at `path`.

    Unless it `is_trusted`, none of the project's code is run, nor any that it names. What was
    passed over is listed in `untried`.
    """
    written, document, inherited = load(path, path.parent, is_trusted=is_trusted)
    folders = {
        "$config_dir": path.parent,
        "$docs_dir": path.parent / str(written.get("docs_dir") or PAGES_FOLDER),
    }
    untried: list[str] = []
    values = {str(key): _plain(value, folders, untried) for key, value in written.items()}
    extensions = {}
    unloaded = []
    for name, options in _options_by_name(values.get("markdown_extensions")).items():
        name = name.removeprefix("markdown.extensions.")
        if (allowed := options if is_trusted else safe_options(name, options)) is None:
            unloaded.append(name)
        else:
            extensions[name] = allowed
    plugins = {
        name.removeprefix("material/"): options
        for name, options in _options_by_name(values.get("plugins")).items()
        if options.get("enabled", True)
    }
    if not is_trusted:
        untried += [f'the Markdown extension "{name}"' for name in unloaded]
        untried += [f'the plugin "{name}"' for name in plugins if name not in _OURS]
        untried += _own_code(values)
    places = {str(key): key.place for key in written if isinstance(key, PlacedText)}
    return SiteSettings(
        path=path,
        document=document,
        inherited=inherited,
        is_trusted=is_trusted,
        values=values,
        places=places,
        nav=tuple(_nav(written.get("nav"), places.get("nav"))),
        extensions=extensions,
        extensions_key=extensions_key(extensions),
        unloaded_extensions=tuple(unloaded),
        plugins=plugins,
        untried=tuple(dict.fromkeys(untried)),
        has_all_extensions=not unloaded and not _holds_code(written.get("markdown_extensions")),
    )


def _plain(value: object, folders: Mapping[str, Path], untried: list[str]) -> object:
    """`value` as MkDocs would have it, less the code that was not run."""
    match value:
        case PlacedText():
            return str(value)
        case FromFolder(folder, rest):
            return str(folders[folder] / rest)
        case NotRun(name):
            untried.append(f'the Python object "{name}"')
        case list():
            return [_plain(item, folders, untried) for item in value]
        case dict():
            plain = {
                _plain(key, folders, untried): _plain(value[key], folders, untried) for key in value
            }
            return {key: item for key, item in plain.items() if not isinstance(item, NotRun)}
    return value


def _holds_code(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds_code, value.values() if isinstance(value, dict) else value))
    return isinstance(value, NotRun)


def _options_by_name(setting: object) -> dict[str, Mapping[str, object]]:
    """Plugins or extensions, which may be a mapping, or a list of names and mappings."""
    named: dict[str, Mapping[str, object]] = {}
    for item in setting if isinstance(setting, list) else [setting]:
        if isinstance(item, dict):
            named |= {
                str(name): each if isinstance(each, dict) else {} for name, each in item.items()
            }
        elif isinstance(item, str):
            named.setdefault(item, {})
    return named


def _own_code(values: Mapping[str, object]) -> Iterator[str]:
    """A phrase for each hook or template of the project's own, for `untried`."""
    for setting, kind in (("hooks", "hook"), ("extra_templates", "template")):
        if isinstance(names := values.get(setting), list):
            yield from (f'the {kind} "{name}"' for name in names)
    if isinstance(theme := values.get("theme"), dict) and (folder := theme.get("custom_dir")):
        yield f'the templates in "{folder}"'


def _nav(value: object, near: Place | None) -> Iterator[NavEntry]:
    """The entries of `nav`. `near` is the place for any that has none of its own."""
    if isinstance(value, list):
        for item in value:
            yield from _nav(item, near)
    elif isinstance(value, dict):
        for title, below in value.items():
            place = _place(title) or near
            if isinstance(below, list | dict):
                yield NavEntry(str(title), children=tuple(_nav(below, place)), place=place)
            else:
                yield NavEntry(str(title), str(below or ""), place=_place(below) or place)
    elif value:
        yield NavEntry("", str(value), place=_place(value) or near)


def _place(value: object) -> Place | None:
    return value.place if isinstance(value, PlacedText) else None
