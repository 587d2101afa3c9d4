"""The code that a stranger's mkdocs.yml may name and still be checked.

All of it comes with srdgen, and none of it writes a file, reads one or uses the network. The one
exception is `pymdownx.snippets`, which `book/snippets.py` keeps inside the project.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import partial
from types import FunctionType

import yaml

_MARKDOWN = """
    abbr admonition attr_list def_list extra fenced_code footnotes legacy_attrs legacy_em
    md_in_html meta nl2br sane_lists smarty tables toc wikilinks
"""
_PYMDOWN = """
    arithmatex betterem blocks.admonition blocks.caption blocks.definition blocks.details
    blocks.html blocks.tab caret critic details emoji escapeall extra fancylists highlight
    inlinehilite keys magiclink mark progressbar quotes saneheaders smartsymbols snippets striphtml
    superfences tabbed tasklist tilde
"""
_EXTENSIONS = {*_MARKDOWN.split(), *(f"pymdownx.{name}" for name in _PYMDOWN.split())}

_FUNCTIONS = {
    "markdown.extensions.toc": "slugify slugify_unicode",
    "material.extensions.emoji": "to_svg twemoji",
    "pymdownx.arithmatex": "arithmatex_fenced_format arithmatex_inline_format",
    "pymdownx.emoji": "emojione gemoji to_alt to_png to_svg twemoji",
    "pymdownx.slugs": "gfm gfm_encoded slugify uslugify uslugify_cased uslugify_encoded",
    "pymdownx.superfences": "fence_code_format fence_div_format",
}
_CALLED = (
    "pymdownx.slugs.slugify",
    "pymdownx.arithmatex.arithmatex_fenced_format",
    "pymdownx.arithmatex.arithmatex_inline_format",
)
_PYTHON = "tag:yaml.org,2002:python/"
_TAGS = {
    *(
        f"{_PYTHON}name:{module}.{name}"
        for module, names in _FUNCTIONS.items()
        for name in names.split()
    ),
    *(f"{_PYTHON}object/apply:{name}" for name in _CALLED),
}


def safe_options(extension: str, options: Mapping[str, object]) -> Mapping[str, object] | None:
    """The options that the extension can safely have, or None if it is not safe at all."""
    if extension not in _EXTENSIONS:
        return None
    if extension == "pymdownx.emoji":  # these name folders of icons, which may be anywhere
        return {name: value for name, value in options.items() if name != "options"}
    return options


def extensions_key(extensions: Mapping[str, Mapping[str, object]]) -> str | None:
    """Text that differs wherever they would convert a page differently, in any process.

    There is none unless they are known to go by nothing but the page's own text.

    >>> extensions_key({"toc": {"permalink": True}}), extensions_key({"my_macros": {}})
    ('{"toc": {"permalink": true}}', None)
    """

    def named(code: object) -> object:
        if isinstance(code, partial):
            return [code.func, code.args, code.keywords]
        if (
            isinstance(code, FunctionType)
            and code.__module__ in _FUNCTIONS
            and not code.__closure__
        ):
            return f"{code.__module__}.{code.__qualname__}"
        raise TypeError

    if any(safe_options(name, options) != options for name, options in extensions.items()):
        return None
    try:
        key = json.dumps(extensions, default=named)
    except (TypeError, ValueError):
        return None
    return None if "UNIQUE_IDS" in key else key  # with that, footnotes count the pages before


def is_safe_python(node: yaml.Node) -> bool:
    """Whether a `!!python` tag names a safe function, and gives it only plain keywords."""
    if node.tag not in _TAGS:
        return False
    if not isinstance(node, yaml.MappingNode):
        return not node.value
    return all(key.value == "kwds" and _is_plain(value) for key, value in node.value)


def _is_plain(node: yaml.Node) -> bool:
    if node.tag.startswith(_PYTHON) or isinstance(node, yaml.SequenceNode):
        return False
    is_mapping = isinstance(node, yaml.MappingNode)
    return not is_mapping or all(_is_plain(part) for pair in node.value for part in pair)
