"""The words that the theme puts on pages, such as "Bestiary", in the book's language."""

from __future__ import annotations

from pathlib import Path

from ..problems import Mistake, Problem, suggest
from ..shipped import SHIPPED, THEME_FOLDER
from .files import read_document
from .tree import Pairs, Text, YamlNode, read_yaml

_DECIMAL_POINT = ("de-CH", "it-CH", "es-MX", "es-US")  # where the rest of a language has a comma


def read_words(root: Path, language: str, problems: list[Problem]) -> dict[str, str]:
    """The theme's words in English, then any in this language, and last the project's own."""
    name = f"{THEME_FOLDER}/words.yaml"
    translation = f"{THEME_FOLDER}/languages/{language.partition('-')[0]}.yaml"
    words: dict[str, str] = {}
    files = {SHIPPED / name: name, SHIPPED / translation: translation, root.resolve() / name: name}
    for path, shown_name in files.items():
        known = set(words)
        for key, node in _pairs(path, shown_name, problems) if path.is_file() else ():
            if known and key.value not in known:
                message = f'The theme has no word "{key.value}".{suggest(key.value, sorted(known))}'
                problems.append(Problem(message, key.place, "warning"))
            elif not isinstance(node, Text):
                problems.append(Problem("This must be plain text. Put it in quotes.", node.place))
            elif key.value == "percent" and "{number}" not in node.value:
                problems.append(
                    Problem('This needs a place for the number: "{number}%".', node.place)
                )
            else:
                words[key.value] = node.value or words.get(key.value, "")
        if path == SHIPPED / translation and language in _DECIMAL_POINT:
            words["decimal_mark"] = "."
    return words


def _pairs(path: Path, name: str, problems: list[Problem]) -> list[tuple[Text, YamlNode]]:
    try:
        parts = read_yaml(read_document(path, name), problems)
    except Mistake as mistake:
        problems.append(mistake.problem)
        return []
    return [pair for part in parts if isinstance(part, Pairs) for pair in part.pairs]
