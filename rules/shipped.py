"""Where the files that ship with srdgen are: inside the package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

SHIPPED = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
THEME_FOLDER = "templates/theme"


def theme_folders(root: Path) -> list[Path]:
    """Where to look for a theme file: a project's own comes before ours of the same name."""
    return list(dict.fromkeys([root.resolve() / THEME_FOLDER, SHIPPED / THEME_FOLDER]))
