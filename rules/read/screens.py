"""The `screens` section."""

from __future__ import annotations

from ..model.game import Screen
from .reader import Pair, Reader


def read_screen(reader: Reader, pair: Pair) -> Screen:
    title, node = pair
    what = f'the screen "{title.value}"'
    problems_before = len(reader.problems)
    items = [(item, item) for item in reader.words(node, what)]
    if not items and len(reader.problems) == problems_before:
        reader.error(f"List the tables or pages that go on {what}.", title.place)
    places = {item.value.replace("\\", "/"): item.place for item, _ in reader.distinct(items, what)}
    return Screen(title.value, places)
