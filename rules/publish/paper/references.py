"""Cross-references. Only the rulebook has pages for them to point at."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ..content.data import Data


def printed_anchors(chapters: list[Data]) -> set[str]:
    """The ids in `chapters`. An id may name only one place, so any repeat of it is removed."""
    ids: set[str] = set()
    for each in _with_ids(chapters):
        if each["id"] in ids:
            each["id"] = None
        else:
            ids.add(each["id"])
    return ids


def without_anchors(blocks: list[Data]) -> list[Data]:
    """For a screen, which may show the same page twice."""
    for each in _with_ids(blocks):
        each["id"] = None
    return blocks


def with_targets(data: Data, anchors: Collection[str]) -> Data:
    """A copy, in which each reference has a "target": the first of its "targets" that is printed.

    It is a copy because the cards and the loose tables share the original.
    """

    def copied(value: object) -> object:
        if isinstance(value, list):
            return list(map(copied, value))
        return with_targets(value, anchors) if isinstance(value, dict) else value

    if data.get("labelled") and data.keys().isdisjoint(("prose-rows", "prose-note")):
        return data  # a table of plain text
    copy = {key: copied(value) for key, value in data.items()}
    if "targets" in data:
        copy["target"] = next((id for id in data["targets"] if id in anchors), None)
    return copy


def _with_ids(data: object) -> Iterator[Data]:
    if isinstance(data, dict):
        if data.get("id"):
            yield data
        # Only a page's own text has anchors.
        is_from_data = data.get("kind") == "creature" or data.get("labelled")
        data = [] if is_from_data else list(data.values())
    if isinstance(data, list):
        for each in data:
            yield from _with_ids(each)
