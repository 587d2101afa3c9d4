"""A receipt says what an import wrote. It is JSON in a hidden folder of data/, so git keeps it."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path, PureWindowsPath

from ..problems import Document, Mistake, Problem
from ..read.files import relative_name
from ..read.locate import DATA_FOLDER, PAGES_FOLDER
from .conversion import Request
from .drafts import Draft
from .pictures import Pictures
from .records import Tree, texts_in
from .writing import comments_for

FOLDER = f"{DATA_FOLDER}/.imports"

_FORMAT = 1


@dataclass(frozen=True)
class Imported:
    """An entry or a table, as the source had it. `called` is its name in the project.

    It `is_doubtful` if it came with no receipt, and has differences that are not yet settled.
    """

    name: str
    values: Tree
    called: str = ""
    comment: str = ""
    is_doubtful: bool = False


@dataclass(frozen=True)
class Receipt:
    """What one import wrote to `target`. `source` is a path from the project's folder.

    `columns` has where each column went, and `moved` where a field's value stood before that.
    `pictures` has the copy and the digest of each. `others` are the entries from elsewhere.
    """

    target: str
    source: str
    options: dict[str, object]
    entries: list[Imported] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    moved: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, list[str]] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, root: Path, target: str, request: Request) -> Receipt:
        source = relative_name(request.source.resolve(), root.resolve())
        unsaved = ("source", "earlier", "new_fields")
        options = {k: v for k, v in asdict(request).items() if k not in unsaved}
        return cls(target, source, options)

    @property
    def path(self) -> str:
        return f"{FOLDER}/{self.target.removeprefix(DATA_FOLDER + '/')}.json"

    def request(self, root: Path) -> Request:
        source = Path(os.path.normpath(root.resolve() / self.source))
        if source.is_relative_to(here := Path.cwd().resolve()) and source != here:
            source = source.relative_to(here)
        return Request(source, **self.options)  # type: ignore[arg-type]

    def with_entries(
        self, drafts: list[Draft], columns: Mapping[str, str], pictures: Pictures
    ) -> Receipt:
        entries = []
        for draft, comment in zip(drafts, comments_for(drafts), strict=True):
            values = draft.as_tree()
            values.pop("name", None)
            entries.append(Imported(draft.name, values, comment=comment))
        placed = pictures.placed.items()
        copies = {file: [copy, digest(pictures.home / file)] for file, copy in placed}
        return replace(self, entries=entries, columns=dict(columns), pictures=copies)

    def with_warnings(self, warnings: Iterable[Problem]) -> Receipt:
        """An update does not repeat the warnings that a receipt has."""
        return replace(self, warnings=[warning.message for warning in warnings])

    def as_bytes(self) -> bytes:
        """Indented, so that git can show and merge its changes."""
        entries = [{k: v for k, v in vars(e).items() if v or k == "values"} for e in self.entries]
        data = {"format": _FORMAT, **vars(self), "entries": entries}
        del data["target"]
        return (json.dumps(data, ensure_ascii=False, indent=1) + "\n").encode(errors="replace")


def read_receipts(root: Path) -> list[Receipt]:
    return [_read(root, path) for path in sorted((root / FOLDER).rglob("*.json"))]


def digest(path: Path) -> str:
    """Empty if the file is not there."""
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16] if path.is_file() else ""


def _read(root: Path, path: Path) -> Receipt:
    start = Document(path.relative_to(root).as_posix()).place()
    target = f"{DATA_FOLDER}/{path.relative_to(root / FOLDER).with_suffix('').as_posix()}"
    try:
        data = json.loads(path.read_bytes())
        if data.pop("format") > _FORMAT:
            raise Mistake("A newer srdgen wrote this. Install that, to update the import.", start)
        entries = [Imported(**each) for each in data.pop("entries")]
        receipt = Receipt(target, entries=entries, **data)
        receipt.request(root)
        for file, (copy, _) in receipt.pictures.items():
            if not (_stays_inside(file) and _stays_inside(copy) and copy.startswith(PAGES_FOLDER)):
                raise ValueError(copy)
        for entry in entries:
            "".join([entry.name, *texts_in(entry.values)])  # raises unless all of it is text
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OSError):
        message = (
            "This receipt of an import is damaged. Restore it from git or a backup. "
            "Or delete it, and then --update will ask about each difference."
        )
        raise Mistake(message, start) from None
    return receipt


def _stays_inside(path: str) -> bool:
    """A project may be a stranger's, so its receipts must not lead out of a folder."""
    parts = PureWindowsPath(path)  # which knows both kinds of slash
    return not parts.anchor and ".." not in parts.parts
