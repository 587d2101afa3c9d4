"""Typst does not say which of many things it refuses, so halves are tried in turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from ...problems import Problem
from ..content.pictures import MOST_PIXELS, Picture, unprintable
from .compiler import Compiler

_MOST_TOLD = 20

_Item = TypeVar("_Item")


def damaged_pictures(pictures: Iterable[Picture], compiler: Compiler) -> list[Problem]:
    problems = []
    for batch in _within_memory(pictures):
        for picture in culprits(batch, lambda some: not compiler.can_read(some)):
            problems.append(unprintable(picture.source, picture.place))
            if len(problems) == _MOST_TOLD:
                return problems
    return problems


def culprits(items: Sequence[_Item], fails: Callable[[Sequence[_Item]], bool]) -> Iterator[_Item]:
    """Each item that fails by itself, found by bisection.

    >>> list(culprits(range(10), lambda some: 3 in some or 8 in some))
    [3, 8]
    """
    if not items or not fails(items):
        return
    if len(items) == 1:
        yield items[0]
    else:
        yield from culprits(items[: len(items) // 2], fails)
        yield from culprits(items[len(items) // 2 :], fails)


def _within_memory(pictures: Iterable[Picture]) -> Iterator[list[Picture]]:
    batch: list[Picture] = []
    pixels = 0
    for picture in pictures:
        if pixels + picture.pixels > MOST_PIXELS:
            yield batch
            batch, pixels = [], 0
        batch.append(picture)
        pixels += picture.pixels
    yield batch
