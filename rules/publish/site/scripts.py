"""The theme's JavaScript modules as one plain script, since a page on disk may not load modules.

A project can replace any module, so they are joined at each build, on a computer that has no Node.
No bundler's makers publish it for Python. So tree-sitter reads the modules, and this file links
them. It takes the two forms that the manual gives, and refuses any other at its line:

    import { name, other as alias } from "./file.js";
    export function name() {}                             // or a class, or a const
"""

from __future__ import annotations

import json
import posixpath
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from ...cache.codec import Codec
from ...cache.memo import Memo
from ...problems import Document, Mistake, suggest
from ...shipped import SHIPPED, THEME_FOLDER

_LINKED = Memo("linked scripts", Codec(str))
_JAVASCRIPT = Language(tree_sitter_javascript.language())
_NAMED_DECLARATIONS = (
    "class_declaration",
    "function_declaration",
    "generator_function_declaration",
)
_FUNCTIONS = ("arrow_function", "function_expression", "generator_function", "method_definition")

# Each module is started on its own, so that one that fails does not stop the rest.
_SCRIPT = """(() => {
"use strict";
const WORDS = %s;
const modules = {
%s};
const loaded = {};
const $import = (name) => (loaded[name] ??= modules[name]());
for (const name of %s) queueMicrotask(() => $import(name));
})();
"""


def one_script(sources: Mapping[str, str], words: Mapping[str, str]) -> str:
    """`sources` has each module's text, by its path in the site's theme."""
    key = tuple(sources.items()), tuple(words.items())
    return _LINKED.get(key, lambda: _linked(sources, words))


def _linked(sources: Mapping[str, str], words: Mapping[str, str]) -> str:
    modules = {path: _Module(path, text) for path, text in sources.items()}
    for path in sources:
        if original := _original_that_adds_to(modules[path]):
            modules[path].fall_back_on(original)
            modules[original.key] = original
    functions = "".join(module.as_function(modules) for module in modules.values())
    _refuse_circles(modules)
    return _SCRIPT % (json.dumps(dict(words)), functions, json.dumps(list(sources)))


def _original_that_adds_to(module: _Module) -> _Module | None:
    """Our script of the same name, if it has gained exports since a project copied it.

    It will be run beside the copy, so it must do nothing but declare things.
    """
    file = SHIPPED / THEME_FOLDER / "site" / module.path
    if not file.is_file() or (text := file.read_text(encoding="utf-8")) == module.document.text:
        return None
    original = _Module(module.path, text, key=f"srdgen:{module.path}")
    has_more = original.exports.keys() - module.exports.keys()
    return original if has_more and original.only_declares() else None


