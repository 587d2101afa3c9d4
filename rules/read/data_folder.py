"""A project's data files, as text."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from ..problems import Document, Mistake, Problem
from .files import MAX_MEGABYTES, read_document
from .folders import in_name_order, visible_files
from .limits import DataSize, OverLimit
from .locate import DATA_FOLDER

YAML_SUFFIXES = (".yaml", ".yml")


def data_files(root: Path) -> list[Path]:
    """The data files that can be found. `read_data_folder` tells of any that cannot."""
    return list(filter(_is_yaml, visible_files(root / DATA_FOLDER, DATA_FOLDER, [])))


def read_data_folder(
    root: Path, drafts: Mapping[str, str], size: DataSize
) -> tuple[list[Document], list[Problem]]:
    """The text of each data file, in order, and why any is missing.

    `drafts` has text to use in place of what is on disk, by path from `root`. All of it is measured
    before any is parsed, so a project that is too large is refused at once.
    """
    problems: list[Problem] = []
    if not (root / DATA_FOLDER).is_dir():
        message = f'This project has no "{DATA_FOLDER}" folder. Make one, for its YAML files.'
        problems.append(Problem(message, Document("mkdocs.yml").place()))
    found = visible_files(root / DATA_FOLDER, DATA_FOLDER, problems)
    documents = []
    for path in in_name_order({*found, *(root / name for name in drafts)}):
        name = path.relative_to(root).as_posix()
        if _is_yaml(path):
            try:
                documents.append(_measured(path, name, drafts.get(name), size))
            except OverLimit as mistake:
                return [], [*problems, mistake.problem]
            except Mistake as mistake:
                problems.append(mistake.problem)
        elif path.suffix.lower() == ".txt" and _is_yaml(Path(path.stem)):
            message = f'This file is not read, as it ends in ".txt". Rename it "{path.stem}".'
            problems.append(Problem(message, Document(name).place(), "warning"))
    return documents, problems


def _measured(path: Path, name: str, draft: str | None, size: DataSize) -> Document:
    """The file's text, or its `draft`, once it has been counted in `size`."""
    if draft is None:
        most_read = MAX_MEGABYTES * 2**20
        size.add_bytes(min(path.stat().st_size, most_read) if path.exists() else 0, name)
        document = read_document(path, name)
    else:
        size.add_bytes(len(draft.encode()), name)
        document = Document(name, draft)
    size.add_entries(document)
    return document


def _is_yaml(path: Path) -> bool:
    return path.suffix.lower() in YAML_SUFFIXES
