"""What an edit has moved."""

from __future__ import annotations

from dataclasses import dataclass, replace

from fastapi import APIRouter

from .. import versions
from ..change_report import Group, Report
from ..contents import Contents
from .common import CurrentSession

router = APIRouter(prefix="/api/changes")


@dataclass(frozen=True)
class Comparing:
    since: versions.Since = "edit"


@router.post("")
def changes(session: CurrentSession, comparing: Comparing) -> Report:
    now, preview = session.game_now(), session.preview.state
    has_errors = any(problem.severity == "error" for problem in preview.problems)
    is_built = not (preview.is_building or has_errors)
    report = session.worker("changes").call(versions.changes, now, comparing.since, is_built)
    contents = session.preview.contents
    return replace(report, groups=[_with_addresses(group, contents) for group in report.groups])


def _with_addresses(group: Group, contents: Contents) -> Group:
    rows = (
        replace(row, address=contents.addresses.get(row.subject, row.address)) for row in group.rows
    )
    return replace(group, rows=list(rows))
