"""The site's templates, styles and scripts. A project's file replaces ours of the same name."""

from __future__ import annotations

from pathlib import Path

from markupsafe import Markup

from ...book.allowance import Allowance
from ...book.sandbox import Sandbox
from ...problems import Document
from ...shipped import SHIPPED, THEME_FOLDER, theme_folders
from ..own_files import read_theme_file
from .template_cache import METERED_TEMPLATES, OUR_TEMPLATES

_FOLDER = "site"


class Theme:
    """`shared` is what every template can use."""

    def __init__(self, root: Path, allowance: Allowance, **shared: object) -> None:
        self._documents: dict[str, Document] = {}
        has_own_templates = False
        for theme in reversed(theme_folders(root)):
            for path in (theme / _FOLDER).rglob("*"):
                is_wanted = path.suffix in (".html", ".css", ".js") and not path.name.startswith(
                    "."
                )
                if is_wanted and not path.is_dir():  # a library's folder may be called "chart.js"
                    name = path.relative_to(theme / _FOLDER).as_posix()
                    self._documents[name] = read_theme_file(path, theme.parents[1])
                    has_own_templates |= path.suffix == ".html" and theme != SHIPPED / THEME_FOLDER
        self._sandbox = Sandbox(self._documents, allowance if has_own_templates else None)
        self._sandbox.trim_blocks = self._sandbox.lstrip_blocks = True
        self._sandbox.bytecode_cache = METERED_TEMPLATES if has_own_templates else OUR_TEMPLATES
        self._shared, self.has_own_templates = shared, has_own_templates

    def render(self, name: str, **context: object) -> Markup:
        return Markup(self._sandbox.render(name, self._shared | context).strip())

    def text(self, name: str) -> str:
        return self._documents[name].text

    def texts(self, folder: str) -> dict[str, str]:
        """Each file in `folder`, in order of name."""
        names = sorted(name for name in self._documents if name.startswith(f"{folder}/"))
        return {name: self.text(name) for name in names}
