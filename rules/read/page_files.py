"""The files in the pages' folder, and which of them MkDocs would publish."""

from __future__ import annotations

import posixpath
import re
from pathlib import Path

from pathspec import GitIgnoreSpec

from ..model.manuscript import SiteSettings
from ..problems import Problem
from .folders import visible_files

_ALWAYS_EXCLUDED = (".*", "/templates/")  # as in MkDocs
_DRAFT = re.compile(r"\A---[ \t]*\n(?:(?!---).*\n)*?draft: *(?:true|yes|on)\b", re.IGNORECASE)


class Selection:
    """What the settings say of each file, by its own path in the pages' folder."""

    def __init__(self, settings: SiteSettings) -> None:
        self._excluded = _patterns(settings, "exclude_docs", _ALWAYS_EXCLUDED)
        self._drafts = _patterns(settings, "draft_docs")
        self._not_in_nav = _patterns(settings, "not_in_nav")
        blog = settings.plugins.get("blog")
        self._has_draft_posts = blog is not None and bool(blog.get("draft"))
        self._posts = None
        if blog is not None:
            posts = str(blog.get("post_dir", "{blog}/posts"))
            folder = posts.replace("{blog}", str(blog.get("blog_dir", "blog")))
            self._posts = posixpath.normpath(folder) + "/"
        i18n = settings.plugins.get("i18n", {})
        listed = i18n.get("languages")
        languages = (
            [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
        )
        self._is_default = {
            str(each.get("locale")): bool(each.get("default")) for each in languages
        }
        self._has_language_folders = i18n.get("docs_structure") == "folder"

    def is_left_out(self, name: str) -> bool:
        return self._excluded.match_file(name) or self._drafts.match_file(name)

    def is_draft_post(self, name: str, text: str) -> bool:
        return self._is_post(name) and not self._has_draft_posts and bool(_DRAFT.match(text))

    def is_unlisted(self, name: str) -> bool:
        """Whether a page is published, but is meant to be missing from the navigation."""
        return self._not_in_nav.match_file(name) or self._is_post(name) or self.is_translation(name)

    def is_translation(self, name: str) -> bool:
        return not self._is_default.get(self._language(name)[0], True)

    def without_own_language(self, name: str) -> str:
        """mkdocs-static-i18n publishes "en/rules.md" or "rules.en.md" as "rules.md"."""
        language, rest = self._language(name)
        return rest if self._is_default.get(language) else name

    def _is_post(self, name: str) -> bool:
        return self._posts is not None and name.startswith(self._posts)

    def _language(self, name: str) -> tuple[str, str]:
        """What would be the file's language under mkdocs-static-i18n, and its path without it."""
        if self._has_language_folders:
            language, _, rest = name.partition("/")
            return language, rest
        stem, suffix = posixpath.splitext(name)
        stem, language = posixpath.splitext(stem)
        return language.removeprefix("."), stem + suffix


def _patterns(settings: SiteSettings, name: str, always: tuple[str, ...] = ()) -> GitIgnoreSpec:
    lines = settings.values.get(name)
    try:
        return GitIgnoreSpec.from_lines(
            [*always, *(lines.splitlines() if isinstance(lines, str) else ())]
        )
    except ValueError:  # MkDocs says what is wrong with it
        return GitIgnoreSpec.from_lines(always)


def files_in(root: Path, folder: str, selection: Selection, problems: list[Problem]) -> list[str]:
    """Each file's path in `folder`. Links are followed, as long as they stay in `root`."""
    found: list[Problem] = []
    files = visible_files(root / folder, folder, found, inside=root)
    for problem in found:
        name = posixpath.relpath(problem.place.document.name, folder) if problem.place else "."
        if name == "." or not (selection.is_left_out(name) or selection.is_left_out(f"{name}/")):
            problems.append(problem)
    return sorted(path.relative_to(root / folder).as_posix() for path in files)