class _Module:
    def __init__(self, path: str, text: str, key: str = "") -> None:
        self.path, self.key = path, key or path
        self.document = Document(f"{THEME_FOLDER}/site/{path}", text)
        self._source = text.encode()
        self._program = Parser(_JAVASCRIPT).parse(self._source).root_node
        if self._program.has_error:
            message = "This is not JavaScript. Look for a missing bracket, comma or quote."
            raise self.mistake(message, _first_error(self._program))
        if waiting := next(_awaits_outside_functions(self._program), None):
            raise self.mistake('Move this "await" into an async function.', waiting)
        self.imports = {
            self._imported_path(statement): statement
            for statement in _children(self._program, "import_statement")
        }
        self.exports = {  # by name, its property in the object that the module returns
            name: name
            for statement in _children(self._program, "export_statement")
            for name in self._exported_names(statement)
        }

    def only_declares(self) -> bool:
        kinds = ("comment", "declaration", "import_statement", "export_statement")
        return all(statement.type.endswith(kinds) for statement in self._program.children)

    def fall_back_on(self, original: _Module) -> None:
        """Export from `original` whatever this module lacks."""
        loaded = f"$import({json.dumps(original.key)})"
        for name in original.exports:
            self.exports.setdefault(name, f"get {name}() {{ return {loaded}.{name}; }}")

    def as_function(self, modules: Mapping[str, _Module]) -> str:
        """A method that runs this module and returns its exports."""
        parts, copied_to = [], 0
        for statement in _children(self._program, "import_statement", "export_statement"):
            parts.append(self._source[copied_to : statement.start_byte].decode())
            if declaration := statement.child_by_field_name("declaration"):
                parts.append(self._text(declaration))
            else:
                parts.append(self._linked(statement, modules))
            copied_to = statement.end_byte
        body = "".join(parts) + self._source[copied_to:].decode()
        exports = ", ".join(self.exports.values())
        return f"{json.dumps(self.key)}() {{\n{body}\nreturn {{ {exports} }};\n}},\n"

    def mistake(self, message: str, node: Node) -> Mistake:
        start = len(self._source[: node.start_byte].decode())
        return Mistake(message, self.document.place(start, start + len(self._text(node))))

    def _linked(self, statement: Node, modules: Mapping[str, _Module]) -> str:
        """An import, as a statement of a plain script."""
        path = self._imported_path(statement)
        if path not in modules:
            raise self.mistake(f'There is no "{path}".{suggest(path, modules)}', statement)
        bindings = []
        for specifier in self._specifiers(statement):
            name, alias = (self._text(specifier.children[at]) for at in (0, -1))
            if name not in modules[path].exports:
                advice = suggest(name, modules[path].exports)
                raise self.mistake(f'"{path}" does not export "{name}".{advice}', specifier)
            bindings.append(name if name == alias else f"{name}: {alias}")
        return f"const {{ {', '.join(bindings)} }} = $import({json.dumps(path)});"

    def _imported_path(self, statement: Node) -> str:
        [source] = _children(statement, "string")
        relative = self._text(source)[1:-1]
        if not relative.startswith("."):
            raise self.mistake('Import a script of the theme, such as "./page.js".', source)
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.path), relative))

    def _specifiers(self, statement: Node) -> Iterator[Node]:
        for clause in _children(statement, "import_clause"):
            if other := _children(clause, "identifier", "namespace_import"):
                advice = 'Import by name, as in: import { element } from "./page.js".'
                raise self.mistake(advice, other[0])
            for names in _children(clause, "named_imports"):
                yield from _children(names, "import_specifier")

    def _exported_names(self, statement: Node) -> list[str]:
        """A `let` is refused, since those who import it would not see it change."""
        declared = statement.child_by_field_name("declaration")
        names = []
        if declared and not _children(statement, "default"):
            if declared.type in _NAMED_DECLARATIONS:
                names = _children(declared, "identifier")
            elif _children(declared, "const"):
                names = [each.children[0] for each in _children(declared, "variable_declarator")]
        if not names or any(name.type != "identifier" for name in names):
            advice = 'Put "export" just before a function, a class or a const that has a name.'
            raise self.mistake(advice, statement.children[0])
        return [self._text(name) for name in names]

    def _text(self, node: Node) -> str:
        return self._source[node.start_byte : node.end_byte].decode()


def _refuse_circles(modules: Mapping[str, _Module]) -> None:
    try:
        TopologicalSorter({path: module.imports for path, module in modules.items()}).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]  # each imports the next
        first = modules[circle[0]]
        message = (
            f"These scripts import each other in a circle: {', '.join(circle)}. "
            "Move what they share to a script of its own."
        )
        raise first.mistake(message, first.imports[circle[1]]) from None


def _children(node: Node, *types: str) -> list[Node]:
    return [child for child in node.children if child.type in types]


def _first_error(node: Node) -> Node:
    inner = next((child for child in node.children if child.has_error), None)
    return _first_error(inner) if inner else node


def _awaits_outside_functions(node: Node) -> Iterator[Node]:
    if node.type == "await":
        yield node
    elif node.type not in (*_FUNCTIONS, *_NAMED_DECLARATIONS):
        for child in node.children:
            yield from _awaits_outside_functions(child)
