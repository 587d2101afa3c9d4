"""Works out all that an import would do, before anything is written."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..model.collection import Collection
from ..model.names import folded
from ..problems import Mistake, Problem, ProblemError
from ..read.files import MAX_MEGABYTES
from ..read.named_files import ProjectFiles
from ..read.project import Reading, read_game
from .conversion import Conversion, Request
from .declaring import collection_named, declaration
from .drafts import Draft
from .naming import new_entries
from .pictures import Pictures
from .proposal import Proposal
from .read_back import differences, require_no_errors
from .receipts import Receipt
from .target import (
    Stamp,
    check_only_entries,
    data_stamp,
    default_target,
    holds_just,
    write_unless_changed,
)
from .writing import comments_for, entries_file


@dataclass(frozen=True)
class Import:
    """An import of entries, ready to write. Paths are from the project's folder.

    `files` has the text of any declaration that is needed, and then that of `target`. The fields
    of `proposal` are declared only if the request accepted them. `after` is the project as it
    will be.
    """

    collection: Collection
    fields: Mapping[str, str]
    proposal: Proposal
    entries: list[Draft]
    already_there: int
    warnings: tuple[Problem, ...]
    changes: tuple[str, ...]
    target: str
    files: Mapping[str, str]
    pictures: Mapping[str, Path]
    after: Reading
    receipt: Receipt
    stamp: Stamp

    def contents(self) -> dict[str, bytes | Path]:
        """Each file's bytes, or the file that it is a copy of."""
        texts = {name: text.encode() for name, text in self.files.items()}
        return {**self.pictures, **texts, self.receipt.path: self.receipt.as_bytes()}

    def write(self, root: Path) -> bool:
        """Write the files and give True, unless the data has changed since this was planned."""
        return write_unless_changed(root, self.stamp, self.contents())


def plan_import(
    root: Path,
    request: Request,
    target: str | None = None,
    *,
    overwrite: bool = False,
    budget: int = 1,
) -> Import:
    """With no `target`, the file is named after the collection and the source."""
    while True:
        stamp = data_stamp(root)
        plan = _Planner(root, request, budget, stamp).plan(target, overwrite=overwrite)
        if data_stamp(root) == stamp:  # or else it has read the data from before and after a save
            return plan


@dataclass(frozen=True)
class _Planner:
    root: Path
    request: Request
    budget: int
    stamp: Stamp

    def plan(self, target: str | None, *, overwrite: bool) -> Import:
        root, request = self.root, self.request
        before = self._read({})
        collection = collection_named(before.game, request.into)
        target = target or default_target(request.source, collection.name, request.section)
        if (root / target).exists() and (overwrite := overwrite or self._is_untouched(target)):
            check_only_entries(root, target, collection.name)
            before = self._read({target: ""})
            collection = collection_named(before.game, request.into)
        require_no_errors(before)

        conversion = Conversion(root, request, before.game, collection)
        is_wanted = request.accept_fields or request.new_fields or not collection.fields
        proposal = conversion.proposal() if is_wanted else Proposal()
        accepted = accepted_of(proposal, request)
        if files := declaration(root, collection, accepted):
            if target in files:
                raise Mistake(f"{target} is for the declaration. Choose another with --output.")
            before = self._read(files | ({target: ""} if overwrite else {}))
            require_no_errors(before, f"The {collection.plural} cannot be declared.")
        collection = before.game.collections[collection.name]

        pictures = Pictures(ProjectFiles(root), request.source, target, conversion.report)
        fields, drafts = conversion.drafts(before.game, collection, accepted, pictures)
        entries = new_entries(drafts, collection, conversion.report)
        after = before
        if entries:
            if not overwrite:
                self._require_free(target, collection, len(entries))
            files[target] = _text(target, collection, entries)
            after = self._read_back(files, pictures, collection, entries)
        others = [folded(entry.name) for entry in collection]
        receipt = replace(Receipt.of(root, target, request), others=others)
        receipt = receipt.with_entries(entries, fields, pictures).with_warnings(conversion.warnings)
        return Import(
            collection,
            fields,
            proposal,
            entries,
            len(drafts) - len(entries),
            tuple(conversion.warnings),
            conversion.report.changes,
            target,
            files,
            pictures.copies,
            after,
            receipt,
            self.stamp,
        )

    def _read(self, files: Mapping[str, str], pictures: Container[str] = ()) -> Reading:
        return read_game(self.root, files, budget=self.budget, pictures=pictures)

    def _is_untouched(self, target: str) -> bool:
        """Whether fields are now accepted for a file that is just as the plain import wrote it."""
        if not self.request.accept_fields:
            return False
        plain = replace(self, request=replace(self.request, accept_fields=False))
        try:
            plan = plain.plan(target, overwrite=True)
        except ProblemError:
            return False
        text = plan.files.get(target, "")
        return bool(plan.proposal.fields) and holds_just(self.root, target, text)

    def _require_free(self, target: str, collection: Collection, count: int) -> None:
        if (self.root / target).exists():
            check_only_entries(self.root, target, collection.name)
            raise Mistake(
                f"{target} is there already, and lacks {count} of these {collection.plural} as "
                "they are now. Add --force to replace it, or --update to keep your edits, "
                "or choose another file with --output."
            )

    def _read_back(
        self,
        files: Mapping[str, str],
        pictures: Pictures,
        collection: Collection,
        entries: list[Draft],
    ) -> Reading:
        after = self._read(files, pictures.copies)
        is_read = not any(problem.severity == "error" for problem in after.problems)
        if is_read and (changed := differences(entries, after.game.collections[collection.name])):
            raise ProblemError([Problem("Nothing was written."), *changed])
        return after


def accepted_of(proposal: Proposal, request: Request) -> Proposal:
    """All of `proposal`, or else just the fields that the user chose one by one."""
    chosen = (each for each in proposal.fields if each.column in (request.new_fields or ()))
    return proposal if request.accept_fields else Proposal(tuple(chosen))


def _text(target: str, collection: Collection, entries: list[Draft]) -> str:
    trees = [entry.as_tree() for entry in entries]
    text = entries_file(target, collection.name, zip(trees, comments_for(entries), strict=True))
    if len(text.encode()) > MAX_MEGABYTES * 2**20:
        raise Mistake(f"{target} would pass the limit of {MAX_MEGABYTES} MB. Import it in parts.")
    return text
