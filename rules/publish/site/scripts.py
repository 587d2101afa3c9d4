"""The theme's JavaScript modules as one plain script. A page on disk may not load modules."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Mapping

_IMPORT = re.compile(r"""^import\s+(\{[^}]*\})\s+from\s+["']\./([^"']+)["'];?""", re.MULTILINE)
_EXPORT = re.compile(r"^export\s+((?:async\s+)?(?:class|const|function)\s+([\w$]+))", re.MULTILINE)

_SCRIPT = """(() => {
"use strict";
const WORDS = %s;
const modules = {
%s};
const loaded = {};
const load = (name) => (loaded[name] ??= modules[name]());
for (const name in modules) queueMicrotask(() => load(name));
})();
"""


def one_script(modules: Mapping[str, str], words: Mapping[str, str]) -> str:
    """Every module is run, each on its own so that one that fails does not stop the rest."""
    functions = "".join(_as_function(posixpath.basename(n), text) for n, text in modules.items())
    return _SCRIPT % (json.dumps(dict(words)), functions)


def _as_function(name: str, text: str) -> str:
    exported = ", ".join(found[2] for found in _EXPORT.finditer(text))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = load("\2");', text))
    return f"{json.dumps(name)}() {{\n{body}\nreturn {{ {exported} }};\n}},\n"
