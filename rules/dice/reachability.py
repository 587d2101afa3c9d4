"""What leads to what, among a chain's states or among tables that call each other."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from math import inf
from typing import TypeVar

_Item = TypeVar("_Item", bound=Hashable)


def reached(starts: Iterable[_Item], leads_to: Callable[[_Item], Iterable[_Item]]) -> list[_Item]:
    """`starts`, and all that they lead to in any number of steps."""
    found = list(seen := dict.fromkeys(starts))
    for each in found:
        new = dict.fromkeys(other for other in leads_to(each) if other not in seen)
        seen |= new
        found += new
    return found


def strongly_connected(leads: Mapping[_Item, Iterable[_Item]]) -> Iterator[list[_Item]]:
    """Each largest part whose members all lead to each other, after all the parts that it leads to.

    This is Gabow's path-based algorithm, without recursion. What is not a key is in no part.

    >>> list(strongly_connected({"a": ["b"], "b": ["c"], "c": ["b", "end"]}))
    [['b', 'c'], ['a']]
    """
    position: dict[_Item, float] = {}  # on `path`, or infinity once its part has been given
    path: list[_Item] = []
    firsts: list[int] = []  # the position at which each unfinished part begins
    searching: list[tuple[int, Iterator[_Item]]] = [(-1, iter(leads))]
    while searching:
        at, unsearched = searching[-1]
        for to in unsearched:
            if to in position:
                while firsts and position[to] < firsts[-1]:
                    firsts.pop()
            elif to in leads:
                position[to] = len(path)
                firsts.append(len(path))
                searching.append((len(path), iter(leads[to])))
                path.append(to)
                break
        else:
            searching.pop()
            if firsts and firsts[-1] == at:
                part = path[firsts.pop() :]
                del path[at:]
                position.update(dict.fromkeys(part, inf))
                yield part


def circles(leads: Mapping[_Item, Iterable[_Item]]) -> list[list[_Item]]:
    """The strongly connected parts that lead back to themselves, in the order of `leads`.

    >>> circles({"a": ["b"], "b": ["c"], "c": ["b"]})
    [['b', 'c']]
    """
    order = {each: at for at, each in enumerate(leads)}
    parts = (sorted(part, key=order.__getitem__) for part in strongly_connected(leads))
    found = (part for part in parts if len(part) > 1 or part[0] in leads[part[0]])
    return sorted(found, key=lambda part: order[part[0]])
