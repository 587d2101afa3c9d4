"""The `sheets` section."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import get_args

from ..model.mechanics import Mechanic
from ..model.names import folded, readable, spelling
from ..model.sheets import BoxKind, BoxSpec, SheetSpec
from ..problems import closest, suggest
from ..syntax.parser import parse
from . import keys
from .reader import Pair, Reader, Record
from .slugs import id_fault
from .tree import Items, Pairs, Text, YamlNode

_MOST_BOXES = 500
_KINDS: dict[str, BoxKind] = {kind: kind for kind in get_args(BoxKind)}


def read_sheets(
    reader: Reader, pairs: list[Pair], mechanics: Mapping[str, Mechanic]
) -> dict[str, SheetSpec]:
    pairs = reader.distinct(pairs, "the sheets", folded)
    return {pair[0].value: _read_sheet(reader, pair, mechanics) for pair in pairs}


def _read_sheet(reader: Reader, pair: Pair, mechanics: Mapping[str, Mechanic]) -> SheetSpec:
    name = pair[0].value
    if fault := id_fault(name):
        reader.error(fault, pair[0].place)
    sheet = reader.named_record(pair, keys.SHEET, "sheet", bare="rows")
    mechanic = _mechanic(sheet, mechanics)
    rows = [
        tuple(_box(reader, label, kind, mechanic) for label, kind in _typed_boxes(reader, row))
        for row in reader.items(sheet.get("rows"), sheet.what("rows"))
    ]
    if not any(rows):
        sheet.missing("rows")
    elif sum(map(len, rows)) > _MOST_BOXES:
        reader.error(f"A sheet may have {_MOST_BOXES} boxes. Split this one.", sheet.place)
    call = parse(f"{mechanic.name}()", sheet.nodes["from"].place) if mechanic else None
    title = sheet.text("title") or readable(name)
    return SheetSpec(name, title, tuple(filter(None, rows)), sheet.place, call)


def _mechanic(sheet: Record, mechanics: Mapping[str, Mechanic]) -> Mechanic | None:
    """The mechanic that `from` names, whose steps can fill the boxes in."""
    if not (name := sheet.text("from").removesuffix("()")):
        return None
    place = sheet.nodes["from"].place
    if not (mechanic := mechanics.get(name)):
        sheet.reader.error(f'There is no mechanic "{name}".{suggest(name, mechanics)}', place)
    elif needed := [each for each in mechanic.inputs if each not in mechanic.defaults]:
        message = f'A sheet cannot give "{name}" its input "{needed[0]}". Give that a default.'
        sheet.reader.error(message, place)
        return None
    return mechanic


def _typed_boxes(reader: Reader, row: YamlNode) -> Iterator[tuple[Text, YamlNode | None]]:
    """Each label with its kind, from a row such as [str, Gold: number], or from one box alone."""
    if isinstance(row, Text):
        yield from ((label, None) for label in reader.words(row, "a row of boxes"))
        return
    for box in row.items if isinstance(row, Items) else [row]:
        if isinstance(box, Pairs):
            yield from reader.pairs(box, "a box", bare_keys=True)
        else:
            yield Text(box.place, reader.text(box, "a box")), None


def _box(reader: Reader, label: Text, node: YamlNode | None, mechanic: Mechanic | None) -> BoxSpec:
    """One box. If its label is the name or label of a part of `mechanic`, that part fills it."""
    kind = _kind(reader, node)
    labels = _labels(mechanic) if mechanic else {}
    parts = {spelling(each): part for part in labels for each in (labels[part], part)}
    if part := label.value if label.value in labels else parts.get(spelling(label.value)):
        return BoxSpec(
            labels[part] if label.value == part else label.value, label.place, part, kind
        )
    if mechanic and not kind and (meant := _near_miss(label.value, list(labels))):
        reader.warn(
            f'The mechanic "{mechanic.name}" has no step "{label.value}", so this box stays empty. '
            f'Did you mean "{meant}"? To keep it as a label, write "{label.value}: line".',
            label.place,
        )
    return BoxSpec(label.value, label.place, kind=kind)


def _kind(reader: Reader, node: YamlNode | None) -> BoxKind | None:
    if node is None or not (typed := reader.text(node, "the kind of a box")):
        return None
    if spelling(typed) not in _KINDS:
        reader.error(f'"{typed}" is not a kind of box.{suggest(typed, _KINDS)}', node.place)
    return _KINDS.get(spelling(typed))


def _labels(mechanic: Mechanic) -> dict[str, str]:
    """The label of each part that can fill a box, by its name."""
    given = {name: each.label for name, each in mechanic.inputs.items()}
    given |= {name: each.label for name, each in mechanic.steps.items()}
    given["result"] = mechanic.result_label
    return {part: given.get(part) or readable(part) for part in mechanic.parts}


def _near_miss(label: str, parts: list[str]) -> str | None:
    """The part that `label` is a misspelling of. A label that merely resembles one is let be."""
    from rapidfuzz.distance import OSA  # slow to import

    meant = closest(spelling(label), parts)
    slips = 1 if len(label) < 7 else 2
    return meant if meant and OSA.distance(spelling(label), spelling(meant)) <= slips else None
