"""A mkdocs.yml to plain values, with the tags and the `INHERIT` that MkDocs gives it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import yaml
from yaml_env_tag import construct_env_tag  # type: ignore[import-untyped]

from ..model.manuscript import PageFolder
from ..problems import Document, Mistake, Place, Problem
from .files import read_bytes, read_document, relative_name
from .safe_code import is_safe_python
from .tree import TOO_DEEP, read_yaml

MAX_VALUES = 100_000


class PlacedText(str):
    """Text that knows where it was written."""

    place: Place


@dataclass(frozen=True)
class NotRun:
    """In place of a `!!python` object that is not known to be safe."""

    name: str


@dataclass(frozen=True)
class FromFolder:
    """The tag `!relative $config_dir/…` or `!relative $docs_dir/…`."""

    folder: str
    rest: str


def load(
    path: Path, root: Path, *, is_trusted: bool, heirs: tuple[Path, ...] = ()
) -> tuple[dict[str, object], Document, tuple[Path, ...]]:
    """The settings, the file's text, and the files that it inherits from.

    `heirs` are the files that inherit from this one.
    """
    name = relative_name(path, root)
    document = read_document(path, name)
    values = _values(read_bytes(path, name), document, is_trusted)
    if (inherited := values.pop("INHERIT", None)) is None:
        return values, document, ()
    place = inherited.place if isinstance(inherited, PlacedText) else document.place()
    parent = (path.parent / str(inherited)).resolve()
    if not parent.is_file():
        raise Mistake(f'There is no file "{inherited}" to inherit from. Mend its name.', place)
    if parent in (path, *heirs):
        raise Mistake("These files inherit from each other. Remove this line.", place)
    base, _, ancestors = load(parent, root, is_trusted=is_trusted, heirs=(path, *heirs))
    return _merged(base, values), document, (parent, *ancestors)


def _merged(base: dict[str, object], own: dict[str, object]) -> dict[str, object]:
    """`own` on top of `base`, with mappings merged at any depth, as `INHERIT` does."""
    merged = {key: value for key, value in base.items() if key not in own}
    for key, value in own.items():
        below = base.get(key)
        is_both = isinstance(below, dict) and isinstance(value, dict)
        merged[key] = _merged(below, value) if is_both else value  # type: ignore[arg-type]
    return {key: merged[key] for key in {**base, **own}}


def _values(content: bytes, document: Document, is_trusted: bool) -> dict[str, object]:
    try:
        loader = _Loader(content, document, is_trusted)
        node = loader.get_single_node()
        if node and _size(node, {}) > MAX_VALUES:
            message = f"This is over the limit of {MAX_VALUES:,} values. Use fewer aliases."
            raise Mistake(message, document.place())
        values = loader.construct_document(node) if node else {}
    except RecursionError:
        raise Mistake(TOO_DEEP, document.place()) from None
    except yaml.reader.ReaderError:
        message = "MkDocs cannot read this file's characters. Save it as plain text, in UTF-8."
        raise Mistake(message, document.place()) from None
    except (yaml.YAMLError, ValueError) as error:
        raise _explained(error, document) from None
    if not isinstance(values, dict):
        raise Mistake('This must be settings, such as "site_name: Rulebook".', document.place())
    return values


def _size(node: yaml.Node, known: dict[int, int]) -> int:
    """How many values `node` has once its aliases are written out."""
    if isinstance(node, yaml.ScalarNode):
        return 1
    if id(node) not in known:
        is_mapping = isinstance(node, yaml.MappingNode)
        parts = [part for pair in node.value for part in pair] if is_mapping else node.value
        known[id(node)] = 1 + sum(_size(part, known) for part in parts)
    return known[id(node)]


def _explained(error: Exception, document: Document) -> Mistake:
    """The parser's error as advice on what to change."""
    if (space := document.text.find("\N{NO-BREAK SPACE}")) >= 0:
        return Mistake("This is a no-break space. Type a plain one.", document.place(space))
    mark = getattr(error, "problem_mark", None)
    if not isinstance(error, yaml.constructor.ConstructorError):
        mended: list[Problem] = []
        try:
            read_yaml(document, mended)  # it knows the likely slips, and how to mend them
        except Mistake as mistake:
            return mistake
        for problem in mended:
            if not problem.message.startswith("YAML drops"):  # here, tags are meant
                return Mistake(problem.message, problem.place)
    place = Place(document, mark.line + 1, mark.column + 1) if mark else document.place()
    return Mistake(f"MkDocs cannot read this: {getattr(error, 'problem', error)}.", place)


class _Loader(yaml.SafeLoader):
    """Reads as MkDocs does, but keeps places, and runs only the code that it may."""

    def __init__(self, content: bytes, document: Document, is_trusted: bool) -> None:
        super().__init__(content)
        self._document, self._is_trusted = document, is_trusted

    def place(self, node: yaml.Node) -> Place:
        start, end = node.start_mark, node.end_mark
        length = end.column - start.column if end.line == start.line else 1
        return Place(self._document, start.line + 1, start.column + 1, max(1, length))

    def text(self, node: yaml.ScalarNode) -> str:
        if not node.start_mark:  # it is from the environment
            return str(node.value)
        text = PlacedText(self.construct_scalar(node))
        text.place = self.place(node)
        return text

    def relative(self, node: yaml.ScalarNode) -> FromFolder | PageFolder:
        folder, _, rest = self.construct_scalar(node).partition("/")
        if folder in ("$config_dir", "$docs_dir"):
            return FromFolder(folder, rest)
        if folder:
            message = 'After "!relative", write $config_dir, $docs_dir or nothing.'
            raise Mistake(message, self.place(node))
        return PageFolder()

    def python(self, suffix: str, node: yaml.Node) -> object:
        if not self._is_trusted and not is_safe_python(node):
            return NotRun(suffix.partition(":")[2] or suffix)
        try:
            return yaml.UnsafeLoader("").construct_document(node)
        except Exception as error:  # the object's own code can raise anything
            reason = getattr(error, "problem", None) or error
            raise Mistake(f"MkDocs cannot use this: {reason}.", self.place(node)) from None


_Loader.add_constructor("tag:yaml.org,2002:str", _Loader.text)
_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_constructor("!relative", _Loader.relative)
_Loader.add_multi_constructor("tag:yaml.org,2002:python/", _Loader.python)
